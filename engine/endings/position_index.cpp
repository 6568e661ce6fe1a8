#include "engine/endings/position_index.hpp"

#include <algorithm>

namespace fairylab {
namespace {

/// Whether these are the two kings, and attack each other wherever the other men stand.
bool kings_touch(const EndingRules& endings, std::span<const Piece> men, Square first, Square second) {
    const auto touch = [&](const auto& tables) {
        return tables->needs.royalty == Royalty::OneKing && type_of(men[0]) == tables->king &&
               type_of(men[1]) == tables->king && tables->of(men[0]).captures.from[first].leaps.has(second) &&
               tables->of(men[1]).captures.from[second].leaps.has(first);
    };
    return std::visit(touch, endings.tables);
}

}  // namespace

PositionIndex::PositionIndex(const EndingRules& endings, const Material& material) : men_(material.men) {
    const Rules& rules = endings.rules();
    std::stable_partition(men_.begin(), men_.end(),
                          [&](Piece piece) { return rules.is_royal(type_of(piece)); });
    for (const Piece piece : men_) {
        std::vector<Square>& domain = domains_.emplace_back();
        for (const Coord at : rules.squares()) {
            if (endings.domains[piece][at.cell()]) domain.push_back(endings.square_of(at));
        }
    }
    while (domains_.size() < kLeaders) domains_.push_back({Square::None});
    const std::vector<SquareMap> symmetries = symmetries_of(endings, material);
    number_leaders(endings, symmetries);
    number_others(symmetries);
}

void PositionIndex::number_leaders(const EndingRules& endings, std::span<const SquareMap> symmetries) {
    leads_.resize(kPlaces * kPlaces);
    for (const Square first : domains_[0]) {
        for (const Square second : domains_[1]) {
            const bool is_possible =
                men_.size() < kLeaders || (first != second && !kings_touch(endings, men_, first, second));
            if (is_possible && lead_of(first, second).symmetries == 0) add_block(first, second, symmetries);
        }
    }
}

void PositionIndex::add_block(Square first, Square second, std::span<const SquareMap> symmetries) {
    Block block{};
    block.leaders.fill(Square::None);
    block.leaders[0] = first;
    block.leaders[1] = second;
    for (std::size_t away = 0; away < symmetries.size(); ++away) {
        const SquareMap& image = symmetries[away];
        Lead& lead = leads_[index(image[first]) * kPlaces + index(image[second])];
        block.weight += lead.symmetries == 0;
        lead.block = static_cast<std::uint16_t>(blocks_.size());
        for (std::size_t back = 0; back < symmetries.size(); ++back) {
            if (symmetries[back][image[first]] == first && symmetries[back][image[second]] == second)
                lead.symmetries |= static_cast<std::uint8_t>(1 << back);
        }
        // On a board of one line two symmetries may be the same map, of which only the first may count.
        const SquareMap& usual = symmetries[std::countr_zero(lead.symmetries)];
        const auto comes_back = [&](Square square) { return image[usual[square]] == square; };
        if (std::ranges::all_of(symmetries.front(), comes_back) &&
            std::ranges::count(symmetries.first(away), image) == 0)
            block.undone |= static_cast<std::uint8_t>(1 << away);
    }
    blocks_.push_back(block);
}

void PositionIndex::number_others(std::span<const SquareMap> symmetries) {
    digits_.resize(symmetries.size());
    for (std::size_t man = men_.size(); man-- > kLeaders;) {
        ByPlace<std::uint32_t> digits{};
        digits.fill(std::numeric_limits<std::uint32_t>::max());
        for (std::size_t place = 0; place < domains_[man].size(); ++place)
            digits[domains_[man][place]] = static_cast<std::uint32_t>(place * block_size_);
        for (std::size_t i = 0; i < symmetries.size(); ++i)
            std::ranges::transform(symmetries[i], digits_[i][man].begin(),
                                   [&](Square to) { return digits[to]; });
        block_size_ *= domains_[man].size();
    }
}

int PositionIndex::orderings() const {
    int count = 1;
    for (auto man = men_.begin(); man != men_.end(); ++man)
        count *= static_cast<int>(std::count(man, men_.end(), *man));
    return count;
}

}  // namespace fairylab
