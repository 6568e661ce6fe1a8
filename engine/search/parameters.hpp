#pragma once

#include <span>
#include <string_view>

namespace fairylab {

/// The search's margins and limits. Margins are in centipawns, and reductions in 1/1024 of a ply.
struct SearchParameters {
    int aspiration_window = 17;

    int reverse_futility_depth = 8;
    int reverse_futility_margin = 67;
    int razor_depth = 3;
    int razor_margin = 280;
    int null_move_depth = 2;
    int null_move_reduction = 4096;
    int null_move_eval_divisor = 200;
    int unhashed_reduction_depth = 4;
    int hindsight_margin = 120;
    int hindsight_reduction = 3;

    int late_move_base = 3;
    int late_move_factor = 159;
    int futility_depth = 8;
    int futility_base = 66;
    int futility_margin = 100;
    int history_pruning_depth = 5;
    int history_pruning_margin = 4137;
    int quiet_exchange_margin = 25;
    int noisy_exchange_margin = 161;

    int singular_depth = 5;
    int singular_margin = 37;
    int double_extension_margin = 9;
    int check_extension_depth = 3;
    int reduction_depth = 2;

    int reduction_base = 807;
    int reduction_factor = 430;
    int reduction_noisy = 1090;
    int reduction_pv = 636;
    int reduction_cut_node = 1400;
    int reduction_not_improving = 1113;
    int reduction_check = 1024;
    int reduction_hash_noisy = 800;
    int reduction_cutoffs = 800;
    int reduction_doubt = 3;
    int reduction_history_divisor = 9;

    int history_bonus = 280;
    int history_malus = 365;
    int history_bonus_limit = 2200;
    int surprise_bonus = 3;
    int threat_order_bonus = 9000;
    int threat_order_factor = 6;
    int attack_order_bonus = 2000;
    int check_order_bonus = 8000;
    int correction_weight = 100;
    int quiescence_margin = 160;
    int quiet_check_margin = 300;
};

struct SearchParameter {
    std::string_view name;
    int SearchParameters::*member;
    int lowest;
    int highest;
    int step;  ///< a change that should cost a few Elo at the optimum; SPSA varies it by this much
};

/// Every member of SearchParameters, by name.
std::span<const SearchParameter> search_parameters();

/// Returns null if there is no parameter of that name.
const SearchParameter* find_search_parameter(std::string_view name);

}  // namespace fairylab
