#include "engine/network/observer.hpp"

#include "engine/eval/evaluator.hpp"
#include "engine/network/input_reader.hpp"

namespace fairylab {
namespace {

template <class Bits>
class ObserverOnBoard final : public Observer {
public:
    ObserverOnBoard(const Tables<Bits>& tables, const Weights& weights)
        : evaluator_(tables, weights), inputs_(tables.rules), reader_(tables, inputs_) {}

    const ObservedPosition& observe(const Game& game) override {
        const auto& position = game.position<Position<Bits>>();
        seen_.linear_score = evaluator_.evaluate(position);
        seen_.head = reader_.head(position);
        seen_.inputs.clear();
        reader_.add_lasting(position, seen_.inputs);
        reader_.add_passing(position, evaluator_.attacks(), seen_.inputs);
        return seen_;
    }

private:
    Evaluator<Position<Bits>> evaluator_;
    NetworkInputs inputs_;
    InputReader<Bits> reader_;
    ObservedPosition seen_;
};

}  // namespace

std::unique_ptr<Observer> Observer::create(const Weights& weights) {
    return std::visit(
        [&]<class Bits>(const std::shared_ptr<const Tables<Bits>>& tables) -> std::unique_ptr<Observer> {
            return std::make_unique<ObserverOnBoard<Bits>>(*tables, weights);
        },
        weights.variant()->tables());
}

}  // namespace fairylab
