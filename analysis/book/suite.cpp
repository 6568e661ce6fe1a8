#include "analysis/book/suite.hpp"

#include <cmath>
#include <numeric>
#include <unordered_set>

#include <oneapi/tbb/enumerable_thread_specific.h>

#include "engine/board/notation.hpp"
#include "engine/search/searcher.hpp"
#include "selfplay/formats/epd.hpp"
#include "selfplay/formats/pgn.hpp"
#include "selfplay/formats/quiet.hpp"
#include "selfplay/openings/openings.hpp"
#include "selfplay/runs/in_order.hpp"
#include "selfplay/runs/runner.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

enum class Rejection : std::uint8_t { Over, Outside, Sharp, Repeated };
constexpr std::array kRejectionTexts{"ended the game", "were outside the window", "were not quiet",
                                     "were repeats"};

constexpr std::uint64_t kGlanceNodes = 150;
constexpr std::uint64_t kMostRejectedInARow = 500;

struct Prospect {
    std::optional<Rejection> rejection;
    SuiteOpening opening{};
    std::uint64_t key = 0;
};

/// Makes candidate number n from the plan and n alone.
class Prospector {
public:
    Prospector(const SuitePlan& plan, const Monitor& monitor)
        : plan_(plan),
          monitor_(monitor),
          start_(plan.weights.variant()),
          searcher_(Searcher::create(plan.weights, hash_bytes_for(plan.nodes / 4))) {}

    Prospect make(std::uint64_t number) {
        constexpr int kScreenSlack = 30;
        constexpr std::uint64_t kScreenShare = 8;
        monitor_.throw_if_stopped();
        searcher_->clear();
        const Game game = walk(Random(hash_pair(plan_.seed, hash_text("suite")), number));
        if (game.outcome()) return {Rejection::Over};
        int score = 0;
        // A short search first rejects most of the positions that would fail the long one.
        for (const auto& [nodes, slack] :
             {std::pair(plan_.nodes / kScreenShare + 1, kScreenSlack), {plan_.nodes, 0}}) {
            const SearchReport report = search(game, nodes);
            score = sign(game.side_to_move()) * report.score();
            if (!is_calm(game, report.best_move())) return {Rejection::Sharp};
            if (plan_.window.distance_of(score) > slack) return {Rejection::Outside};
        }
        return {std::nullopt, {{game.moves().begin(), game.moves().end()}, score}, game.keys().back()};
    }

private:
    SearchReport search(const Game& game, std::uint64_t nodes) {
        return searcher_->search(
            game, {.limits = {.nodes = nodes},
                   .on_iteration = [&](const SearchReport& /*so_far*/) { monitor_.throw_if_stopped(); }});
    }

    int glance_at(const Game& game) {
        return game.outcome() ? kWin : sign(game.side_to_move()) * search(game, kGlanceNodes).score();
    }

    /// A random move that brings the score near `aim`, or else the nearest of those tried. The best move is
    /// tried last: it is often the only one that takes what was left hanging, or that saves it.
    Move move_towards(int aim, const Game& game, Random& random) {
        constexpr int kCorridor = 30;
        constexpr std::size_t kMostTried = 8;
        std::vector<Move> moves(game.legal_moves().begin(), game.legal_moves().end());
        random.shuffle(moves);
        moves.resize(std::min(moves.size(), kMostTried));
        std::pair nearest(std::numeric_limits<int>::max(), moves.front());
        for (std::size_t tried = 0; tried <= moves.size() && nearest.first > kCorridor; ++tried) {
            const Move move = tried < moves.size() ? moves[tried] : search(game, kGlanceNodes).best_move();
            const int miss = std::abs(glance_at(played(game, std::array{move})) - aim);
            if (miss < nearest.first) nearest = {miss, move};
        }
        return nearest.second;
    }

    /// The score follows a straight path from the array's to the window, so that a far window is still met
    /// often. It arrives early enough for the position to settle.
    Game walk(Random random) {
        const int first = std::clamp(glance_at(start_), -kLargestEvaluation, kLargestEvaluation);
        const int last =
            plan_.window.low + static_cast<int>(random.below(plan_.window.high - plan_.window.low + 1));
        const int arrival = plan_.plies - plan_.plies / 4;
        Game game = start_;
        for (int ply = 1; ply <= plan_.plies && !game.outcome(); ++ply)
            game.play(move_towards(first + (last - first) * std::min(ply, arrival) / arrival, game, random));
        return game;
    }

    const SuitePlan& plan_;
    const Monitor& monitor_;
    Game start_;
    std::unique_ptr<Searcher> searcher_;
};

std::string why_none_pass(const std::map<Rejection, std::uint64_t>& rejections, std::uint64_t total) {
    std::vector<std::string> parts;
    parts.reserve(rejections.size());
    for (const auto& [rejection, count] : rejections)
        parts.push_back(fmt::format("{} {}", count, kRejectionTexts[index(rejection)]));
    const bool window_rejects = rejections.contains(Rejection::Outside);
    return fmt::format("of the last {} candidates, {}; try {}other --plies", total, join(parts, ", "),
                       window_rejects ? "a wider --window or " : "");
}

/// Returns the suite, and the reason if it has fewer openings than planned.
std::pair<Suite, std::string> prospect_for(const SuitePlan& plan, Monitor& monitor) {
    refuse_if_over(Game(plan.weights.variant()));
    tbb::enumerable_thread_specific<Prospector> prospectors([&] { return Prospector(plan, monitor); });
    Suite suite;
    std::unordered_set<std::uint64_t> seen;
    std::map<Rejection, std::uint64_t> rejections;
    std::uint64_t rejected_in_a_row = 0;
    const auto take = [&](Prospect& prospect) {
        ++suite.candidates;
        if (!prospect.rejection && !seen.insert(prospect.key).second)
            prospect.rejection = Rejection::Repeated;
        if (prospect.rejection) {
            ++rejections[*prospect.rejection];
            return ++rejected_in_a_row < kMostRejectedInARow;
        }
        rejections.clear();
        rejected_in_a_row = 0;
        suite.openings.push_back(std::move(prospect.opening));
        monitor.advance();
        return suite.openings.size() < plan.positions;
    };
    monitor.begin("suite", "positions", 0, plan.positions);
    in_order(
        std::numeric_limits<std::uint64_t>::max(),
        [&](std::uint64_t number) { return prospectors.local().make(number); }, take);
    monitor.end();
    const bool is_whole = suite.openings.size() == plan.positions;
    return {std::move(suite), is_whole ? "" : why_none_pass(rejections, kMostRejectedInARow)};
}

}  // namespace

Suite make_suite(const SuitePlan& plan, Monitor& monitor) {
    auto [suite, shortfall] = prospect_for(plan, monitor);
    if (suite.openings.empty()) refuse("no opening was found: {}", shortfall);
    if (!shortfall.empty())
        monitor.warn(fmt::format("only {} openings were found: {}", suite.openings.size(), shortfall));
    return std::move(suite);
}

ScoreWindow unbalanced_window(SuitePlan plan, Monitor& monitor) {
    constexpr double kWantedScore = 0.725;
    constexpr std::uint64_t kJudgeNodesForEachPlayed = 20;
    const auto logit = [](double score) { return std::log(score / (1 - score)); };
    const auto around = [](double centre) {
        constexpr double kWidth = 0.12;
        return ScoreWindow{static_cast<int>(centre * (1 - kWidth)), static_cast<int>(centre * (1 + kWidth))};
    };
    double centre = kCentipawnsPerLogit * logit(kWantedScore);
    double within_reach = 0;
    double out_of_reach = kLargestEvaluation;
    const Game start(plan.weights.variant());
    for (const std::uint64_t games : {60, 80, 120, 200}) {
        plan.window = around(centre);
        plan.positions = games;
        plan.seed = hash_pair(plan.seed, games);
        const auto [trial, shortfall] = prospect_for(plan, monitor);
        if (!shortfall.empty()) {
            monitor.warn(fmt::format(
                "a lead of {:.0f} centipawns is out of reach, so White may score less than 70%: {}", centre,
                shortfall));
            out_of_reach = centre;
            centre = std::midpoint(within_reach, centre);
            continue;
        }
        within_reach = centre;
        RunSettings pilot(Purpose::Values, start.variant(), {builtin_player("builtin", plan.weights)});
        pilot.pace.nodes = plan.nodes / kJudgeNodesForEachPlayed + 1;
        pilot.openings.plies = 0;
        for (const SuiteOpening& opening : trial.openings)
            pilot.openings.starts.push_back(opening_of(played(start, opening.moves)));
        const std::uint64_t count = pilot.openings.starts.size();
        double points = 0;
        play_run(pilot, {count, std::nullopt, "trial"}, monitor,
                 [&](const GameRecord& game) { points += white_score(game.result); });
        const double score = (points + 1) / static_cast<double>(count + 2);
        monitor.note(fmt::format("From {:+} to {:+} centipawns, White scored {:.0f}% in {} games.",
                                 plan.window.low, plan.window.high, 100 * points / static_cast<double>(count),
                                 count));
        // The step is less than proportional, as the first part of a lead is worth the least.
        constexpr double kDamping = 0.75;
        centre *=
            std::clamp(std::pow(logit(kWantedScore) / std::max(logit(score), 0.01), kDamping), 0.5, 1.5);
        centre = std::min(centre, std::midpoint(within_reach, out_of_reach));
    }
    return around(centre);
}

SuiteFormat suite_format_of(const Path& name) {
    const std::string ending = to_lower(name.extension().string());
    if (ending != ".epd" && ending != ".pgn") refuse("{}: the name must end in .epd or .pgn", name.string());
    return ending == ".epd" ? SuiteFormat::Epd : SuiteFormat::Pgn;
}

std::string suite_text(const VariantPtr& variant, const Suite& suite, SuiteFormat format) {
    const Game start(variant);
    std::string text;
    std::uint64_t round = 0;
    for (const auto& [moves, white_score] : suite.openings) {
        const std::string line = line_text(start, moves);
        if (format == SuiteFormat::Epd) {
            const Game game = played(Game(variant), moves);
            text += fmt::format("{} ce {}; c0 \"{}\";\n", epd_fields(game),
                                sign(game.side_to_move()) * white_score, line);
        } else {
            const std::vector<std::string_view> parts = split_words(line);
            std::vector<std::string> words(parts.begin(), parts.end());
            words.push_back(fmt::format("{{{}}}", score_text(white_score)));
            text +=
                pgn_text({.event = "Opening suite", .round = std::to_string(++round), .start = start}, words);
        }
    }
    return text;
}

}  // namespace fairylab
