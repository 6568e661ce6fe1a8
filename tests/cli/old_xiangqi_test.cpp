// Xiangqi's files from release 0.1.0, which stored the chasing rule but did not play it. It made them by:
//   selfplay xiangqi --openings chase.pgn --games 1 --nodes 300 --no-adjudication -o chase.jsonl.zst
//   tune LOG -o weights.json, on the log of: selfplay xiangqi --games 12 --nodes 20
//   book build xiangqi --positions 6 --nodes 100 -o book.json
//   batch job.json -o batch
//   study xiangqi -o study, with Ctrl-C after a few games
#include "engine/book/book_file.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "small_jobs.hpp"

namespace fairylab::test {
namespace {

class OldXiangqi : public testing::Test {
protected:
    OldXiangqi() {
        shell(
            fmt::format("tar -xf '{}' -C '{}'", data_file("format-1/xiangqi.tar.xz").string(), scratch / ""));
    }

    /// `@` stands for the folder with the files.
    Ran run_there(std::string words, int status = 0) {
        for (auto at = words.rfind('@'); at != std::string::npos; at = words.rfind('@', at - 1))
            words.replace(at, 1, scratch / "");
        Ran ran = run(words);
        EXPECT_EQ(ran.status, status) << words << '\n' << ran.err;
        return ran;
    }

    Scratch scratch;
};

}  // namespace

TEST_F(OldXiangqi, APerpetualChaseStaysTheDrawThatItWas) {
    Monitor monitor;
    read_games(std::array{Path(scratch / "chase.jsonl.zst")}, monitor, [](const LoggedGame& game) {
        EXPECT_EQ(ending_of(played(Game(game.run->variant, game.record.start_fen), game.moves)),
                  "1/2-1/2 repetition");
        EXPECT_EQ(ending_of(played(Game(variant("xiangqi"), game.record.start_fen), game.moves)),
                  "0-1 perpetual-chase");
        EXPECT_EQ(game.run->variant->hash(), variant_from_text("[x:xiangqi]\nchasingRule = none")->hash());
    });
    run_there("export @chase.jsonl.zst -o @out.pgn");
    EXPECT_THAT(read_bytes(scratch / "out.pgn"),
                testing::AllOf(HasSubstr("flyingGeneral"), testing::Not(HasSubstr("axf"))));
}

TEST_F(OldXiangqi, WeightsAndBooksServeTodaysGame) {
    run_there(
        "selfplay xiangqi --weights @weights.json --openings @book.json --games 1 --nodes 10 -o @a.jsonl");
    run_there("book show @book.json");
    run_there("book export @book.json -o @book.pgn");
    const Book book = read_book_file(scratch / "book.json", *variant("xiangqi"));
    EXPECT_EQ(book.choice(Game(variant("xiangqi"))), &book[0].best_move());
    const Ran ran =
        run("uci xiangqi", fmt::format("setoption name BookFile value {}\nposition startpos\ngo nodes 1\n",
                                       scratch / "book.json"));
    EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("bestmove " + book[0].best_move().text),
                                        testing::Not(HasSubstr("error"))));
    EXPECT_THAT(run_there("selfplay minixiangqi --weights @weights.json --games 1 -o @b.jsonl", 2).err,
                HasSubstr("other rules"));
}

TEST_F(OldXiangqi, NothingMixesTheTwoGamesAndTheRefusalSaysWhy) {
    run_there("selfplay xiangqi --games 1 --nodes 10 -o @new.jsonl");
    for (const char* words :
         {"tune @chase.jsonl.zst @new.jsonl -o @w.json", "values @new.jsonl @chase.jsonl.zst",
          "selfplay xiangqi --games 2 -o @chase.jsonl.zst", "book build xiangqi --nodes 100 -o @book.json",
          "study xiangqi -o @study"})
        EXPECT_THAT(run_there(words, 2).err, HasSubstr("lacks the chasing rule")) << words;
}

TEST_F(OldXiangqi, FoldersOpenWhole) {
    EXPECT_THAT(parse_json(run_there("report @batch --json").out)["missing"], testing::IsEmpty());
    EXPECT_THAT(run_there("batch @batch/plan.json -o @batch").err, testing::Not(HasSubstr("games in")));
    EXPECT_THAT(run_there("report @study").out, testing::ContainsRegex("with [1-9][0-9]* of"));
    run_there("export @study -o @study.pgn");
    const std::string rules = scratch.with("old.ini", "[xiangqi:xiangqi]\nchasingRule = none");
    EXPECT_GT(parse_json(run_there("study " + rules + " -o @study --dry-run --json").out)["games_done"], 0);
}

TEST_F(OldXiangqi, ADefinitionThatMatchesItsHashNeitherWayIsRefused) {
    std::string text = read_bytes(scratch / "book.json");
    text.replace(text.find("flyingGeneral = true"), std::string_view("flyingGeneral").size(), "mustCapture");
    EXPECT_THAT(refusal_of([&] { read_book_file(scratch.with("bad.json", text)); }),
                HasSubstr("does not match its rules hash"));
}

}  // namespace fairylab::test
