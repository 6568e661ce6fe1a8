#include "tuner/spsa/spsa_journal.hpp"

#include <limits>

#include "engine/version.hpp"
#include "jobs/damage.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

Spsa::State read_state(const Json& json, std::size_t axes) {
    const Json& values = list_field(json, "values");
    if (values.size() != axes || !std::all_of(values.begin(), values.end(), std::mem_fn(&Json::is_number)))
        refuse("values: expected {} numbers", axes);
    const Json& drift = field(json, "drift");
    if (!drift.is_number() || drift < 0) refuse("drift: expected a number that is not negative");
    return {integer_field<std::uint64_t>(json, "pairs", 1, std::numeric_limits<std::int64_t>::max()),
            values.get<std::vector<double>>(), drift.get<double>()};
}

}  // namespace

SpsaJournal::SpsaJournal(const Path& path, std::size_t axes, std::string engine, Monitor* monitor)
    : file_(File::for_sole_appending(path)), engine_(std::move(engine)), last_engine_(engine_) {
    const std::string text = read_bytes(path);
    const std::vector<std::string_view> lines = split(text, '\n');
    std::size_t sound_bytes = 0;
    const auto damage = jobs::damage_of(path, [&] {
        for (const std::string_view line : std::span(lines).first(lines.size() - 1)) {
            at_place(fmt::format("{}:{}", path.string(), stored_.size() + 1), [&] {
                const Json json = parse_json(line);
                const Spsa::State state = read_state(json, axes);
                last_engine_ = text_field(json, "engine");
                stored_.push_back(state);
            });
            sound_bytes += line.size() + 1;
        }
    });
    if (damage) {
        if (monitor == nullptr) refuse("{}", *damage);
        monitor->warn(*damage + "; the rounds from there on are played again");
        write_text_file(path.string() + ".damaged", text);
    }
    if (sound_bytes < text.size()) file_.truncate(sound_bytes);
}

void SpsaJournal::require_same_engine() const {
    if (last_engine_ == engine_) return;
    refuse("{}: its games were played by {}, and this is {}; pass --allow-other-engine to add to them",
           file_.path().string(), last_engine_, engine_);
}

std::optional<Spsa::State> SpsaJournal::latest(std::uint64_t most_trials) const {
    const auto found = std::find_if(stored_.rbegin(), stored_.rend(),
                                    [&](const Spsa::State& state) { return state.trials <= most_trials; });
    return found == stored_.rend() ? std::nullopt : std::optional(*found);
}

void SpsaJournal::append(const Spsa::State& state) {
    file_.append(compact_text({{"pairs", state.trials},
                               {"values", state.values},
                               {"drift", state.drift},
                               {"engine", engine_}}) +
                 '\n');
    stored_.push_back(state);
}

}  // namespace fairylab
