#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/print/board_text.hpp"
#include "engine/diagram/import.hpp"
#include "engine/edit/changes.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/option_values.hpp"
#include "engine/variant/peer_betza.hpp"
#include "engine/variant/peer_dialect.hpp"
#include "engine/variant/piece_options.hpp"
#include "engine/variant/review.hpp"
#include "selfplay/openings/imbalance.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

constexpr std::string_view kThingsToTry = R"(
# Things to try: take away the '#' before an option, and change its value. Keep comments on lines of their own,
# since Fairy-Stockfish takes them for part of a value.

# The board, up to p and 16. Move startFen and the regions with it.
#maxFile = j
#maxRank = 9

# A new piece: its letter, and its moves in Betza notation.
#customPiece9 = z:WAD

# Regions are squares (d4), ranks (*8) or files (a*).
#promotionRegionWhite = *7 *8
#promotionRegionBlack = *1 *2

# A draw, loss or win for the side that cannot move.
#stalemateValue = loss

# The moves without progress that draw.
#nMoveRule = 70

# These two give drops as in crazyhouse.
#pieceDrops = true
#capturesToHand = true

#doubleStep = false
#castling = false
#perpetualCheckIllegal = true
#mustCapture = true
)";

std::string comment_on(std::string_view key) {
    if (key.starts_with("customPiece"))
        return "# Its letter and moves. W and F step straight and aslant; D, N and A leap; R, B and Q "
               "slide.\n";
    if (key == "pieceNames") return "# What tables and reports call them. Write a space as '_'.\n";
    if (key == "promotionPieceTypes") return "# What a pawn may become.\n";
    if (key == "assumedRules")
        return "# The options that the game's source leaves open. Reports name them.\n";
    if (key == "startFen")
        return "# The array, from the far rank down. Capitals are White's, and a number is that many empty "
               "squares.\n";
    return "";
}

/// What to do next, the board and the pieces. `origin` follows the variant's name.
std::string opening_comment(const Rules& made, std::string_view origin) {
    std::string text = fmt::format(
        "# {}, {}. After a change, see what it does:\n#   fairylab variants --check FILE\n"
        "#   fairylab variants FILE\n#   fairylab play FILE\n#   fairylab study FILE\n#\n",
        made.name, origin);
    const std::string board = board_text(made, parse_fen(made, made.start_fen));
    for (const std::string_view line : split(board, '\n')) text += fmt::format("#{}\n", line);
    for (const PieceType type : made.types()) {
        const PieceRule& piece = made.piece(type);
        const char* absence = count_in_array(made, type) == 0 ? "  (not in the array)" : "";
        text += fmt::format("#   {}  {}: {}{}\n", piece.letter, piece.name, piece.betza, absence);
    }
    return text;
}

std::string commented_options(std::string_view section) {
    std::string text = "\n";
    for (const std::string_view line : split(trim(section), '\n')) {
        const std::string comment = comment_on(line.substr(0, line.find(' ')));
        text += fmt::format("{}{}{}\n", comment.empty() ? "" : "\n", comment, line);
    }
    return text.append(kThingsToTry);
}

/// A child of a variant, changed a step at a time.
class Draft {
public:
    Draft(VariantPtr parent, const std::string& name)
        : parent_(std::move(parent)), section_{name, parent_->name(), "--piece", 0, {}} {}

    /// `text` is NAME=MOVES. The piece takes over the squares and roles of the one that it replaces.
    void add_piece(std::string_view text, std::optional<std::string_view> replaced) {
        const auto parts = split(text, '=');
        if (parts.size() != 2 || trim(parts[0]).empty() || trim(parts[1]).empty())
            refuse("--piece: expected NAME=MOVES, as in Champion=WAD, not {}", quote(text));
        const std::string_view name = trim(parts[0]);
        const std::string moves = at_place("--piece", [&] {
            return spelling_for_peer(std::string(trim(parts[1])), parent_->rules().reach());
        });
        const char letter = replaced ? replace(*replaced, moves) : add_guest(name, moves);
        names_.push_back(at_place("--piece", [&] { return piece_name_word(letter, name); }));
        set("pieceNames", join(names_, " "));
    }

    [[nodiscard]] VariantPtr variant() const { return std::make_shared<const Variant>(rules()); }

    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

    /// Pass `inherits` if the parent will be available wherever the file goes.
    [[nodiscard]] std::string text(bool inherits) const {
        const VariantPtr child = variant();
        const Rules& made = child->rules();
        std::string text = opening_comment(made, "a variant of " + parent_->name());
        IniSection section = section_;
        const Catalogue shipped;
        if (const auto number = shipped.section_named(section.parent); number && inherits) {
            section.parent = peer_name(shipped.sections()[*number]);
            if (const auto need = peer_prerequisite(shipped.sections()[*number]))
                text += fmt::format("#\n# {}.\n", *need);
        }
        section.entries.push_back({"startFen", made.start_fen});
        return text + commented_options(inherits ? section_text(section) : definition_text(made));
    }

private:
    [[nodiscard]] Rules rules() const { return child_rules(*parent_, section_); }

    void set(const std::string& key, const std::string& value) {
        std::erase_if(section_.entries, [&](const IniEntry& entry) { return entry.key == key; });
        section_.entries.push_back({key, value});
    }

    char replace(std::string_view letter, const std::string& moves) {
        const Rules before = rules();
        const PieceRule& old =
            before.piece(at_place("--replace", [&] { return option_values::read_piece(before, letter); }));
        for (const IniEntry& entry :
             at_place("--replace", [&] { return entries_for_new_moves(before, old, moves); }))
            set(entry.key, entry.value);
        if (!old.is_king() && before.has_role(old))
            warnings_.push_back(
                fmt::format("the rules that name the {} do not hold for its replacement", old.name));
        return old.letter;
    }

    char add_guest(std::string_view name, const std::string& moves) {
        const Rules before = rules();
        const char letter = free_letter(before, name);
        for (const IniEntry& entry : entries_for_new_piece(before, letter, moves))
            set(entry.key, entry.value);
        return letter;
    }

    VariantPtr parent_;
    IniSection section_;
    std::vector<std::string> names_;
    std::vector<std::string> warnings_;
};

bool is_shipped(const Variant& variant) {
    const Catalogue shipped;
    return shipped.section_named(variant.name()) &&
           definition_text(shipped.find(variant.name())->rules()) == definition_text(variant.rules());
}

/// A definition that is ready to be written.
struct NewDefinition {
    std::string text;
    VariantPtr variant;
    std::vector<std::string> warnings;
    std::optional<std::vector<std::string>> differences{};  ///< from the diagram, if it is made from one
};

NewDefinition from_variant(const Call& call, const std::string& name) {
    const VariantPtr parent = at_place("--from", [&] {
        return call.catalogue().find_name_or_file(call.has("from") ? call.text("from") : "chess");
    });
    const std::vector<std::string> pieces = call.all("piece");
    const std::vector<std::string> replaced = call.all("replace");
    if (replaced.size() > pieces.size()) refuse("each --replace needs a --piece to put in its place");

    Draft draft(parent, name);
    for (std::size_t i = 0; i < pieces.size(); ++i)
        draft.add_piece(pieces[i],
                        i < replaced.size() ? std::optional<std::string_view>(replaced[i]) : std::nullopt);
    return {draft.text(is_shipped(*parent)), draft.variant(), draft.warnings()};
}

NewDefinition from_diagram(const Call& call, const std::string& name) {
    if (call.has("from")) refuse("--from and --from-diagram exclude each other; give one of them");
    if (call.has("piece") || call.has("replace"))
        refuse(
            "--piece and --replace do not go with --from-diagram; write the diagram's game to a file first, "
            "and "
            "then give that file to --from");
    const std::string& file = call.text("from-diagram");
    std::error_code either_is_missing;
    if (call.has("output") && std::filesystem::equivalent(file, call.text("output"), either_is_missing))
        refuse("--output: {} is also an input", file);
    const auto [variant, differences] =
        import_diagram(read_text_file(file, kLargestDiagramBytes), file, name);
    NewDefinition made{differences_comment(differences), variant, {}, std::vector<std::string>()};
    for (const auto& [line, text] : differences) {
        made.differences->push_back(line == 0 ? fmt::format("{}: {}", file, text)
                                              : fmt::format("{}:{}: {}", file, line, text));
    }
    made.text +=
        opening_comment(variant->rules(), "from an Interactive Diagram") +
        "#\n# A diagram's page may have further rules in its prose or its scripts, so compare the two.\n" +
        commented_options(definition_text(variant->rules()));
    return made;
}

void new_main(const Call& call) {
    const std::string& name = call.arguments().front();
    check_section_name(name);
    const auto [text, variant, warnings, differences] =
        call.has("from-diagram") ? from_diagram(call, name) : from_variant(call, name);
    Catalogue catalogue;
    catalogue.add(text, call.has("output") ? call.text("output") : name);
    const Review review = review_section(catalogue, catalogue.sections().size() - 1);
    if (differences && !review.errors.empty()) refuse("{}", review.errors.front());
    for (const std::string& warning : warnings) call.monitor().warn(warning);
    for (const std::string& warning : review.warnings) call.monitor().warn(warning);
    Json json{{"name", name}, {"rules", variant->hash()}, {"definition", text}};
    if (differences) json["differences"] = *differences;
    // These come last, so that no lesser warning pushes them off the screen.
    if (differences && !differences->empty()) {
        for (const std::string& difference : *differences) call.monitor().warn(difference);
        call.monitor().warn(
            fmt::format("{} is not the same game as the diagram's; its first comment lists {}", name,
                        count_text(differences->size(), "difference")));
    }
    if (!call.has("output")) return call.answer(json, text);
    const Path file = call.text("output");
    call.monitor().kept_backup(write_text_file(file, text));
    call.answer(json, fmt::format("Wrote {0}. See it with `fairylab variants {0}`.\n", file.string()));
}

}  // namespace

Command new_command() {
    return {"new",
            "NAME --from VARIANT",
            "Write a commented definition to start from",
            1,
            1,
            {{"from", "VARIANT", "the game that it differs from (default: chess)"},
             {"from-diagram", "FILE",
              "instead, the game of an Interactive Diagram, as text or a web page, such as omega.html"},
             {"piece", "NAME=MOVES", "a new piece, in Betza notation, such as Champion=WAD", true},
             {"replace", "LETTER",
              "the piece whose letter and squares it takes; one for each --piece in turn", true},
             {"output,o", "FILE", "write it there (default: standard output)"}},
            new_main};
}

}  // namespace fairylab::cli
