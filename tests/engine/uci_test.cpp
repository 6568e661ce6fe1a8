#include "helpers.hpp"

namespace fairylab::test {

using testing::AllOf;
using testing::ContainsRegex;
using testing::Not;

TEST(Uci, IntroducesItself) {
    EXPECT_THAT(run("uci", "uci\nisready\n").out,
                AllOf(HasSubstr("var classic-average"), HasSubstr("name WeightsFile"),
                      HasSubstr("uciok\nreadyok\n")));
}

TEST(Uci, CountsMovesInTheChosenVariant) {
    const std::string out =
        run("uci", "setoption name UCI_Variant value classic-average\r\nposition startpos\r\ngo perft 3\r\n")
            .out;
    EXPECT_THAT(out, AllOf(ContainsRegex("a3a4: [0-9]+\n"), HasSubstr("Nodes searched: 42192\n")));
}

TEST(Uci, DescribesTheBoardAsFairyStockfishDoes) {
    EXPECT_EQ(run("uci", "setoption name UCI_Variant value minishogi\n").out,
              "info string variant minishogi files 5 ranks 5 pocket 5 template shogi startpos "
              "rbsgk/4p/5/P4/KGSBR[] w - - 0 1\n");
}

TEST(Uci, CastlesAsChess960WhenAsked) {
    const std::string position = "position fen 4k3/8/8/8/8/8/8/4K2R w K\ngo perft 1\n";
    EXPECT_THAT(run("uci", position).out, HasSubstr("e1g1: 1"));
    EXPECT_THAT(run("uci", "setoption name UCI_Chess960 value true\n" + position).out, HasSubstr("e1h1: 1"));
}

TEST(Uci, LoadsVariantsFromAPathWithSpaces) {
    const Scratch scratch;
    const std::string path = scratch.with("my  games.ini", "[slow:chess]\ndoubleStep = false\n");
    EXPECT_THAT(run("uci", "setoption name VariantPath value " + path +
                               "\nsetoption name UCI_Variant value slow\ngo perft 1\n")
                    .out,
                HasSubstr("Nodes searched: 12\n"));
}

TEST(Uci, ReportsMatesAndSeveralLines) {
    const std::string out =
        run("uci", "setoption name MultiPV value 2\nposition fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1\ngo depth 4\n")
            .out;
    EXPECT_THAT(out, AllOf(HasSubstr("multipv 1 score mate 1 "), HasSubstr("multipv 2 "),
                           HasSubstr("bestmove a1a8\n")));
    EXPECT_THAT(run("uci", "position fen R6k/8/6K1/8/8/8/8/8 b\ngo depth 1\n").out,
                HasSubstr("score mate 0\nbestmove (none)"));
}

TEST(Uci, EverySearchEndsInABestMove) {
    for (const char* commands :
         {"go infinite\nisready\nstop", "go ponder wtime 50 btime 50\nponderhit", "go ponder\nstop",
          "go movetime 5", "go wtime -3 btime 0", "go nodes 1", "go", "go depth 0",
          "go wtime 100 btime 100 byoyomi 100", "joho go depth 1"}) {
        EXPECT_THAT(run("uci", commands).out, ContainsRegex("bestmove [a-h][12][a-h][34]")) << commands;
    }
    EXPECT_THAT(run("uci", "go depth 3 searchmoves e2e5 h2h3\n").out, HasSubstr("bestmove h2h3"));
}

TEST(Uci, EveryLimitHoldsFromTheFirstNode) {
    const std::string position =
        "position fen qqqqkqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w - - 0 1\n";
    for (const char* commands :
         {"go movetime 50", "go wtime 100 btime 100", "go infinite\nstop", "go depth 9\nquit"})
        EXPECT_THAT(run("uci", position + commands).out, ContainsRegex("bestmove [a-h][1-3]")) << commands;
    EXPECT_THAT(run("uci", "go perft 12\nstop").out, HasSubstr("perft was stopped"));
}

TEST(Uci, AnInfiniteSearchWaitsForStopEvenWhenMated) {
    EXPECT_THAT(run("uci", "position fen R6k/8/6K1/8/8/8/8/8 b\ngo infinite\nisready\nstop\n").out,
                testing::EndsWith("readyok\nbestmove (none)\n"));
}

TEST(Uci, OverlooksNoMateThatItIsAskedFor) {
    for (const auto& [name, fen, moves] :
         {std::tuple("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w", 2),
          {"codrus", "r3kbn1/1b2p3/p1n2p2/6p1/2P2P2/P2PK3/N1P3P1/8 w q - 0 18", 2},
          {"antichess", "8/7N/8/8/8/8/3k4/8 b - - 33 63", 3}})
        EXPECT_THAT(
            run(fmt::format("uci {}", name), fmt::format("position fen {}\ngo mate {}\n", fen, moves)).out,
            HasSubstr(fmt::format("score mate {} ", moves)));
    EXPECT_THAT(run("uci", "go mate 2\n").out,
                AllOf(Not(HasSubstr("score mate")), ContainsRegex("bestmove [a-h]")));
}

TEST(Uci, FindsAWinByTheGoalSquareWhenAskedForAMate) {
    EXPECT_THAT(run("uci " + case_file("flag-walk.ini"), "go mate 3\n").out,
                AllOf(HasSubstr("score mate 3 "), HasSubstr("bestmove e4e3")));
}

TEST(Uci, ReportsBadInputAndLivesOn) {
    for (const auto& [command, cause] : std::map<std::string, std::string>{
             {"positon startpos", "did you mean 'position'"},
             {"position startpos moves e2e4 e7e4 g1f3", "move 2 of the list: 'e7e4' is not a legal move"},
             {"position fen 8/8 w", "2 ranks"},
             {"position", "expected 'startpos'"},
             {"go depth x", "depth: expected a whole number"},
             {"go nodes", "nodes: expected"},
             {"setoption name Hash value 0", "Hash: expected"},
             {"setoption", "expected 'name"},

             {"setoption name WeightsFile value nowhere.json", "nowhere.json"}}) {
        const Ran ran = run("uci", command + "\nposition startpos\ngo perft 1\n");
        EXPECT_THAT(ran.out, AllOf(HasSubstr("info string error: "), HasSubstr(cause),
                                   HasSubstr("Nodes searched: 20")));
        EXPECT_EQ(ran.status, 0);
    }
}

TEST(Uci, TakesSearchParametersAndThePrior) {
    const auto nodes = [](const std::string& commands) {
        const std::string out = run("uci", commands + "\ngo depth 7\n").out;
        return std::string(split_words(std::string_view(out).substr(out.rfind(" nodes ")))[1]);
    };
    EXPECT_NE(nodes("setoption name null_move_depth value 99"), nodes(""));
    EXPECT_NE(nodes("setoption name WeightsFile value prior"), nodes(""));
    EXPECT_EQ(nodes("setoption name WeightsFile value prior\nsetoption name WeightsFile value <empty>"),
              nodes(""));
}

TEST(Uci, AnIncrementAloneIsNoClock) {
    EXPECT_THAT(run("uci", "go depth 5 winc 0 movestogo 40\n").out, HasSubstr("info depth 5 "));
}

TEST(Uci, NeverSearchesWhatCameBeforeARefusal) {
    EXPECT_THAT(run("uci", "setoption name UCI_Variant value atomik\nposition startpos\ngo depth 1\n").out,
                AllOf(HasSubstr("unknown variant 'atomik'"), HasSubstr("bestmove (none)")));
    EXPECT_THAT(run("uci", "position startpos moves e2e5\ngo depth 1\n").out,
                AllOf(HasSubstr("bestmove (none)"), Not(HasSubstr(" pv "))));
}

}  // namespace fairylab::test
