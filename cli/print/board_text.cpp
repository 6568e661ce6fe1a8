#include "cli/print/board_text.hpp"

#include <algorithm>

#include "engine/variant/description.hpp"
#include "support/text.hpp"

namespace fairylab::cli {
namespace {

struct Mark {
    char sign;
    std::string_view meaning;
};

constexpr std::array<Mark, 6> kMarks{{{'.', ""},
                                      {'h', "after a hop"},
                                      {'i', "first move"},
                                      {'o', "moves"},
                                      {'x', "captures"},
                                      {'*', "moves or captures"}}};

std::string without_trailing_spaces(const std::string& line) {
    return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

/// A big hand is written by counts, as in "30 P", since nobody would count its letters.
std::string readable_hand(const std::string& letters) {
    constexpr std::size_t kMostLetters = 12;
    if (letters.size() <= kMostLetters) return letters;
    std::vector<std::string> counts;
    for (std::size_t first = 0, end = 0; first < letters.size(); first = end) {
        end = std::min(letters.find_first_not_of(letters[first], first), letters.size());
        counts.push_back(fmt::format("{} {}", end - first, letters[first]));
    }
    return join(counts, ", ");
}

/// The part of a position that its squares do not show.
std::string lines_below_board(const Rules& rules, const Setup& setup) {
    std::string text;
    if (setup.walls.any())
        text += rules.walls.rule == Walling::Duck ? "  * is the duck\n" : "  * is a wall\n";
    for (const Color color : kColors) {
        if (const std::string hand = hand_text(rules, setup, color); !hand.empty())
            text += fmt::format("  {} has in hand: {}\n", name_of(color), readable_hand(hand));
    }
    for (const std::string& note : position_notes(rules, setup)) text += fmt::format("  {}\n", note);
    return text;
}

}  // namespace

std::string board_text(const Rules& rules, const Setup& setup, Color near) {
    const auto seen = [&](int place, int count) { return near == Color::White ? place : count - 1 - place; };
    std::string text;
    for (int row = rules.ranks - 1; row >= 0; --row) {
        std::string line = fmt::format("{:4} ", seen(row, rules.ranks) + 1);
        for (int column = 0; column < rules.files; ++column) {
            const Coord at{seen(column, rules.files), seen(row, rules.ranks)};
            const char* blank = setup.walls[at.cell()] ? "*" : ".";
            const std::string name = setup[at].piece == Piece::None ? blank : occupant_text(rules, setup[at]);
            line += fmt::format("{:3}", name.starts_with('+') ? name : ' ' + name);
        }
        text += without_trailing_spaces(line);
    }
    text += "    ";
    for (int column = 0; column < rules.files; ++column)
        text += fmt::format("  {}", Coord{seen(column, rules.files), 0}.file_letter());
    return text + '\n' + lines_below_board(rules, setup);
}

std::string diagrams_text(const Rules& rules) {
    constexpr std::size_t kLineWidth = 96;
    const int radius = diagram_radius(rules);
    std::size_t width = std::max(20, 4 * radius + 4);
    for (const PieceRule& piece : rules.pieces) width = std::max(width, piece.name.size() + 2);
    const std::size_t in_a_row = std::max<std::size_t>(kLineWidth / width, 1);
    std::string text;
    std::array<bool, kMarks.size()> used{};
    for (std::size_t first = 0; first < rules.pieces.size(); first += in_a_row) {
        std::vector<std::string> lines(2 * radius + 2, "  ");
        for (const PieceRule& piece :
             std::span(rules.pieces).subspan(first, std::min(in_a_row, rules.pieces.size() - first))) {
            lines[0] += fmt::format("{:{}}", piece.name, width);
            const auto diagram = move_diagram(piece.movement, radius);
            for (int row = 0; row <= 2 * radius; ++row) {
                std::string cells;
                for (const Access access : diagram[row]) {
                    cells += {kMarks[index(access)].sign, ' '};
                    used[index(access)] = true;
                }
                if (row == radius) cells[2 * radius] = to_upper(piece.letter);
                lines[row + 1] += fmt::format("{:{}}", cells, width);
            }
        }
        for (const std::string& line : lines) text += without_trailing_spaces(line);
        text += '\n';
    }
    std::vector<std::string> legend;
    for (std::size_t mark = kMarks.size() - 1; mark > 0; --mark) {
        if (used[mark]) legend.push_back(fmt::format("{} {}", kMarks[mark].sign, kMarks[mark].meaning));
    }
    return text + fmt::format("  {}\n", join(legend, "   "));
}

}  // namespace fairylab::cli
