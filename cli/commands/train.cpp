#include <cmath>

#include "cli/commands/commands.hpp"
#include "cli/framework/job_flags.hpp"
#include "cli/print/answers.hpp"
#include "cli/print/table.hpp"

namespace fairylab::cli {
namespace {

constexpr std::array<Flag, 4> kRoundFlags{{
    {"games", "N,N...",
     "the games of each round; the last number serves later rounds (default: 1000,2000,4000)"},
    {"rounds", "N", "the number of rounds (default: one for each of --games, and at least 3)"},
    {"gate-games", "N", "the games of each match (default: 400)"},
    kSearchShareFlag,
}};

int seconds_flag(const Call& call) {
    if (!call.has("minutes")) return 0;
    call.refuse_flags(kRoundFlags, "with --minutes");
    return static_cast<int>(std::lround(60 * call.number("minutes", 0.01, kLongestCourse / 60.0)));
}

std::vector<std::uint64_t> games_by_round(const Call& call) {
    // The tuner holds two games in ten out.
    constexpr std::uint64_t kFewestGames = 10;
    if (!call.has("games")) return {1000, 2000, 4000};
    std::vector<std::uint64_t> games;
    for (const std::string_view count : split(call.text("games"), ','))
        games.push_back(at_place("--games", [&] { return parse_number(count, kFewestGames, kMostGames); }));
    return games;
}

TrainingPlan training_from_flags(const Call& call) {
    constexpr std::size_t kUsualRounds = 3;
    constexpr std::size_t kMostRounds = 1000;
    constexpr std::uint64_t kUsualGateGames = 400;
    constexpr std::uint64_t kUsualNodes = 1000;
    const VariantPtr variant = call.variant();
    const int seconds = seconds_flag(call);
    const std::vector<std::uint64_t> games = games_by_round(call);
    return {{.variant = variant,
             .first_weights = weights_flag(call, variant),
             .seed = call.seed(),
             .nodes = call.number_or<std::uint64_t>(seconds > 0 ? kCourseNodes : kUsualNodes, "nodes", 1,
                                                    kMostNodes),
             .gate_games = paired_games(call, "gate-games", kUsualGateGames),
             .search_share = call.number_or(kDefaultSearchShare, "search-share", 0.0, 1.0),
             .allow_other_engine = call.has("allow-other-engine")},
            games,
            call.number_or<std::size_t>(std::max(games.size(), kUsualRounds), "rounds", 1, kMostRounds),
            output_folder(call, variant->name(), "training"),
            seconds};
}

std::string rounds_text(const Training& training) {
    std::vector<Row> rows{{"Round", "Games", "Gate", "Elo in the gate", "Weights"}};
    for (const auto& [games, gate, accepted] : training.rounds) {
        rows.push_back({std::to_string(rows.size()), std::to_string(games),
                        fmt::format("+{} ={} -{}", gate.wins(), gate.draws(), gate.losses()),
                        finding_text(gate.elo(), {.decimals = 0, .with_sign = true}),
                        accepted ? "adopted" : "set aside"});
    }
    return table_text(rows);
}

std::string training_text(const TrainingPlan& plan, const Training& training) {
    return fmt::format("Training of {} at {} nodes a move\n\n{}\n{}The weights are in {}.\n",
                       plan.settings.variant->name(), plan.settings.nodes,
                       training.course ? curve_text(*training.course) : rounds_text(training),
                       gain_text(training), (plan.folder / "weights.json").string());
}

void train_main(const Call& call) {
    carry_out(call, training_from_flags(call));
}

}  // namespace

void run_and_answer(const Call& call, const TrainingPlan& plan) {
    const Training training = run_training(plan, call.monitor());
    Json json = to_json(plan, training);
    json["weights"] = (plan.folder / "weights.json").string();
    call.answer(json, training_text(plan, training));
}

Command train_command() {
    return {"train",
            "VARIANT",
            "Make the engine stronger by rounds of playing, learning and a match against its old self",
            1,
            1,
            with_job_flags(
                {{"output,o", "DIR", "keep the work in DIR, and resume from it (default: training/VARIANT)"},
                 {"minutes", "N",
                  "train for about N minutes of processor time, with a network once the games can bear one"},
                 kRoundFlags[0],
                 kRoundFlags[1],
                 kRoundFlags[2],
                 kRoundFlags[3],
                 {"nodes", "N", "search N nodes a move (default: 1000, or 150 with --minutes)"},
                 kFirstWeightsFlag}),
            train_main};
}

}  // namespace fairylab::cli
