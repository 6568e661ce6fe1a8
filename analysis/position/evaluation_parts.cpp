#include "analysis/position/evaluation_parts.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/eval/features.hpp"
#include "support/text.hpp"

namespace fairylab {

std::string_view heading_of_term(std::string_view term) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 11> kTermsByHeading{{
        {"Material", "material twin crowding in_hand"},
        {"Good squares", "square file own_king_distance hemmed_in"},
        {"Mobility", "mobility drop_choices"},
        {"King safety",
         "enemy_king_distance zone_attack safe_check unsafe_check drop_check shelter storm king_danger "
         "king_danger_on_move checking_squares castling_rights weak_squares flights open_lines blast_threats "
         "blast_fuses"},
        {"Threats", "attacks threatened exposed targets pinned hanging_foot push_threat prey frontier"},
        {"Pawn structure", "structure doubled isolated"},
        {"Passed pawns",
         "passed passed_own_king passed_enemy_king passed_blocked passed_free passed_supported unstoppable"},
        {"Space", "space contested territory"},
        {"Having the move", "tempo spare_moves"},
        {"The kind of ending",
         "bare_king_off_centre bare_king_distance bare_king_corner footless_lead harmless_lead "
         "opposite_colors"},
        {"Nearness to the goal", "checks_left survivors flag_moves flag_nearest open_shapes chain_gaps"},
    }};
    for (const auto& [heading, terms] : kTermsByHeading) {
        if (std::ranges::count(split_words(terms), term) > 0) return heading;
    }
    return "Other";
}

std::vector<EvaluationPart> evaluation_parts(const Weights& weights, const Game& game) {
    const auto reader = FeatureReader::create(weights);
    const std::vector<TermInfo>& terms = weights.layout().terms;
    const std::string_view material = heading_of_term("material");
    std::map<std::string_view, double> sums{{material, 0}};
    double linear = 0;
    for (const Feature feature : reader->features(game)) {
        const auto after = std::ranges::upper_bound(terms, int{feature.weight}, {},
                                                    [](const TermInfo& info) { return info.term.first; });
        const Weight weight = weights[static_cast<WeightId>(feature.weight)];
        const double score = feature.count * std::lerp(weight.ending, weight.opening, game.phase());
        sums[heading_of_term(std::prev(after)->name)] += score;
        linear += score;
    }
    if (weights.network()) sums["The network"] = sign(game.side_to_move()) * reader->evaluate(game) - linear;
    std::vector<EvaluationPart> parts;
    for (const auto& [name, sum] : sums) {
        if (const int score = static_cast<int>(std::lround(sum)); score != 0 || name == material)
            parts.push_back({name, score});
    }
    std::ranges::stable_sort(parts, std::greater(),
                             [](EvaluationPart part) { return std::abs(part.white_score); });
    return parts;
}

}  // namespace fairylab
