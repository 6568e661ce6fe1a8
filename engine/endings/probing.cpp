#include "engine/endings/probing.hpp"

#include "engine/endings/prober.hpp"
#include "engine/endings/tablebase.hpp"

namespace fairylab {

Probing Probing::of(const Variant& variant, int men, const std::shared_ptr<Tablebase>& other) {
    if (men > kUsualMen) require_tables(variant);
    if (men == 0 || !variant.tablebase()) return {};
    return {men, other ? other : variant.tablebase()};
}

ExactScore Probing::certain_score(const Game& game) const {
    return game.visit([&]<class Bits>(const Position<Bits>& position) {
        if (!tablebase || position.all_pieces().count() > men) return ExactScore::unknown();
        Position<Bits> copy = position;
        return Prober<Bits>(tablebase->endings(), tablebase->patient_lookup()).probe_for_play(copy);
    });
}

std::optional<Result> Probing::certain_result(const Game& game) const {
    const ExactScore score = certain_score(game);
    return score.is_known() ? std::optional(score.result(game.side_to_move())) : std::nullopt;
}

}  // namespace fairylab
