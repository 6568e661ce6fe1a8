#include "stats/estimate.hpp"

#include <cmath>

#include <boost/math/distributions/students_t.hpp>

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

Finding difference(const Finding& a, const Finding& b) {
    if (!a.estimate) return a;
    if (!b.estimate) return b;
    const Estimate& x = *a.estimate;
    const Estimate& y = *b.estimate;
    const double gap = x.value - y.value;
    return {Estimate{gap, gap - std::hypot(x.value - x.low, y.high - y.value),
                     gap + std::hypot(x.high - x.value, y.value - y.low)}};
}

double student_975(double degrees_of_freedom) {
    return quantile(boost::math::students_t(degrees_of_freedom), 0.975);
}

}  // namespace fairylab
