#pragma once

#include "engine/book/book.hpp"
#include "support/files.hpp"

namespace fairylab {

/// The book in the format that the extension names: .pgn (with variations), .epd, or .bin (Polyglot).
std::string exported_book(const Book& book, const Path& name);

}  // namespace fairylab
