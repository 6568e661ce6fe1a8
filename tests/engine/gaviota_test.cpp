// Chess endings against Miguel Ballicora's Gaviota tables. Debian's have three men; FAIRYLAB_GAVIOTA may name
// a folder of those with four, in the scheme cp4.
#include "analysis/endings/survey.hpp"
#include "helpers.hpp"
#include "support/random.hpp"

#ifdef FAIRYLAB_HAS_GAVIOTA
#include <gtb-probe.h>

namespace fairylab::test {
namespace {

ExactScore gaviota_score(const Game& game) {
    const Setup setup = game.setup();
    ByColor<std::vector<unsigned>> squares;
    ByColor<std::vector<unsigned char>> pieces;
    const auto number = [](Coord at) { return static_cast<unsigned>(8 * at.rank + at.file); };
    for (const Coord at : game.rules().squares()) {
        const Piece piece = setup[at].piece;
        if (piece == Piece::None) continue;
        squares[color_of(piece)].push_back(number(at));
        pieces[color_of(piece)].push_back(static_cast<unsigned char>(
            std::string_view(" pnbrqk").find(game.rules().piece(type_of(piece)).letter)));
    }
    for (const Color color : kColors) {
        squares[color].push_back(tb_NOSQUARE);
        pieces[color].push_back(tb_NOPIECE);
    }
    unsigned winner = tb_UNKNOWN;
    unsigned plies = 0;
    tb_probe_hard(index(setup.side_to_move),
                  setup.en_passant.empty() ? unsigned{tb_NOSQUARE} : number(setup.en_passant.front()),
                  tb_NOCASTLE, squares[Color::White].data(), squares[Color::Black].data(),
                  pieces[Color::White].data(), pieces[Color::Black].data(), &winner, &plies);
    if (winner != tb_WMATE && winner != tb_BMATE)
        return winner == tb_DRAW ? ExactScore() : ExactScore::unknown();
    const bool wins = (winner == tb_WMATE) == (setup.side_to_move == Color::White);
    return (wins ? ExactScore::win : ExactScore::loss)(static_cast<int>(plies));
}

std::optional<Game> random_chess_ending(const VariantPtr& chess, const Material& material, Random& random) {
    Setup setup;
    setup.side_to_move = random.pick(kColors);
    for (const Piece piece : random.below(2) == 0 ? material.men : material.with_colors_swapped().men) {
        const Coord at = random.pick(chess->rules().squares());
        if (setup[at].piece != Piece::None ||
            (chess->rules().piece(type_of(piece)).is_chess_pawn() && at.rank % 7 == 0))
            return std::nullopt;
        setup[at].piece = piece;
    }
    try {
        return Game(chess, setup);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

TEST(Gaviota, AgreesOnSampledPositionsAndAfterEachDoubleStep) {
    const char* larger = std::getenv("FAIRYLAB_GAVIOTA");
    std::array<const char*, 3> folders{"/usr/share/gaviotatb/gtb4/", larger, nullptr};
    tb_init(0, tb_CP4, folders.data());
    tbcache_init(64 << 20, 0);
    const VariantPtr chess = variant("chess");
    Monitor monitor;
    SolvedEndings solved(chess, {}, monitor);
    Random random(1);
    std::array<int, 2> compared{};  // without and with a right to take en passant
    for (const Material& material : material_of_up_to(solved, larger != nullptr ? 4 : 3)) {
        for (int sample = 0; sample < (larger != nullptr ? 10'000 : 1000); ++sample) {
            const std::optional<Game> start = random_chess_ending(chess, material, random);
            if (!start) continue;
            std::vector games{*start};
            for (const Move move : start->legal_moves()) {
                if (move.kind() == MoveKind::DoubleStep) games.push_back(played(*start, std::array{move}));
            }
            for (const Game& game : games) {
                ASSERT_EQ(solved.judge(game).score.code, gaviota_score(game).code) << game.fen();
                ++compared[!game.setup().en_passant.empty()];
            }
        }
    }
    fmt::print("{} positions agree, and {} more with a right to take en passant\n", compared[0], compared[1]);
    EXPECT_GT(compared[0], 3000);
    tbcache_done();
    tb_done();
}

}  // namespace fairylab::test
#endif
