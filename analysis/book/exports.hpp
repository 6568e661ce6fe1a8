#pragma once

#include "engine/book/book.hpp"
#include "support/files.hpp"

namespace fairylab {

/// The contents of a file of that name: PGN with variations, EPD, or Polyglot for `.bin`.
std::string exported_book(const Book& book, const Path& name);

}  // namespace fairylab
