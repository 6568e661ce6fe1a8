#pragma once

#include "engine/variant/rules.hpp"
#include "support/error.hpp"

namespace fairylab {

/// Two options that cannot both hold. Whoever knows their lines can name them.
class Contradiction : public InputError {
public:
    Contradiction(const std::string& one, const std::string& other, const std::string& why)
        : InputError(fmt::format("{} contradicts {}: {}", one, other, why)),
          first(one),
          second(other),
          reason(why) {}

    std::string first;
    std::string second;
    std::string reason;
};

/// Refuses rules that cannot be played. Each message starts with the option at fault.
void check_consistency(const Rules& rules);

}  // namespace fairylab
