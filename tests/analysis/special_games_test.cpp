// Games with walls, passes and counts, and games in which piece values mean nothing.
#include "analysis/balance/facts.hpp"
#include "analysis/balance/faults.hpp"
#include "analysis/book/polyglot.hpp"
#include "analysis/report/contents.hpp"
#include "engine/book/book_file.hpp"
#include "engine/edit/armies.hpp"
#include "small_jobs.hpp"

namespace fairylab::test {
namespace {

constexpr const char* kNoughts =
    "[noughts]\nmaxFile = c\nmaxRank = 3\nimmobile = p\npieceDrops = true\ncastling = false\n"
    "connectN = 3\nstartFen = 3/3/3[PPPPPpppp] w - - 0 1";

std::string fault_texts(const VariantPtr& game) {
    std::array balances{measure_balance(game->rules(), {20}, {})};
    find_faults(game, balances);
    std::string texts;
    for (const Fault& fault : balances[0].faults) texts += fault.text + '\n';
    return texts;
}

}  // namespace

TEST(PointlessValues, AreKnownFromTheRules) {
    for (const char* name : {"ataxx", "amazons", "flipello", "joust", "fox-and-hounds"})
        EXPECT_THAT(why_values_mean_nothing(variant(name)->rules()).value_or(""), HasSubstr("ever captured"))
            << name;
    EXPECT_THAT(why_values_mean_nothing(variant("breakthrough")->rules()).value_or(""),
                HasSubstr("only one kind"));
    for (const char* name : {"chess", "atomic", "duck", "placement", "antichess", "dobutsu", "horde"})
        EXPECT_FALSE(why_values_mean_nothing(variant(name)->rules())) << name;
}

TEST(PointlessValues, AreNotPlayedFor) {
    const Scratch scratch;
    const Ran ran = run("values ataxx -o " + scratch / "values");
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(trim(ran.out), "Piece values mean nothing in ataxx, as no piece is ever captured.");
    EXPECT_FALSE(std::filesystem::exists(scratch / "values"));

    run("selfplay joust --games 2 --nodes 20 -o " + scratch / "games.jsonl");
    const Json answer = parse_json(run("values --json " + scratch / "games.jsonl").out);
    EXPECT_EQ(answer["pieces"], Json::array());
    EXPECT_THAT(text_field(answer, "reason"), HasSubstr("mean nothing in joust"));
}

TEST(PointlessValues, LeaveAStudyAndAJobTheirOtherAnswers) {
    const Scratch scratch;
    auto plan = std::get<StudyPlan>(small_job("study", scratch / "study"));
    plan.variant = variant("joust");
    Monitor monitor;
    const Study study = run_study(plan, monitor);
    EXPECT_THAT(study.values.main().pieces, testing::IsEmpty());
    EXPECT_EQ(study.balance.contenders.front().budgets.back().games, 12U);
    EXPECT_EQ(study.book.size(), 8U);
    EXPECT_FALSE(std::filesystem::exists(scratch / "study/values"));
    EXPECT_THAT(contents_of(plan.folder, monitor).missing, testing::IsEmpty());

    const std::string job = scratch.with(
        "job.json",
        R"({"variants": "joust", "reference": null, "weights": "default", "nodes": 20, "games": 4, "tasks": ["balance", "values"]})");
    const Ran ran = run(fmt::format("batch {} -o {}", job, scratch / "job"));
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(ran.out, HasSubstr("Piece values mean nothing in joust"));
    EXPECT_THAT(read_bytes(scratch / "job/report.html"), HasSubstr("Piece values mean nothing in joust"));
}

TEST(SpecialArmies, AreEqualOnlyIfWallsGatesAndGoalsAre) {
    for (const char* name : {"gustav3", "omicron", "seirawan", "cambodian", "placement", "amazons",
                             "isolation", "ataxx", "flipello", "janggi"})
        EXPECT_TRUE(has_equal_armies(variant(name)->rules())) << name;
    EXPECT_TRUE(has_equal_armies(variant_from_text(kNoughts)->rules()));
    for (const char* text :
         {"[x:chess]\nstartFen = rnbqkbnr/pppppppp/8/8/8/*7/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
          "[x:seirawan]\nstartFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[EHeh] w KQBkq - 0 1",
          "[x:chess]\ncastlingWins = q", "[x:chess]\npassWhite = true", "[x:armageddon]"})
        EXPECT_FALSE(has_equal_armies(variant_from_text(text)->rules())) << text;
}

TEST(SpecialBalance, APassOrAWallAloneIsNoPiecesMove) {
    for (const auto& [rules, move] : {std::pair("[x:janggi]", "e2e2"),
                                      {"[x:chess]\nwallingRule = edge\nwallOrMove = true", "a1a1,a1a4"}}) {
        const VariantPtr game = variant_from_text(rules);
        GameRecord record;
        record.start_fen = Game(game).fen();
        record.plies = {{record.start_fen, move, 0}};
        EXPECT_THAT(facts_of(game, record).moves_by_type, testing::Each(0)) << rules;
    }
}

TEST(SpecialBalance, FaultsAllowForWallsAndForPiecesToCome) {
    EXPECT_EQ(fault_texts(variant("placement")), "");
    EXPECT_THAT(fault_texts(variant_from_text(
                    "[x:duck]\nstartFen = rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1")),
                HasSubstr("a capture: exd5\n"));
}

TEST(SpecialCandidates, NeverBuryAPieceInAWall) {
    const VariantPtr game = variant("omicron");
    const std::vector<Candidate> candidates = usual_candidates(*game, true);
    EXPECT_GT(candidates.size(), 5U);
    for (const Candidate& candidate : candidates) {
        EXPECT_EQ(Game(candidate.variant).setup().walls, Game(game).setup().walls);
        EXPECT_EQ(Game(candidate.variant).count(Color::White, game->rules().type_with_letter('w').value()), 2)
            << candidate.description;
    }
}

TEST(SpecialBooks, OpenAgainThoughPassesOrACountMayEndALine) {
    for (const char* rules : {"[x:gardner]\npass = true\nstartFen = k4/p4/P4/5/K4 w - - 0 1",
                              "[x:makruk]\nstartFen = 8/8/3k4/8/8/8/8/R2K3R b - 16 15 70"}) {
        const Scratch scratch;
        const Ran ran = run(fmt::format("book build {} --positions 60 --nodes 50 -o {}",
                                        scratch.with("x.ini", rules), scratch / "book.json"));
        EXPECT_EQ(ran.status, 0) << ran.err;
        EXPECT_GT(read_book_file(scratch / "book.json").size(), 10U);
    }
}

TEST(SpecialBooks, PolyglotKnowsNoWalls) {
    const VariantPtr game =
        variant_from_text("[x:chess]\nstartFen = rnbqkbnr/pppppppp/8/*7/*7/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    EXPECT_THAT(refusal_of([&] { polyglot_book(Book(game, BookGames{})); }), HasSubstr("no walls"));
}

}  // namespace fairylab::test
