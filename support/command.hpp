#pragma once

#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace fairylab {

/// Runs a program on PATH to its end, without a shell, and returns its standard output. Throws, with
/// its error output, if it cannot be run or fails.
std::string output_of(std::vector<std::string> words);

/// Starts a program on PATH, and leaves it to itself. Throws if it cannot be run.
void launch(std::vector<std::string> words);

struct CommandResult {
    int status;  ///< as a shell gives it
    std::string output;
    std::string errors;
};

/// Runs the program at a path to its end, in that folder, and on cores that nothing else wants. It gets
/// SIGTERM when a stop is asked for, and also if we are killed.
CommandResult run_in_background(std::vector<std::string> words, const Path& folder,
                                const std::stop_token& stop);

/// Quotes the text as one word for a POSIX shell, whatever it holds.
std::string shell_word(std::string_view text);

}  // namespace fairylab
