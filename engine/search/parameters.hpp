#pragma once

#include <span>
#include <string_view>

namespace fairylab {

/// The search's margins and limits. Margins are in centipawns, and reductions in 1/1024 of a ply.
struct SearchParameters {
    int aspiration_window = 25;

    int reverse_futility_depth = 8;
    int reverse_futility_margin = 75;
    int razor_depth = 3;
    int razor_margin = 280;
    int null_move_depth = 2;
    int null_move_reduction = 4096;
    int null_move_eval_divisor = 200;
    int probcut_depth = 5;
    int probcut_margin = 200;
    int unhashed_reduction_depth = 4;

    int late_move_base = 3;
    int late_move_factor = 100;
    int futility_depth = 7;
    int futility_base = 110;
    int futility_margin = 100;
    int history_pruning_depth = 4;
    int history_pruning_margin = 4000;
    int quiet_exchange_margin = 25;
    int noisy_exchange_margin = 100;

    int singular_depth = 6;
    int singular_margin = 24;
    int double_extension_margin = 20;

    int reduction_base = 900;
    int reduction_factor = 430;
    int reduction_noisy = 1024;
    int reduction_pv = 1024;
    int reduction_cut_node = 1400;
    int reduction_not_improving = 600;
    int reduction_check = 1024;
    int reduction_history_divisor = 9;

    int history_bonus = 280;
    int history_bonus_limit = 2200;
    int threat_order_bonus = 9000;
    int check_order_bonus = 8000;
    int correction_weight = 100;
    int quiescence_margin = 160;
};

struct SearchParameter {
    std::string_view name;
    int SearchParameters::*member;
    int lowest;
    int highest;
};

/// Every member of SearchParameters, by name.
std::span<const SearchParameter> search_parameters();

}  // namespace fairylab
