#pragma once

#include "cli/call.hpp"
#include "selfplay/runner.hpp"

/// The flags that every command that plays games shares.
namespace fairylab::cli {

inline constexpr std::uint64_t kMostGames = 1'000'000'000;

inline constexpr Flag kOtherEngineFlag{"allow-other-engine", "",
                                       "add to games that another version of the engine played"};

inline constexpr std::string_view kEngineHelp =
    "builtin[,weights=FILE] or cmd=PATH[,variant=V], then any ,name=NAME and ,option.NAME=X";

std::vector<Flag> with_run_flags(std::vector<Flag> flags);
void read_run_flags(const Call& call, RunSettings& settings);
LogTarget log_target(const Call& call);

}  // namespace fairylab::cli
