#include "stats/estimate.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/distributions/students_t.hpp>

#include "stats/replicate_luck.hpp"
#include "support/json.hpp"

namespace fairylab {

void put(Json& object, const std::string& name, const Finding& finding) {
    if (const auto& estimate = finding.estimate) {
        object[name] = {{"value", estimate->value}, {"low", estimate->low}, {"high", estimate->high}};
    } else {
        object[name] = nullptr;
        object[name + "_reason"] = finding.reason;
    }
}

std::optional<Estimate> estimate_field(const Json& object, const std::string& name) {
    const Json& estimate = field(object, name);
    if (estimate.is_null()) return std::nullopt;
    const auto number = [&](const char* part) {
        const Json& value = at_place(name, [&]() -> const Json& { return field(estimate, part); });
        if (!value.is_number())
            refuse("{}: {}: expected a number, not {}", name, part, quote(compact_text(value)));
        return value.get<double>();
    };
    return Estimate{number("value"), number("low"), number("high")};
}

Finding difference(const Finding& a, const Finding& b) {
    if (!a.estimate) return a;
    if (!b.estimate) return b;
    const Estimate& x = *a.estimate;
    const Estimate& y = *b.estimate;
    const double gap = x.value - y.value;
    return {Estimate{gap, gap - std::hypot(x.value - x.low, y.high - y.value),
                     gap + std::hypot(x.high - x.value, y.value - y.low)}};
}

std::optional<Estimate> fieller_ratio(double top, double bottom, const RatioErrors& errors, double quantile) {
    // The interval is where a r^2 - 2 b r + c is not above zero.
    const double a = bottom * bottom - quantile * quantile * errors.bottom;
    const double b = top * bottom - quantile * quantile * errors.shared;
    const double c = top * top - quantile * quantile * errors.top;
    if (!(bottom > 0 && a > 0)) return std::nullopt;
    const double root = std::sqrt(std::max(b * b - a * c, 0.0));
    return Estimate{top / bottom, (b - root) / a, (b + root) / a};
}

bool is_clear_among(const Finding& difference, std::size_t comparisons) {
    if (!difference.estimate) return false;
    const Estimate joint = widened_among(difference, comparisons).estimate.value();
    return joint.low > 0 || joint.high < 0;
}

double student_975(double degrees_of_freedom) {
    return quantile(boost::math::students_t(degrees_of_freedom), 0.975);
}

}  // namespace fairylab
