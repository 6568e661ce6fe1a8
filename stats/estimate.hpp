#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "support/json_fwd.hpp"

namespace fairylab {

inline constexpr double kNormal975 = 1.959963984540054;

/// A value with its 95% interval.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;

    [[nodiscard]] double half_width() const { return (high - low) / 2; }
    /// As if the interval were a normal one.
    [[nodiscard]] double variance() const { return half_width() * half_width() / (kNormal975 * kNormal975); }
    /// For a share, the rest.
    [[nodiscard]] Estimate complement() const { return {1 - value, 1 - high, 1 - low}; }
    [[nodiscard]] Estimate negated() const { return {-value, -high, -low}; }
};

/// An estimate, or the reason why the data cannot give one.
struct Finding {
    std::optional<Estimate> estimate;
    std::string reason{};

    static Finding unknown(std::string why) { return {std::nullopt, std::move(why)}; }
};

/// What the data can say about one coefficient of a fit.
enum class Evidence : std::uint8_t {
    Enough,
    TooRare,    ///< its predictor is non-zero in too few groups
    Entangled,  ///< its predictor moves only together with others
    Unbounded,  ///< its predictor decides the outcome every time
};

/// Sets `object[name]`, and beside a null also `object[name + "_reason"]`.
void put(Json& object, const std::string& name, const Finding& finding);

/// Reads what `put` wrote. Empty for a null.
std::optional<Estimate> estimate_field(const Json& object, const std::string& name);

/// Returns `a - b` for independent estimates, by squaring and adding their margins on each side.
Finding difference(const Finding& a, const Finding& b);

/// The variances and the covariance of a ratio's two parts.
struct RatioErrors {
    double top = 0;
    double shared = 0;
    double bottom = 0;
};

/// A ratio with Fieller's interval, `quantile` standard errors wide. Empty unless `bottom` is clearly > 0.
std::optional<Estimate> fieller_ratio(double top, double bottom, const RatioErrors& errors, double quantile);

/// Whether a difference is still clear of zero as one of `comparisons`, by Bonferroni's rule.
bool is_clear_among(const Finding& difference, std::size_t comparisons);

/// The 97.5% point of Student's t.
double student_975(double degrees_of_freedom);

}  // namespace fairylab
