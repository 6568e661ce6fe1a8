#include "analysis/invent/shortlist.hpp"

#include <cmath>

#include "analysis/values/points.hpp"
#include "engine/variant/worth.hpp"
#include "selfplay/openings/imbalance.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

/// A guess from the moves is typically off by about 12%.
constexpr double kPrecisionOfAGuess = 1 / (0.12 * 0.12);

double rough_worth_wanted(const Rules& rules, const WantedWorth& worth) {
    if (const auto* type = std::get_if<PieceType>(&worth))
        return rough_worth(rules, rules.piece(*type).movement);
    const PointScale scale = point_scale_of(rules);
    double anchors = 0;
    for (const PieceType type : scale.anchors) anchors += rough_worth(rules, rules.piece(type).movement);
    return std::get<double>(worth) * anchors / scale.points;
}

}  // namespace

WantedWorth parse_wanted_worth(const Rules& rules, std::string_view text) {
    text = trim(text);
    if (text.empty() || is_letter(text.front())) return parse_piece(rules, text);
    return parse_number(text, 0.1, 100.0);
}

Shortlist::Shortlist(const Rules& rules, const WantedWorth& worth) {
    constexpr double kFurthest = 0.6;
    constexpr double kNear = 0.3;
    if (const auto* type = std::get_if<PieceType>(&worth)) model_ = rules.piece(*type).movement;
    const double wanted = std::max(rough_worth_wanted(rules, worth), 1.0);
    for (MoveShape& shape : simple_shapes(rules)) {
        const double guess = std::log(std::max(rough_worth(rules, shape.movement), 1) / wanted);
        if (std::abs(guess) < kFurthest) entries_.push_back({std::move(shape), guess});
    }
    if (std::ranges::none_of(entries_, [](const Entry& entry) { return std::abs(entry.guess) < kNear; }))
        refuse("no simple piece comes near that worth in {}", rules.name);
}

void Shortlist::add_measurement(const std::string& betza, const Estimate& multiple) {
    const auto entry = std::ranges::find(entries_, betza, [](const Entry& one) { return one.shape.betza; });
    if (entry == entries_.end() || multiple.value <= 0 || multiple.variance() <= 0) return;
    const double precision = multiple.value * multiple.value / multiple.variance();
    entry->precision += precision;
    entry->total += precision * std::log(multiple.value);
}

void Shortlist::strike_off(const std::string& betza) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.shape.betza == betza; });
}

std::vector<std::string> Shortlist::pick(std::size_t count, std::span<const std::string> among) const {
    // The guesses may all be off in one direction, which the measured shapes show.
    double errors = 0;
    double measured = 0.5;
    for (const Entry& entry : entries_) {
        if (entry.precision == 0) continue;
        errors += entry.total / entry.precision - entry.guess;
        ++measured;
    }
    struct Choice {
        const MoveShape* shape;
        double cost;
        double likeness;
    };
    // The costs are in shares of the worth: a move more to learn is as bad as missing it by 1.5%.
    constexpr double kCostOfIntricacy = 0.015;
    constexpr double kCostOfLikeness = 0.12;
    std::vector<Choice> options;
    for (const auto& [shape, guess, precision, total] : entries_) {
        if (!among.empty() && std::ranges::count(among, shape.betza) == 0) continue;
        const double sureness = precision + kPrecisionOfAGuess;
        const double miss = (total + kPrecisionOfAGuess * (guess + errors / measured)) / sureness;
        options.push_back({&shape, std::sqrt(miss * miss + 1 / sureness) + kCostOfIntricacy * shape.intricacy,
                           likeness(shape.movement, model_)});
    }
    std::vector<std::string> picked;
    while (picked.size() < count && !options.empty()) {
        const auto best = std::ranges::min_element(options, {}, [](const Choice& one) {
            return one.cost + kCostOfLikeness * one.likeness * one.likeness;
        });
        const MoveShape& shape = *best->shape;
        picked.push_back(shape.betza);
        options.erase(best);
        for (Choice& other : options)
            other.likeness = std::max(other.likeness, likeness(other.shape->movement, shape.movement));
    }
    return picked;
}

}  // namespace fairylab
