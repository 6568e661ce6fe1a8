#pragma once

#include "engine/book/book.hpp"
#include "engine/search/searcher.hpp"
#include "support/files.hpp"
#include "support/json_fwd.hpp"

namespace fairylab {

/// All that is known of how to play one game. Any number of threads may share one.
struct Analyst {
    /// The tables that the `endings` command has left for these rules in a folder below `parent`, or null.
    static std::shared_ptr<Tablebase> tables_below(const Path& parent, const Variant& variant);

    /// Tables of three men are solved when they are needed. Larger ones serve only if they are stored.
    [[nodiscard]] Probing probing_in(const Game& game) const;

    /// The game must not be over. The answer depends on nothing that was searched before.
    [[nodiscard]] SearchReport search(const Game& game, const SearchRequest& request) const;

    /// The best lines, the book's moves, the exact result, and what the evaluation is made of.
    [[nodiscard]] Json analyse(const Game& game, const SearchRequest& request) const;

    Weights weights;
    BookPtr book{};
    std::shared_ptr<Tablebase> tables{};
};

/// White's lead in pawns, as in "+0.25"; or "White wins in 3".
std::string lead_text(const Game& game, const SearchLine& line);

/// The same for a sentence, as in "+0.25 for White".
std::string lead_words(const Game& game, const SearchLine& line);

/// The first few moves in numbered SAN. Those at the end of a line are the least sure.
std::string short_line_text(const Game& game, const SearchLine& line);

/// `score` is the mover's, as in a log. `lead` is White's, as text.
Json line_json(const Game& game, const SearchLine& line);

}  // namespace fairylab
