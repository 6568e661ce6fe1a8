#include "tuner/training/learning_plan.hpp"

#include "engine/eval/weights_file.hpp"
#include "engine/variant/stored_rules.hpp"

namespace fairylab {
namespace {

constexpr const char* kFirstWeights = "weights-0.json";

/// The store would refuse such a folder too, but could only show two hashes.
void refuse_work_without_chasing(const jobs::Store& store, const Variant& variant) {
    const Path file = store / jobs::kSettingsFile;
    std::string remark;
    jobs::damage_of(file, [&] {
        remark = read_json_file(
            file, [&](const Json& stored) { return chasing_remark(variant, text_field(stored, "rules")); });
    });
    if (!remark.empty())
        refuse(
            "{}: this work was made under other rules{}; go on with that, or choose another folder with -o",
            file.string(), remark);
}

Json learning_record(const jobs::Store& store, const VariantPtr& variant,
                     const std::optional<Weights>& chosen, const std::vector<jobs::Claim>& claims,
                     const Json& rest) {
    refuse_if_over(Game(variant));
    refuse_work_without_chasing(store, *variant);
    static_cast<void>(
        store.home_of(claims, false));  // other rules are the better reason to refuse, so they come first
    Json record = claims.front().settings;
    record.update(rest);
    put_weights(record, first_weights_in(store, variant, chosen), "first_");
    return record;
}

}  // namespace

Weights first_weights_in(const jobs::Store& folder, const VariantPtr& variant,
                         const std::optional<Weights>& chosen, Weights usual(const VariantPtr&)) {
    std::optional<Weights> stored;
    const Path file = folder / kFirstWeights;
    jobs::damage_of(file, [&] { stored = read_weights_file(variant, file); });
    // If that file is lost, the first games tell what played them.
    for (const char* step : {"training-1", "timed/games-0s-1", "calibration-1"}) {
        const RunPtr run = stored ? nullptr : jobs::first_run_in(folder.log_of(step));
        if (run && run->variant->hash() == variant->hash()) stored = run->self_play_weights();
    }
    if (stored && chosen && weights_hash(*chosen) != weights_hash(*stored))
        refuse("{}: this work began from other weights; choose another folder with -o", file.string());
    if (!stored) return chosen ? *chosen : usual(variant);
    return weights_for_copy(*stored, variant);  // a log's variant may have another name
}

Weights keep_first_weights(const jobs::Store& folder, const VariantPtr& variant,
                           const std::optional<Weights>& chosen, Monitor& monitor) {
    const Weights first = first_weights_in(folder, variant, chosen);
    const auto make = [&] {
        const bool are_default = weights_hash(first) == weights_hash(default_weights(variant));
        return weights_file_text(first, are_default ? default_weights_source(*variant) : "chosen");
    };
    return keep_weights(folder, variant, kFirstWeights, make, monitor);
}

Weights keep_weights(const jobs::Store& folder, const VariantPtr& variant, const std::string& name,
                     const std::function<std::string()>& make, Monitor& monitor) {
    Weights weights(variant);
    folder.keep(
        name, make, [&](const Path& file) { weights = read_weights_file(variant, file); }, monitor);
    return weights;
}

LearningPlan::LearningPlan(const jobs::Store& in_store, const std::string& command, const VariantPtr& variant,
                           const std::optional<Weights>& chosen, const std::vector<jobs::Claim>& claims,
                           const Json& rest)
    : Plan(in_store, command, variant, learning_record(in_store, variant, chosen, claims, rest)),
      first_weights(weights_in(record, variant, "first_")),
      home(store.home_of(claims, is_stored())) {
    subjects.front().folder = store.within_root(home.path());
    if (home.path() != store.path())
        summary.emplace_back(
            "The folder has work with other counts. Any of its games that this would repeat are taken from "
            "there");
    prepare = [claims, folder = home, first = first_weights](Monitor& monitor) {
        for (const jobs::Claim& claim : claims) folder.claim(claim, monitor);
        keep_first_weights(folder, first.variant(), first, monitor);
    };
}

std::optional<Weights> first_weights_of(const Json& record, const VariantPtr& variant) {
    if (!record.contains("first_weights")) return std::nullopt;
    return at_place("first_weights", [&] { return weights_in(record, variant, "first_"); });
}

}  // namespace fairylab
