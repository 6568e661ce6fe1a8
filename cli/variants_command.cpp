#include "cli/commands.hpp"
#include "cli/table.hpp"
#include "engine/board/fen.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/variant/definition.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

Json to_json(const Variant& variant) {
    const Rules& rules = variant.rules();
    Json pieces = Json::array();
    for (const PieceRule& piece : rules.pieces)
        pieces.push_back(
            {{"letter", std::string{piece.letter}}, {"name", piece.name}, {"moves", piece.betza}});
    return {{"name", rules.name},
            {"rules", variant.hash()},
            {"files", rules.files},
            {"ranks", rules.ranks},
            {"start_fen", rules.start_fen},
            {"pieces", pieces},
            {"weights", default_weights_source(variant)},
            {"definition", definition_text(rules)}};
}

std::string board_text(const Rules& rules) {
    const Setup start = parse_fen(rules, rules.start_fen);
    std::string text;
    for (int rank = rules.ranks - 1; rank >= 0; --rank) {
        text += fmt::format("{:4} ", rank + 1);
        for (int file = 0; file < rules.files; ++file) {
            const Piece piece = start[{file, rank}].piece;
            const char letter = piece == Piece::None ? '.' : rules.piece(type_of(piece)).letter;
            text += fmt::format(" {}", color_of(piece) == Color::White ? to_upper(letter) : letter);
        }
        text += '\n';
    }
    text += "     ";
    for (int file = 0; file < rules.files; ++file) text += fmt::format(" {}", Coord{file, 0}.file_letter());
    return text + '\n';
}

void show(const Call& call) {
    const VariantPtr variant = call.variant();
    const Rules& rules = variant->rules();
    std::vector<Row> rows{{"Piece", "Moves (Betza)"}};
    for (const PieceRule& piece : rules.pieces)
        rows.push_back({fmt::format("{}  {}", to_upper(piece.letter), piece.name), piece.betza});
    call.answer(to_json(*variant),
                fmt::format("{} (rules {})\n\n{}\n{}\nIts default weights: {}.\n\nIts full definition; "
                            "options not shown are as in chess:\n\n{}",
                            rules.name, variant->hash(), board_text(rules), table_text(rows),
                            default_weights_source(*variant), definition_text(rules)));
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
    call.arguments().empty() ? list(call) : show(call);
}

}  // namespace

Command variants_command() {
    return {"variants",
            "[VARIANT]",
            "List the variants, or check one and show its board, pieces and rules",
            0,
            1,
            {},
            variants_main};
}

}  // namespace fairylab::cli
