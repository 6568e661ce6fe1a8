// Moves and positions as other programs and people write them.
#include "helpers.hpp"

namespace fairylab::test {
namespace {

std::string read_as(const Game& game, std::string_view text) {
    std::string move;
    const std::string refusal = refusal_of([&] { move = to_uci(game, parse_san(game, text)); });
    return move.empty() ? refusal : move;
}

}  // namespace

TEST(WrittenMoves, AreReadInEverySpelling) {
    const Game game = game_after("chess", "r3k3/1P6/8/3pP3/8/5N2/8/R3K2R w KQq d6 0 2");
    for (const auto& [move, spellings] : std::map<std::string, std::string>{
             {"f3d4",
              "Nd4 Nfd4 N3d4 Nf3d4 Nf3-d4 Nf3–d4 f3d4 f3-d4 F3D4 ♘d4 ♞d4 nd4 Nd4!? Nd4+= Nd4± Nd4+/- Nd4∞ "
              "Nd4N Nd4\xEF\xBF\xBD"},
             {"e5d6", "exd6 ed6 e5xd6 e5:d6 e×d6 exd6e.p. exd6ep Pxd6 e5d6 ed exd eXd6 ed6: eхd6"},
             {"b7a8q", "bxa8=Q bxa8Q bxa8(Q) bxa8/Q bxa8=Q+ b7a8q b7xa8=♕ bxa8=q"},
             {"b7b8n", "b8=N b8N b7-b8=N b7b8n"},
             {"e1g1", "O-O 0-0 o-o OO O–O O-O! e1g1 e1h1 Kg1"},
             {"e1c1", "O-O-O 0-0-0 e1c1 e1a1"}}) {
        for (const std::string_view spelling : split_words(spellings))
            EXPECT_EQ(read_as(game, spelling), move) << spelling;
    }
}

TEST(WrittenMoves, ARefusalTellsUnreadableFromIllegalAndAmbiguous) {
    const Game game = game_after("chess", "4k3/8/8/8/2p5/1P6/8/1N2KN2 w");
    EXPECT_THAT(read_as(game, "Sd2"),
                HasSubstr("cannot be read as a move, as no piece of chess has the letter S"));
    EXPECT_THAT(read_as(game, "P-K4"), HasSubstr("cannot be read"));
    EXPECT_THAT(read_as(game, "Nd4"), HasSubstr("not a legal move"));
    EXPECT_THAT(read_as(game, "Bxc4"), HasSubstr("not a legal move"));
    EXPECT_THAT(read_as(game, "Nd2"), HasSubstr("it may be Nbd2 or Nfd2"));
}

TEST(WrittenMoves, ShogisOwnSquaresAndDropsAreRead) {
    const Game game = game_after("shogi", "", "c3c4 g7g6 b2h8+ g9h8");
    for (const char* spelling : {"B@e5", "B*e5", "b@e5", "B*55", "B*5e"})
        EXPECT_EQ(read_as(game, spelling), "B@e5") << spelling;
    for (const char* spelling : {"Ph4", "h4", "P-26", "P-2f", "2g2f"})
        EXPECT_EQ(read_as(game, spelling), "h3h4") << spelling;
}

TEST(WrittenMoves, APawnOfAnyKindNeedsNoLetterInPlay) {
    EXPECT_THAT(run("play classic-average --nodes 10", "e4\nquit\n").out,
                testing::Not(HasSubstr("not a legal move")));
    EXPECT_EQ(read_as(game_after("classic-average", ""), "e4"), "e3e4");
}

TEST(WrittenPositions, OtherProgramsLettersAndFieldsAreRead) {
    EXPECT_EQ(game_after("xiangqi", "3k5/9/9/9/9/9/9/9/9/1HE1K4 w - - 0 1").perft(1), 6U);
    for (const auto& [name, written, fen] : std::vector<std::array<std::string, 3>>{
             {"xiangqi", "3k5/9/9/9/9/9/9/9/9/1HE1K4 r", "3k5/9/9/9/9/9/9/9/9/1NB1K4 w"},
             {"chess", "4k3/8/8/8/8/8/8/R3K3_b_Q_-_0_7", "4k3/8/8/8/8/8/8/R3K3 b Q - 0 7"},
             {"crazyhouse", "4k3/8/8/8/8/8/8/4K3/Pn w - - 0 1", "4k3/8/8/8/8/8/8/4K3[Pn] w - - 0 1"},
             {"3check", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +1+0", "4k3/8/8/8/8/8/8/R3K3 w - - 2+3 0 1"},
             {"shogi", "4k4/9/9/9/9/9/9/9/4K4 b 2Pr 5", "4k4/9/9/9/9/9/9/9/4K4[PPr] w - - 0 3"}})
        EXPECT_EQ(game_after(name, written).fen(), game_after(name, fen).fen());
}

TEST(WrittenPositions, OneThatCouldBeEitherOfTwoIsRefused) {
    EXPECT_THAT(refusal_of([] { game_after("shogi", "4k4/9/9/9/9/9/9/9/4K4 b -"); }),
                HasSubstr("SFEN or FEN"));
}

}  // namespace fairylab::test
