#pragma once

#include <optional>
#include <span>

#include "selfplay/runs/run.hpp"
#include "support/monitor.hpp"

namespace fairylab {

struct ExportOptions {
    bool quiet_only = false;
    bool unique = false;                  ///< writes each position, or for PGN each game, only once
    std::optional<std::uint64_t> sample;  ///< writes this many, drawn at random and kept in order
    std::uint64_t seed = kDefaultSeed;
};

struct ExportTotals {
    std::uint64_t count = 0;
    std::string_view unit;  ///< "games" or "positions"
};

/// Writes games (.pgn) or labelled positions (.epd, .csv, .plain), as the output's name says.
ExportTotals export_logs(std::span<const Path> logs, const Path& output, const ExportOptions& options,
                         Monitor& monitor);

}  // namespace fairylab
