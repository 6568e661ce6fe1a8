#include "analysis/improve/candidates.hpp"
#include "engine/edit/changes.hpp"
#include "helpers.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

constexpr const char* kRookOdds = "[odds:skirmish]\nstartFen = rfkwr/ppppp/5/5/PPPPP/1WKF1 w - - 0 1\n";

Json improved(const Scratch& scratch, const std::string& definition, const std::string& flags) {
    const Ran ran = run(fmt::format("improve {} --variants {} --weights prior --nodes 40 --json -o {} {}",
                                    scratch.with("mine.ini", definition), data_file("odd.ini").string(),
                                    scratch / "out", flags));
    EXPECT_EQ(ran.status, 0) << ran.err;
    return parse_json(ran.out);
}

}  // namespace

TEST(Improve, EachCandidatesSectionDefinesItsRules) {
    for (const char* name : {"chess", "classic-average"}) {
        const std::vector<Candidate> candidates = usual_candidates(*variant(name), true);
        EXPECT_GE(candidates.size(), 10U);
        for (const Candidate& candidate : candidates) {
            EXPECT_EQ(variant_from_text(section_text({"new", name, "", 0, candidate.entries}))->hash(),
                      candidate.variant->hash())
                << candidate.description;
        }
    }
}

TEST(Improve, OnlyAnAimOfFairnessTriesHandicaps) {
    for (const Candidate& candidate : usual_candidates(*variant("chess"), false)) {
        const Game game(candidate.variant);
        for (const PieceType type : game.rules().types())
            EXPECT_EQ(game.count(Color::White, type), game.count(Color::Black, type))
                << candidate.description;
    }
}

TEST(Improve, MendsAnUnfairGameAndConfirmsItOnOtherGames) {
    const Scratch scratch;
    const Json answer =
        improved(scratch, kRookOdds, kSanitized ? "--aim fair --games 40" : "--aim fair --games 300");
    EXPECT_EQ(answer["confirmed"], true);
    const Json& fresh = answer["confirmation"]["variants"];
    EXPECT_EQ(fresh[0]["fairness"], "favours-black");
    EXPECT_NEAR(fresh[1]["white_score"]["value"], 0.5, 0.2);
    EXPECT_NE(answer["confirmation"]["job"]["seed"], 1);

    Catalogue catalogue;
    catalogue.add_file(data_file("odd.ini"));
    catalogue.add(kRookOdds + answer["ini"].get<std::string>(), "mine.ini");
    EXPECT_EQ(catalogue.find("odds-improved")->hash(), fresh[1]["rules"]);
    EXPECT_EQ(answer["candidates"][0]["rules"], fresh[1]["rules"]);
    if (kSanitized) return;  // so few games leave the race a single round
    EXPECT_LT(answer["candidates"].back()["games"], answer["candidates"][0]["games"]);
}

TEST(Improve, FindsTheRuleThatCausesTheDraws) {
    const Json answer = improved(Scratch(), "[hasty:skirmish]\nnMoveRule = 2\n",
                                 "--aim decisive --games 60 --change nMoveRule=1 --change nMoveRule=50 "
                                 "--change moves.f=FA;nFoldRule=2");
    EXPECT_EQ(answer["ini"], "[hasty-improved:hasty]\nnMoveRule = 50\n");
    EXPECT_EQ(answer["confirmed"], true);
}

TEST(Improve, GivingOneSideTheGameIsNoCureForDraws) {
    const Json answer = improved(Scratch(), "[hasty:skirmish]\nnMoveRule = 2\n",
                                 "--aim decisive --games 40 --change nMoveRule=3 "
                                 "--change promotionRegionWhite=*3;nMoveRule=50");
    EXPECT_EQ(answer["winner"], "nMoveRule=3");
    const Json& handicap = answer["candidates"][1]["race"];
    EXPECT_EQ(handicap["unfair"], true);
    EXPECT_LT(handicap["draw_rate"], answer["candidates"][0]["race"]["draw_rate"]);
}

TEST(Improve, ARaceThatCannotBeMeasuredConfirmsNothing) {
    const Scratch scratch;
    const Ran ran = run(fmt::format(
        "improve {} --aim decisive --weights default --nodes 20 --games 100 -o {} --change nMoveRule=1 "
        "--change nMoveRule=2 --change nMoveRule=9 --change stalemateValue=loss",
        data_file("tiny.ini").string(), scratch / "out"));
    EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("In all: 340 games"), HasSubstr(": 140 games in"),
                                        HasSubstr("no candidate can be measured")));
}

TEST(Improve, AChangeThatDoesNothingIsNotConfirmed) {
    EXPECT_EQ(
        improved(Scratch(), "[mine:skirmish]\n", "--aim both --games 60 --change nMoveRule=500")["confirmed"],
        false);
}

}  // namespace fairylab::test
