#pragma once

#include "analysis/balance.hpp"
#include "analysis/values.hpp"

/// The answers that more than one command prints.
namespace fairylab::cli {

std::string values_text(const Values& values);
std::string balance_text(std::span<const Balance> entries);

}  // namespace fairylab::cli
