#include "engine/xboard/moves.hpp"
#include "engine/xboard/setup.hpp"
#include "helpers.hpp"

namespace fairylab::test {

using testing::AllOf;
using testing::ContainsRegex;
using testing::Not;

TEST(XBoard, TheUciProgramTurnsToIt) {
    const std::string out = run("uci", "xboard\r\nprotover 2\r\nnew\nsd 2\nusermove e2e4\nping 7\n").out;
    EXPECT_THAT(out,
                AllOf(HasSubstr("variants=\"normal,"), HasSubstr(",classic-average,"), Not(HasSubstr("duck")),
                      ContainsRegex("feature done=1\nmove [a-h][78][a-h][56]\npong 7\n")));
    EXPECT_THAT(run("xboard gardner", "protover 2\n").out, HasSubstr("variants=\"gardner\""));
}

TEST(XBoard, DrawsAVariantThatItDoesNotKnow) {
    EXPECT_THAT(
        run("xboard", "new\nvariant losalamos\n").out,
        AllOf(HasSubstr("setup (PN.RQKpn.rqk) 6x6+0_fairy rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1\n"),
              HasSubstr("piece N& N\n"), HasSubstr("piece P& fmWfcF\n")));
    EXPECT_THAT(run("xboard", "variant classic-average\n").out,
                AllOf(HasSubstr("^P"), HasSubstr("piece +P& fFW\n")));
    EXPECT_EQ(run("xboard", "variant capablanca\n").out, "");
    EXPECT_THAT(run("xboard", "variant duck\n").out,
                HasSubstr("tellusererror duck: XBoard cannot show walls"));
    EXPECT_EQ(run("xboard marseillais").status, 2);
}

TEST(XBoard, IsOfferedNoNameThatItWouldTakeForAnother) {
    const auto offered = [](const std::string& name) {
        return xboard::offered_name(*variant_from_text(fmt::format("[{}:chess]\nnMoveRule = 9", name)));
    };
    EXPECT_EQ(offered("My Atomic, too"), "My_A_tomic__too");
    EXPECT_EQ(offered("shogi-2"), "s_hogi-2");
    EXPECT_EQ(offered("grandeur"), "grandeur");
    EXPECT_EQ(offered("crazyhouse"), "c_razyhouse");
}

TEST(XBoard, PlaysTakesBackAndClaimsTheResult) {
    const std::string out =
        run("xboard",
            "new\nforce\nusermove f2f3\ne7e5\ng2g3\nundo\ng2g5\ng2g4\nlevel 0 0:10 0.1\ntime 900\npost\ngo\n")
            .out;
    EXPECT_THAT(out, AllOf(HasSubstr("Illegal move: g2g5\n"), ContainsRegex("1 100001 [0-9]+ [0-9]+ d8h4\n"),
                           HasSubstr("move d8h4\n"), HasSubstr("0-1 {Black wins by checkmate}\n")));
    EXPECT_THAT(run("xboard", "new\nsetboard 8/8\nusermove e2e4\nlevel 3\nhello\n").out,
                AllOf(HasSubstr("tellusererror Illegal position"), HasSubstr("Illegal move: e2e4"),
                      HasSubstr("Error (expected three numbers): level 3"),
                      HasSubstr("Error (unknown command): hello")));
}

TEST(XBoard, TakesTheArrayWithOtherHandsOrRightsAsGiven) {
    const std::string array = "force\nsetboard rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    EXPECT_EQ(run("xboard", "variant crazyhouse\n" + array + "[Qq] w KQkq - 0 1\nQ@e4\n").out, "");
    EXPECT_THAT(run("xboard loop", array + "[Qq] w KQkq - 0 1\nQ@e4\n").out, Not(HasSubstr("Illegal")));
    EXPECT_EQ(run("xboard", array + " w - - 0 1\ng1f3\ng8f6\ng2g3\ng7g6\nf1g2\nf8g7\ne1g1\n").out,
              "Illegal move: e1g1\n");
}

TEST(XBoard, DoesNotBlameAMoveForABadFile) {
    const Scratch scratch;
    EXPECT_THAT(
        run("xboard", "new\noption WeightsFile=" + scratch.with("w.json", "{}") + "\nusermove e2e4\nping 1\n")
            .out,
        ContainsRegex("^tellusererror [^\n]*w.json[^\n]*\npong 1\n$"));
}

TEST(XBoard, ThinksOnlyWhileItIsAsked) {
    EXPECT_THAT(run("xboard", "new\nst 1000\ngo\n?\nping 1\n").out, ContainsRegex("^move ....\npong 1\n$"));
    EXPECT_EQ(run("xboard", "new\nst 1000\ngo\nforce\nping 1\n").out, "pong 1\n");
    EXPECT_THAT(run("xboard", "new\nanalyze\nusermove e2e4\nundo\nping 2\nexit\n").out,
                AllOf(HasSubstr("pong 2"), Not(HasSubstr("move"))));
}

TEST(XBoard, SpellsMovesAsItsBoardNeeds) {
    const auto text = [](const Game& game, const char* uci) {
        return xboard::move_text(game, parse_uci(game, uci));
    };
    EXPECT_EQ(text(game_after("xiangqi", ""), "h3e3"), "h2e2");
    EXPECT_EQ(text(game_after("chess", "", "e2e4 a7a6 e4e5 d7d5"), "e5d6"), "e5d6");
    EXPECT_EQ(text(game_after("berolina", "4k3/3p4/8/4P3/8/8/8/4K3 b", "d7f5"), "e5e6"), "e5f5,f5e6");
    EXPECT_EQ(text(game_after("janggi", ""), "e2e2"), "@@@@");
    const Game shuffled = game_after("fischerandom", "4k3/8/8/8/8/8/8/5K1R w H");
    EXPECT_EQ(to_uci(shuffled, xboard::parse_move(shuffled, "O-O")), "f1h1");
}

TEST(XBoard, MarksWhereAPieceMayGo) {
    EXPECT_EQ(
        run("xboard", "new\nforce\nsetboard 1n2k3/P7/8/8/8/8/8/4K2R w K - 0 1\nlift a7\nput b8\nlift e1\n")
            .out,
        "highlight MM6/8/8/8/8/8/8/8\nchoice QRBN\nhighlight 8/8/8/8/8/8/3YYY2/3Y1YY1\n");
}

TEST(EveryVariantInXBoard, ReadsBackEachMoveThatItWrites) {
    const Catalogue catalogue = catalogue_with_users_file();
    for (const std::string& name : catalogue.names()) {
        Game game(catalogue.find(name));
        if (xboard::obstacle(game.rules())) continue;
        EXPECT_LT(xboard::setup_lines(*game.variant()).find(')') + 1, 512) << "XBoard's buffer for " << name;
        Random random(2);
        for (int ply = 0; ply < (kSanitized ? 10 : 150) && !game.outcome(); ++ply) {
            const Move move = random.pick(game.legal_moves());
            ASSERT_EQ(xboard::parse_move(game, xboard::move_text(game, move)), move)
                << name << ' ' << game.fen();
            game.play(move);
        }
    }
}

}  // namespace fairylab::test
