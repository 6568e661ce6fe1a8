#include "engine/eval/features.hpp"

#include <functional>
#include <utility>

#include "engine/eval/all_features.hpp"
#include "engine/eval/evaluator.hpp"
#include "engine/network/accumulator.hpp"

namespace fairylab {
namespace {

struct CountSink {
    CountSink(const Rules& rules, const Layout& layout)
        : counts(layout.size() + 1),
          cells(rules, layout, static_cast<WeightId>(layout.size()), std::identity()) {}

    std::vector<int> counts;  ///< the last is for the cells that count for nothing
    Cells<WeightId> cells;

    void add(Color color, WeightId weight, int count = 1) { counts[index(weight)] += count * sign(color); }

    struct Side {
        CountSink& sink;
        const Cells<WeightId>& cells;
        Color color;

        void add(WeightId weight, int count = 1) { sink.add(color, weight, count); }
    };
    void add_side(Color color, auto features) {
        Side side{*this, cells, color};
        features(side);
    }
};

template <class Board>
class ReaderOnBoard final : public FeatureReader {
    using Bits = typename Board::Bits;

public:
    ReaderOnBoard(const Tables<Bits>& tables, const Weights& weights)
        : evaluator_(tables, weights),
          geometry_(tables),
          attacks_(tables, weights.layout()),
          sink_(tables.rules, weights.layout()) {
        if (weights.network()) network_.emplace(tables, weights.network(), 1);
    }

    std::vector<Feature> features(const Game& game) override {
        const Board& position = game.position<Board>();
        const auto pawns = PawnFeatures(position, evaluator_.layout(), geometry_, sink_).add_all();
        attacks_.compute(position);
        add_uncached_features(position, evaluator_.layout(), geometry_, pawns, attacks_, sink_);
        std::vector<Feature> found;
        sink_.counts.back() = 0;
        for (std::size_t i = 0; i < sink_.counts.size(); ++i) {
            if (sink_.counts[i] == 0) continue;
            found.push_back({static_cast<std::uint16_t>(i),
                             static_cast<std::int16_t>(std::exchange(sink_.counts[i], 0))});
        }
        return found;
    }

    int evaluate(const Game& game) override {
        const Board& position = game.position<Board>();
        const int linear = evaluator_.evaluate(position);
        if (!network_) return linear;
        network_->set_root(position);
        return linear + network_->evaluate(0, position, evaluator_.attacks());
    }

private:
    Evaluator<Board> evaluator_;
    Geometry<Bits> geometry_;
    AttackMap<Bits> attacks_;
    CountSink sink_;
    std::optional<Accumulator<Bits>> network_;
};

}  // namespace

std::unique_ptr<FeatureReader> FeatureReader::create(const Weights& weights) {
    return std::visit(
        [&]<class Compiled>(const std::shared_ptr<const Compiled>& tables) -> std::unique_ptr<FeatureReader> {
            return std::make_unique<ReaderOnBoard<typename Compiled::Board>>(*tables, weights);
        },
        weights.variant()->tables());
}

}  // namespace fairylab
