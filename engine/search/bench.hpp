#pragma once

#include <string>
#include <vector>

#include "engine/search/searcher.hpp"
#include "engine/variant/catalogue.hpp"

namespace fairylab {

struct BenchResult {
    std::string variant;
    std::uint64_t nodes = 0;
    Milliseconds elapsed{};
};

/// What the bench plays. The lists are fixed, so that shipping one more game does not change its count.
struct BenchPlan {
    BenchPlan();

    Catalogue catalogue;             ///< with data/bench.ini
    std::vector<std::string> timed;  ///< the first line of data/bench.txt
    std::vector<std::string> all;    ///< all of both files, which between them use every option
};

/// The fixed workload: a deep game of each timed variant, and then, as one result, shallow games of all. Its
/// node count changes with the search, the evaluation and the rules.
std::vector<BenchResult> run_bench();

}  // namespace fairylab
