#pragma once

#include "engine/book/book.hpp"
#include "support/files.hpp"

namespace fairylab {

/// The text of a book's file. Call Book::settle first.
std::string book_file_text(const Book& book);

/// Replays every move and backs the scores up again, and refuses a book that disagrees.
Book read_book_file(const Path& path);

/// Also refuses a book that was made under other rules than `variant`'s.
Book read_book_file(const Path& path, const Variant& variant);

/// The book that is shipped for these very rules, or null.
BookPtr shipped_book(const Variant& variant);

void require_same_rules(const Variant& expected, const Book& book);

}  // namespace fairylab
