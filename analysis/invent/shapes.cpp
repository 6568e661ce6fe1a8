#include "analysis/invent/shapes.hpp"

#include "engine/variant/description.hpp"
#include "engine/variant/move_words.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

/// Long leaps count as intricate also because they can fork a whole array from afar.
constexpr std::array<std::pair<std::string_view, double>, 3> kMovesByIntricacy{
    {{"R B W F N D A", 1},
     {"R2 R3 R4 B2 B3 B4", 1.3},
     {"vR sR fB fW vW sW fF fhN mR mB mN mW mF C H NN", 1.8}}};
constexpr double kMostIntricate = 4;

void add_shapes(const MoveShape& start, std::span<const MoveShape> moves, std::vector<MoveShape>& shapes) {
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const double intricacy = start.intricacy + moves[i].intricacy;
        // The same letter twice would make a rider.
        if (intricacy > kMostIntricate || start.betza.ends_with(moves[i].betza.front())) continue;
        const std::string betza = start.betza + moves[i].betza;
        const MoveShape shape{betza, parse_betza(betza), intricacy};
        shapes.push_back(shape);
        add_shapes(shape, moves.subspan(i + 1), shapes);
    }
}

}  // namespace

std::vector<MoveShape> simple_shapes(const Rules& rules) {
    std::vector<MoveShape> moves;
    for (const auto& [list, intricacy] : kMovesByIntricacy) {
        for (const std::string_view betza : split_words(list))
            moves.push_back({std::string(betza), {}, intricacy});
    }
    std::vector<MoveShape> shapes;
    add_shapes({"", {}, 0}, moves, shapes);
    std::ranges::stable_sort(shapes, {}, &MoveShape::intricacy);

    // Words tell moves apart as this board does, where a long enough range is none.
    std::set<std::string> seen;
    for (const PieceRule& piece : rules.pieces) seen.insert(move_words(rules, piece.movement));
    std::vector<MoveShape> distinct;
    for (MoveShape& shape : shapes) {
        const auto advances = [](Step step) { return step.ranks > 0; };
        if (std::ranges::any_of(shape.movement.captures, advances) &&
            seen.insert(move_words(rules, shape.movement)).second)
            distinct.push_back(std::move(shape));
    }
    return distinct;
}

double likeness(const Movement& one, const Movement& other) {
    constexpr int kRadius = 4;
    const auto ours = move_diagram(one, kRadius);
    const auto theirs = move_diagram(other, kRadius);
    double both = 0;
    double either = 0;
    for (int row = 0; row <= 2 * kRadius; ++row) {
        for (int column = 0; column <= 2 * kRadius; ++column) {
            const double weight = 1.0 / std::max({std::abs(row - kRadius), std::abs(column - kRadius), 2});
            const int reaching = (ours[row][column] != Access::None) + (theirs[row][column] != Access::None);
            both += reaching == 2 ? weight : 0;
            either += reaching > 0 ? weight : 0;
        }
    }
    return either > 0 ? both / either : 1;
}

}  // namespace fairylab
