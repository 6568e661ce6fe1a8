#include "engine/board/sliders.hpp"

#include <algorithm>

namespace fairylab {
namespace {

/// The attacks along a line of `others` squares besides the slider's own, `place` of them below it.
std::uint16_t reached_on_line(int others, int place, int occupied) {
    int reached = 0;
    for (const int step : {-1, 1}) {
        for (int bit = step > 0 ? place : place - 1; bit >= 0 && bit < others; bit += step) {
            reached |= 1 << bit;
            if ((occupied >> bit & 1) != 0) break;
        }
    }
    return static_cast<std::uint16_t>(reached);
}

}  // namespace

template <class Bits>
Sliders<Bits>::Sliders(const Rules& rules) {
    const int others = std::max(rules.files, rules.ranks) - 1;
    for (int place = 0; place <= others; ++place) {
        for (int occupied = 0; occupied < 1 << others; ++occupied) {
            reached_[(place << others) + occupied] = reached_on_line(others, place, occupied);
        }
    }
    constexpr int kFar = Step::kUnlimited;
    constexpr std::array<Step, 4> kUpward{{{1, 0, kFar}, {0, 1, kFar}, {1, 1, kFar}, {-1, 1, kFar}}};
    for (const Coord from : rules.squares()) {
        for (std::size_t i = 0; i < kUpward.size(); ++i) {
            Line& line = lines_[square_at<Bits>(from)][i];
            for (const Coord to : rules.path(from, kUpward[i], Color::Black))
                line.squares |= Bits(square_at<Bits>(to));
            line.row = line.squares.count() << others;
            for (const Coord to : rules.path(from, kUpward[i], Color::White))
                line.squares |= Bits(square_at<Bits>(to));
        }
    }
}

template class Sliders<Bitboard64>;
template class Sliders<Bitboard128>;

}  // namespace fairylab
