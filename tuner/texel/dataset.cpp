#include "tuner/texel/dataset.hpp"

#include <algorithm>

#include "stats/cell.hpp"

namespace fairylab {

double expected_score(double centipawns) {
    return logistic(centipawns / kCentipawnsPerLogit);
}

void Dataset::add(const Label& label, std::span<const Feature> features) {
    Block& open = blocks_.back();
    int weight = 0;
    for (const Feature feature : features) {
        for (int left = feature.count; left != 0;) {
            const int advance = std::min(feature.weight - weight, UINT8_MAX);
            weight += advance;
            const int count = weight == feature.weight ? std::clamp(left, INT8_MIN, INT8_MAX) : 0;
            open.entries.push_back({static_cast<std::uint8_t>(advance), static_cast<std::int8_t>(count)});
            left -= count;
        }
    }
    open.labels.push_back(label);
    open.ends.push_back(static_cast<std::uint32_t>(open.entries.size()));
    if (++size_ % kRowsABlock != 0) return;

    // A copy has no room to spare, and the open block keeps its own for the next rows.
    Block full = open;
    open.labels.clear();
    open.ends.resize(1);
    open.entries.clear();
    blocks_.insert(blocks_.end() - 1, std::move(full));
}

std::vector<Feature> Dataset::features(std::size_t row) const {
    std::vector<Feature> all;
    all.reserve(entries(row).size());
    std::uint16_t weight = 0;
    for (const Entry entry : entries(row)) {
        weight += entry.advance;
        if (entry.count == 0) continue;
        if (all.empty() || all.back().weight != weight) all.push_back({weight, 0});
        all.back().count = static_cast<std::int16_t>(all.back().count + entry.count);
    }
    return all;
}

}  // namespace fairylab
