#include "analysis/endings/words.hpp"
#include "analysis/report/prose.hpp"
#include "cli/print/answers.hpp"
#include "cli/print/table.hpp"

namespace fairylab::cli {
namespace {

std::string side_name(const Json& side) {
    return name_of(side == "white" ? Color::White : Color::Black);
}

std::string length_text(const Json& moves) {
    return moves == 0 ? "at once" : count_text(moves.get<std::uint64_t>(), "move");
}

std::string table_notes_text(const Json& answer) {
    std::string text;
    for (const Json& note : answer["notes"]) text += wrapped(note.get<std::string>());
    return text;
}

std::string endings_table(const Json& endings) {
    const bool names_sides = std::ranges::any_of(endings, [](const Json& ending) {
        return std::ranges::any_of(ending["winners"],
                                   [](const Json& winner) { return winner["side"] != "white"; });
    });
    std::vector<Row> rows{{"Men", "", "Wins", "Longest", "By"}};
    for (const Json& ending : endings) {
        Row name{text_field(ending, "material"), text_field(ending, "pieces")};
        if (ending["winners"].empty()) rows.emplace_back(name).emplace_back("never");
        for (const Json& winner : ending["winners"]) {
            Row& row = rows.emplace_back(std::exchange(name, Row(2)));
            row.push_back((names_sides ? side_name(winner["side"]) + ", " : "") +
                          exact_share_text(winner["share"].get<double>()));
            row.push_back(length_text(winner["longest"]["moves"]));
            row.push_back(text_field(winner, "how"));
        }
    }
    return table_text(rows);
}

std::string limit_sentence(const Json& endings) {
    std::vector<std::string> sentences;
    for (const Json& ending : endings) {
        if (const std::string clause = spoilt_words(ending); !clause.empty())
            sentences.push_back(as_sentence(clause));
    }
    const Json& limit = endings.front()["move_limit"];
    if (!sentences.empty() || limit.is_null()) return join(sentences, " ");
    return fmt::format("The limit of {} moves spoils none of these wins.", limit["moves"].get<int>());
}

std::string counts_table(const Json& ending) {
    std::vector<Row> rows{{"Positions", "Won", "Drawn", "Lost"}};
    for (const Color color : kColors) {
        Row& row = rows.emplace_back(Row{fmt::format("{} to move", name_of(color))});
        for (const Json& count : ending[to_lower(name_of(color)) + "_to_move"])
            row.push_back(grouped(unsigned_number(count)));
    }
    return table_text(rows);
}

std::string ending_text(const Json& ending) {
    std::vector<std::string> clauses;
    std::vector<std::string> blocks{"", counts_table(ending)};
    for (const Json& winner : ending["winners"]) {
        const Json& longest = winner["longest"];
        clauses.push_back(
            fmt::format("With the move, {} wins {} of the positions, by {}.", side_name(winner["side"]),
                        exact_share_text(winner["share"].get<double>()), text_field(winner, "how")));
        if (longest["moves"] == 0) continue;
        blocks.push_back(fmt::format("  {}'s longest win takes {} and ends by {}, from {}\n{}",
                                     side_name(winner["side"]), length_text(longest["moves"]),
                                     ending_words(text_field(longest, "ending")), text_field(longest, "fen"),
                                     wrapped(text_field(longest, "line"))));
    }
    clauses.push_back(clauses.empty() ? "Neither side can ever force a win."
                                      : limit_sentence(Json::array({ending})));
    blocks.front() = fmt::format("{} ({})\n\n{}", text_field(ending, "material"),
                                 text_field(ending, "pieces"), wrapped(join(clauses, " ")));
    return blocks_text(blocks);
}

std::string result_words(const Json& entry) {
    if (entry["result"] == "draw") return "draws";
    const std::string length = length_text(entry["moves_to_end"]);
    return fmt::format("{} {}", entry["result"] == "win" ? "wins" : "loses",
                       entry["moves_to_end"] == 0 ? length : "in " + length);
}

}  // namespace

std::string endings_list_text(const Json& answer) {
    const Json& endings = answer["endings"];
    std::vector<std::string> blocks;
    if (answer.contains("summary")) blocks.push_back(wrapped(text_field(answer, "summary")));
    if (!endings.empty()) {
        blocks.push_back(endings_table(endings));
        blocks.push_back(wrapped("Wins are shares of all legal positions in which that side is to move. " +
                                 limit_sentence(endings)) +
                         table_notes_text(answer));
    }
    if (const auto unsolved = answer.value("unsolved", std::vector<std::string>()); !unsolved.empty())
        blocks.push_back(wrapped(
            fmt::format("These are large, and are solved only by --material: {}.", in_prose(unsolved))));
    return fmt::format("Endings of {}, under perfect play\n\n{}", text_field(answer, "variant"),
                       blocks_text(blocks));
}

std::string endings_in_full_text(const Json& answer) {
    std::vector<std::string> blocks;
    for (const Json& ending : answer["endings"]) blocks.push_back(ending_text(ending));
    blocks.push_back(table_notes_text(answer));
    return blocks_text(blocks);
}

std::string solved_position_text(const Json& answer) {
    const Json& position = answer["position"];
    std::vector<std::pair<std::string, std::vector<std::string>>> groups;
    for (const Json& move : position["moves"]) {
        const std::string score = result_words(move);
        if (groups.empty() || groups.back().first != score) groups.emplace_back().first = score;
        groups.back().second.push_back(text_field(move, "san"));
    }
    std::vector<Row> rows(groups.size());
    std::ranges::transform(groups, rows.begin(), [](const auto& group) {
        return Row{group.first, join(group.second, " ")};
    });
    const bool may_be_too_slow = position["is_certain"] == false && position["result"] != "draw";
    const std::string headline =
        position["result"] == "draw"
            ? "Neither side can force a win"
            : fmt::format("{} {}", side_name(position["side_to_move"]), result_words(position));
    return blocks_text(
        {fmt::format("{}. The best move is {}.\n", headline, text_field(position["moves"].front(), "san")),
         position["result"] == "draw" ? "" : wrapped(text_field(position, "line")), table_text(rows),
         (may_be_too_slow ? wrapped("The line may be too long for the moves that the rules still allow.")
                          : "") +
             table_notes_text(answer)});
}

std::string endings_findings_text(const Json& survey) {
    std::string text = "Endings\n\n";
    for (const Statement& statement : ending_statements(survey)) text += wrapped(statement.text);
    return text;
}

}  // namespace fairylab::cli
