// Walls, gates, placement, passes and counts, in openings and in the files that hold games.
#include "helpers.hpp"
#include "selfplay/formats/epd.hpp"
#include "selfplay/formats/game_files.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "selfplay/openings/arrays.hpp"
#include "selfplay/openings/opening_files.hpp"
#include "selfplay/openings/shuffled_array.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

fairylab::Setup array_with_trade(const VariantPtr& game, const char* trade, Stage stage, Random& random) {
    const Rules& rules = game->rules();
    const auto fens = ArrayMaker(game).uneven(parse_trade(rules, trade), stage, random);
    fairylab::Setup setup = parse_fen(rules, fens.value()[Color::White]);
    EXPECT_EQ(trade_text(rules, surplus_in(rules, setup)), trade);
    return setup;
}

std::vector<Opening> openings_in(const char* name, const std::string& file, std::string_view text) {
    const Scratch scratch;
    return read_openings(variant(name), scratch.with(file, text));
}

}  // namespace

TEST(SpecialArrays, KeepTheirWalls) {
    Random random(1);
    for (const char* name : {"gustav3", "omicron", "troitzky"}) {
        for (const Stage stage : kStages)
            EXPECT_EQ(array_with_trade(variant(name), "R:N", stage, random).walls,
                      Game(variant(name)).setup().walls)
                << name;
    }
}

TEST(SpecialArrays, PutNoStrangerIntoAWalledCorner) {
    const VariantPtr game = variant("omicron");
    Random random(1);
    for (int drawn = 0; drawn < 10; ++drawn) {
        const fairylab::Setup setup = array_with_trade(game, "QQQ:-", Stage::Opening, random);
        for (const Coord at : {Coord{0, 0}, Coord{11, 0}})
            EXPECT_EQ(type_of(setup[at].piece), game->rules().type_with_letter('w'));
    }
}

TEST(SpecialArrays, KeepGatesButNoCastling) {
    Random random(1);
    const fairylab::Setup setup = array_with_trade(variant("seirawan"), "E:H", Stage::Opening, random);
    EXPECT_EQ(hand_text(variant("seirawan")->rules(), setup, Color::White), "E");
    EXPECT_EQ(setup.gates.count(), 14U);
    EXPECT_THAT(setup.castling_partners, testing::IsEmpty());
    EXPECT_EQ(array_with_trade(variant("cambodian"), "R:N", Stage::Opening, random).gates.count(), 4U);
}

TEST(SpecialArrays, LeaveRoomForAllThatIsToBePlaced) {
    const VariantPtr placement = variant("placement");
    Random random(1);
    for (const Stage stage : kStages) {
        Game game(placement, array_with_trade(placement, "QQ:R", stage, random));
        for (int ply = 0; ply < 16 && !game.outcome(); ++ply) game.play(random.pick(game.legal_moves()));
        EXPECT_THAT(game.fen(), HasSubstr("[]"));
    }
}

TEST(SpecialArrays, KeepPawnsThatStandTurnedAbout) {
    const VariantPtr game = variant("sittuyin");
    Random random(1);
    for (int drawn = 0; drawn < 4; ++drawn)
        EXPECT_THAT(write_fen(game->rules(), array_with_trade(game, "R:N", Stage::Opening, random)),
                    testing::StartsWith("8/8/4pppp/pppp4/4PPPP/PPPP4/8/8["));
}

TEST(SpecialArrays, AreShuffledAroundWallsAndWithTheirGates) {
    const VariantPtr walled = variant_from_text(
        "[x:chess]\nchess960 = true\nstartFen = *rbqkbr*/pppppppp/8/8/8/8/PPPPPPPP/*RBQKBR* w - - 0 1");
    const VariantPtr gated = variant_from_text("[x:cambodian]\nchess960 = true");
    Random random(1);
    std::set<std::string> arrays;
    for (int drawn = 0; drawn < 10; ++drawn) {
        const Game game = shuffled_array(walled, random);
        arrays.insert(game.fen());
        EXPECT_EQ(game.setup().walls, Game(walled).setup().walls);
        EXPECT_EQ(game.count(Color::White, walled->rules().type_with_letter('r').value()), 2);
        const fairylab::Setup setup = shuffled_array(gated, random).setup();
        for (Coord at{0, 0}; at.file < 8; ++at.file) {
            const char letter = gated->rules().piece(type_of(setup[at].piece)).letter;
            EXPECT_EQ(setup.gates[at.cell()], letter == 'k' || letter == 'm');
        }
    }
    EXPECT_GT(arrays.size(), 3U);
}

TEST(SpecialMoves, ComeBackFromPgnAsTheyWerePlayed) {
    for (const std::string name : {"atomic", "duck", "amazons", "seirawan", "placement", "sittuyin", "makruk",
                                   "janggi", "ataxx", "flipello", "joust"}) {
        const Scratch scratch;
        const std::string log = scratch / "games.jsonl";
        ASSERT_EQ(run(fmt::format("selfplay {} --games 1 --nodes 20 -o {}", name, log)).status, 0) << name;
        ASSERT_EQ(run(fmt::format("export {} -o {}", log, scratch / "games.pgn")).status, 0) << name;
        std::vector<Move> logged;
        std::vector<Move> read;
        Monitor monitor;
        read_games(std::array{Path(log)}, monitor, [&](const LoggedGame& game) { logged = game.moves; });
        read_pgn(
            scratch / "games.pgn", [&](const std::string& /*tag*/) { return variant(name); },
            [&](const PgnGame& pgn) { read.assign(pgn.game.moves().begin(), pgn.game.moves().end()); },
            Variations::Skip);
        EXPECT_TRUE(!read.empty() && read == logged) << name;
    }
}

TEST(SpecialMoves, ACommaPartsAMoveFromItsWallOnlyWhereThereAreWalls) {
    EXPECT_EQ(openings_in("chess", "a.pgn", "1. e4,e5 2. Nf3 *").at(0).moves, "e2e4 e7e5 g1f3");
    const std::string moves = "e2e4,e4e5 d7d5,d5d4";
    EXPECT_EQ(openings_in("duck", "a.pgn", "1. e4,e5 (1. d4,d5) 1... d5,d4 *").at(0).moves, moves);
    EXPECT_EQ(openings_in("duck", "a.pgn", "1. e4,e5,d5,d4 *").at(0).moves, moves);
    EXPECT_EQ(openings_in("duck", "a.epd", "startpos moves " + moves).at(0).moves, moves);
}

TEST(SpecialMoves, ANullMoveIsAPassWhereThatIsLegal) {
    EXPECT_EQ(openings_in("janggi", "a.pgn", "1. -- *").at(0).moves, "e2e2");
}

TEST(SpecialMoves, OneWithAWallIsOneCellOfCsv) {
    const Scratch scratch;
    run(fmt::format("selfplay joust --games 1 --nodes 20 -o {}", scratch / "a.jsonl"));
    run(fmt::format("export {} -o {}", scratch / "a.jsonl", scratch / "a.csv"));
    EXPECT_THAT(read_bytes(scratch / "a.csv"), testing::ContainsRegex(",\"d4[a-h][1-8],[a-h][1-8]d4\","));
}

TEST(SpecialPositions, ACountSurvivesEpd) {
    const Game game(variant("makruk"), "8/8/3k4/8/8/8/8/R2K4 b - 32 9 70");
    EXPECT_EQ(PositionLine(epd_fields(game) + " c9 \"1-0\";").fen, game.fen());
}

TEST(OldLogs, OnlyThoseOfTheFirstReleaseMayGoOnPastTheirEnd) {
    const VariantPtr game = Catalogue().find_name_or_file(case_file("last-royal.ini"));
    Json record = run_record({Purpose::Balance, game, {builtin_player("builtin", prior_weights(game))}});
    GameRecord played;
    played.start_fen = Game(game).fen();
    played.plies = {{played.start_fen, "a1a2+", 0}, {"7k/8/8/8/8/8/R7/8 b - - 0 1", "h8h7", 0}};
    played.result = Result::Draw;
    played.termination = "adjudicated-draw";
    const auto read = [&] { return LoggedGame(std::make_shared<const LoggedRun>(record), played).record; };
    EXPECT_THAT(refusal_of(read), HasSubstr("the game is already over"));
    record["engine"]["version"] = "0.1.0";
    EXPECT_EQ(read().result, Result::BlackWins);
}

}  // namespace fairylab::test
