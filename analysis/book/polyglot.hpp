#pragma once

#include "engine/book/book.hpp"

namespace fairylab {

/// The bytes of a Polyglot book with each position's good moves. Refuses a game that the format cannot hold.
std::string polyglot_book(const Book& book);

/// Polyglot's key of the position that the game has reached.
std::uint64_t polyglot_key(const Game& game);

}  // namespace fairylab
