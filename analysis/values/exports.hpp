#pragma once

#include "analysis/values/values.hpp"

namespace fairylab {

Json to_json(const Valuation& valuation);

/// A row for each budget, piece, method, phase and unit, and for each trade's scores.
std::string values_csv(const Valuation& valuation);

/// `pieceValueMg` and `pieceValueEg` on Fairy-Stockfish's scale. Comments say what is left out, and why.
std::string values_ini(const Values& values);

/// Refuses a name that does not end in .json, .csv or .ini.
void check_values_export(const Path& path);

/// Writes the values in the format that the extension names.
void export_values(const Valuation& valuation, const Path& path, Monitor& monitor);

}  // namespace fairylab
