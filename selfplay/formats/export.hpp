#pragma once

#include <optional>
#include <span>

#include "selfplay/runs/run.hpp"
#include "support/monitor.hpp"

namespace fairylab {

struct ExportOptions {
    static constexpr int kOwnScale = 200;

    bool quiet_only = false;
    bool unique = false;                  ///< writes each position, or for PGN each game, only once
    std::optional<std::uint64_t> sample;  ///< writes this many, drawn at random and kept in order
    std::uint64_t seed = kDefaultSeed;
    int scale = kOwnScale;  ///< the score that stands for odds of e to 1
};

struct ExportTotals {
    std::uint64_t count = 0;
    std::string_view unit;  ///< "games" or "positions"
};

/// Writes games (.pgn, .jsonl) or labelled positions (.epd, .csv, .plain), as the output's name says.
ExportTotals export_logs(std::span<const Path> logs, const Path& output, const ExportOptions& options,
                         Monitor& monitor);

}  // namespace fairylab
