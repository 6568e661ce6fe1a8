#include "analysis/report/prose.hpp"

namespace fairylab {
namespace {

std::string share_text(const Estimate& share) {
    return fmt::format("{:.1f}% ({:.1f}% to {:.1f}%)", 100 * share.value, 100 * share.low, 100 * share.high);
}

}  // namespace

std::string grouped(std::uint64_t count) {
    return count < 1000 ? std::to_string(count)
                        : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string in_prose(std::span<const std::string> items) {
    if (items.size() < 2) return join(items, "");
    return join(items.first(items.size() - 1), ", ") + " and " + items.back();
}

std::string as_sentence(std::string clause) {
    if (!clause.empty()) clause[0] = to_upper(clause[0]);
    return clause + '.';
}

std::string points_text(const Estimate& change) {
    return fmt::format("{:+.1f} points ({:+.1f} to {:+.1f})", 100 * change.value, 100 * change.low,
                       100 * change.high);
}

std::string budget_of(const Json& entry) {
    return grouped(unsigned_number(field(entry, "nodes"))) + " nodes a move";
}

std::string draws_sentence(const Json& balance) {
    const auto draws = estimate_field(balance, "draw_rate");
    const auto plies = estimate_field(balance, "plies");
    if (!draws || !plies) return "";
    return fmt::format(" Draws are {} of the games, and a game lasts {:.0f} moves on average.",
                       share_text(*draws), plies->value / 2);
}

/// Against the strongest orthodox piece if there is one, since the pawn is a poor ruler.
std::string worths_sentence(const Json& values) {
    if (values.contains("reason")) return text_field(values, "reason");
    const bool in_pawns = field(values, "strongest_orthodox").is_null();
    const std::string& unit = text_field(values, in_pawns ? "pawn" : "strongest_orthodox");
    const bool by_experiment = unsigned_number(field(values, "imbalance_games")) > 0;
    std::string unit_name;
    std::vector<std::string> known;
    std::vector<std::string> unknown;
    for (const Json& piece : list_field(values, "pieces")) {
        const std::string& name = text_field(piece, "name");
        const auto worth = estimate_field(in_pawns ? piece : field(piece, "in_strongest_orthodox"),
                                          by_experiment ? "imbalance" : "regression");
        if (text_field(piece, "letter") == unit) {
            unit_name = name;
        } else if (worth) {
            known.push_back(fmt::format("the {}{} {} ({} to {})", name, known.empty() ? " is worth" : "",
                                        decimal_text(worth->value, 2), decimal_text(worth->low, 2),
                                        decimal_text(worth->high, 2)));
        } else {
            unknown.push_back("the " + name);
        }
    }
    if (known.empty()) return "These games are too few to value any piece.";
    return fmt::format(
        "With the {} as 1, {}.{} That is from {} games at {} nodes a move{}.", unit_name, in_prose(known),
        unknown.empty() ? "" : fmt::format(" The games cannot value {}.", in_prose(unknown)),
        grouped(unsigned_number(field(values, by_experiment ? "imbalance_games" : "regression_games"))),
        grouped(unsigned_number(list_field(values, "nodes").at(0))),
        by_experiment ? "" : ", by regression alone, which does not show cause");
}

std::string trades_sentences(const Json& values) {
    std::vector<std::string> sentences;
    for (const Json& trade : list_field(values, "trades")) {
        const auto score = estimate_field(trade, "score");
        sentences.push_back(text_field(trade, "verdict") +
                            (score ? fmt::format(": its side scores {}.", share_text(*score)) : "."));
    }
    return join(sentences, " ");
}

void add_cautions(const Json& answer, std::vector<Statement>& statements) {
    if (!answer.contains("warnings")) return;
    for (const Json& warning : list_field(answer, "warnings"))
        statements.push_back({kCautionTopic, as_sentence(warning.get<std::string>())});
}

}  // namespace fairylab
