#include "analysis/book/growth.hpp"
#include "engine/book/book_file.hpp"
#include "engine/book/routes.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/search/score.hpp"
#include "engine/version.hpp"
#include "helpers.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

class Books : public testing::Test {
protected:
    Ran build(const std::string& words, const std::string& name = "book.json") {
        return run(fmt::format("book build {} -o {}", words, scratch / name));
    }
    std::string grown(const std::string& game = "chess", const std::string& name = "book.json") {
        EXPECT_EQ(build(game + " --positions 60 --nodes 100", name).status, 0);
        return scratch / name;
    }
    [[nodiscard]] std::string text_of(const std::string& name) const {
        return read_text_file(scratch / name);
    }

    Scratch scratch;
};

/// `count` different games that begin with those moves.
std::string games_of(const std::string& moves, const std::string& result, int count, int& serial) {
    const std::array whites{"a3", "a4", "b3", "b4", "g3", "g4", "h3", "h4"};
    const std::array blacks{"a6", "a5", "b6", "b5", "g6", "g5", "h6", "h5"};
    std::string text;
    for (int i = 0; i < count; ++i, ++serial)
        text += fmt::format("{} {} {} {}\n", moves, whites.at(serial % 8), blacks.at(serial / 8), result);
    return text;
}

}  // namespace

TEST_F(Books, EveryMoveIsLegalAndEveryScoreFollowsFromThoseBelow) {
    Monitor monitor;
    for (const VariantPtr& game_rules : sample_variants()) {
        const Path file = scratch / game_rules->name();
        grow_book({prior_weights(game_rules), {kSanitized ? 20U : 150U, 60}, file}, monitor);
        const Book book = read_book_file(file);
        const Routes routes(book);
        std::set<std::string> placements;
        for (BookIndex at = 0; at < book.size(); ++at) {
            const Game game = played(Game(game_rules), routes.line_to(at));
            EXPECT_TRUE(
                placements.insert(without_past(game).fen().substr(0, without_past(game).fen().rfind(' ')))
                    .second);
            EXPECT_TRUE(!book[at].moves.back().to || book[at].moves.size() == game.legal_moves().size());
            for (const BookMove& move : book[at].moves) {
                Game after = game;
                after.play(parse_uci(game, move.text));
                ASSERT_EQ(move.to, book.find(after));
                EXPECT_LE(move.score, book[at].best_move().score);
                const int below =
                    move.to ? -book[*move.to].best_move().score : move.ending.value_or(move.searched);
                EXPECT_NEAR(move.score, below, is_decisive(below) ? 1 : 0);
            }
        }
    }
}

TEST_F(Books, ASideAheadThatCanOnlyShuffleScoresADraw) {
    // White's extra rook is walled in, and each king has two squares.
    const std::string ini = scratch.with(
        "jam.ini",
        "[jam]\nmaxFile = 4\nmaxRank = 5\nking = k\nrook = r\ncustomPiece1 = w:mfW\ncastling = false\n"
        "startFen = k1w1/wwww/WWWW/1WWW/KWWR w - - 0 1\n");
    const Ran ran = build(ini + " --positions 100 --nodes 3 --json");
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(ran.err, HasSubstr("has all the 4 positions"));
    const Book book = read_book_file(scratch / "book.json");
    EXPECT_GT(book[0].best_move().searched, 100);
    EXPECT_EQ(book[0].best_move().score, 0);
}

TEST_F(Books, NeitherThreadsNorStopsChangeTheBook) {
    build("chess --positions 150 --nodes 100 --threads 1", "straight.json");
    for (const int positions : {1, 37, 38, 90})
        build(fmt::format("chess --positions {} --nodes 100 --threads 3", positions));
    StopsAfter impatient(25);
    EXPECT_THROW(
        grow_book({default_weights(variant("chess")), {100'000, 100}, scratch / "book.json"}, impatient),
        Interrupted);
    EXPECT_THAT(read_book_file(scratch / "book.json").size(),
                testing::AllOf(testing::Ge(115), testing::Lt(150)));
    build("chess --positions 150 --nodes 100 --threads 2");
    EXPECT_TRUE(text_of("book.json") == text_of("straight.json"));
    EXPECT_EQ(parse_json(build("chess --positions 5 --nodes 100 --json").out)["positions"], 150);
    EXPECT_FALSE(std::filesystem::exists(scratch / "book.json.~1~"));
}

TEST_F(Books, AFileThatIsNotThisBookIsLeftAlone) {
    const std::string before = read_text_file(grown());
    EXPECT_THAT(build("chess --nodes 200").err, HasSubstr("made with 100 nodes, not 200"));
    EXPECT_THAT(build("chess --nodes 100 --weights prior").err, HasSubstr("other weights"));
    EXPECT_THAT(build("perfect-chess --nodes 100").err, HasSubstr("other rules: 'chess'"));
    EXPECT_EQ(text_of("book.json"), before);
    Json older = parse_json(before);
    older["origin"]["engines"] = {"fairylab 0"};
    const std::string path = scratch.with("older.json", pretty_text(older));
    EXPECT_THAT(build("chess --nodes 100 --positions 61", "older.json").err, HasSubstr("made by fairylab 0"));
    EXPECT_EQ(build("chess --nodes 100 --positions 61 --allow-other-engine", "older.json").status, 0);
    EXPECT_EQ(std::get<BookGrowth>(read_book_file(path).origin).engines.size(), 2U);
}

TEST_F(Books, DamageIsRefusedWithItsCause) {
    const std::string text = read_text_file(grown());
    const auto refusal_after = [&](const std::string& pointer, const Json& value) {
        Json book = parse_json(text);
        book[Json::json_pointer(pointer)] = value;
        return run("book show " + scratch.with("bad.json", compact_text(book))).err;
    };
    EXPECT_THAT(refusal_after("/positions/1/0/0", "e2e5"),
                HasSubstr("position 1: 'e2e5' is not a legal move"));
    EXPECT_THAT(refusal_after("/positions/0/0/2", 999),
                HasSubstr("has the score 999, but what lies below it gives"));
    EXPECT_THAT(refusal_after("/positions/0/0/3", 999), HasSubstr("do not match its hash"));
    EXPECT_THAT(refusal_after("/positions/0/0/1", 60),
                HasSubstr("position 0: expected a whole number from 0 to 59"));
    EXPECT_THAT(refusal_after("/positions/0/0/1", nullptr),
                HasSubstr("position 1: no earlier position leads to it"));
    EXPECT_THAT(refusal_after("/positions/5", Json::array()),
                HasSubstr("position 5: expected a list of moves"));
    EXPECT_THAT(refusal_after("/origin/queue", {3, 3}), HasSubstr("a position twice"));
    EXPECT_THAT(refusal_after("/rules", "0"), HasSubstr("does not match its rules hash"));
    EXPECT_THAT(refusal_after("/format", 2), HasSubstr("needs a newer fairylab"));
    EXPECT_THAT(run("book show " + scratch.with("half.json", text.substr(0, text.size() / 2))).err,
                HasSubstr("half.json: not valid JSON"));
}

TEST_F(Books, ABookFromGamesRanksByTheLowerBoundAndMergesTranspositions) {
    int serial = 0;
    std::string pgn = games_of("e4 e5 Nf3 Nc6", "1-0", 10, serial);
    pgn += games_of("Nf3 e5 e4 Nc6", "1/2-1/2", 4, serial);
    pgn += games_of("e4 c5", "1-0", 20, serial);
    pgn += games_of("e4 c5", "0-1", 10, serial);
    pgn += games_of("d4 d5", "1-0", 3, serial);
    // Copies of one game are no evidence, and an unfinished game has no result.
    pgn += "[Round \"1\"] c4 c5 1-0\n[Round \"2\"] c4 c5 1-0\n[Round \"3\"] c4 c5 1-0\nd4 *\n";
    // Nor are games that transpose into one.
    for (const char* order : {"Nc3 Nf6 e3 e6", "Nc3 e6 e3 Nf6", "e3 e6 Nc3 Nf6", "e3 Nf6 Nc3 e6"})
        pgn += fmt::format("{} d4 d5 1-0\n", order);
    EXPECT_THAT(build(scratch.with("t.pgn", pgn) + " --min-games 2").err, testing::Not(HasSubstr("error")));
    EXPECT_THAT(run("book show " + scratch / "book.json e3 e6 Nc3 Nf6").err, HasSubstr("no moves after"));
    const Ran ran =
        build(scratch.with("a.pgn", pgn) + " " + scratch.with("copy.pgn", pgn) + " --plies 4 --json");
    ASSERT_EQ(ran.status, 0) << ran.err;
    const Json choices = parse_json(ran.out)["choices"];
    ASSERT_EQ(choices.size(), 3U);
    EXPECT_EQ(choices[0]["san"], "e4");
    EXPECT_EQ(choices[0]["games"], 40);
    EXPECT_EQ(choices[0]["score"]["value"], 0.75);
    // Wilson's interval for 30 of 40 is 0.598 to 0.858; Student's quantile widens it a little.
    EXPECT_NEAR(choices[0]["score"]["low"].get<double>(), 0.598, 0.01);
    EXPECT_NEAR(choices[0]["score"]["high"].get<double>(), 0.858, 0.01);
    const Json merged =
        parse_json(run("book show --json " + scratch / "book.json 1.Nf3 e7e5 2. e4").out)["choices"][0];
    EXPECT_EQ(merged["losses"], 10);
    EXPECT_EQ(merged["draws"], 4);
    EXPECT_THAT(run("book show " + scratch / "book.json e4 a6 d4").err, HasSubstr("no moves after 1. e4 a6"));
    EXPECT_THAT(run("book show " + scratch / "book.json e4 e4").err,
                HasSubstr("Black's move 1: 'e4' is not a legal"));
}

TEST_F(Books, ALogAndItsPgnGiveTheSameMovesAndResults) {
    const std::string log = scratch / "games.jsonl";
    run("selfplay perfect-chess --purpose balance --nodes 30 --games 12 -o " + log);
    run(fmt::format("export {} -o {}", log, scratch / "games.pgn"));
    const Ran from_log = build(log + " --min-games 2 --json");
    ASSERT_EQ(from_log.status, 0) << from_log.err;
    EXPECT_EQ(parse_json(build(scratch / "games.pgn --min-games 2 --json").out), parse_json(from_log.out));
    EXPECT_THAT(build(log + " --min-games 13").err, HasSubstr("no first move of the 12 games"));
    EXPECT_THAT(build(log + " --variant chess").err, HasSubstr("other rules"));
}

TEST_F(Books, TheEnginePlaysFromOneUnlessItAnalysesOrRepeats) {
    const std::string set = "setoption name BookFile value " + grown() + "\n";
    const std::string best = read_book_file(scratch / "book.json")[0].best_move().text;
    EXPECT_THAT(run("uci", set + "go nodes 100000\n").out,
                testing::AllOf(HasSubstr("book move"), HasSubstr("bestmove " + best)));
    for (const char* order : {"go searchmoves a2a3 nodes 9\n",
                              "position startpos moves g1f3 g8f6 f3g1 f6g8\ngo nodes 9\n", "go infinite\n"})
        EXPECT_THAT(run("uci", set + order).out,
                    testing::AllOf(testing::Not(HasSubstr("book move")), HasSubstr("bestmove")));
    EXPECT_THAT(run("uci", set + "setoption name UCI_Variant value perfect-chess\ngo nodes 9\n").out,
                HasSubstr("made under other rules"));

    const std::string log = scratch / "match.jsonl";
    run(fmt::format(
        "match chess --engine builtin,book={} --engine builtin --opening-plies 0 --games 2 --nodes 20 -o {}",
        scratch / "book.json", log));
    LogReader games(log);
    const Ply first = games.next().value().plies.front();
    EXPECT_EQ(first.move, best);
    EXPECT_FALSE(first.score);
    EXPECT_TRUE(games.next().value().plies.front().score);
}

TEST_F(Books, OneThatTheReleaseBeganGrowsOn) {
    const std::string book = scratch / "old.json";
    std::filesystem::copy(data_file("format-1/half-book.json"), book);
    const std::string words = "book build chess --positions 30 --nodes 100 -o " + book;
    EXPECT_THAT(run(words).err, HasSubstr("--allow-other-engine"));
    EXPECT_EQ(run(words + " --allow-other-engine").status, 0);
    EXPECT_EQ(read_book_file(book).size(), 30U);
    EXPECT_EQ(parse_json(read_text_file(book))["origin"]["engines"],
              Json::array({"fairylab 0.1.0 (bench 947823)", this_engine()}));
}

TEST_F(Books, ABookOfTheFirstFormatStillOpens) {
    EXPECT_EQ(read_book_file(data_file("format-1/book.json")).size(), 30U);
    EXPECT_EQ(read_book_file(data_file("format-1/played-book.json"))[0].best_move().record.value().games(),
              2U);
}

}  // namespace fairylab::test
