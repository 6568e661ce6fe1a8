#include "analysis/balance/depth.hpp"

#include "tuner/training/trainer.hpp"

namespace fairylab {

jobs::Task depth_task(const jobs::Store& folder, Rung rung, std::uint64_t seed,
                      const std::function<Weights()>& weights) {
    const std::string step = fmt::format("depth-{}", rung.nodes);
    const auto play = [=](Monitor& monitor) {
        const Weights own = weights();
        RunSettings settings = jobs::self_play(Purpose::Match, own, seed, rung.nodes);
        settings.players.push_back({"half", BuiltinEngine{.weights = own, .nodes_percent = 50}});
        Json score{{"format", jobs::kFolderFormat}};
        score.update(to_json(logged_match(folder, step, settings, rung.games, monitor)));
        return pretty_text(score);
    };
    return {.stem = folder / step,
            .result = {folder / fmt::format("{}.score-{}.json", step, rung.games),
                       [](const Path& file) { read_json_file(file, MatchScore::from_json); }},
            .work = {jobs::whole_log(folder.log_of(step), rung.games)},
            .games = rung.games,
            .nodes = rung.nodes,
            .run = play};
}

std::string depth_summary(Rung rung) {
    return fmt::format("Depth: {} against half of that", rungs_text({rung}));
}

void add_depth(const jobs::Task& task, std::span<Balance> budgets) {
    if (!task.is_done()) return;
    const Finding elo = read_json_file(task.result.path, MatchScore::from_json).elo();
    for (Balance& balance : budgets) balance.depth = {elo, task.nodes};
}

}  // namespace fairylab
