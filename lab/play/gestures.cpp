#include "lab/play/gestures.hpp"

#include <algorithm>
#include <map>

#include "analysis/report/exhibits.hpp"
#include "engine/board/notation.hpp"
#include "engine/variant/worth.hpp"
#include "support/json.hpp"

namespace fairylab::lab {
namespace {

using Steps = std::vector<std::string>;

/// The ways to point at a move, apart from any wall. Other moves may share them.
std::vector<Steps> paths_of(const Game& game, Move move) {
    const auto name = [&](Square square) { return game.coord(square).name(); };
    const Rules& rules = game.rules();
    if (move.kind() == MoveKind::Pass) return {{"?Pass"}};
    if (move.kind() == MoveKind::Wall)
        return {{rules.walls.rule == Walling::Duck ? "?Duck" : "?Wall", name(move.to())}};
    if (move.drops()) {
        const PieceRule& piece = rules.piece(move.becomes());
        std::vector<Steps> paths;
        if (!rules.drops.free)
            paths.push_back({{'@', cased(game.side_to_move(), piece.letter)}, name(move.to())});
        // A stone is put down by a click on its square alone.
        if (rules.drops.free || !piece.movement.can_move()) paths.push_back({name(move.to())});
        return paths;
    }
    if (move.kind() == MoveKind::Castling) {
        const Square landing = game.castled_squares(move).first;
        std::vector<Steps> paths{{name(move.from()), name(move.to())}};
        if (landing != move.from() && landing != move.to())
            paths.push_back({name(move.from()), name(landing)});
        return paths;
    }
    // A piece that ends where it began is pointed at its victim, or else promotes in place.
    const Square to =
        move.to() != move.from() ? move.to() : game.taken_in_passing(move).value_or(move.from());
    if (to == move.from()) return {{name(to), '?' + to_san(game, move)}};
    return {{name(move.from()), name(to)}};
}

/// The piece that tells the move from others on its path, or "" if none does.
std::string picture_of(const Game& game, Move move) {
    const auto symbol = [&](PieceType type) {
        return cased(game.side_to_move(), game.rules().piece(type).letter);
    };
    if (move.kind() == MoveKind::PromotedDrop) return {'+', symbol(move.becomes())};
    if (move.promotes() || move.drops() || game.gated(move)) return {symbol(move.becomes())};
    return {symbol(game.mover(move))};
}

std::string board_before_wall(const Game& game, Move turn) {
    Setup setup = played(game, std::array{turn}).setup();
    setup.walls = game.setup().walls;
    return placement_in(write_fen(game.rules(), setup));
}

}  // namespace

Json gestures_json(const Game& game) {
    const bool walls_follow = game.rules().walls.follow_moves();
    // Turns that differ only in their walls lie side by side.
    std::map<Steps, std::vector<std::span<const Move>>> by_path;
    for (std::span<const Move> rest = game.legal_moves(); !rest.empty();) {
        std::size_t count = 1;
        while (walls_follow && count < rest.size() &&
               rest[count].without_second_square() == rest[0].without_second_square())
            ++count;
        for (const Steps& path : paths_of(game, rest[0])) by_path[path].push_back(rest.first(count));
        rest = rest.subspan(count);
    }
    Json gestures = Json::array();
    Json pictures = Json::object();
    Json halfway = Json::object();
    for (auto& [path, rivals] : by_path) {
        // The choice that is most often wanted comes first.
        std::ranges::stable_sort(rivals, std::greater(), [&](std::span<const Move> turns) {
            return turns[0].promotes()
                       ? rough_worth(game.rules(), game.rules().piece(turns[0].becomes()).movement)
                       : 0;
        });
        for (const std::span<const Move> turns : rivals) {
            Steps steps = path;
            if (rivals.size() > 1) {
                const std::string san = to_san(game, turns[0]);
                steps.push_back('?' + san.substr(0, san.find(',')));
                pictures[steps.back()] = picture_of(game, turns[0]);
            }
            if (walls_follow) halfway[join(steps, " ")] = board_before_wall(game, turns[0]);
            for (const Move turn : turns) {
                Json& gesture = gestures.emplace_back(Json::array({to_uci(game, turn)}));
                for (const std::string& step : steps) gesture.push_back(step);
                if (const auto wall = walls_follow ? game.wall(turn) : std::nullopt)
                    gesture.push_back(game.coord(*wall).name());
            }
        }
    }
    return {{"gestures", std::move(gestures)}, {"pictures", pictures}, {"halfway", halfway}};
}

}  // namespace fairylab::lab
