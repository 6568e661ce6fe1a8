// Defines a game, plays it with checked moves and undo, and searches it.
#include <fairylab/engine.hpp>

int main() {
    using namespace fairylab;
    const VariantPtr variant = variant_from_text(R"(
        [zebras:chess]
        knight = -
        customPiece1 = z:Z
        promotionPieceTypes = qrbz
        startFen = rzbqkbzr/pppppppp/8/8/8/8/PPPPPPPP/RZBQKBZR w KQkq - 0 1)");

    Board board(variant);
    for (const char* move : {"f3", "e7e5", "Ze3"}) board.play(move);
    board.undo();
    try {
        board.play("Zc3");
    } catch (const InputError& error) {
        fmt::print("Refused: {}\n", error.what());
    }
    board.play("g4");

    Engine engine(variant);
    const SearchReport report =
        engine.search(board, {.nodes = 5000, .depth = 3}, [&](const SearchReport& so_far) {
            fmt::print("Depth {}: {}\n", so_far.depth, board.san(so_far.lines.front().moves));
        });
    board.play(report.best_move());
    if (const auto outcome = board.outcome())
        fmt::print("{} by {}\n", name_of(outcome->result), name_of(outcome->ending));
}
