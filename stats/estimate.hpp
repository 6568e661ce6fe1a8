#pragma once

#include <optional>
#include <string>

#include "support/json_fwd.hpp"

namespace fairylab {

/// A value with its 95% interval.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
};

/// An estimate, or the reason why the data cannot give one.
struct Finding {
    std::optional<Estimate> estimate;
    std::string reason{};

    static Finding unknown(std::string why) { return {std::nullopt, std::move(why)}; }
};

/// Sets `object[name]`, and beside a null also `object[name + "_reason"]`.
void put(Json& object, const std::string& name, const Finding& finding);

/// `a - b` for independent estimates, by squaring and adding their margins on each side.
Finding difference(const Finding& a, const Finding& b);

inline constexpr double kNormal975 = 1.959963984540054;

/// The 97.5% point of Student's t.
double student_975(double degrees_of_freedom);

}  // namespace fairylab
