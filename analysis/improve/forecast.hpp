#pragma once

#include "analysis/improve/pool.hpp"

namespace fairylab {

/// What the first games of a search show of the original.
struct Diagnosis {
    Weights model;  ///< that played them
    Path log;
};

/// Foresees what edits would do, to choose which are worth games. An edit that has had games alone does what
/// it did there. Any other changes the score by the worth of the pieces, and the draws by their power to
/// mate.
class Forecast {
public:
    /// The pool must outlive it.
    Forecast(const Pool& pool, const Diagnosis& diagnosis, Monitor& monitor);

    [[nodiscard]] Outlook of(const Runner& base, const Edit& edit);

private:
    /// In logits: the model's values, scaled for any change of moves.
    [[nodiscard]] std::pair<double, double> armies_of(const Rules& rules) const;
    /// The share of the drawn games that ended with the edit's piece, if the edit lets it beat a bare king.
    double dead_endings_cured(const Edit& edit);

    const Pool& pool_;
    Monitor& monitor_;
    VariantPtr original_;
    std::vector<double> logits_;                     ///< of each type
    double slope_ = 0;                               ///< what a logit of material does to the score
    std::map<std::string, const Runner*> measured_;  ///< single edits, by their description
    std::map<std::string, double> dead_shares_;      ///< by the letter of each piece that cannot win alone
    std::map<std::string, double> cures_;            ///< by an edit's description
};

}  // namespace fairylab
