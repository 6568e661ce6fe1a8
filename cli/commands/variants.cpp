#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/print/board_text.hpp"
#include "cli/print/table.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/description.hpp"
#include "engine/variant/move_words.hpp"
#include "engine/variant/review.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

Json to_json(const Variant& variant) {
    const Rules& rules = variant.rules();
    Json pieces = Json::array();
    for (const PieceType type : rules.types()) {
        const PieceRule& piece = rules.piece(type);
        pieces.push_back({{"letter", std::string{piece.letter}},
                          {"name", piece.name},
                          {"moves", piece.betza},
                          {"in_words", move_words(rules, piece.movement)},
                          {"notes", piece_notes(rules, type)}});
    }
    return {{"name", rules.name},
            {"rules", variant.hash()},
            {"files", rules.files},
            {"ranks", rules.ranks},
            {"start_fen", rules.start_fen},
            {"pieces", pieces},
            {"summary", rule_sentences(rules)},
            {"warnings", rules.doubts},
            {"weights", default_weights_source(variant)},
            {"definition", definition_text(rules)}};
}

void show(const Call& call) {
    const VariantPtr variant = call.variant();
    const Rules& rules = variant->rules();
    std::vector<Row> rows{{"Piece", "Betza", "Notes"}};
    for (const PieceType type : rules.types()) {
        const PieceRule& piece = rules.piece(type);
        rows.push_back({fmt::format("{}  {}", to_upper(piece.letter), piece.name), piece.betza,
                        join(piece_notes(rules, type), "; ")});
    }
    call.answer(to_json(*variant),
                blocks_text({fmt::format("{} (rules {})\n", rules.name, variant->hash()),
                             board_text(rules, parse_fen(rules, rules.start_fen)), diagrams_text(rules),
                             table_text(rows), fmt::format("  {}\n", join(rule_sentences(rules), "\n  ")),
                             fmt::format("Its default weights: {}.\n", default_weights_source(*variant)),
                             "Its full definition; options not shown are at their defaults:\n",
                             definition_text(rules)}));
}

/// Fairy-Stockfish reads a file's bytes as they are, so it finds no section in many that we read.
void check_bytes_for_peer(const IniSection& first, Review& review) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(first.source, ignored)) return;
    const std::string bytes = read_bytes(first.source);
    const bool has_line =
        bytes.starts_with(first.as_typed) || bytes.find('\n' + first.as_typed) != std::string_view::npos;
    if (!has_line || (!first.entries.empty() && bytes.find('\n') == std::string_view::npos))
        review.warnings.push_back(
            first.place(first.line) +
            ": Fairy-Stockfish would not find this section; save the file "
            "as plain UTF-8 with no byte-order mark, and with the line ends of Unix or Windows");
}

/// Reviews the variant or the file that the argument names. With no argument, it reviews all the user's.
std::vector<Review> reviews_asked_for(const Call& call) {
    Catalogue catalogue = call.catalogue();
    std::size_t first = Catalogue().sections().size();
    std::size_t end = catalogue.sections().size();
    if (!call.arguments().empty()) {
        const std::string& word = call.arguments().front();
        if (const auto number = catalogue.section_named(word)) return {review_section(catalogue, *number)};
        // This refuses a name that no section has, and says why.
        if (!Catalogue::is_like_a_path(word)) static_cast<void>(catalogue.find(word));
        first = end;
        end += catalogue.add_file(word).size();
    }
    if (first == end) refuse("--check needs a file, as in `fairylab variants --check my.ini`");
    std::vector<Review> reviews;
    reviews.reserve(end - first);
    for (; first < end; ++first) {
        call.monitor().throw_if_stopped();
        reviews.push_back(review_section(catalogue, first));
        const IniSection& section = catalogue.sections()[first];
        if (section.source != catalogue.sections()[first - 1].source)
            check_bytes_for_peer(section, reviews.back());
    }
    return reviews;
}

void check(const Call& call) {
    const std::vector<Review> reviews = reviews_asked_for(call);
    Json list = Json::array();
    std::string text;
    std::size_t broken = 0;
    std::size_t warnings = 0;
    for (const Review& review : reviews) {
        list.push_back({{"name", review.name},
                        {"errors", review.errors},
                        {"warnings", review.warnings},
                        {"notes", review.notes}});
        broken += !review.errors.empty();
        warnings += review.warnings.size();
        std::string lines;
        for (const std::string& error : review.errors) lines += fmt::format("  error: {}\n", error);
        for (const std::string& warning : review.warnings) lines += fmt::format("  warning: {}\n", warning);
        for (const std::string& note : review.notes) lines += fmt::format("  note: {}\n", note);
        if (!lines.empty()) text += fmt::format("[{}]\n{}", review.name, lines);
    }
    call.answer({{"variants", list}},
                blocks_text({text, fmt::format("Playable: {} of {}. Warnings: {}.\n", reviews.size() - broken,
                                               reviews.size(), warnings)}));
    if (broken > 0) refuse("{} of {} variants cannot be played", broken, reviews.size());
}

void list(const Call& call) {
    const Catalogue catalogue = call.catalogue();
    Json variants = Json::array();
    std::vector<Row> rows{{"Variant", "Board", "Pieces"}};
    std::string refusals;
    for (const std::string& name : catalogue.names()) {
        try {
            const VariantPtr variant = catalogue.find(name);
            std::vector<std::string> letters;
            for (const PieceRule& piece : variant->rules().pieces)
                letters.push_back({to_upper(piece.letter)});
            rows.push_back({name, fmt::format("{}x{}", variant->rules().files, variant->rules().ranks),
                            join(letters, " ")});
            variants.push_back(to_json(*variant));
        } catch (const InputError& error) {
            refusals += fmt::format("  {}: {}\n", name, error.what());
            variants.push_back({{"name", name}, {"error", error.what()}});
        }
    }
    call.answer({{"variants", variants}},
                table_text(rows) + (refusals.empty() ? "" : "\nThese cannot be played:\n" + refusals));
}

void variants_main(const Call& call) {
    if (call.has("check")) return check(call);
    call.arguments().empty() ? list(call) : show(call);
}

}  // namespace

Command variants_command() {
    return {"variants",
            "[VARIANT]",
            "List the variants, or show one's board, pieces and rules",
            0,
            1,
            {{"check", "", "explain what is wrong or suspicious in VARIANT, which may be a file of many"}},
            variants_main};
}

}  // namespace fairylab::cli
