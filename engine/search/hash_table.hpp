#pragma once

#include <algorithm>
#include <bit>

#include "engine/board/move.hpp"
#include "engine/search/score.hpp"
#include "support/large_array.hpp"

namespace fairylab {

enum class Bound : std::uint8_t { None, Upper, Lower, Exact };

/// What an earlier search found out about a position.
struct TTEntry {
    Move move{};
    int score = kNoScore;
    int depth = -1;
    Bound bound = Bound::None;
    bool was_pv = false;
    int evaluation = kNoScore;

    [[nodiscard]] bool is_lower_bound() const { return bound >= Bound::Lower; }

    /// Whether the bound tells on which side of `threshold` the true score lies.
    [[nodiscard]] bool settles(int threshold) const {
        return bound == Bound::Exact || bound == (score >= threshold ? Bound::Lower : Bound::Upper);
    }
};

/// The transposition table (TT), with one entry in each slot.
class HashTable {
public:
    explicit HashTable(std::size_t bytes)
        : entries_(std::bit_floor(std::max<std::size_t>(bytes / sizeof(Entry), 1))),
          mask_(entries_.size() - 1) {}

    void clear() {
        std::ranges::fill(entries_, Entry{});
        age_ = 0;
    }
    void start_search() { ++age_; }
    void prefetch(std::uint64_t key) const { prefetch_memory(&entries_[slot(key)]); }

    [[nodiscard]] TTEntry probe(std::uint64_t key, int ply) const {
        const Entry& entry = entries_[slot(key)];
        if (entry.check != check_of(key)) return {};
        return {entry.move,      shifted(entry.score, -ply), entry.depth, entry.bound, entry.was_pv,
                entry.evaluation};
    }

    void store(std::uint64_t key, int ply, const TTEntry& result) {
        constexpr int kDepthWorthKeeping = 4;
        Entry& entry = entries_[slot(key)];
        const bool same = entry.check == check_of(key);
        if (entry.age == age_ && result.bound != Bound::Exact &&
            result.depth + kDepthWorthKeeping <= entry.depth)
            return;
        entry = {check_of(key),
                 same && !result.move ? entry.move : result.move,
                 static_cast<std::int16_t>(shifted(result.score, ply)),
                 static_cast<std::int16_t>(result.evaluation),
                 static_cast<std::int8_t>(std::min(result.depth, kMaxPly - 1)),
                 age_,
                 result.bound,
                 result.was_pv};
    }

private:
    struct alignas(16) Entry {
        std::uint32_t check = 0;
        Move move{};
        std::int16_t score = 0;
        std::int16_t evaluation = kNoScore;
        std::int8_t depth = -1;
        std::uint8_t age = 0;
        Bound bound = Bound::None;
        bool was_pv = false;
    };
    static_assert(sizeof(Entry) == 16);

    [[nodiscard]] std::size_t slot(std::uint64_t key) const { return key & mask_; }
    static std::uint32_t check_of(std::uint64_t key) { return static_cast<std::uint32_t>(key >> 32); }

    /// A mate score counts its plies from the position in the TT, and from the root in the search.
    static int shifted(int score, int plies) {
        return is_win(score) ? score + plies : is_loss(score) ? score - plies : score;
    }

    LargeArray<Entry> entries_;
    std::size_t mask_;
    std::uint8_t age_ = 0;
};

}  // namespace fairylab
