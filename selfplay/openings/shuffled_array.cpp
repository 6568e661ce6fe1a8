#include "selfplay/openings/shuffled_array.hpp"

#include <algorithm>
#include <numeric>

#include "engine/board/castling_rights.hpp"
#include "engine/variant/worth.hpp"
#include "support/error.hpp"

namespace fairylab {
namespace {

bool spreads_colorbound_twins(const Rules& rules, const Setup& setup) {
    ByType<int> lean{};
    for (Coord at{0, rules.castling_rank_of(Color::White)}; at.file < rules.files; ++at.file) {
        const PieceType type = type_of(setup[at].piece);
        if (type != PieceType::None && keeps_color(rules.piece(type).movement))
            lean[type] += at.file % 2 * 2 - 1;
    }
    return std::ranges::all_of(lean, [](int excess) { return std::abs(excess) < 2; });
}

bool keeps_to_regions(const Rules& rules, const Setup& setup) {
    return std::ranges::all_of(rules.squares(), [&](Coord at) {
        const Piece piece = setup[at].piece;
        return piece == Piece::None || rules.mobility_region(color_of(piece), type_of(piece))[at.cell()];
    });
}

/// `files` says where each file's pieces go. Empty if a castling rook would cross the king.
std::optional<Setup> rearranged(const Rules& rules, const Setup& start, std::span<const int> files) {
    Setup setup = start;
    for (const Color color : kColors) {
        for (Coord at{0, rules.castling_rank_of(color)}; at.file < rules.files; ++at.file) {
            const Coord to{files[at.file], at.rank};
            setup[to] = start[at];
            setup.gates[to.cell()] = start.gates[at.cell()];
        }
    }
    for (Coord& partner : setup.castling_partners) {
        const int king = castling_king(rules, start, color_of(start[partner].piece)).value().file;
        if ((partner.file > king) != (files[partner.file] > files[king])) return std::nullopt;
        partner.file = files[partner.file];
    }
    return setup;
}

}  // namespace

Game shuffled_array(const VariantPtr& variant, Random& random) {
    constexpr int kMostDraws = 1000;
    const Rules& rules = variant->rules();
    const Setup start = parse_fen(rules, rules.start_fen);
    std::vector<int> files(rules.files);
    std::iota(files.begin(), files.end(), 0);
    const bool is_mirrored = rules.castling_rank <= rules.ranks && std::ranges::all_of(files, [&](int file) {
                                 return type_of(start[{file, rules.castling_rank_of(Color::White)}].piece) ==
                                        type_of(start[{file, rules.castling_rank_of(Color::Black)}].piece);
                             });
    std::vector<int> open_files = files;
    std::erase_if(open_files, [&](int file) {
        return is_mirrored && std::ranges::any_of(kColors, [&](Color color) {
                   return start.walls[Coord{file, rules.castling_rank_of(color)}.cell()];
               });
    });
    std::vector<int> shuffled = open_files;
    for (int drawn = 0; is_mirrored && drawn < kMostDraws; ++drawn) {
        random.shuffle(shuffled);
        for (std::size_t i = 0; i < shuffled.size(); ++i) files[open_files[i]] = shuffled[i];
        const auto setup = rearranged(rules, start, files);
        if (!setup || !spreads_colorbound_twins(rules, *setup) || !keeps_to_regions(rules, *setup)) continue;
        try {
            Game game(variant, *setup);
            if (!game.outcome()) return game;
        } catch (const InputError&) {
            continue;  // a king would be in check
        }
    }
    return Game(variant);
}

}  // namespace fairylab
