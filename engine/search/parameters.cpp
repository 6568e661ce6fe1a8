#include "engine/search/parameters.hpp"

#include <array>

namespace fairylab {

std::span<const SearchParameter> search_parameters() {
    using P = SearchParameters;
    static constexpr std::array kAll = std::to_array<SearchParameter>({
        {"aspiration_window", &P::aspiration_window, 5, 1000},
        {"reverse_futility_depth", &P::reverse_futility_depth, 0, 128},
        {"reverse_futility_margin", &P::reverse_futility_margin, 0, 30000},
        {"razor_depth", &P::razor_depth, 0, 128},
        {"razor_margin", &P::razor_margin, 0, 30000},
        {"null_move_depth", &P::null_move_depth, 0, 128},
        {"null_move_reduction", &P::null_move_reduction, 0, 30000},
        {"null_move_eval_divisor", &P::null_move_eval_divisor, 1, 10000},
        {"probcut_depth", &P::probcut_depth, 0, 128},
        {"probcut_margin", &P::probcut_margin, 0, 30000},
        {"unhashed_reduction_depth", &P::unhashed_reduction_depth, 0, 128},
        {"late_move_base", &P::late_move_base, 0, 30000},
        {"late_move_factor", &P::late_move_factor, 0, 30000},
        {"futility_depth", &P::futility_depth, 0, 128},
        {"futility_base", &P::futility_base, 0, 30000},
        {"futility_margin", &P::futility_margin, 0, 30000},
        {"history_pruning_depth", &P::history_pruning_depth, 0, 128},
        {"history_pruning_margin", &P::history_pruning_margin, 0, 30000},
        {"quiet_exchange_margin", &P::quiet_exchange_margin, 0, 30000},
        {"noisy_exchange_margin", &P::noisy_exchange_margin, 0, 30000},
        {"singular_depth", &P::singular_depth, 0, 128},
        {"singular_margin", &P::singular_margin, 0, 30000},
        {"double_extension_margin", &P::double_extension_margin, 0, 30000},

        {"reduction_base", &P::reduction_base, 0, 30000},
        {"reduction_factor", &P::reduction_factor, 0, 30000},
        {"reduction_noisy", &P::reduction_noisy, 0, 30000},
        {"reduction_pv", &P::reduction_pv, 0, 30000},
        {"reduction_cut_node", &P::reduction_cut_node, 0, 30000},
        {"reduction_not_improving", &P::reduction_not_improving, 0, 30000},
        {"reduction_check", &P::reduction_check, 0, 30000},
        {"reduction_history_divisor", &P::reduction_history_divisor, 1, 10000},
        {"history_bonus", &P::history_bonus, 0, 8000},
        {"history_bonus_limit", &P::history_bonus_limit, 0, 8000},
        {"threat_order_bonus", &P::threat_order_bonus, 0, 30000},
        {"check_order_bonus", &P::check_order_bonus, 0, 30000},
        {"correction_weight", &P::correction_weight, 0, 30000},
        {"quiescence_margin", &P::quiescence_margin, 0, 30000},
    });
    return kAll;
}

}  // namespace fairylab
