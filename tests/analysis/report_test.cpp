#include "analysis/report/report.hpp"

#include "analysis/report/exhibits.hpp"
#include "analysis/report/findings.hpp"
#include "analysis/report/value_table.hpp"
#include "analysis/study/study.hpp"
#include "engine/eval/weights_file.hpp"
#include "helpers.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

using testing::Contains;
using testing::Not;

StudyPlan plan_with_hostile_names(const std::string& folder) {
    return {Catalogue().find_name_or_file(data_file("tiny.ini")),
            {"tiny", {20}, 10, 30, {1, 12, 30, 58, 1000}, 30, 40, {20, 100}},
            folder};
}

Json data_in(const std::string& page) {
    const std::string_view start = R"(<script id="data" type="application/json">)";
    const std::size_t first = page.find(start) + start.size();
    return parse_json(page.substr(first, page.find('<', first) - first));
}

std::string prose_of(const std::string& results) {
    std::string text;
    for (const auto& [heading, statements] : findings_in(parse_json(results))) {
        for (const auto& [topic, statement] : statements)
            text += fmt::format("{}/{}: {}\n", heading, topic, statement);
    }
    return text;
}

}  // namespace

TEST(Report, OfAStudyHasEveryPartAndKeepsNamesAsText) {
    const Scratch scratch;
    Monitor monitor;
    run_study(plan_with_hostile_names(scratch / "s"), monitor);
    const Report report = make_report(scratch / "s", monitor);
    EXPECT_THAT(report.missing, testing::IsEmpty());
    for (const std::string& text : {std::string("</script><b>"), std::string("<!--"), scratch / ""})
        EXPECT_EQ(report.html.find(text), std::string::npos) << text;
    EXPECT_NE(report.html.find("<h1>&#60;/script&#62;&#60;b&#62;</h1>"), std::string::npos);
    EXPECT_NE(report.html.find("<code>fairylab batch report.html</code>"), std::string::npos);

    const Json data = data_in(report.html);
    EXPECT_EQ(data["exhibits"][0]["name"], "</script><b>");
    EXPECT_EQ(data["exhibits"][0]["explorer"]["positions"].size(), 20U);
    EXPECT_EQ(data["results"]["values"][0], parse_json(read_text_file(scratch / "s/study.json"))["values"]);

    std::filesystem::rename(scratch / "s", scratch / "moved");
    ASSERT_EQ(run("report " + scratch / "moved").status, 0);
    EXPECT_TRUE(read_text_file(scratch / "moved/report.html") == report.html);
}

TEST(Report, OfAStoppedStudyShowsWhatIsThere) {
    const Scratch scratch;
    Monitor monitor;
    for (const int steps : {1, 25, 50, 90, 120}) {
        StopsAfter impatient(steps);
        const std::string folder = scratch / std::to_string(steps);
        EXPECT_THROW(run_study(plan_with_hostile_names(folder), impatient), Interrupted);
        const Report report = make_report(folder, monitor);
        EXPECT_THAT(report.missing, Contains(HasSubstr("of 140 games played")));
        const Json data = data_in(report.html);
        EXPECT_EQ(data["exhibits"][0]["pieces"].size(), 5U);
        EXPECT_EQ(!data["results"]["variants"].empty(), data["exhibits"][0].contains("games"));
    }
}

TEST(Report, ADamagedFileCostsOnlyItsOwnPart) {
    const Scratch scratch;
    Monitor monitor;
    run_study(plan_with_hostile_names(scratch / "s"), monitor);
    Json study = parse_json(read_text_file(scratch / "s/results.json"));
    study["variants"] = 7;
    write_text_file(scratch / "s/results.json", pretty_text(study));
    write_text_file(scratch / "s/book-100-20.json", "{");
    const Report report = make_report(scratch / "s", monitor);
    EXPECT_THAT(report.missing, testing::ElementsAre(HasSubstr(": results.json: "), HasSubstr("unfinished"),
                                                     HasSubstr(": book-100-20.json: ")));
    const Json results = data_in(report.html)["results"];
    EXPECT_EQ(results["variants"][0]["games"], 30);
    EXPECT_EQ(results["values"][0]["pieces"], study["values"][0]["pieces"]);
}

TEST(Report, RefusesWhatIsNoStudyOrJob) {
    const Scratch scratch;
    EXPECT_THAT(run("report " + scratch / "").err, HasSubstr("not the folder of a study or a job"));
    EXPECT_THAT(run("report " + scratch / "nowhere").err, HasSubstr("there is no such folder"));
    EXPECT_THAT(run(fmt::format("report {0} -o {0}results.json", scratch / "")).err,
                HasSubstr("must end in .html"));
}

TEST(Report, HeatMapsHoldTheNamedWeightsOnlyWhereAPieceCanBe) {
    const Weights weights = prior_weights(variant("chess"));
    const Json squares = squares_exhibit(weights);
    const Json named = weight_values_to_json(weights);
    EXPECT_EQ(squares["n"][3 * 8 + 4], named["square.n.rank4.d"]);
    EXPECT_EQ(squares["k"][7], named["square.k.rank1.a"]);
    const auto used = [](const Json& map) {
        return std::count_if(map.begin(), map.end(), [](const Json& one) { return !one.is_null(); });
    };
    EXPECT_EQ(used(squares["p"]), 48);
    const Json xiangqi = squares_exhibit(prior_weights(variant("xiangqi")));
    for (const auto& [letter, count] : {std::pair("k", 9), {"a", 5}, {"b", 7}, {"r", 90}})
        EXPECT_EQ(used(xiangqi[letter]), count) << letter;
}

TEST(Report, HoldsThePlanThatGivesItsFiguresAgain) {
    const Scratch scratch;
    Monitor monitor;
    run_study(plan_with_hostile_names(scratch / "s"), monitor);
    const std::string page = scratch.with("sent.html", make_report(scratch / "s", monitor).html);
    ASSERT_EQ(run(fmt::format("batch {} -o {}", page, scratch / "again")).status, 0);
    EXPECT_EQ(read_text_file(scratch / "again/study.json"), read_text_file(scratch / "s/study.json"));
    EXPECT_THAT(run("batch " + scratch.with("other.html", "<p>")).err,
                HasSubstr("other.html: it is no report"));
}

TEST(Findings, ValuesOfTheFirstReleaseAreInTheirFinestUnit) {
    const ValueTable table = value_table(parse_json(
        R"({"variant": "v", "nodes": [2000], "imbalance_games": 1200, "strongest_orthodox": "q", "trades": [], "pieces": [
        {"letter": "g", "name": "General", "in_strongest_orthodox": {"imbalance": {"value": 1.4, "low": 1.3, "high": 1.5}, "regression": null}},
        {"letter": "q", "name": "Queen", "in_strongest_orthodox": {"imbalance": {"value": 1, "low": 1, "high": 1}}},
        {"letter": "w", "name": "Wazir", "in_strongest_orthodox": {"imbalance": null, "imbalance_reason": "it is rare"}}]})"));
    EXPECT_THAT(table.columns, testing::ElementsAre("Queen = 1"));
    std::vector<std::string> cells;
    for (const ValueRow& row : table.rows) cells.push_back(row.cells.at(0).value + row.cells.at(0).range);
    EXPECT_THAT(cells, testing::ElementsAre("1.40(1.30 to 1.50)", "1.00", "unknown"));
    EXPECT_THAT(table.caption, testing::ContainsRegex("1,200 games.* 2,000 nodes.* as it is rare"));
}

TEST(Findings, NameOnlyTheDifferencesThatAreClear) {
    const std::string text = prose_of(R"({"differences": [
        {"variant": "b", "base_variant": "a", "nodes": 9, "significant": ["draw_rate"], "white_score": {}, "draw_rate": {"value": -0.1, "low": -0.15, "high": -0.05}},
        {"variant": "c", "base_variant": "a", "nodes": 9, "significant": [], "white_score": {}, "draw_rate": {"value": 0.1, "low": 0.01, "high": 0.19}},
        {"variant": "d", "base_variant": "a", "nodes": 9, "significant": [], "white_score": null}]})");
    EXPECT_THAT(text, HasSubstr("b differs from a in the draw rate by -10.0 points (-15.0 to -5.0)."));
    EXPECT_THAT(text, HasSubstr("In 1 of 2 comparisons, neither"));
    EXPECT_THAT(text, HasSubstr("For 1 of the 3 comparisons, too few"));
    EXPECT_THAT(text, Not(HasSubstr("c differs")));
}

}  // namespace fairylab::test
