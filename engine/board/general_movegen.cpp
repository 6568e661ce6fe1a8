#include "engine/board/movegen.hpp"
#include "engine/board/royal_guard.hpp"
#include "engine/board/sudden_end.hpp"

namespace fairylab {
namespace {

/// Which moves to list. Promotions here are those that capture nothing.
struct Wanted {
    bool captures;
    bool promotions;
    bool others;
};

class GeneralGenerator {
public:
    using Bits = Bitboard128;

    GeneralGenerator(const GeneralPosition& position, const RoyalGuard& guard, Wanted wanted, MoveList& moves)
        : position_(position),
          tables_(position.tables()),
          rules_(tables_.rules),
          guard_(guard),
          wanted_(wanted),
          moves_(moves),
          us_(position.side_to_move()),
          occupied_(position.occupied()),
          enemies_(position.of_color(!us_)),
          vacant_(tables_.board & ~occupied_) {}

    /// Adds the moves of our pieces on `squares`, and the drops onto those squares.
    void add_all(Bits squares) {
        for (const Square from : squares& position_.of_color(us_)) add_piece(from);
        if (wanted_.captures) add_en_passant(squares);
        if (!wanted_.others) return;
        add_castling(squares);
        if (!rules_.drops.allowed || (squares & vacant_).empty()) return;
        for (const PieceType type : tables_.types) {
            if (position_.in_hand(us_, type) > 0) add_drops(type, squares & vacant_);
        }
    }

private:
    void add(Move move) {
        if (guard_.permits(move)) moves_.push_back(move);
    }

    [[nodiscard]] Bits wanted_squares(bool vacant_too) const {
        return (wanted_.captures ? enemies_ : Bits()) | (vacant_too ? vacant_ : Bits());
    }

    void add_piece(Square from) {
        const Piece piece = position_.at(from);
        const PieceTables<Bits>& rule = tables_.of(piece);
        const Bits attacked = tables_.targets(rule.captures, from, occupied_);
        const bool may_promote = rule.promotion_zone.any() || rules_.demotion;
        if (!wanted_.others && !(wanted_.promotions && may_promote))
            return add_moves_to(from, attacked & enemies_, MoveKind::Normal);

        const Bits steps = rule.divergent ? tables_.targets(rule.quiet, from, occupied_) : attacked;
        const Bits initial = initial_targets(piece, from);
        // En passant cannot take a royal piece, nor one whose ordinary move reaches the same square.
        Bits usual;
        if (initial.any())
            usual = is_subject_to_check(type_of(piece)) ? tables_.board : rule.quiet.span(from);
        add_moves_to(from, (attacked & enemies_) | ((steps | (initial & usual)) & vacant_), MoveKind::Normal);
        if (initial.any()) add_moves_to(from, initial & ~usual, MoveKind::DoubleStep);
    }

    [[nodiscard]] bool is_subject_to_check(PieceType type) const {
        return type == tables_.king ||
               (rules_.extinction.pseudo_royal && std::ranges::count(tables_.royal_types, type) > 0);
    }

    /// The targets of initial moves, and of a chess pawn's double and triple steps.
    [[nodiscard]] Bits initial_targets(Piece piece, Square from) const {
        const GeneralTables::PieceExtras& extras = tables_.extras_of(piece);
        const bool is_initial = tables_.initial_region[us_].has(from);
        if (!extras.is_chess_pawn)
            return is_initial ? tables_.targets(extras.initial, from, occupied_) & vacant_ : Bits();
        const auto pushed = [&](Bits pawn) {
            const Bits ahead = us_ == Color::White ? tables_.advanced<Color::White>(pawn)
                                                   : tables_.advanced<Color::Black>(pawn);
            return ahead & vacant_ & extras.landings;
        };
        const Bits twice = pushed(pushed(Bits(from)));
        return (is_initial ? twice : Bits()) |
               (tables_.triple_step_region[us_].has(from) ? pushed(twice) : Bits());
    }

    void add_moves_to(Square from, Bits reached, MoveKind kind) {
        if (reached.empty()) return;
        const PieceTables<Bits>& rule = tables_.of(position_.at(from));
        if (rule.promotion_zone.any() || rules_.demotion)
            reached &= ~(add_pawn_promotions(from, reached) | add_shogi_promotions(from, reached));
        for (const Square to : reached& rule.may_stop& wanted_squares(wanted_.others)) add({from, to, kind});
    }

    [[nodiscard]] bool has_room_for(PieceType type) const {
        return position_.pieces(us_, type).count() < tables_.extras_of(make_piece(us_, type)).promotion_limit;
    }

    void add_promotions(Square from, Bits squares, MoveKind kind, PieceType becomes) {
        for (const Square to : squares& wanted_squares(wanted_.promotions)) add({from, to, kind, becomes});
    }

    /// Adds a pawn's promotions by choice. Returns the squares on which it must promote.
    Bits add_pawn_promotions(Square from, Bits reached) {
        const Piece piece = position_.at(from);
        const Bits promoting = reached & tables_.promotion_region[us_];
        if (promoting.empty() || !tables_.extras_of(piece).promotes_by_choice) return {};
        for (const auto [kind, becomes] : tables_.of(piece).promotions) {
            if (kind == MoveKind::Promotion && has_room_for(becomes))
                add_promotions(from, promoting, kind, becomes);
        }
        return rules_.pawn_must_promote ? promoting : Bits();
    }

    /// Adds shogi-style promotions and demotions. Returns the squares on which one is compulsory.
    Bits add_shogi_promotions(Square from, Bits reached) {
        const Occupant occupant = position_.occupant(from);
        const GeneralTables::PieceExtras& extras = tables_.extras_of(occupant.piece);
        if (extras.is_chess_pawn || !tables_.promotion_region[us_].has(from))
            reached &= tables_.promotion_region[us_];
        if (rules_.promotes_by_capture) reached &= enemies_;
        if (reached.empty()) return {};
        const bool promotes = extras.promoted_form != PieceType::None && has_room_for(extras.promoted_form);
        const bool demotes = rules_.demotion && occupant.promoted_from != PieceType::None;
        if (promotes) add_promotions(from, reached, MoveKind::ShogiPromotion, extras.promoted_form);
        if (demotes) add_promotions(from, reached, MoveKind::Demotion, occupant.promoted_from);
        return (promotes || demotes) && rules_.piece_must_promote && !extras.is_chess_pawn ? reached : Bits();
    }

    void add_en_passant(Bits movers) {
        for (const Square to : position_.extras().passed) {
            for (const Square from : movers& position_.en_passant_takers(to))
                add({from, to, MoveKind::EnPassant});
        }
    }

    void add_castling(Bits movers) {
        const Square king = position_.extras().castling_kings[us_];
        for (const Square partner : position_.state().castling_partners& position_.of_color(us_)) {
            const Move move(king, partner, MoveKind::Castling);
            const auto [king_to, partner_to] = position_.castled_squares(move);
            const Bits needed = tables_.between[king][king_to] | Bits(king_to) |
                                tables_.between[partner][partner_to] | Bits(partner_to);
            const bool may_land = tables_.extras_of(position_.at(king)).landings.has(king_to) &&
                                  tables_.extras_of(position_.at(partner)).landings.has(partner_to);
            if (movers.has(king) && may_land && (needed & occupied_ & ~Bits(king) & ~Bits(partner)).empty())
                add(move);
        }
    }

    void add_drops(PieceType type, Bits squares) {
        const Piece piece = make_piece(us_, type);
        const GeneralTables::PieceExtras& extras = tables_.extras_of(piece);
        squares &= extras.drop_squares;
        for (int file = 0; extras.limited_by_file && file < rules_.files; ++file) {
            if ((tables_.files[file] & position_.pieces(us_, type)).count() >= rules_.drops.most_on_file)
                squares &= ~tables_.files[file];
        }
        for (const Square to : squares& tables_.of(piece).may_stop) add({to, to, MoveKind::Drop, type});
        if (!rules_.drops.either_face || extras.promoted_form == PieceType::None) return;
        for (const Square to : squares& tables_.of(make_piece(us_, extras.promoted_form)).may_stop)
            add({to, to, MoveKind::PromotedDrop, type});
    }

    const GeneralPosition& position_;
    const GeneralTables& tables_;
    const Rules& rules_;
    const RoyalGuard& guard_;
    const Wanted wanted_;
    MoveList& moves_;
    const Color us_;
    const Bits occupied_;
    const Bits enemies_;
    const Bits vacant_;
};

void generate_general(MoveSet set, const GeneralPosition& position, Bitboard128 squares, MoveList& moves) {
    const GeneralTables& tables = position.tables();
    const RoyalGuard guard(position);
    const bool noisy = set != MoveSet::Quiet;
    const bool quiet = set != MoveSet::Noisy;
    if (tables.rules.must_capture) {
        MoveList captures;
        GeneralGenerator(position, guard, {true, false, false}, captures).add_all(tables.board);
        for (const Move move : captures) {
            if (noisy && squares.has(move.from())) moves.push_back(move);
        }
        if (!captures.empty()) return;
    }
    GeneralGenerator(position, guard, {noisy, tables.rules.demotion ? quiet : noisy, quiet}, moves)
        .add_all(squares);
}

}  // namespace

void generate(MoveSet set, const GeneralPosition& position, MoveList& moves) {
    if (!sudden_end(position)) generate_general(set, position, position.tables().board, moves);
}

void generate_regardless_of_end(const GeneralPosition& position, Bitboard128 squares, MoveList& moves) {
    generate_general(MoveSet::All, position, squares, moves);
}

bool is_legal(const GeneralPosition& position, Move move) {
    if (!move) return false;
    MoveList moves;
    generate_regardless_of_end(position, Bitboard128(move.from()), moves);
    return std::ranges::find(moves, move) != moves.end();
}

}  // namespace fairylab
