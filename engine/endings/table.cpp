#include "engine/endings/table.hpp"

#include <algorithm>

namespace fairylab {
namespace {

void count_block(std::span<const ExactScore> entries, std::uint32_t block, int weight, Census& census) {
    std::uint64_t wins = 0;
    std::uint64_t losses = 0;
    std::uint64_t legal = 0;
    ExactScore slowest_win = ExactScore::win(0);
    for (const ExactScore score : entries) {
        wins += score.is_win();
        losses += score.is_loss();
        legal += score.is_known();
        slowest_win.code = std::min(slowest_win.code, (score.is_win() ? score : slowest_win).code);
        census.slowest_loss.code =
            std::max(census.slowest_loss.code, (score.is_loss() ? score : census.slowest_loss).code);
    }
    if (wins > 0 && (census.wins == 0 || slowest_win < census.slowest_win)) {
        census.slowest_win = slowest_win;
        const auto offset = std::ranges::find(entries, slowest_win) - entries.begin();
        census.slowest_win_at = {block, static_cast<std::uint32_t>(offset)};
    }
    census.wins += wins * weight;
    census.losses += losses * weight;
    census.draws += (legal - wins - losses) * weight;
}

}  // namespace

EndingTable::EndingTable(PositionIndex index, std::vector<ExactScore> entries, const ParallelFor& for_each)
    : index_(std::move(index)), entries_(std::move(entries)) {
    for_each(kColors.size(), [&](std::size_t side) {
        Census census;
        for (std::uint32_t block = 0; block < index_.blocks(); ++block)
            count_block(std::span(entries_).subspan(side * index_.size() + index_.number_of({block, 0}),
                                                    index_.block_size()),
                        block, index_.weight(block), census);
        for (std::uint64_t* count : {&census.wins, &census.draws, &census.losses})
            *count /= index_.orderings();
        censuses_[kColors[side]] = census;
    });
}

int EndingTable::longest() const {
    int plies = 0;
    for (const Census& census : censuses_)
        plies = std::max({plies, census.slowest_win.plies(), census.slowest_loss.plies()});
    return plies;
}

void one_by_one(std::size_t count, const std::function<void(std::size_t)>& work) {
    for (std::size_t i = 0; i < count; ++i) work(i);
}

}  // namespace fairylab
