#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fairylab {

std::string_view version();

/// The nodes that `fairylab bench` searches. It fingerprints the engine's play in every log, and a
/// test holds it equal to what the benchmark really counts.
std::uint64_t bench_signature();

/// Both, as a phrase.
std::string this_engine();

}  // namespace fairylab
