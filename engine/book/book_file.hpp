#pragma once

#include "engine/book/book.hpp"
#include "support/files.hpp"

namespace fairylab {

/// The book must be settled.
std::string book_file_text(const Book& book);

/// Replays every move and backs the scores up again, and refuses a book that disagrees.
Book read_book_file(const Path& path);

/// The same, and refuses one that was made under other rules.
Book read_book_file(const Path& path, const Variant& variant);

void require_same_rules(const Variant& expected, const Book& book);

}  // namespace fairylab
