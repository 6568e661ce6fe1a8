#pragma once

#include <span>
#include <vector>

#include "engine/eval/features.hpp"

namespace fairylab {

/// Positions as sparse rows. The score is linear in the weights, so no board is needed again.
class Dataset {
public:
    struct Label {
        std::uint32_t group;  ///< positions of one group are not independent
        float phase;
        float result;      ///< White's score
        float searched;    ///< White's expected score according to the search
        float offset = 0;  ///< what a network adds to White's score, in centipawns
    };

    /// A feature in two bytes. One that is too far from the previous, or too large, takes several entries.
    struct Entry {
        std::uint8_t advance;  ///< the offset from the previous entry's weight, or from weight 0
        std::int8_t count;
    };

    /// The features must be in order of weight.
    void add(const Label& label, std::span<const Feature> features);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const Label& label(std::size_t row) const {
        return blocks_[row / kRowsABlock].labels[row % kRowsABlock];
    }

    [[nodiscard]] std::span<const Entry> entries(std::size_t row) const {
        const Block& block = blocks_[row / kRowsABlock];
        const std::size_t start = block.ends[row % kRowsABlock];
        return {block.entries.data() + start, block.ends[row % kRowsABlock + 1] - start};
    }

    /// A row's features, decoded to the form in which they were added.
    [[nodiscard]] std::vector<Feature> features(std::size_t row) const;

private:
    /// Full blocks never move, so growing takes no second copy of the data.
    static constexpr std::size_t kRowsABlock = 4096;

    struct Block {
        std::vector<Label> labels;
        std::vector<std::uint32_t> ends{0};
        std::vector<Entry> entries;
    };

    std::vector<Block> blocks_ = std::vector<Block>(1);  ///< the last one is being filled
    std::size_t size_ = 0;
};

double expected_score(double centipawns);

}  // namespace fairylab
