#include "analysis/endings/words.hpp"

#include "analysis/report/prose.hpp"

namespace fairylab {
namespace {

std::vector<std::string> names_beyond_bare(const EndingRules& endings, Material material, Color color) {
    for (const Piece royal : endings.bare_armies[color].men) {
        if (material.count(royal) > 0) material.remove(royal);
    }
    std::vector<std::string> names;
    for (const PieceType type : army_of(endings.rules(), material, color))
        names.push_back(endings.rules().piece(type).name);
    return names;
}

std::string drawn_games_sentence(const Json& drawn) {
    constexpr std::size_t kMostNamed = 3;
    std::vector<std::string> commonest;
    for (const Json& entry : list_field(drawn, "material")) {
        // Material that came up once is no pattern.
        if (commonest.size() < kMostNamed && unsigned_number(field(entry, "games")) > 1)
            commonest.push_back(
                fmt::format("{} ({})", text_field(entry, "pieces"), text_field(entry, "finding")));
    }
    if (commonest.empty()) return "";
    return fmt::format("Most often left in the {} drawn games: {}.",
                       grouped(unsigned_number(field(drawn, "games"))), join(commonest, "; "));
}

}  // namespace

std::string exact_share_text(double share) {
    const double percent = 100 * share;
    if (percent > 0 && percent < 0.1) return "under 0.1%";
    if (percent < 100 && percent > 99.9) return "over 99.9%";
    const bool is_near_an_end = (percent > 0 && percent < 1) || (percent < 100 && percent > 99);
    return fmt::format("{:.{}f}%", percent, is_near_an_end ? 1 : 0);
}

std::string pieces_words(const EndingRules& endings, const Material& material) {
    constexpr int kMostNamed = 10;
    if (const auto whites = std::ranges::count(material.men, Color::White, color_of);
        material.count() > kMostNamed)
        return fmt::format("{} men against {}", whites, material.count() - whites);
    const std::string white = in_prose(names_beyond_bare(endings, material, Color::White));
    const std::string black = in_prose(names_beyond_bare(endings, material, Color::Black));
    std::string words = white.empty() ? (black.empty() ? "Bare kings" : "Black's " + black)
                                      : white + (black.empty() ? "" : " against " + black);
    if (material.checks_left != endings.bare_armies[Color::White].checks_left)
        words += fmt::format(", with {}+{} checks left", material.checks_left[Color::White],
                             material.checks_left[Color::Black]);
    return words;
}

std::string mixed_way_words(std::string_view ending, double strict_share, double share) {
    constexpr double kNearlyAll = 0.95;
    if (strict_share >= kNearlyAll * share) return ending_words(ending);
    return fmt::format("{} ({}), or else stalemate", ending_words(ending), exact_share_text(strict_share));
}

std::string spoilt_words(const Json& ending) {
    const Json& limit = field(ending, "move_limit");
    if (limit.is_null() || field(limit, "share_spoilt") == 0) return "";
    return fmt::format("the limit of {} moves spoils {} of the wins in {}, and one of {} would spoil none",
                       field(limit, "moves").get<int>(),
                       exact_share_text(limit["share_spoilt"].get<double>()), text_field(ending, "material"),
                       field(limit, "enough").get<int>());
}

std::vector<std::string> table_notes(const Rules& rules) {
    std::vector<std::string> notes;
    if (const auto judge = judge_of_endless_play(rules))
        notes.push_back(
            fmt::format("A draw here means that neither side can force a win on the board; {} may still "
                        "decide such a game.",
                        *judge));
    if (rules.repetition.forbids_shuffling)
        notes.emplace_back("The rule against moving to and fro is left out, and may forbid a winning line.");
    if (rules.counting != CountingRule::None)
        notes.emplace_back("The counting rule is left out, and may cut these wins short.");
    if (rules.check_counting)
        notes.emplace_back("Unless a position is given, no check has been counted yet.");
    return notes;
}

std::vector<Statement> ending_statements(const Json& survey) {
    std::vector<Statement> statements{{"Endings", text_field(survey, "summary")}};
    std::vector<std::string> spoilt;
    for (const Json& ending : list_field(survey, "endings")) {
        if (std::string clause = spoilt_words(ending); !clause.empty())
            spoilt.push_back(as_sentence(std::move(clause)));
    }
    if (!spoilt.empty()) statements.push_back({"Move limit", join(spoilt, " ")});
    if (std::string drawn = survey.contains("drawn_games") ? drawn_games_sentence(survey["drawn_games"]) : "";
        !drawn.empty())
        statements.push_back({"Draws", std::move(drawn)});
    return statements;
}

}  // namespace fairylab
