#pragma once

#include <algorithm>
#include <bitset>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/types.hpp"
#include "engine/variant/betza.hpp"

namespace fairylab {

/// A game that gets this long is called a draw, even where the rules would let it run for ever.
inline constexpr int kMostPlies = 4000;

/// A set of squares, indexed by Coord::cell.
using Region = std::bitset<kMaxSquares>;

Region whole_rank(int rank);

/// Release 0.1 knew no board beyond this, so hashes of rules take what reaches its edges for unlimited.
inline constexpr Coord kFirstLargestBoard{12, 10};

/// Pieces named by the option that defines them, so that a set outlives a change of letter.
using PieceKeys = std::set<std::string>;

/// In PieceKeys, this key stands for every piece.
inline constexpr const char* kAnyPiece = "*";

struct PieceRule {
    std::string key;  ///< the option that defines it, such as "rook" or "customPiece1"
    char letter = 0;  ///< always in lower case
    std::string name;
    std::string betza;
    Movement movement;
    std::vector<Castling> castlings{};  ///< from Betza's O; with any, they stand in for the options on files

    [[nodiscard]] bool is_king() const { return key == "king"; }

    /// Only the chess pawn has the double step, en passant and promotion by choice built in.
    [[nodiscard]] bool is_chess_pawn() const { return key == "pawn"; }

    [[nodiscard]] bool has_first_moves() const { return is_chess_pawn() || movement.has_first_moves(); }
    [[nodiscard]] bool names_en_passant() const { return betza.find('e') != std::string::npos; }
    [[nodiscard]] bool is_in(const PieceKeys& keys) const {
        return keys.contains(key) || keys.contains(kAnyPiece);
    }
};

/// The result that a rule gives to the side that it applies to.
enum class GameValue : std::uint8_t { Draw, Loss, Win };

constexpr GameValue opposite(GameValue value) {
    return value == GameValue::Draw ? value : value == GameValue::Loss ? GameValue::Win : GameValue::Loss;
}

inline ByColor<PieceKeys> for_both(const char* key) {
    return {{PieceKeys{key}, PieceKeys{key}}};
}

/// How the pieces around a square decide whether one may be dropped there, or which of them change sides.
enum class Enclosure : std::uint8_t {
    None,
    Reversi,      ///< a line of enemies with a friend at its end
    Ataxx,        ///< a drop must be next to a friend; every enemy next to the square changes sides
    Quadwrangle,  ///< as Ataxx, but a drop with no friend next to it turns nobody
    Snort,        ///< no enemy on the four nearest squares
    AnySide,      ///< where a piece comes to rest that is pushed in from an edge
    Top,          ///< on top of its file's pile
};

struct DropRules {
    /// Whether a promoted piece goes to hand unpromoted, so that a position must remember what it was.
    [[nodiscard]] bool demotes_captures() const { return captures_to_hand && !keep_promotion; }

    bool allowed = false;
    bool captures_to_hand = false;
    bool keep_promotion = false;  ///< a captured piece goes to hand as it stands
    bool either_face = false;     ///< a piece may be dropped in its promoted form
    bool may_check = true;
    bool pawn_on_first_rank = false;
    bool pawn_in_promotion_region = false;
    bool pawn_mate_loses = false;  ///< giving mate by dropping a shogi pawn loses
    ByColor<Region> region{{Region().set(), Region().set()}};
    PieceKeys limited_by_file;
    int most_on_file = 1;
    bool forced = false;  ///< a side that can drop one of `forced_pieces` must
    PieceKeys forced_pieces{kAnyPiece};
    bool free = false;  ///< every piece is in endless supply, so there are no hands
    bool rook_on_first_rank = false;
    bool bishops_on_both_colors = false;
    bool gives_castling = false;  ///< a king and a rook that are dropped on their usual squares may castle
    Enclosure enclosure = Enclosure::None;
    Region enclosure_start{};  ///< until these are full, drops go there and need enclose nothing
};

/// A side gets the result `fate` when it has only `count` of one of the `pieces` left.
struct ExtinctionRules {
    std::optional<GameValue> fate;
    PieceKeys pieces;
    int count = 0;
    int opponent_count = 0;     ///< how many the other side must still have
    bool claim = false;         ///< the side to move is spared if it could draw level
    bool pseudo_royal = false;  ///< the last pieces may not be left attacked, and so are mated instead
    bool duple_check = false;   ///< all of them may not be left attacked at once, however many
};

/// A side wins by bringing `count` of its `pieces` to its region.
struct FlagRules {
    ByColor<PieceKeys> pieces = for_both(kAnyPiece);
    ByColor<Region> region{};
    int count = 1;
    bool full_region_wins = false;
    bool allows_reply = false;
    bool must_be_safe = false;

    [[nodiscard]] bool exists() const { return region[Color::White].any() || region[Color::Black].any(); }
};

struct RepetitionRules {
    GameValue fate = GameValue::Draw;  ///< the result for the side to move
    bool fate_is_whites = false;       ///< `fate` is White's result, whoever is to move
    bool perpetual_check_loses = false;
    bool forbids_chasing = false;    ///< xiangqi's rule: a side that chased one piece throughout loses
    bool forbids_shuffling = false;  ///< janggi's rule: a side that keeps moving a piece to and fro loses
};

/// What a capture does besides taking its victim.
struct CaptureRules {
    bool explodes = false;  ///< the captor goes too, with all that stand next to the square but pawns
    PieceKeys blast_immune;
    PieceKeys mutually_immune;  ///< these may not take their own kind
    PieceKeys petrifying;       ///< these turn into a wall when they capture
    bool blast_petrifies = false;
    bool rifle = false;  ///< the captor stays where it is
};

/// Turns of several moves. Each move must be legal by itself, and one that checks or wins ends the turn.
struct TurnRules {
    static constexpr int kLongest = 100;

    /// The moves of each turn from the first. The last two numbers go on alternating. With none, each has
    /// one.
    std::vector<int> lengths{};
    bool progressive = false;   ///< each turn has one move more than the last
    bool checks_early = false;  ///< a move may check though it is not the last of its turn

    [[nodiscard]] bool are_series() const { return progressive || !lengths.empty(); }

    /// The first turn from which the lengths go on as from this one. Turns count from 0.
    [[nodiscard]] int first_alike(int turn) const;
    [[nodiscard]] int length(int turn) const;
    [[nodiscard]] int longest() const;
    /// The moves of `count` whole turns, from that one on.
    [[nodiscard]] int moves_in(int turn, int count) const;
};

/// For each side, the regions that an option gives to single pieces, by key. kAnyPiece stands for the others.
using PieceRegions = ByColor<std::map<std::string, Region>>;

/// Where a side puts a wall after each move.
enum class Walling : std::uint8_t {
    None,
    Arrow,   ///< where the moved piece could move next
    Duck,    ///< on any empty square, to which the one wall moves
    Edge,    ///< at the board's edge, or next to a wall
    Past,    ///< on the square that the piece has left
    Static,  ///< on any empty square
};

struct WallRules {
    Walling rule = Walling::None;
    ByColor<Region> region{{Region().set(), Region().set()}};
    bool instead_of_move = false;

    [[nodiscard]] bool exist() const { return rule != Walling::None; }

    /// Whether a turn is two actions: a move, and then a wall.
    [[nodiscard]] bool follow_moves() const { return exist() && !instead_of_move; }
};

/// A side gets the result `fate` by forming any one of these shapes with its `pieces`. A size of 0 is none.
struct ConnectionRules {
    int row = 0;                    ///< so many side by side along a line
    int collinear = 0;              ///< so many anywhere on a line
    int block = 0;                  ///< a square of this side
    ByColor<Region> chain_start{};  ///< a chain of neighbours from this region to `chain_end`
    ByColor<Region> chain_end{};
    PieceKeys pieces{kAnyPiece};
    bool along_ranks = true;
    bool along_files = true;
    bool along_diagonals = true;
    GameValue fate = GameValue::Win;

    /// One step for each line that counts. All lead to the right, or else up the file.
    [[nodiscard]] std::vector<Step> directions() const;

    [[nodiscard]] bool has_chain(Color color) const {
        return chain_start[color].any() && chain_end[color].any();
    }
    [[nodiscard]] bool exists() const {
        return row > 0 || collinear > 0 || block > 0 || has_chain(Color::White) || has_chain(Color::Black);
    }
};

/// Who wins a game that a rule would otherwise draw.
enum class MaterialCounting : std::uint8_t { None, Janggi, Unweighted, WhiteDrawOdds, BlackDrawOdds };

/// The count of moves within which the stronger side must win an ending of makruk or its kin.
enum class CountingRule : std::uint8_t { None, Makruk, Cambodian, Asean };

struct Wings {
    bool kingside = false;
    bool queenside = false;

    [[nodiscard]] bool any() const { return kingside || queenside; }
};

/// A definition's options with its parents' filled in. The defaults are those of variants.ini.
struct Rules {
    std::string name;
    int files = 8;
    int ranks = 8;
    std::vector<PieceRule> pieces;  ///< sorted by letter; a PieceType indexes it
    std::string start_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    ByColor<Region> promotion_region{{whole_rank(7), whole_rank(0)}};
    ByColor<PieceKeys> promotion_choices;
    ByColor<PieceKeys> promoting_pawns = for_both("pawn");
    std::map<std::string, int> promotion_limits;        ///< the most of a piece that promotion may make
    std::map<std::string, std::string> promoted_forms;  ///< shogi-style, from key to key
    bool pawn_must_promote = true;
    bool piece_must_promote = false;
    bool promotes_by_capture = false;
    bool demotion = false;
    bool immobility_illegal = false;

    ByColor<std::map<std::string, Region>> mobility_regions;  ///< by piece key; empty means no restriction
    int soldier_rank = 1;  ///< the rank from which a soldier steps sideways

    bool double_step = true;
    ByColor<Region> double_step_region{{whole_rank(1), whole_rank(6)}};
    ByColor<Region> triple_step_region{};
    ByColor<Region> en_passant_region{{Region().set(), Region().set()}};  ///< the allowed target squares
    ByColor<PieceKeys> en_passant_takers = for_both("pawn");

    bool castling = true;
    int kingside_file = 6;
    int queenside_file = 2;
    ByColor<PieceKeys> castling_partners = for_both("rook");  ///< these castle as a rook does
    ByColor<PieceKeys> castling_kings = for_both("king");
    int castling_rank = 1;                      ///< counted from 1, from each side's own edge
    int castling_king_file = 4;                 ///< tells the castling king from others on its rank
    int kingside_partner_file = kMaxFiles - 1;  ///< where the search for a FEN's castling rook begins
    int queenside_partner_file = 0;
    bool opposite_castling = false;
    bool chess960 = false;

    DropRules drops;
    bool checking = true;
    bool must_capture = false;
    bool flying_general = false;

    GameValue checkmate = GameValue::Loss;
    bool stalemate_by_count = false;  ///< `stalemate` applies to the side with fewer pieces
    bool check_counting = false;
    ExtinctionRules extinction;
    FlagRules flag;
    RepetitionRules repetition;

    GameValue stalemate = GameValue::Draw;
    ByColor<PieceKeys> progress_pieces = for_both("pawn");
    int move_limit = 50;       ///< this many moves without progress draw; 0 turns the rule off
    int repetition_limit = 3;  ///< this many occurrences end the game; 0 turns the rule off

    std::vector<std::string> assumed;  ///< options that the inventor's text leaves open

    /// The rules hashes of the definitions that this one derives from, its parent's first.
    std::vector<std::string> lineage;

    /// Warnings on what the definition says but its author may not have meant.
    std::vector<std::string> doubts;

    /// Fairy-Stockfish's pieceValueMg and pieceValueEg, by piece key. Our engine does not use them.
    std::array<std::map<std::string, int>, 2> values_for_peer{};

    CaptureRules captures;
    Enclosure flipping = Enclosure::None;  ///< which enemies a move or a drop turns into friends
    WallRules walls;
    ConnectionRules connection;

    ByColor<bool> may_pass{};
    ByColor<bool> passes_when_stuck{};  ///< the side passes if, and only if, it has no move
    bool gating = false;                ///< a FEN's castling field also marks pieces that have not moved
    bool seirawan_gating = false;       ///< a piece from the hand may enter behind such a piece's first move
    bool cambodian_moves = false;       ///< such a king or fers has a first leap
    bool sittuyin_promotion = false;
    bool makpong = false;     ///< a king in check may not move, but to take the checker
    bool bikjang = false;     ///< facing kings must be parted at once, or the game ends
    Region diagonal_lines{};  ///< janggi's palaces, where straight movers also go diagonally

    bool shatar_mate = false;
    bool full_board_ends = false;
    MaterialCounting material_counting = MaterialCounting::None;
    CountingRule counting = CountingRule::None;
    ByColor<Wings> winning_castlings{};  ///< a side wins by castling there, and loses when it no longer can

    bool cylindrical = false;  ///< the side edges are joined
    TurnRules turns;

    /// Where these are not empty, `promotion_region` and `double_step_region` are their unions.
    PieceRegions promotion_regions{};  ///< by what the pawn becomes
    PieceRegions first_move_regions{};

    /// Where a side's king may land, on the queenside and on the kingside. Empty for `queenside_file` or
    /// `kingside_file` alone.
    ByColor<std::array<FileSet, 2>> castling_files{};

    [[nodiscard]] const PieceRule& piece(PieceType type) const { return pieces[index(type)]; }
    [[nodiscard]] std::vector<PieceType> types() const;
    [[nodiscard]] std::vector<PieceType> types_in(const PieceKeys& keys) const;
    [[nodiscard]] std::optional<PieceType> type_with_letter(char letter) const;
    /// The same, but also by the letter that other programs give a piece, such as H for xiangqi's horse.
    [[nodiscard]] std::optional<PieceType> type_written_as(char letter) const;
    [[nodiscard]] std::optional<PieceType> type_with_key(std::string_view key) const;
    [[nodiscard]] PieceType type_or_none(std::string_view key) const {
        return type_with_key(key).value_or(PieceType::None);
    }
    [[nodiscard]] std::optional<PieceType> promoted_form(PieceType type) const;

    [[nodiscard]] bool promotes_by_choice(Color color, PieceType type) const;
    [[nodiscard]] bool takes_en_passant(Color color, PieceType type) const;

    /// Where a pawn of that side may promote to that type.
    [[nodiscard]] Region promotion_region_of(Color color, PieceType becomes) const;

    /// From where the piece has its double step or its first moves.
    [[nodiscard]] Region first_move_region(Color color, PieceType type) const;

    [[nodiscard]] bool has_captures_in_passing() const;

    /// Whether some move goes round the side edges.
    [[nodiscard]] bool has_wrapping() const;

    /// Whether a piece of this type can turn into another, by promotion or demotion.
    [[nodiscard]] bool may_change(PieceType type) const;

    /// Whether a rule knows the piece by its key, so that another with the same moves would play otherwise.
    [[nodiscard]] bool has_role(const PieceRule& rule) const;

    /// Whether the piece is the king, or one whose loss or mate ends the game as a king's does.
    [[nodiscard]] bool is_royal(PieceType type) const;

    /// Whether pieces both turn over and are dropped. Such games have a notation of their own.
    [[nodiscard]] bool has_shogi_drops() const { return drops.allowed && !promoted_forms.empty(); }

    /// Whether a side may hold pieces off the board.
    [[nodiscard]] bool has_hands() const {
        return ((drops.allowed || drops.captures_to_hand) && !drops.free) || seirawan_gating;
    }

    /// Whether a piece in hand can come into play.
    [[nodiscard]] bool plays_from_hand() const { return (drops.allowed && !drops.free) || seirawan_gating; }

    [[nodiscard]] bool may_ever_pass(Color color) const {
        return may_pass[color] || passes_when_stuck[color];
    }
    [[nodiscard]] bool has_passing() const {
        return may_ever_pass(Color::White) || may_ever_pass(Color::Black);
    }
    [[nodiscard]] bool castling_wins() const { return std::ranges::any_of(winning_castlings, &Wings::any); }

    /// Whether a piece can turn into a king, or a king into another piece.
    [[nodiscard]] bool kings_may_change() const;

    /// False in games such as antichess, where having more material is no advantage.
    [[nodiscard]] bool rewards_material() const;

    /// The squares to which the piece may move.
    [[nodiscard]] Region mobility_region(Color color, PieceType type) const;

    /// The chess pawn, or else a piece that steps one square forward and captures only ahead.
    [[nodiscard]] std::optional<PieceType> pawn_like_type() const;
    /// The older name of `pawn_like_type`, kept for compatibility.
    [[nodiscard]] std::optional<PieceType> foot_type() const { return pawn_like_type(); }

    /// Every square, from a1 along the ranks.
    [[nodiscard]] std::vector<Coord> squares() const;
    [[nodiscard]] bool contains(Coord at) const {
        return at.file >= 0 && at.file < files && at.rank >= 0 && at.rank < ranks;
    }
    /// Whether the region has squares, and none of them is on the board.
    [[nodiscard]] bool is_off_board(const Region& region) const {
        return region.any() && std::ranges::none_of(squares(), [&](Coord at) { return region[at.cell()]; });
    }
    /// The most steps that any ride can take.
    [[nodiscard]] int reach() const { return std::max(files, ranks) - 1; }
    [[nodiscard]] int back_rank(Color color) const { return color == Color::White ? 0 : ranks - 1; }

    [[nodiscard]] int castling_rank_of(Color color) const {
        return back_rank(color) + sign(color) * (castling_rank - 1);
    }

    /// The side's piece that castles by Betza's O, if it has one.
    [[nodiscard]] const PieceRule* castler_by_betza(Color color) const;

    /// Whether the side's king may castle with such a piece.
    [[nodiscard]] bool castles_with(Color color, PieceType type) const;

    /// The files that the options give for the side's king to land on.
    [[nodiscard]] FileSet castling_files_by_option(Color color, bool kingside) const;

    /// The files on which a king that castles from `king_file` may land, with room for its partner beside it.
    [[nodiscard]] FileSet castling_landings(Color color, bool kingside, int king_file) const;

    /// Whether both the king and its partner would land on the board, by the files that the sides share.
    [[nodiscard]] bool has_room_to_castle(bool kingside) const {
        const int king_to = kingside ? kingside_file : queenside_file;
        return contains({king_to, 0}) && contains({king_to + (kingside ? -1 : 1), 0});
    }

    /// The squares that must be empty before a lame or bent step gets anywhere.
    [[nodiscard]] static std::vector<Coord> gate(Coord from, Step step, Color color);

    /// The same, with those beyond a side edge brought round to the other.
    [[nodiscard]] std::vector<Coord> gate_on_board(Coord from, Step step, Color color) const;

    /// Where `step` leads from `from` on an empty board, nearest first. A hop's screen stands on one of them.
    /// Round a cylinder, it ends before it is back.
    [[nodiscard]] std::vector<Coord> path(Coord from, Step step, Color color) const;

    /// Where a single leap of that size lands, if on the board and not where it began.
    [[nodiscard]] std::optional<Coord> landing(Coord from, Step step, Color color) const {
        const Coord flat{from.file + sign(color) * step.files, from.rank + sign(color) * step.ranks};
        const Coord to = cylindrical || step.wraps ? wrapped(flat) : flat;
        return contains(to) && to != from ? std::optional(to) : std::nullopt;
    }

    /// The same as `path` for a step that is not bent, and stops at every edge.
    [[nodiscard]] std::vector<Coord> flat_path(Coord from, Step step, Color color) const;

    /// The square on the cylinder, for a file that may be off the board.
    [[nodiscard]] Coord wrapped(Coord at) const { return {(at.file % files + files) % files, at.rank}; }
};

/// Reads a name such as "e4" or "a10", on the largest board.
std::optional<Coord> parse_coord(std::string_view text);

/// Takes one letter and the digits after it off `text`. Empty unless they name a square of the board.
std::optional<Coord> take_coord(const Rules& rules, std::string_view& text);

}  // namespace fairylab
