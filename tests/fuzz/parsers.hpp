#pragma once

#include <functional>
#include <string>
#include <vector>

namespace fairylab::test {

/// A parser of ours, as the seeded tests and libFuzzer both try it.
struct Parser {
    std::string name;
    std::vector<std::string> seeds;  ///< sound input
    int rounds;                      ///< how many mutations the seeded test has time for
    std::function<void(const std::string&)> read;

    /// Returns false if the input is refused. It throws if the parser fails in any other way, or if what it
    /// accepts does not hold together.
    [[nodiscard]] bool accepts(const std::string& input) const;
};

std::vector<Parser> fuzzed_parsers();

}  // namespace fairylab::test
