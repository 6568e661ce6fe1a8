#include <algorithm>
#include <cstdlib>

#include "engine/eval/weights.hpp"
#include "engine/network/network.hpp"

namespace fairylab {
namespace {

/// Scales an index into a row of length `from` to the matching index into a row of length `to`.
int stretched(int place, int from, int to) {
    return from > 1 ? (2 * place * (to - 1) + from - 1) / (2 * (from - 1)) : 0;
}

class Heir {
public:
    Heir(Weights& weights, const Weights& parent)
        : weights_(weights),
          rules_(weights.variant()->rules()),
          parent_(parent),
          parent_rules_(parent.variant()->rules()),
          parent_prior_(prior_weights(parent.variant())) {}

    void inherit(const TermInfo& ours) {
        const PieceType model = model_for(ours.piece);
        const auto& terms = parent_.layout().terms;
        const auto theirs = std::ranges::find_if(
            terms, [&](const TermInfo& term) { return term.name == ours.name && term.piece == model; });
        if (theirs == terms.end()) return;
        if (model != PieceType::None && !moves_alike(ours.piece, model)) {
            const PieceTerms& piece = weights_.layout().pieces[ours.piece];
            // Where a piece stands well depends on its moves.
            if (ours.term.first == piece.square.first) return;
            if (ours.term.first == piece.material.first) return rescale(ours.term(), theirs->term());
        }
        for (int row = 0; row < ours.rows; ++row) {
            for (int column = 0; column < ours.term.columns; ++column) {
                shift(ours.term(row, column),
                      theirs->term(stretched(row, ours.rows, theirs->rows),
                                   stretched(column, ours.term.columns, theirs->term.columns)));
            }
        }
    }

    /// Each piece gets the inputs of its model. Those of rules that the parent lacks are zero.
    [[nodiscard]] NetworkPtr inherited_network() const {
        const NetworkPtr& theirs = parent_.network();
        if (!theirs || rules_.files != parent_rules_.files || rules_.ranks != parent_rules_.ranks)
            return nullptr;
        const NetworkInputs inputs(rules_);
        if (inputs.symmetry() != theirs->inputs().symmetry()) return nullptr;
        const std::size_t units = theirs->width() / inputs.views().size();
        std::vector<std::int16_t> weights(inputs.size() * units);
        for (int kind = 0; kind < kInputKinds; ++kind) {
            const InputBlock& block = inputs.blocks()[kind];
            const InputBlock& source = theirs->inputs().blocks()[kind];
            for (int number = 0; number < block.types && source.types > 0; ++number) {
                const auto type = static_cast<PieceType>(number);
                const PieceType model = block.types == 1 && source.types == 1 ? type : model_for(type);
                if (model == PieceType::None) continue;
                std::copy_n(&theirs->weights()[source(Color::White, 0, model) * units],
                            block.size() / block.types * units,
                            &weights[block(Color::White, 0, type) * units]);
            }
        }
        return Network::overflow_in(inputs, weights)
                   ? nullptr
                   : std::make_shared<const Network>(inputs, std::move(weights));
    }

private:
    [[nodiscard]] bool moves_alike(PieceType ours, PieceType theirs) const {
        return rules_.piece(ours).movement == parent_rules_.piece(theirs).movement;
    }

    /// The parent's piece in the same role that is most like ours, if there is one.
    [[nodiscard]] PieceType model_for(PieceType ours) const {
        if (ours == PieceType::None) return ours;
        const auto role = [](const Rules& rules, PieceType type) {
            return std::pair(rules.piece(type).is_king(), rules.pawn_like_type() == type);
        };
        const auto unlikeness = [&](PieceType theirs) {
            const int gap = weights_.layout().pieces[ours].worth - parent_.layout().pieces[theirs].worth;
            return std::pair(!moves_alike(ours, theirs), std::abs(gap));
        };
        std::vector<PieceType> peers = parent_rules_.types();
        std::erase_if(peers,
                      [&](PieceType theirs) { return role(parent_rules_, theirs) != role(rules_, ours); });
        return peers.empty() ? PieceType::None : std::ranges::min(peers, {}, unlikeness);
    }

    template <class Rule>
    void update(WeightId ours, WeightId theirs, Rule rule) {
        for (const auto part : {&Weight::opening, &Weight::ending}) {
            const int value = rule(weights_[ours].*part, parent_prior_[theirs].*part, parent_[theirs].*part);
            weights_[ours].*part = std::clamp(value, -Weight::kLimit, Weight::kLimit);
        }
    }

    void shift(WeightId ours, WeightId theirs) {
        update(ours, theirs, [](int value, int guessed, int learnt) { return value + learnt - guessed; });
    }

    void rescale(WeightId ours, WeightId theirs) {
        update(ours, theirs, [](int value, int guessed, int learnt) {
            return guessed > 0 ? value * learnt / guessed : value;
        });
    }

    Weights& weights_;
    const Rules& rules_;
    const Weights& parent_;
    const Rules& parent_rules_;
    const Weights parent_prior_;
};

}  // namespace

Weights inherited_weights(const VariantPtr& variant, const Weights& parent) {
    Weights weights = prior_weights(variant);
    Heir heir(weights, parent);
    for (const TermInfo& term : weights.layout().terms) heir.inherit(term);
    return weights.with_network(heir.inherited_network());
}

}  // namespace fairylab
