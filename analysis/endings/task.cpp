#include "analysis/endings/task.hpp"

#include "analysis/endings/drawn_games.hpp"
#include "analysis/endings/survey.hpp"
#include "jobs/tracker.hpp"

namespace fairylab {
namespace {

Json endings_of(const VariantPtr& variant, const Path& log, std::uint64_t parts, Monitor& monitor) {
    // An entry costs a fraction of a node, and the balance is a small part of a study's games.
    constexpr std::uint64_t kEntriesANode = 2;
    if (const auto obstacle = obstacle_to_tables(variant->rules()))
        return {{"format", 1},
                {"summary", fmt::format("Its endings cannot be solved: {}.", *obstacle)},
                {"endings", Json::array()}};
    SolvedEndings solved(variant, {}, monitor);
    if (log.empty()) return survey_endings(solved);
    const DrawnGames drawn(solved.rules(), log, monitor);
    const std::uint64_t entries = kEntriesANode * parts * drawn.nodes();
    Json json = survey_endings(solved, entries);
    json["drawn_games"] = drawn.judged(solved, entries);
    return json;
}

}  // namespace

jobs::Task endings_task(const jobs::Store& folder, std::function<VariantPtr()> variant, const Path& log,
                        std::uint64_t parts) {
    const std::string name = log.empty() ? "endings" : "endings-of-" + log.stem().stem().string();
    return {.stem = folder / name,
            .result = jobs::answer_with("summary", folder / (name + ".json")),
            .run = [log, parts, variant = std::move(variant)](Monitor& monitor) {
                jobs::StopsOnly quiet(monitor);
                Json json = endings_of(variant(), log, parts, quiet);
                json.erase("variant");  // a task serves its rules under any name
                return pretty_text(json);
            }};
}

}  // namespace fairylab
