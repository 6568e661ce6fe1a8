#include <algorithm>

#include "cli/answers.hpp"
#include "cli/table.hpp"
#include "support/text.hpp"

namespace fairylab::cli {
namespace {

template <class Measures>
std::vector<Row> measure_rows(const Measures& measures, bool with_sign) {
    return {{"White's score", finding_text(measures.white_score, {1, true, with_sign})},
            {"Draws", finding_text(measures.draw_rate, {1, true, with_sign})},
            {"Length in plies", finding_text(measures.plies, {0, false, with_sign})}};
}

std::string entry_text(const Balance& balance) {
    const auto share = [&](std::uint64_t games) {
        return 100.0 * static_cast<double>(games) / static_cast<double>(balance.games);
    };
    std::vector<std::pair<std::string, std::uint64_t>> endings(balance.endings.begin(),
                                                               balance.endings.end());
    std::ranges::stable_sort(endings, std::greater(), [](const auto& ending) { return ending.second; });
    std::vector<Row> rows = measure_rows(balance, false);
    for (const auto& [name, games] : endings) {
        rows.push_back({name == endings.front().first ? "Ended by" : "",
                        fmt::format("{:4.1f}% {}", share(games), name)});
    }
    std::string text = fmt::format("Balance of {}: {} games ({} distinct) at {}\n\n{}", balance.variant,
                                   balance.games, balance.distinct_games, balance.pace, table_text(rows));
    std::string notes = reasons_text({balance.white_score, balance.draw_rate, balance.plies});
    for (const auto& [option, games] : balance.assumptions) {
        notes +=
            fmt::format("  {} is assumed, not the inventor's rule{}.\n", option,
                        games ? fmt::format("; it decided {} games ({:.1f}%)", *games, share(*games)) : "");
    }
    notes += warnings_text(balance.warnings);
    return notes.empty() ? text : text + '\n' + notes;
}

}  // namespace

std::string balance_text(std::span<const Balance> entries) {
    std::vector<std::string> blocks;
    for (const Balance& entry : entries)
        blocks.push_back((entries.size() > 1 ? fmt::format("[{}] ", blocks.size() + 1) : "") +
                         entry_text(entry));
    for (const BalanceDifference& gap : differences(entries)) {
        blocks.push_back(fmt::format("[{}] less [1], with no allowance for making several comparisons\n\n{}",
                                     gap.entry + 1, table_text(measure_rows(gap, true))));
    }
    return join(blocks, "\n");
}

}  // namespace fairylab::cli
