#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "support/json.hpp"

namespace fairylab {

/// One row of a book's file, before it is validated.
struct StoredMove {  // NOLINT(bugprone-exception-escape): a null Json cannot throw
    std::string text;
    std::array<Json, 6> figures;  ///< the columns after the move
    std::size_t width = 0;
};

/// A book's file, with its rows in one flat list. As a tree of JSON they would take longer to build and free
/// than to replay.
struct StoredBook {  // NOLINT(bugprone-exception-escape): as above
    Json head;       ///< every field but the positions
    std::vector<StoredMove> moves;
    std::vector<std::size_t> starts;  ///< where each position's moves start in `moves`
    std::string fault;                ///< the first error in the shape of the positions, if any

    [[nodiscard]] std::size_t size() const { return starts.size(); }
    [[nodiscard]] std::span<const StoredMove> operator[](std::size_t position) const {
        const std::size_t end = position + 1 < starts.size() ? starts[position + 1] : moves.size();
        return std::span(moves).subspan(starts[position], end - starts[position]);
    }
};

/// Refuses text that is not JSON.
StoredBook parse_stored_book(std::string_view text);

}  // namespace fairylab
