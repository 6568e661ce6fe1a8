#include "tuner/work_folder.hpp"

#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

constexpr const char* kSettings = "settings.json";

/// Logs say for themselves how they were made, but these files would be taken on trust.
void require_no_work(const Path& folder) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        if (name.starts_with("weights-") || name == "rounds.jsonl")
            refuse("{}: no {} says how it was made; choose another folder with -o", entry.path().string(),
                   kSettings);
    }
}

void require_same(const Json& stored, const Json& wanted) {
    constexpr std::size_t kLongestShown = 100;
    check_format(stored, WorkFolder::kFormat);
    for (auto item = wanted.begin(); item != wanted.end(); ++item) {
        if (!stored.contains(item.key()))
            refuse("it belongs to another command; choose another folder with -o");
    }
    for (auto item = wanted.begin(); item != wanted.end(); ++item) {
        const std::string& name = item.key();
        // As plain JSON, for which the order of fields does not count.
        if (name == "format" || name == "variant" || nlohmann::json(stored[name]) == nlohmann::json(*item))
            continue;
        const std::string difference =
            fmt::format("{} {}, not {}", name, compact_text(stored[name]), compact_text(*item));
        refuse("this work on {} was made with {}; choose another folder with -o",
               quote(text_field(stored, "variant")),
               difference.size() > kLongestShown ? "other " + name : difference);
    }
}

}  // namespace

WorkFolder::WorkFolder(Path path, const Json& settings, Monitor& monitor)
    : path_(std::move(path)), monitor_(monitor), lock_(File::for_sole_appending(path_ / ".lock")) {
    if (!exists(path_ / kSettings)) require_no_work(path_);
    claim(kSettings, settings);
}

Json WorkFolder::settings_of(const Variant& variant, const Json& rest) {
    Json settings{{"format", kFormat}, {"variant", variant.name()}, {"rules", variant.hash()}};
    settings.update(rest);
    return settings;
}

void WorkFolder::claim(const std::string& name, const Json& settings) const {
    const Path file = path_ / name;
    if (!exists(file)) return write(name, pretty_text(settings));
    const std::string text = read_text_file(file);
    at_place(file.string(), [&] { require_same(parse_json(text), settings); });
}

void WorkFolder::write(const std::string& name, std::string_view text) const {
    monitor_.kept_backup(write_text_file(path_ / name, text));
}

Weights WorkFolder::first_weights(const VariantPtr& variant, const std::optional<Weights>& chosen) const {
    const std::string name = "weights-0.json";
    if (!exists(path_ / name)) {
        write(name, chosen ? weights_file_text(*chosen, "chosen")
                           : weights_file_text(default_weights(variant), default_weights_source(*variant)));
    }
    Weights stored = read_weights_file(variant, path_ / name);
    if (chosen && chosen->values() != stored.values())
        refuse("{}: this work began from other weights; choose another folder with -o",
               (path_ / name).string());
    return stored;
}

std::uint64_t seed_of_step(std::uint64_t seed, std::string_view step) {
    constexpr int kBitsBeyondDouble = 11;  // JSON readers keep 53 bits of a number
    return hash_pair(seed, hash_text(step)) >> kBitsBeyondDouble;
}

}  // namespace fairylab
