#pragma once

#include <span>
#include <vector>

#include "engine/eval/features.hpp"
#include "support/files.hpp"
#include "support/monitor.hpp"

namespace fairylab {

/// Positions as sparse rows. The score is linear in the weights, so no board is needed again.
class Dataset {
public:
    struct Label {
        std::uint64_t group;  ///< positions of one group are not independent
        float phase;
        float result;    ///< White's score
        float searched;  ///< White's expected score according to the search
    };

    void add(const Label& label, std::span<const Feature> features) {
        labels_.push_back(label);
        features_.insert(features_.end(), features.begin(), features.end());
        ends_.push_back(features_.size());
    }

    [[nodiscard]] std::size_t size() const { return labels_.size(); }
    [[nodiscard]] const Label& label(std::size_t row) const { return labels_[row]; }
    [[nodiscard]] std::span<const Feature> features(std::size_t row) const {
        return {features_.data() + ends_[row], ends_[row + 1] - ends_[row]};
    }

private:
    std::vector<Label> labels_;
    std::vector<std::size_t> ends_{0};
    std::vector<Feature> features_;
};

/// Positions divided by whole games, eight to one to one.
struct TuningData {
    VariantPtr variant;
    std::optional<Weights> first_weights;  ///< that played the first game
    std::uint64_t games = 0;
    Dataset training;
    Dataset validation;  ///< chooses how far to trust the prior
    Dataset test;        ///< is only ever reported on

    /// Where the positions of a group go. Groups are dealt in turn, so that a small log has all three.
    Dataset& part(std::size_t group_number);
};

/// The quiet positions of the logs, which must all be of one variant.
TuningData read_tuning_data(std::span<const Path> logs, Monitor& monitor);

double expected_score(double centipawns);

}  // namespace fairylab
