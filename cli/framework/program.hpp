#pragma once

#include <iosfwd>
#include <stop_token>
#include <string>
#include <vector>

namespace fairylab::cli {

enum ExitStatus : int { kSuccess = 0, kFailure = 1, kBadInput = 2, kInterrupted = 130 };

struct Terminal {
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
    bool err_is_interactive = false;
    std::stop_token stop{};
};

/// The whole program but its process: `words` are those after the program's name.
ExitStatus run_program(const std::vector<std::string>& words, const Terminal& terminal);

}  // namespace fairylab::cli
