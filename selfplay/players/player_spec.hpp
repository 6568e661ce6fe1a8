#pragma once

#include <string>
#include <variant>
#include <vector>

#include "engine/book/book.hpp"
#include "engine/endings/probing.hpp"
#include "engine/eval/weights.hpp"
#include "engine/search/parameters.hpp"
#include "support/json_fwd.hpp"

namespace fairylab {

struct BuiltinEngine {
    Weights weights;
    SearchParameters parameters{};
    int hash_megabytes = 0;  ///< 0 chooses a size that suits the limits
    BookPtr book{};
    bool pays_for_network = false;  ///< under a limit of nodes it gets fewer, by `node_cost_percent`
    int threads = 1;
    int ending_men = Probing::kUsualMen;
    std::shared_ptr<Tablebase> tablebase{};  ///< one that keeps its tables in a folder, which changes no game
    int nodes_percent = 100;                 ///< its share of a limit of nodes

    [[nodiscard]] Probing probing() const { return Probing::of(*weights.variant(), ending_men, tablebase); }
};

struct OutsideEngine {
    std::string command;
    std::string variant;  ///< the engine's own name for the game
    std::vector<std::pair<std::string, std::string>> options{};
    std::string piece_values{};  ///< those of the definition that it is taught, which shape its play
};

/// Describes a player well enough to make any number of them.
struct PlayerSpec {
    std::string name;  ///< only for display; it is not part of the player's identity
    std::variant<BuiltinEngine, OutsideEngine> engine;

    /// An outside engine's options are checked when it starts.
    void set_option(std::string_view option, std::string_view value);

    /// Returns null for an outside engine.
    [[nodiscard]] const Weights* weights() const {
        const auto* builtin = std::get_if<BuiltinEngine>(&engine);
        return builtin != nullptr ? &builtin->weights : nullptr;
    }
};

inline PlayerSpec builtin_player(std::string name, const Weights& weights) {
    return {std::move(name), BuiltinEngine{weights}};
}

/// Reads `builtin[,weights=FILE][,book=FILE]` or `cmd=PATH[,variant=V]`, then any `,name=NAME` and
/// `,option.NAME=X`.
PlayerSpec parse_player_spec(const VariantPtr& variant, const std::string& text);

/// The name under which an engine is taught rules whose own name it may have for another game.
std::string name_by_hash(const Variant& variant);

/// Everything known to affect how it plays, for a log's run record.
Json to_json(const PlayerSpec& spec);

}  // namespace fairylab
