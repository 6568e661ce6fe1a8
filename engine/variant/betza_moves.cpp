#include "engine/variant/betza_moves.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace fairylab::betza {

MoveText take_move(std::string_view& text) {
    const auto take = [&](std::size_t size) {
        std::string taken(text.substr(0, size));
        text.remove_prefix(taken.size());
        return taken;
    };
    const auto through = [&](char last) { return std::min(text.find(last), text.size()) + 1; };
    MoveText move;
    while (!text.empty() && (is_lower(text[0]) || (text.size() > 1 && text[0] == '(' && is_lower(text[1])))) {
        move.modifiers += take(text[0] == '(' ? text.find_first_not_of("0123456789", through(')')) : 1);
    }
    const bool is_bracket = text.starts_with('[') || text.starts_with('(');
    move.atom = take(is_bracket ? through(text[0] == '[' ? ']' : ')') : text.find_first_not_of("XY", 1));
    if (text.starts_with(move.atom) && text.substr(move.atom.size(), 1).find_first_of("XY") != 0)
        move.range = take(move.atom.size());
    move.range += take(text.starts_with('*') ? 1 : text.find_first_not_of("0123456789"));
    return move;
}

}  // namespace fairylab::betza
