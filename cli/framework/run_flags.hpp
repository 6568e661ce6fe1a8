#pragma once

#include "analysis/effort.hpp"
#include "cli/framework/call.hpp"
#include "selfplay/formats/skips.hpp"
#include "selfplay/runs/runner.hpp"

/// The flags that every command that plays games shares.
namespace fairylab::cli {

inline constexpr Flag kOtherEngineFlag{"allow-other-engine", "",
                                       "add to games that another version of the engine played"};

inline constexpr Flag kSearchShareFlag{
    "search-share", "X",
    "the part of the tuner's target that is the search's score and not the result (default: 0.8)"};

inline constexpr Flag kFirstWeightsFlag{
    "weights", "W", "start from these: a file, 'linear' or 'prior' (default: the shipped weights)"};

inline constexpr Flag kBookPliesFlag{"book-plies", "N",
                                     "take only the first N plies of each line of --openings"};

inline constexpr Flag kStrictFlag{
    "strict", "", "refuse a PGN or EPD file that has a bad game or line, and do not skip that"};

inline constexpr Flag kEffortFlag{"effort", "E", "quick (the default), standard or thorough"};

inline constexpr std::string_view kEngineHelp =
    "builtin[,weights=W][,book=BOOK] or cmd=PATH[,variant=V], then any ,name=NAME and ,option.NAME=X";

/// A count of games that are played in colour-swapped pairs.
std::uint64_t paired_games(const Call& call, const std::string& flag, std::uint64_t fallback);

std::vector<Flag> with_run_flags(std::vector<Flag> flags);
void read_run_flags(const Call& call, RunSettings& settings);
LogTarget log_target(const Call& call);

/// `--openings` and `--book-plies`. Empty if they were not given.
std::vector<Opening> openings_flag(const Call& call, const VariantPtr& variant);

Strictness strictness_flag(const Call& call);

/// Reads a SPEC, and warns if it has an outside engine play a game that we know to be another.
PlayerSpec player_flag(const Call& call, const VariantPtr& variant, const std::string& spec);

Effort effort_flag(const Call& call);

/// The budgets of `--nodes N,...`, in rising order.
std::vector<std::uint64_t> budgets_flag(const Call& call);

/// `--weights`, if it was given.
std::optional<Weights> weights_flag(const Call& call, const VariantPtr& variant);

/// `--output`, or else a folder below `parent` that is named after the variant or job.
Path output_folder(const Call& call, const std::string& subject, const Path& parent,
                   std::string_view suffix = "");

}  // namespace fairylab::cli
