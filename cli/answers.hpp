#pragma once

#include "analysis/balance.hpp"
#include "analysis/values/values.hpp"

/// The answers that more than one command prints.
namespace fairylab::cli {

std::string values_text(const Valuation& valuation);
std::string balance_text(std::span<const Balance> entries);

}  // namespace fairylab::cli
