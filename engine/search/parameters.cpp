#include "engine/search/parameters.hpp"

#include <algorithm>
#include <array>

namespace fairylab {

std::span<const SearchParameter> search_parameters() {
    using P = SearchParameters;
    // This range is wide enough to switch a technique off.
    constexpr int kWide = 30'000;
    static constexpr std::array kAll = std::to_array<SearchParameter>({
        {"aspiration_window", &P::aspiration_window, 5, 1000, 8},
        {"reverse_futility_depth", &P::reverse_futility_depth, 0, 128, 2},
        {"reverse_futility_margin", &P::reverse_futility_margin, 0, kWide, 25},
        {"razor_depth", &P::razor_depth, 0, 128, 1},
        {"razor_margin", &P::razor_margin, 0, kWide, 100},
        {"null_move_depth", &P::null_move_depth, 0, 128, 1},
        {"null_move_reduction", &P::null_move_reduction, 0, kWide, 800},
        {"null_move_eval_divisor", &P::null_move_eval_divisor, 1, kWide, 70},
        {"unhashed_reduction_depth", &P::unhashed_reduction_depth, 0, 128, 1},
        {"hindsight_margin", &P::hindsight_margin, 0, kWide, 60},
        {"hindsight_reduction", &P::hindsight_reduction, 1, 128, 1},
        {"late_move_base", &P::late_move_base, 0, kWide, 1},
        {"late_move_factor", &P::late_move_factor, 0, kWide, 35},
        {"futility_depth", &P::futility_depth, 0, 128, 2},
        {"futility_base", &P::futility_base, 0, kWide, 50},
        {"futility_margin", &P::futility_margin, 0, kWide, 35},
        {"history_pruning_depth", &P::history_pruning_depth, 0, 128, 1},
        {"history_pruning_margin", &P::history_pruning_margin, 0, kWide, 1500},
        {"quiet_exchange_margin", &P::quiet_exchange_margin, 0, kWide, 12},
        {"noisy_exchange_margin", &P::noisy_exchange_margin, 0, kWide, 35},
        {"singular_depth", &P::singular_depth, 3, 128, 1},
        {"singular_margin", &P::singular_margin, 0, kWide, 10},
        {"double_extension_margin", &P::double_extension_margin, 0, kWide, 12},
        {"check_extension_depth", &P::check_extension_depth, 1, 128, 2},
        {"reduction_depth", &P::reduction_depth, 2, 128, 1},
        {"reduction_base", &P::reduction_base, 0, kWide, 300},
        {"reduction_factor", &P::reduction_factor, 0, kWide, 100},
        {"reduction_noisy", &P::reduction_noisy, 0, kWide, 500},
        {"reduction_pv", &P::reduction_pv, 0, kWide, 500},
        {"reduction_cut_node", &P::reduction_cut_node, 0, kWide, 500},
        {"reduction_not_improving", &P::reduction_not_improving, 0, kWide, 400},
        {"reduction_check", &P::reduction_check, 0, kWide, 500},
        {"reduction_hash_noisy", &P::reduction_hash_noisy, 0, kWide, 500},
        {"reduction_cutoffs", &P::reduction_cutoffs, 0, kWide, 500},
        {"reduction_doubt", &P::reduction_doubt, 0, 1000, 4},
        {"reduction_history_divisor", &P::reduction_history_divisor, 1, kWide, 3},
        {"history_bonus", &P::history_bonus, 0, 8000, 100},
        {"history_malus", &P::history_malus, 0, 8000, 100},
        {"history_bonus_limit", &P::history_bonus_limit, 0, 8000, 700},
        {"surprise_bonus", &P::surprise_bonus, 0, 50, 4},
        {"threat_order_bonus", &P::threat_order_bonus, 0, kWide, 4000},
        {"threat_order_factor", &P::threat_order_factor, 0, 30, 5},
        {"attack_order_bonus", &P::attack_order_bonus, 0, kWide, 2000},
        {"check_order_bonus", &P::check_order_bonus, 0, kWide, 4000},
        {"correction_weight", &P::correction_weight, 0, kWide, 40},
        {"quiescence_margin", &P::quiescence_margin, 0, kWide, 60},
        {"quiet_check_margin", &P::quiet_check_margin, 0, kWide, 100},
    });
    return kAll;
}

const SearchParameter* find_search_parameter(std::string_view name) {
    const std::span<const SearchParameter> all = search_parameters();
    const auto found = std::ranges::find(all, name, &SearchParameter::name);
    return found == all.end() ? nullptr : &*found;
}

}  // namespace fairylab
