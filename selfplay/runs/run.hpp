#pragma once

#include <map>
#include <string>
#include <vector>

#include "selfplay/openings/openings.hpp"
#include "selfplay/players/player.hpp"

namespace fairylab {

inline constexpr int kLogFormat = 1;
inline constexpr int kNewestLogFormat = 2;  ///< of a run with a network, or with compact games
inline constexpr std::uint64_t kDefaultSeed = 1;
inline constexpr std::uint64_t kDefaultNodes = 2000;
inline constexpr std::uint64_t kMostGames = 1'000'000'000;
inline constexpr std::uint64_t kMostNodes = 1'000'000'000'000;

/// What the games are for, which decides how they start and end.
enum class Purpose : std::uint8_t {
    Tuning,     ///< random openings, adjudicated
    Values,     ///< random openings, played out
    Imbalance,  ///< the caller's trials, then good moves for variety; played out
    Balance,    ///< good openings, played out
    Match,      ///< fair but varied openings, adjudicated
};

/// Everything that decides the games of a run. Game number i depends on this and on i alone.
struct RunSettings {
    /// One player plays itself. Two play each opening twice, with the colours swapped.
    RunSettings(Purpose purpose, VariantPtr of_variant, std::vector<PlayerSpec> with_players);

    [[nodiscard]] bool is_match() const { return players.size() == 2; }

    VariantPtr variant;
    std::vector<PlayerSpec> players;
    std::uint64_t seed = kDefaultSeed;
    MoveLimits pace{.nodes = kDefaultNodes};
    OpeningPolicy openings;
    bool adjudicate;
    bool compact = false;  ///< the games are recorded without their positions, which a reader finds again
};

/// The same run as release 0.1 would have set it up: see `with_former_default`.
RunSettings with_former_defaults(RunSettings settings);

/// The log's `run` record.
Json run_record(const RunSettings& settings);

/// A run as a log describes it.
struct LoggedRun {
    /// Refuses a record that is damaged, or of a newer format.
    explicit LoggedRun(const Json& record);

    /// The first setting, other than the engine's version, in which the runs differ, as a phrase.
    [[nodiscard]] std::optional<std::string> difference_from(const LoggedRun& other) const;

    /// Empty unless a built-in player played itself, since either player of a match may be the weaker.
    [[nodiscard]] std::optional<Weights> self_play_weights() const;

    VariantPtr variant;
    std::string hash;       ///< a hash of everything that decides the games
    std::string kind_hash;  ///< leaves out the seed, so runs that share it sample the same games
    std::string engine;     ///< its version and bench count, and the hash of any outside program
    MoveLimits pace;
    std::vector<std::string> player_names;
    bool from_true_array;
    bool random_openings;
    bool adjudicates;
    bool has_outside_engine = false;

    /// Games of any runs share an opening by design if this, their start and their `pair` agree. It is empty
    /// if there are no opening moves, as then the start alone decides.
    std::optional<std::uint64_t> opening_stream;

    std::string line;  ///< the record itself, with its newline

private:
    std::map<std::string, std::string> settings_;
};

}  // namespace fairylab
