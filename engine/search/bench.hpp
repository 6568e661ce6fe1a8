#pragma once

#include <string>
#include <vector>

#include "engine/search/searcher.hpp"

namespace fairylab {

struct BenchResult {
    std::string variant;
    std::uint64_t nodes = 0;
    Milliseconds elapsed{};
};

/// The fixed workload: one game of each variant in data/bench.txt, at a fixed depth with the
/// prior's weights. Any change to the search or the evaluation changes its node count.
std::vector<BenchResult> run_bench();

}  // namespace fairylab
