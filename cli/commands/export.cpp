#include "selfplay/formats/export.hpp"

#include "cli/commands/commands.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

void export_main(const Call& call) {
    ExportOptions options{call.has("quiet-positions"), call.has("unique"), std::nullopt, call.seed()};
    if (call.has("sample")) options.sample = call.number<std::uint64_t>("sample", 1, 1'000'000'000);
    const Path output = call.output();
    const ExportTotals totals = export_logs(call.logs(), output, options, call.monitor());
    call.answer({{"output", output.string()}, {totals.unit, totals.count}},
                fmt::format("Wrote {} {} to {}.\n", totals.count, totals.unit, output.string()));
}

}  // namespace

Command export_command() {
    return {"export",
            "LOG... -o FILE",
            "Write logged games as PGN, or their positions for other tuners",
            1,
            kAnyNumber,
            {{"output,o", "FILE", "its ending chooses the format: .pgn, .epd, .csv or .plain"},
             {"quiet-positions", "", "only positions with no check, capture, promotion or mate in hand"},
             {"unique", "", "each position once, or for PGN each game"},
             {"sample", "N", "N of them, drawn at random"}},
            export_main};
}

}  // namespace fairylab::cli
