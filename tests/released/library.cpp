// What the examples do not show of <fairylab/fairylab.hpp>: its version, its edge cases, and its refusals.
#include <cmath>
#include <fairylab/fairylab.hpp>

#include "expect.hpp"

using namespace fairylab;

// The library brings none of the names that are kept only for programs of release 0.1.
struct Fate {};
struct Pace {};

/// The statement throws an InputError whose message has those words.
#define REFUSED(words, ...) EXPECT(refusal_of([&] { (void)(__VA_ARGS__); }).find(words) != std::string::npos)

namespace {

std::string refusal_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

Board after(const VariantPtr& variant, std::initializer_list<const char*> moves) {
    Board board(variant);
    for (const char* move : moves) board.play(move);
    return board;
}

void check_boards(const VariantPtr& chess) {
    REFUSED("unknown variant", find_variant("chesss"));
    REFUSED("no variant", Board(nullptr));
    REFUSED("FEN", Board(chess, "8/8 w"));

    Board board(chess);
    const Move e4 = board.parse("e2e4");
    REFUSED("no move to take back", board.undo());
    for (const char* text : {"e5", "e2e5", "Ke2"}) REFUSED("not a legal move", board.play(text));
    for (const char* text : {"", "@"}) REFUSED("cannot be read as a move", board.play(text));
    REFUSED("not a legal move", board.play(Move{}));
    REFUSED("not a legal move", board.san(std::vector{e4, e4}));
    EXPECT(board.san(e4) == "e4" && board.uci(e4) == "e2e4" && board.moves().empty());
    board.play(e4);
    REFUSED("not a legal move", board.san(e4));
    REFUSED("not a legal move", board.uci(e4));

    Board drawn = after(chess, {"Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1", "Ng8"});
    EXPECT(drawn.outcome() == Outcome{Result::Draw, Ending::Repetition} && drawn.legal_moves().empty());
    REFUSED("over: 1/2-1/2 by repetition", drawn.play("e4"));
    REFUSED("over", drawn.play(e4));
    drawn.undo();
    EXPECT(!drawn.outcome() && drawn.moves().size() == 7);

    // Taking back restores every position, on a plain board, a wide one and a general one.
    for (const char* name : {"chess", "capablanca", "shogi"}) {
        Board walk(find_variant(name));
        std::vector<std::string> fens;
        while (fens.size() < 120 && !walk.outcome()) {
            fens.push_back(walk.fen());
            const std::vector<Move> moves = walk.legal_moves();
            const Move move = moves[fens.size() * 31 % moves.size()];
            EXPECT(walk.parse(walk.san(move)) == move && walk.parse(walk.uci(move)) == move);
            walk.play(move);
        }
        for (; !fens.empty(); fens.pop_back()) {
            walk.undo();
            EXPECT(walk.fen() == fens.back());
        }
    }
}

void check_engines(const VariantPtr& chess, const VariantPtr& tiny) {
    Engine engine(chess);
    Board board(chess);
    REFUSED("no variant", Engine(nullptr));
    REFUSED("hash_megabytes", Engine(prior_weights(chess), 0));
    REFUSED("no limit", engine.search(board, {}));
    REFUSED("nodes", engine.search(board, {.nodes = 0}));
    REFUSED("depth", engine.search(board, {.depth = -1}));
    REFUSED("not a time", engine.search(board, {.move_time = Milliseconds(NAN)}));
    REFUSED("lines", engine.analyse(board, {.limits = {.depth = 1}, .lines = 0}));
    REFUSED("not a legal move", engine.analyse(board, {.limits = {.depth = 1}, .only_moves = {Move{}}}));
    REFUSED("over: 0-1 by checkmate", engine.search(after(chess, {"f3", "e5", "g4", "Qh4"}), {.depth = 1}));
    REFUSED("weights are for chess", engine.search(Board(tiny), {.depth = 1}));
    REFUSED("middle of a search", engine.search(board, {.depth = 1}, [&](const auto&) { engine.clear(); }));

    engine.clear();
    const SearchReport first = engine.search(board, {.nodes = 3000});
    engine.clear();
    EXPECT(engine.search(board, {.nodes = 3000}).lines[0].moves == first.lines[0].moves);
    EXPECT(engine.search(Board(find_variant("chess")), {.nodes = 3000}).score() == first.score());
    EXPECT(engine.analyse(board, {.limits = {.depth = 2}, .lines = 3}).lines.size() == 3);
    EXPECT(engine.search(board, {.nodes = 1}).best_move());
    EXPECT(engine.search(board, {.clock = ClockState{}}).best_move());

    SearchSignals signals;
    const auto stop = [&](const SearchReport& report) { signals.stop = report.depth >= 3; };
    EXPECT(engine.analyse(board, {.limits = {}, .signals = &signals, .on_iteration = stop}).depth >= 3);
    EXPECT(engine.search(board, {.depth = 4}, [&](const auto&) { board = Board(tiny); }).depth == 4);
}

void check_runs(const VariantPtr& chess, const VariantPtr& tiny) {
    REFUSED("no variant", play_games({.variant = nullptr, .games = 1}, Purpose::Balance));
    REFUSED("games", play_games({tiny}, Purpose::Balance));
    REFUSED("nodes", play_games({tiny, 1, 0}, Purpose::Balance));
    REFUSED("ask_values", play_games({tiny, 1}, Purpose::Imbalance));
    REFUSED("weights are for chess", play_games({tiny, 1, 10, 1, prior_weights(chess)}, Purpose::Balance));
    REFUSED("weights are for chess", play_against({tiny, 2}, prior_weights(chess)));
    REFUSED("pairs", play_against({tiny, 3}, prior_weights(tiny)));

    GamesPlan plan{.variant = tiny, .games = 20, .nodes = 30, .log = "library.jsonl"};
    EXPECT(play_games(plan, Purpose::Tuning).played == 20 && play_games(plan, Purpose::Tuning).played == 0);
    plan.seed = 2;
    REFUSED("seed", play_games(plan, Purpose::Tuning));
    REFUSED("no files", tune_weights(prior_weights(tiny), {}));
    REFUSED("rules", tune_weights(prior_weights(chess), {"library.jsonl"}));
    write_weights_file(prior_weights(tiny), "library.json");
    EXPECT(read_weights_file(tiny, "library.json").values() == prior_weights(tiny).values());

    struct Stopper : Monitor {
        [[nodiscard]] bool stop_requested() const override { return true; }
    } stopper;
    try {
        play_games({tiny, 10}, Purpose::Balance, {}, &stopper);
        EXPECT(false);
    } catch (const Interrupted&) {
    }

    REFUSED("no variant", ask_study({nullptr, "asked"}));
    REFUSED("no folder", ask_values({tiny, ""}));
    REFUSED("effort", ask_balance({tiny, "asked", Effort{}}));
    const Effort least{"least", {1}, 1, 1, {1, 1, 1, 1, 1}, 1, 1, {1, 1}, {{1, 1, 1, 1}, 1}};
    // So few games may be refused, but must do no harm.
    refusal_of([&] { ask_values({tiny, "least-values", least}); });
    refusal_of([&] { ask_balance({tiny, "least-balance", least}); });
    refusal_of([&] { ask_study({tiny, "least-study", least}); });

    const Effort small{"small", {40}, 4, 40, {1, 12, 40, 60, 1000}, 10, 50, {10, 100}, {{1, 40, 4, 30}, 2}};
    EXPECT(ask_balance({tiny, "asked-balance", small}).games == 2);
    const Study study = ask_study({tiny, "asked-study", small});
    EXPECT(study.rounds.size() == 1 && study.values.main().pieces.size() == 3);
    const VariantPtr over = variant_from_text("[over:chess]\nstartFen = k7/8/8/8/8/8/8/7K w - - 0 1");
    REFUSED("over", ask_balance({over, "asked-over", small}));
}

}  // namespace

int main() {
    [[maybe_unused]] const std::pair<Fate, Pace> our_own;
    EXPECT(version() == std::string_view(PACKAGE_VERSION));
    const VariantPtr chess = find_variant("chess");
    const VariantPtr tiny = variant_from_text(kTinyGame);
    check_boards(chess);
    check_engines(chess, tiny);
    check_runs(chess, tiny);
}
