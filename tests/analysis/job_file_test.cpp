#include "analysis/batch/job_file.hpp"

#include "analysis/batch/plan.hpp"
#include "engine/eval/default_weights.hpp"
#include "helpers.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

Job job_from(const std::string& text) {
    const Scratch scratch;
    Monitor monitor;
    return read_job_file(scratch.with("job.json", text), Catalogue(), {}, monitor);
}

Job sweep_of(const std::string& parent, const std::string& sweep) {
    return job_from(
        fmt::format(R"({{"format": 1, "variants": "{}", "reference": null, "sweep": {}}})", parent, sweep));
}

}  // namespace

TEST(JobFile, SweepsCross) {
    const Job job = sweep_of("chess", R"({"nMoveRule": [20, 50], "castling": [true, false]})");
    ASSERT_EQ(job.entrants.size(), 4U);
    EXPECT_EQ(job.entrants[1].standing.name, "chess(nMoveRule=20,castling=false)");
    EXPECT_EQ(job.entrants[1].rules,
              variant_from_text("[x:chess]\nnMoveRule = 20\ncastling = false")->hash());
    EXPECT_EQ(job.entrants[1].weights_origin, linear_weights_origin(*variant("chess")));
    EXPECT_TRUE(job.entrants[2].standing.keeps_parent_rules);
}

TEST(JobFile, APieceWithOtherMovesKeepsItsNameAndRoles) {
    const Job job = sweep_of("chess", R"({"moves.r": ["R", "RF"], "moves.N": ["NW"]})");
    const VariantPtr changed = job.entrants[1].variant();
    EXPECT_EQ(changed->hash(),
              variant_from_text("[x:chess]\nbers = r\ncustomPiece9 = n:WN\npromotionPieceTypes = qrbn\n"
                                "castlingRookPieces = r")
                  ->hash());
    EXPECT_EQ(changed->rules().piece(changed->rules().type_with_letter('r').value()).name, "Rook");
    EXPECT_EQ(sweep_of("classic-average", R"({"moves.g": "K"})").entrants[0].rules,
              variant_from_text("[x:classic-average]\ncustomPiece7 = g:K\npromotedPieceType = p:g")->hash());
}

TEST(JobFile, AnArrayServesBothSidesAndKeepsWhatCastlingItCan) {
    const Job job = sweep_of("chess", R"({"array": ["RNBQKBNR", "krrqbbnn"]})");
    EXPECT_EQ(job.entrants[0].rules, variant("chess")->hash());
    EXPECT_EQ(job.entrants[1].variant()->rules().start_fen,
              "krrqbbnn/pppppppp/8/8/8/8/PPPPPPPP/KRRQBBNN w Kk - 0 1");
}

TEST(JobFile, AnArrayOfChess960KeepsBothRights) {
    EXPECT_EQ(sweep_of("chess960", R"({"array": ["nrbqkbnr"]})").entrants.back().rules,
              variant_from_text("[x:chess960]\nstartFen = nrbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/NRBQKBNR w HBhb")
                  ->hash());
}

TEST(JobFile, TasksMayBeForSomeVariantsAndSurviveThePlan) {
    const Job written = job_from(
        R"job({"variants": ["chess", "capablanca"], "sweep": {"castling": [true, false]}, "nodes": [10, 20],
        "tasks": ["values", "book"], "book": {"variants": "capablanca(castling=false)"},
        "values": {"variants": "chess", "nodes": 15, "games": 600, "trades": {"chess": ["q:rr", "B:N"]}}})job");
    const Job job = job_from(pretty_text(to_json(written)));
    EXPECT_EQ(job.hash(), written.hash());
    for (std::size_t i = 0; i < job.entrants.size(); ++i) {
        EXPECT_EQ(job.wants(TaskKind::Values, job.entrants[i]), i < 2);
        EXPECT_EQ(job.wants(TaskKind::Book, job.entrants[i]), i == 3);
    }
    EXPECT_THAT(job.entrants[1].trades, testing::ElementsAre("Q:RR", "B:N"));
    EXPECT_THAT(job.nodes_for_values(), testing::ElementsAre(15));
    EXPECT_EQ(schema_of(TaskKind::Values)
                  .task(std::make_shared<const Site>(std::make_shared<const Job>(job), 0, 0, jobs::Store("")))
                  .games,
              4 * 800U + 600 + 200);
}

TEST(JobFile, ALadderOrALengthTakesThePlaceOfOtherSettings) {
    const auto job_with = [](const std::string& values, const std::string& improve) {
        return job_from(fmt::format(
            R"({{"variants": "gardner", "tasks": ["values", "improve"], "values": {{{}}}, "improve": {{{}}}}})",
            values, improve));
    };
    const std::string ladder = R"("ladder": [{"nodes": 10, "games": 80}, {"nodes": 40, "games": 20}])";
    const Job job = job_from(pretty_text(to_json(job_with(ladder, R"("length": 30, "keep": "q")"))));
    EXPECT_EQ(rungs_text(job.values_ladder), "80 games at 10 nodes a move and 20 at 40");
    EXPECT_EQ(job.improve.value().aim, Aim::Length);
    EXPECT_TRUE(job.repair_scope == (RepairScope{2, {"q"}, 30}));
    EXPECT_THAT(refusal_of([&] { job_with(ladder + R"(, "games": 50)", ""); }),
                HasSubstr("takes the place of"));
    EXPECT_THAT(refusal_of([&] { job_with("", R"("aim": "both", "length": 30)"); }),
                HasSubstr("give only one"));
}

TEST(JobFile, EveryErrorIsReportedWithItsPlace) {
    const std::string errors = refusal_of([] {
        job_from(R"({"format": 1,
            "variants": ["chess",
                         "perfct-chess"],
            "sweep": {"stalemateValu": ["loss"],
                      "nMoveRule": [10,
                                    -3
                                   ],
                      "moves.n": ["N", "qq"],
                      "array": ["rnbkkbnr"],
                      "twoBoards": [true]},
            "nodes": [100, 0],
            "gmes": 10,
            "tasks": ["balanse"],
            "tuning": {"gate_games": 7},
            "seed": 1, "seed": 2})");
    });
    EXPECT_THAT(errors, HasSubstr("the job has 11 errors"));
    for (const char* error :
         {":3: variants[1]: unknown variant 'perfct-chess'; did you mean 'perfect-chess'",
          ":4: sweep.stalemateValu: unknown option 'stalemateValu'; did you mean 'stalemateValue'",
          ":6: nMoveRule: expected a whole number from 0", ":8: moves.n: ", ":9: startFen ",
          ":10: sweep.twoBoards: the option 'twoBoards' is not supported",
          ":11: nodes[1]: expected a whole number from 1", ":12: gmes: unknown field; did you mean 'games'",
          ":13: tasks[0]: ", ":14: tuning.gate_games: ", ":15: seed: it is given more than once"})
        EXPECT_THAT(errors, HasSubstr(std::string("job.json") + error));
}

TEST(JobFile, AChangeThatNeedsAnotherIsNotBlamed) {
    EXPECT_THAT(refusal_of([] {
                    sweep_of(
                        "chess",
                        R"({"promotionPieceTypes": "xq", "customPiece1": "x:BN", "stalemateValue": "los"})");
                }),
                testing::MatchesRegex("[^\n]*job.json:1: stalemateValue: [^\n]*"));
}

TEST(JobFile, OtherBadJobsAreRefused) {
    for (const auto& refusal : std::map<std::string, std::string>{
             {"", "not valid JSON"},
             {"[]", "expected a JSON object"},
             {"{}", "variants: the field is missing"},
             {R"({"format": 2, "later": 1})", "needs a newer fairylab"},
             {R"({"variants": []})", "the list is empty"},
             {R"({"variants": ["chess", "chess"]})", "'chess' is given twice"},
             {R"({"variants": "chess", "sweep": {"moves.p": "W"}})", "the moves of the pawn are fixed"},
             {R"({"variants": "chess", "sweep": {"castling": [true, "true"]}})", "'true' is given twice"},
             {R"({"variants": "chess", "sweep": {"nMoveRule": "5\ncastling = false"}})", "control character"},
             {R"({"variants": "chess", "weights": "prior", "replicates": 3})", "only tuned weights"},
             {R"({"variants": "chess", "improve": {}})", "improve: it is not among the tasks"},
             {R"({"variants": "chess", "book": {"variants": "ches"}})",
              "none of the job's variants; did you mean 'chess'"},
             {R"({"variants": "chess", "cross_check": {"engine": "cmd=x"}})",
              "cross_check.engine: unknown field"},
             {R"({"variants": "chess", "tasks": "values", "values": {"trades": {"chess": "G:Q"}}})",
              "values.trades.chess: "}})
        EXPECT_THAT(refusal_of([&] { job_from(refusal.first); }), HasSubstr(refusal.second));
}

TEST(JobFile, AHugeSweepIsRefusedWithItsSize) {
    std::string values = "1";
    for (int value = 2; value <= 1000; ++value) values += fmt::format(",{}", value);
    EXPECT_THAT(
        refusal_of([&] {
            sweep_of("chess",
                     fmt::format(R"({{"nMoveRule": [{0}], "nFoldRule": [{0}], "maxRank": [{0}]}})", values));
        }),
        HasSubstr("it makes 1000000000 variants, and the limit is 2000"));
}

TEST(JobFile, ReadsTheSameHoweverItWasSaved) {
    EXPECT_EQ(job_from("\xEF\xBB\xBF{\"Variants\": [\" Chess \"],\r\n\"GAMES\": 9, \"nodes\": [70, 60]}\r\n")
                  .hash(),
              job_from(R"({"format": 1, "variants": "chess", "games": 9, "nodes": [60, 70]})").hash());
}

TEST(JobFile, TheShippedJobsAreSound) {
    int jobs = 0;
    for (const Path& path : std::filesystem::directory_iterator(data_file("../../data/jobs"))) {
        if (path.extension() != ".json") continue;
        RecordingMonitor monitor;
        EXPECT_GE(read_job_file(path, Catalogue(), {.engine = "builtin"}, monitor).entrants.size(), 2U)
            << path;
        EXPECT_THAT(monitor.warnings, testing::IsEmpty());
        ++jobs;
    }
    EXPECT_GE(jobs, 3);
}

}  // namespace fairylab::test
