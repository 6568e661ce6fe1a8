#include "fairylab/fairylab.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/batch/results.hpp"
#include "analysis/values/job.hpp"
#include "engine/board/notation.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

const VariantPtr& required(const VariantPtr& variant) {
    if (!variant) refuse("no variant was given");
    return variant;
}

template <class Number>
Number within(std::string_view name, Number value, std::type_identity_t<Number> lowest,
              std::type_identity_t<Number> highest) {
    if (value >= lowest && value <= highest) return value;
    refuse("{}: expected a number from {} to {}, not {}", name, lowest, highest, value);
}

/// The same values, tied to this very copy of the rules. Refuses weights of other rules, and oversized ones.
Weights fitted(const Weights& weights, const VariantPtr& variant) {
    if (required(weights.variant())->hash() != required(variant)->hash()) {
        refuse("the weights are for {}, whose rules are not those of {}", weights.variant()->name(),
               variant->name());
    }
    return weights_for_copy(weights, variant);
}

const Game& unfinished(const Game& game) {
    if (const auto outcome = game.outcome())
        refuse("the game is over: {} by {}", name_of(outcome->result), name_of(outcome->ending));
    return game;
}

Move legal(const Game& game, Move move) {
    if (std::ranges::count(game.legal_moves(), move) == 0)
        refuse("that is not a legal move in {}", game.fen());
    return move;
}

void check_request(const Game& game, const SearchRequest& request) {
    const auto& [nodes, depth, move_time, clock, mate] = request.limits;
    if (!nodes && !depth && !move_time && !clock && request.signals == nullptr)
        refuse("the search has no limit; give it nodes, a depth, a move time or a clock");
    within("nodes", nodes.value_or(1), 1, kMostNodes);
    within("depth", depth.value_or(1), 1, kMaxPly - 1);
    within("mate", mate.value_or(1), 1, kMaxPly - 1);
    const ClockState times = clock.value_or(ClockState{});
    for (const Milliseconds time : {move_time.value_or(Milliseconds()), times.remaining, times.increment}) {
        if (!std::isfinite(time.count()) || time.count() < 0) refuse("{} ms is not a time", time.count());
    }
    within("lines", request.lines, 1, MoveList::kCapacity);
    within("noise", request.noise, 0, Weight::kLimit);
    for (const Move move : request.only_moves) {
        if (std::ranges::count(request.only_moves, legal(game, move)) > 1)
            refuse("only_moves has {} twice", to_san(game, move));
    }
}

/// Marks an engine as busy for as long as it lasts.
class BusyMark {
public:
    explicit BusyMark(std::atomic<bool>& is_busy) : is_busy_(is_busy) {
        if (is_busy_.exchange(true)) refuse("the engine is in the middle of a search");
    }
    ~BusyMark() { is_busy_ = false; }

private:
    std::atomic<bool>& is_busy_;
};

/// The default argument lasts to the end of the caller's statement.
Monitor& or_silent(Monitor* monitor, Monitor&& silent = {}) {
    return monitor != nullptr ? *monitor : silent;
}

RunSettings settings_of(const GamesPlan& plan, Purpose purpose) {
    const Weights weights =
        plan.weights ? fitted(*plan.weights, plan.variant) : default_weights(required(plan.variant));
    RunSettings settings(purpose, plan.variant, {builtin_player("fairylab", weights)});
    settings.seed = plan.seed;
    settings.pace.nodes = within("nodes", plan.nodes, 1, kMostNodes);
    return settings;
}

RunOrder order_of(const GamesPlan& plan) {
    RunOrder order{.games = within("games", plan.games, 1, kMostGames)};
    if (plan.log) order.log = LogTarget{*plan.log};
    return order;
}

void check_question(const Question& question) {
    required(question.variant);
    if (question.folder.empty()) refuse("no folder was given");
    const Effort& effort = question.effort;
    const TuningEffort& tuning = effort.job.tuning;
    for (const std::uint64_t nodes :
         {effort.nodes, effort.training_nodes, effort.values.round_nodes, effort.book.nodes, tuning.nodes})
        within("the effort's nodes", nodes, 1, kMostNodes);
    std::vector<std::uint64_t> counts = effort.training_games;
    counts.insert(counts.end(),
                  {effort.gate_games, effort.balance_games, effort.values.rounds, effort.values.games_a_round,
                   effort.values.fresh_games, effort.values.usual_plies, effort.values.engines,
                   effort.book.positions, effort.job.games, tuning.rounds, tuning.games, tuning.gate_games});
    for (const std::uint64_t count : counts) within("the effort's counts", count, 1, Job::kMostGamesEach);
}

}  // namespace

VariantPtr find_variant(const std::string& name_or_file) {
    return Catalogue().find_name_or_file(name_or_file);
}

void write_weights_file(const Weights& weights, const Path& path) {
    write_text_file(path, weights_file_text(fitted(weights, weights.variant()), {{"library", version()}}));
}

Board::Board(const VariantPtr& variant) : start_(required(variant)), game_(start_) {}

Board::Board(const VariantPtr& variant, std::string_view fen)
    : start_(required(variant), fen), game_(start_) {}

std::vector<Move> Board::legal_moves() const {
    if (outcome()) return {};
    return {game_.legal_moves().begin(), game_.legal_moves().end()};
}

Move Board::parse(std::string_view text) const {
    return parse_typed_move(unfinished(game_), text);
}

std::string Board::san(Move move) const {
    return to_san(game_, legal(game_, move));
}

std::string Board::uci(Move move) const {
    return to_uci(game_, legal(game_, move));
}

std::string Board::san(std::span<const Move> line) const {
    Game game = game_;
    for (const Move move : line) game.play(legal(game, move));
    return line_text(game_, line);
}

void Board::play(Move move) {
    game_.play(legal(unfinished(game_), move));
}

void Board::undo() {
    if (game_.moves().empty()) refuse("there is no move to take back");
    game_ = played(start_, game_.moves().first(game_.moves().size() - 1));
}

Engine::Engine(const VariantPtr& variant) : Engine(default_weights(required(variant))) {}

Engine::Engine(const Weights& weights, int hash_megabytes)
    : weights_(fitted(weights, weights.variant())),
      hash_bytes_(static_cast<std::size_t>(within("hash_megabytes", hash_megabytes, 1, kMostHashMegabytes))
                  << 20) {}

SearchReport Engine::search(const Board& board, const SearchLimits& limits,
                            const std::function<void(const SearchReport&)>& on_depth) {
    return analyse(board, {.limits = limits, .on_iteration = on_depth});
}

SearchReport Engine::analyse(const Board& board, const SearchRequest& request) {
    const BusyMark mark(is_busy_);
    // The search has its own copy, since the callback may change the board.
    const Game game = unfinished(board.game());
    check_request(game, request);
    if (!searcher_ || game.variant() != weights_.variant()) {
        const Weights weights = fitted(weights_, game.variant());
        searcher_ = Searcher::create(weights, hash_bytes_, {}, 1, Probing::of(*game.variant()));
        weights_ = weights;
    }
    return searcher_->search(game, request);
}

void Engine::clear() {
    const BusyMark mark(is_busy_);
    if (searcher_) searcher_->clear();
}

RunTotals play_games(const GamesPlan& plan, Purpose purpose,
                     const std::function<void(const GameRecord&)>& on_game, Monitor* monitor) {
    if (purpose == Purpose::Imbalance) refuse("imbalance games need a design, which ask_values makes");
    return play_run(settings_of(plan, purpose), order_of(plan), or_silent(monitor), on_game);
}

MatchScore play_against(const GamesPlan& plan, const Weights& opponent, Monitor* monitor) {
    RunSettings settings = settings_of(plan, Purpose::Match);
    settings.players.push_back(builtin_player("opponent", fitted(opponent, plan.variant)));
    if (plan.games % 2 != 0) refuse("games: a match is played in pairs, so {} will not do", plan.games);
    return play_match(settings, order_of(plan), or_silent(monitor));
}

Tuning tune_weights(const Weights& start, const std::vector<Path>& files, Monitor* monitor) {
    if (files.empty()) refuse("there are no files to tune on");
    const TuningData data = read_tuning_data(files, or_silent(monitor), required(start.variant()));
    return tune(data, fitted(start, data.variant), kDefaultSearchShare, or_silent(monitor));
}

Valuation ask_values(const Question& question, Monitor* monitor) {
    check_question(question);
    const auto& [variant, folder, effort, seed] = question;
    ValuesPlan plan{variant, effort.values, folder, {effort.nodes}, seed};
    plan.ladder = effort.ladder.values;
    return run_values(plan, or_silent(monitor));
}

Balance ask_balance(const Question& question, Monitor* monitor) {
    check_question(question);
    Job job(question.effort);
    job.seed = question.seed;
    job.add(question.variant);
    const JobResults results = run_job(job, jobs::Store(question.folder), false, or_silent(monitor));
    if (!results.casualties.empty()) refuse("{}", results.casualties.front().cause);
    return results.comparison.contenders.front().budgets.front();
}

Study ask_study(const Question& question, Monitor* monitor) {
    check_question(question);
    return run_study({question.variant, question.effort, question.folder, question.seed}, or_silent(monitor));
}

}  // namespace fairylab
