#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fairylab {

std::string_view version();

/// The nodes that `fairylab bench` searches. It fingerprints the engine's play in every log, and a
/// test holds it equal to what the benchmark really counts.
std::uint64_t bench_signature();

/// The version and the bench count, as in "fairylab 0.1.0 (bench 947823)".
std::string this_engine();

}  // namespace fairylab
