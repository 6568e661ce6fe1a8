#include "engine/xboard/setup.hpp"

#include <algorithm>

#include "engine/board/castling_rights.hpp"
#include "engine/variant/betza_writer.hpp"
#include "engine/variant/catalogue.hpp"
#include "support/text.hpp"

namespace fairylab::xboard {
namespace {

/// XBoard's games that have the rules and the letters of our shipped ones.
constexpr std::string_view kSharedGames =
    "normal nocastle fischerandom crazyhouse losers suicide giveaway atomic 3check shatranj shogi gothic "
    "capablanca caparandom janus makruk seirawan asean xiangqi berolina knightmate spartan";

/// XBoard finds the first of these anywhere in a name, and the second at its start.
constexpr std::string_view kFoundAnywhere =
    "normal nocastle fischer bughouse crazyhouse losers suicide giveaway twokings kriegspiel atomic 3check "
    "shatranj wild frc 960";
constexpr std::string_view kFoundAtStart =
    "shogi chu courier gothic capablanca knightmate fairy cylinder falcon caparandom berolina janus super "
    "great twilight makruk seirawan grand spartan xiangqi asean lion elven unknown";

/// Whether the piece only ever comes of a promotion as in shogi, and so is written with a `+`.
bool is_only_promoted(const Rules& rules, const Setup& start, PieceType type) {
    const auto stands_plain = [&](const Occupant& occupant) {
        return occupant.piece != Piece::None && type_of(occupant.piece) == type &&
               occupant.promoted_from == PieceType::None;
    };
    const auto comes_to = [&](Color color) {
        return start.hands[make_piece(color, type)] > 0 ||
               rules.piece(type).is_in(rules.promotion_choices[color]);
    };
    return std::ranges::any_of(rules.types(),
                               [&](PieceType base) { return rules.promoted_form(base) == type; }) &&
           std::ranges::none_of(start.cells, stands_plain) && std::ranges::none_of(kColors, comes_to);
}

std::vector<PieceType> lettered_types(const Rules& rules) {
    const Setup start = parse_fen(rules, rules.start_fen);
    std::vector<PieceType> types = rules.types();
    std::erase_if(types, [&](PieceType type) { return is_only_promoted(rules, start, type); });
    return types;
}

bool castles(const Rules& rules, const PieceRule& piece) {
    return rules.castling && std::ranges::any_of(rules.castling_kings,
                                                 [&](const PieceKeys& kings) { return piece.is_in(kings); });
}

/// Gives each piece one of XBoard's pictures, which it knows by their places in a row.
class PieceTable {
public:
    explicit PieceTable(const Rules& rules) : rules_(rules) {
        const std::vector<PieceType> types = lettered_types(rules);
        std::vector<PieceType> rest;
        for (const PieceType type : types) {
            const std::size_t place = type == king_of(rules)   ? kKing
                                      : type == pawn_of(rules) ? 0
                                                               : picture_for(rules.piece(type));
            if (place == kKing || (is_free(place) && place < places_for(type))) {
                put(place, type);
            } else {
                rest.push_back(type);
            }
        }
        for (const PieceType type : rest) put(free_place(type), type);
        for (const PieceType type : types) {
            const auto form = rules.promoted_form(type);
            if (!form) continue;
            const std::size_t own = picture_for(rules.piece(*form));
            const auto place = is_free(own) && own >= kLowPlaces
                                   ? own
                                   : std::ranges::find(places_.begin() + kFirstPromoted, places_.end(), "") -
                                         places_.begin();
            places_[place < kKing ? place : free_place(*form)] = {'^', to_upper(rules.piece(type).letter)};
        }
    }

    [[nodiscard]] std::string text() const {
        // XBoard wants six places at least, of which the last is the king's.
        std::size_t end = kKing;
        while (end > 5 && is_free(end - 1)) --end;
        std::string white;
        for (std::size_t place = 0; place <= kKing; ++place) {
            if (place < end || place == kKing) white += is_free(place) ? "." : places_[place];
        }
        return white + to_lower(white);
    }

private:
    static constexpr std::size_t kLowPlaces =
        11;  ///< only these pieces promote, to the one so many places on
    static constexpr std::size_t kFirstPromoted = 55;
    static constexpr std::size_t kKing = 65;

    static std::size_t picture_for(const PieceRule& piece) {
        constexpr std::array<std::pair<std::string_view, std::size_t>, 21> kPictures{
            {{"N", 1},      {"nN", 1},  {"fN", 1},  {"B", 2},   {"R", 3},   {"Q", 4},    {"F", 5},
             {"A", 6},      {"nA", 6},  {"BN", 7},  {"RN", 8},  {"W", 9},   {"WfF", 9},  {"K", 10},
             {"mRcpR", 11}, {"NN", 12}, {"BW", 13}, {"RF", 14}, {"gQ", 15}, {"FfW", 16}, {"QN", 29}}};
        for (const auto& [betza, place] : kPictures) {
            if (parse_betza(betza) == piece.movement) return place;
        }
        return kKing + 1;
    }

    [[nodiscard]] bool is_free(std::size_t place) const { return place <= kKing && places_[place].empty(); }

    /// A captured piece that was a pawn goes to hand as one, which XBoard knows by a twin of each low place.
    [[nodiscard]] bool has_twins() const {
        return rules_.drops.demotes_captures() && !rules_.promotion_choices[Color::White].empty();
    }

    [[nodiscard]] std::size_t places_for(PieceType type) const {
        return has_twins() || rules_.promoted_form(type) ? kLowPlaces : kKing;
    }

    /// A piece of its own had better not look like one of chess, and XBoard takes its lance for a pawn.
    [[nodiscard]] std::size_t free_place(PieceType type) const {
        constexpr std::array<std::size_t, 33> kOrder{20, 26, 25, 24, 23, 35, 33, 34, 32, 31, 30,
                                                     28, 27, 36, 37, 38, 39, 40, 41, 42, 43, 44,
                                                     45, 22, 10, 9,  8,  7,  6,  5,  4,  3,  2};
        const auto found = std::ranges::find_if(
            kOrder, [&](std::size_t place) { return is_free(place) && place < places_for(type); });
        return found != kOrder.end()
                   ? *found
                   : *std::ranges::find_if(kOrder, [&](std::size_t place) { return is_free(place); });
    }

    void put(std::size_t place, PieceType type) {
        const PieceRule& piece = rules_.piece(type);
        places_[place] = {to_upper(piece.letter)};
        if (has_twins() && place < kLowPlaces && piece.is_in(rules_.promotion_choices[Color::White]))
            places_[place + kLowPlaces] = "~";
    }

    const Rules& rules_;
    std::array<std::string, kKing + 1> places_;
};

/// XBoard reads `fK` and the order of the small letters otherwise than we do, so plain moves are spelt anew.
std::string betza_for(const Rules& rules, PieceType type) {
    const PieceRule& piece = rules.piece(type);
    if (piece.is_chess_pawn()) return rules.double_step ? "fmWfceFifmnD" : "fmWfcF";
    const SortedBetza sorted = sort_out_betza(piece.betza);
    std::string text = join(plain_terms(sorted.plain), "") + join(sorted.others, "");
    if (castles(rules, piece) && piece.castlings.empty()) {
        const auto king = castling_king(rules, parse_fen(rules, rules.start_fen), Color::White);
        const int file = king ? king->file : rules.castling_king_file;
        text += fmt::format("irO{}ilO{}", std::abs(rules.kingside_file - file),
                            std::abs(file - rules.queenside_file));
    }
    return text;
}

/// The game of XBoard's own whose ways of moving pieces about come nearest.
std::string_view parent_variant(const Rules& rules) {
    if (rules.captures.explodes) return "atomic";
    if (rules.seirawan_gating) return "seirawan";
    if (rules.has_passing()) return "lion";
    // In most of its games, XBoard turns the win of a lone piece into a draw.
    return !rules.rewards_material() || rules.flag.exists() ? "giveaway" : "fairy";
}

}  // namespace

std::optional<std::string> obstacle(const Rules& rules) {
    const int holdings = holdings_size(rules);
    const std::array<std::pair<bool, const char*>, 9> obstacles{{
        {rules.turns.are_series(), "turns of several moves"},
        {rules.walls.exist() || !rules.captures.petrifying.empty(), "walls that come during a game"},
        {rules.flipping != Enclosure::None, "pieces that change sides"},
        {rules.captures.rifle, "a captor that stays where it is"},
        {rules.captures.explodes && (holdings > 0 || !rules.captures.blast_immune.empty()),
         "other blasts than those of atomic chess"},
        {rules.drops.free || rules.drops.either_face ||
             (rules.drops.captures_to_hand && rules.drops.keep_promotion && !rules.promoted_forms.empty()),
         "drops of any piece or of a promoted one"},
        {holdings > 0 && rules.drops.captures_to_hand == rules.seirawan_gating,
         "hands, unless they are for captured pieces or for gating alone"},
        {rules.sittuyin_promotion, "a promotion without a move"},
        {rules.files + (holdings > 0 ? 4 : 0) > kMaxFiles, "hands beside more than 12 files"},
    }};
    const auto found = std::ranges::find(obstacles, true, &std::pair<bool, const char*>::first);
    return found == obstacles.end() ? std::nullopt
                                    : std::optional(fmt::format("XBoard cannot show {}", found->second));
}

bool is_known(const Variant& variant) {
    return (variant.name() == "chess" || std::ranges::count(split_words(kSharedGames), variant.name()) > 0) &&
           has_shipped_rules(variant);
}

std::string offered_name(const Variant& variant) {
    if (is_known(variant)) return variant.name() == "chess" ? "normal" : variant.name();
    std::string name = variant.name();
    std::ranges::replace_if(
        name, [](char c) { return c == ' ' || c == ',' || c == '"' || c == '/'; }, '_');
    for (const std::string_view word : split_words(kFoundAnywhere)) {
        for (auto at = to_lower(name).find(word); at != std::string::npos; at = to_lower(name).find(word))
            name.insert(at + 1, "_");
    }
    for (const std::string_view word : split_words(kFoundAtStart)) {
        if (to_lower(name).starts_with(word) && !is_letter(name[word.size()])) name.insert(1, "_");
    }
    // A `w` and a number name a game of the chess servers.
    if (const auto w = to_lower(name).find('w'); w != std::string::npos && is_digit(name[w + 1]))
        name.insert(w + 1, "_");
    return name;
}

int holdings_size(const Rules& rules) {
    if (!rules.has_hands()) return 0;
    const auto king = king_of(rules);
    return static_cast<int>(
        std::ranges::count_if(lettered_types(rules), [&](PieceType type) { return type != king; }));
}

std::optional<PieceType> king_of(const Rules& rules) {
    const auto goes_far_sideways = [](Step step) {
        return step.ranks == 0 && (step.slides() || step.length() > 1);
    };
    const std::optional<PieceType> king =
        rules.type_with_key("king") ? rules.type_with_key("king") : rules.type_with_letter('k');
    return king && !rules.piece(*king).movement.has(goes_far_sideways) ? king : std::nullopt;
}

std::optional<PieceType> pawn_of(const Rules& rules) {
    const std::optional<PieceType> pawn = rules.pawn_like_type();
    const auto slants = [](Step step) { return step.files != 0; };
    return pawn && std::ranges::none_of(rules.piece(*pawn).movement.quiet, slants) ? pawn : std::nullopt;
}

std::string fen_as_ours(const Rules& rules, std::string_view fen) {
    const auto words = split_words(fen);
    std::vector<std::string> fields(words.begin(), words.end());
    if (rules.ranks == 10 && fields.size() > 3 && fields[3].size() == 2 && is_digit(fields[3][1]))
        fields[3] = Coord{fields[3][0] - 'a', fields[3][1] - '0'}.name();
    return join(fields, " ");
}

std::string setup_lines(const Variant& variant) {
    if (is_known(variant)) return "";
    const Rules& rules = variant.rules();
    const std::string fen = write_fen(rules, parse_fen(rules, rules.start_fen));
    const auto fields = split_words(fen);
    std::string text =
        fmt::format("setup ({}) {}x{}+{}_{} {} {} {} - 0 1\n", PieceTable(rules).text(), rules.files,
                    rules.ranks, holdings_size(rules), parent_variant(rules), fields[0], fields[1],
                    rules.gating && !rules.seirawan_gating ? "-" : fields[2]);
    for (const PieceType type : lettered_types(rules)) {
        const char letter = to_upper(rules.piece(type).letter);
        if (const std::string betza = betza_for(rules, type); !betza.empty())
            text += fmt::format("piece {}& {}\n", letter, betza);
        if (const auto form = rules.promoted_form(type))
            text += fmt::format("piece +{}& {}\n", letter, betza_for(rules, *form));
    }
    return text;
}

}  // namespace fairylab::xboard
