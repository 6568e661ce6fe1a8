#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fairylab {

/// Runs a program on PATH to its end, without a shell, and returns its standard output. Throws, with
/// its error output, if it cannot be run or fails.
std::string output_of(std::vector<std::string> words);

/// Quotes the text as one word for a POSIX shell, whatever it holds.
std::string shell_word(std::string_view text);

}  // namespace fairylab
