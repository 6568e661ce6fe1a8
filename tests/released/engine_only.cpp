// A program of release 0.1 that links fairylab::engine alone, and so has neither Eigen nor oneTBB.
#include "engine/board/notation.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/search/searcher.hpp"
#include "engine/variant/catalogue.hpp"
#include "engine/variant/option_values.hpp"
#include "expect.hpp"

using namespace fairylab;

// The release had these names too, but in headers that this program does not include.
struct Pace {};
struct Tally {};

int main() {
    [[maybe_unused]] const std::pair<Pace, Tally> our_own;

    const VariantPtr chess = Catalogue().find("chess");
    EXPECT(chess->rules().stalemate == Fate::Draw);
    EXPECT(chess->rules().foot_type().has_value());
    EXPECT(option_values::write_fate(opposite(option_values::read_fate("win"))) == "loss");

    Game game(chess);
    EXPECT(game.perft(3) == 8902);
    for (const char* move : {"f3", "e5", "g4"}) game.play(parse_san(game, move));
    const auto searcher = Searcher::create(default_weights(chess), hash_bytes_for(1000));
    const SearchReport report = searcher->search(game, {.limits = {.depth = 3}});
    EXPECT(to_san(game, report.best_move()) == "Qh4#" && is_win(report.score()));
    game.play(report.best_move());
    EXPECT(game.outcome() == Outcome{Result::BlackWins, Ending::Checkmate});
}
