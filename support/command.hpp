#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fairylab {

/// Runs a program on PATH to its end, and returns its standard output. No shell sees the words. Throws if
/// it cannot be run or fails, with what it said.
std::string output_of(std::vector<std::string> words);

/// One word that a POSIX shell takes as this text, whatever it holds.
std::string shell_word(std::string_view text);

}  // namespace fairylab
