#pragma once

#include "support/files.hpp"

// A portable build for x86-64 has a twin beside it, whose engine uses AVX2 and BMI2. Both play the same
// games.
namespace fairylab::cli {

/// Replaces this process with the twin, if there is one and this processor runs it faster. Setting the
/// environment variable FAIRYLAB_PORTABLE prevents that.
void hand_over_to_fast_twin(char** argv);

/// The program to start on another machine, which may have another processor.
Path portable_program();

}  // namespace fairylab::cli
