#pragma once

#include <string>

#include "engine/variant/betza.hpp"

// "The peer" is Fairy-Stockfish, which reads a narrower Betza notation than we do, and reports nothing.
namespace fairylab {

/// Whether a piece that the peer is given as `text` has just these moves there. A ride of `reach` steps or
/// more is taken to cross the board.
bool peer_reads_as(std::string_view text, const Movement& movement, int reach = Step::kUnlimited);

/// A spelling of the same moves that both programs read alike. It is `betza` itself if that is one, or if
/// there is none.
std::string spelling_for_peer(const std::string& betza, int reach = Step::kUnlimited);

}  // namespace fairylab
