#include "engine/diagram/import.hpp"

#include "engine/diagram/conversion.hpp"
#include "engine/variant/catalogue.hpp"
#include "engine/variant/definition.hpp"

namespace fairylab {

ImportedDiagram import_diagram(std::string_view text, const std::string& source, const std::string& name) {
    if (text.size() > kLargestDiagramBytes)
        refuse("{}: larger than the limit of {} MB", source, kLargestDiagramBytes >> 20);
    if (!is_utf8(text)) refuse("{}: it is not text in UTF-8", source);
    idiagram::Conversion conversion{idiagram::read_game_text(text, source)};
    conversion.differences = conversion.game.unread;
    Rules& rules = conversion.rules;
    rules.name = name;
    rules.files = conversion.game.files;
    rules.ranks = conversion.game.ranks;
    convert_pieces(conversion, source);
    convert_hands(conversion);
    convert_promotion(conversion);
    convert_first_moves(conversion);
    convert_castling(conversion);
    convert_endings(conversion);
    rules.start_fen = write_fen(rules, conversion.start);
    return at_place(source + ": the game cannot be played", [&] {
        // The first check names no line of a definition that the user has not seen.
        const Variant checked(rules);
        return ImportedDiagram{variant_from_text(definition_text(checked.rules())), conversion.differences};
    });
}

std::string differences_comment(const std::vector<idiagram::Difference>& differences) {
    std::string text;
    for (const idiagram::Difference& difference : differences)
        text += fmt::format("#   - {}\n", difference.text);
    return text.empty() ? "" : "# This is NOT the same game as the diagram's. Here:\n" + text + "#\n";
}

}  // namespace fairylab
