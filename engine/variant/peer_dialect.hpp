#pragma once

#include "engine/variant/catalogue.hpp"

// Where Fairy-Stockfish, "the peer", reads a definition otherwise than we do.
namespace fairylab {

/// How a line of the definition of `rules` would be misread there, if it would.
std::optional<std::string> peer_misreading(const Rules& rules, const IniEntry& entry);

/// The same for a section's header. `number` is an index into Catalogue::sections.
std::optional<std::string> peer_misreading(const Catalogue& catalogue, std::size_t number);

/// What the peer calls a section: its own name, unless it is a shipped one that says otherwise.
std::string peer_name(const IniSection& section);

/// What must be done before the peer can read a child of this section, if anything.
std::optional<std::string> peer_prerequisite(const IniSection& parent);

/// Whether the peer has a game of this name built in, and we have none. Those are its games on two boards.
bool is_only_peers_game(std::string_view name);

/// A definition with no parent, in the words that the peer reads best. Its hash may differ from that of
/// `rules`.
std::string definition_for_peer(const Rules& rules);

/// The first thing that the peer would still misread in that.
std::optional<std::string> beyond_peer(const Rules& rules);

}  // namespace fairylab
