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

/// Whether two engines play the same games, so that either may go on with the other's work. They are named
/// as by `this_engine`, and any outside programs that follow must be the same.
bool plays_alike(std::string_view engine, std::string_view other);

/// The name, with an earlier release that plays as this engine does taken for this engine.
std::string canonical_engine(std::string_view engine);

}  // namespace fairylab
