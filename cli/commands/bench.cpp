#include "engine/search/bench.hpp"

#include "cli/commands/commands.hpp"
#include "cli/print/table.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

double nodes_per_second(const BenchResult& result) {
    return static_cast<double>(result.nodes) * 1000 / result.elapsed.count();
}

Json to_json(const BenchResult& result) {
    return {{"nodes", result.nodes},
            {"seconds", result.elapsed.count() / 1000},
            {"nodes_per_second", nodes_per_second(result)}};
}

void bench_main(const Call& call) {
    BenchResult total;
    Json variants;
    std::vector<Row> rows{{"Variant", "    Nodes", "  Nodes/s"}};
    for (const BenchResult& result : run_bench()) {
        total.nodes += result.nodes;
        total.elapsed += result.elapsed;
        variants[result.variant] = to_json(result);
        rows.push_back({result.variant, fmt::format("{:9}", result.nodes),
                        fmt::format("{:9.0f}", nodes_per_second(result))});
    }
    Json json = to_json(total);
    json["variants"] = variants;
    call.answer(json, fmt::format("{}\n{} nodes {:.0f} nps\n", table_text(rows), total.nodes,
                                  nodes_per_second(total)));
}

}  // namespace

Command bench_command() {
    return {"bench", "",        "Run the fixed search workload, and print its node count and speed", 0, 0,
            {},      bench_main};
}

}  // namespace fairylab::cli
