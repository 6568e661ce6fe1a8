#include "analysis/endings/task.hpp"

#include "analysis/endings/drawn_games.hpp"
#include "analysis/endings/survey.hpp"

namespace fairylab {
namespace {

/// A job counts its progress in games, so all that passes is a request to stop.
class StopsOnly final : public Monitor {
public:
    explicit StopsOnly(const Monitor& job) : job_(job) {}
    [[nodiscard]] bool stop_requested() const override { return job_.stop_requested(); }

private:
    const Monitor& job_;
};

Json endings_of(const VariantPtr& variant, const Path& log, Monitor& monitor) {
    // An entry costs a fraction of a node, and the balance is a small part of a study's games.
    constexpr std::uint64_t kEntriesANode = 2;
    if (const auto obstacle = obstacle_to_tables(variant->rules()))
        return {{"format", 1},
                {"summary", fmt::format("Its endings cannot be solved: {}.", *obstacle)},
                {"endings", Json::array()}};
    SolvedEndings solved(variant, {}, monitor);
    if (log.empty()) return survey_endings(solved);
    const DrawnGames drawn(solved.rules(), log, monitor);
    Json json = survey_endings(solved, kEntriesANode * drawn.nodes());
    json["drawn_games"] = drawn.judged(solved, kEntriesANode * drawn.nodes());
    return json;
}

}  // namespace

jobs::Task endings_task(const jobs::Store& folder, std::function<VariantPtr()> variant, const Path& log) {
    const std::string name = log.empty() ? "endings" : "endings-of-" + log.stem().stem().string();
    return {.stem = folder / name,
            .result = jobs::answer_with("summary", folder / (name + ".json")),
            .run = [log, variant = std::move(variant)](Monitor& monitor) {
                StopsOnly quiet(monitor);
                Json json = endings_of(variant(), log, quiet);
                json.erase("variant");  // a task serves its rules under any name
                return pretty_text(json);
            }};
}

}  // namespace fairylab
