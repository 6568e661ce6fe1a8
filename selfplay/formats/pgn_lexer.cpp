#include "selfplay/formats/pgn_lexer.hpp"

#include <algorithm>
#include <utility>

#include "engine/board/notation.hpp"
#include "selfplay/formats/epd.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

/// People type the names of the tags that matter in any case.
std::string proper_tag_name(std::string_view name) {
    for (const char* known : {"Event", "FEN", "Result", "Termination", "Variant"}) {
        if (same_ignoring_case(name, known)) return known;
    }
    return std::string(name);
}

/// Reads the value after a tag's opening quote. Returns it, and the length up to and with the bracket.
std::optional<std::pair<std::string, std::size_t>> read_tag_value(std::string_view text) {
    std::string value;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::string_view after = text.substr(i + 1);
        // Many programs escape nothing, so only a quote before the bracket ends the value.
        if (text[i] == '"' && trim(after).starts_with(']')) return std::pair(value, text.find(']', i) + 1);
        const bool escapes =
            text[i] == '\\' && (after.starts_with('\\') || (after.starts_with('"') && after != "\"]"));
        value += text[escapes ? ++i : i];
    }
    return std::nullopt;
}

/// As in "1. e4", "1) e4" and "1 e4", but not "1... e5" or "1 - 0".
bool begins_with_first_move(std::string_view line) {
    const auto after = line.find_first_not_of(".) ", 1);
    return line.starts_with('1') && after > 1 && after < line.size() && !is_digit(line[after]) &&
           line[after] != '-' && line[after] != ':' && std::ranges::count(line.substr(0, after), '.') < 2;
}

/// What people write about the end of a game.
bool is_closing_word(std::string_view word) {
    static const auto words =
        split_words("white black resigns resigned wins won and draw drawn agreed checkmate stalemate");
    word = word.substr(0, word.find('.'));
    return std::ranges::any_of(words,
                               [&](std::string_view known) { return same_ignoring_case(word, known); });
}

class PgnLexer {
public:
    PgnLexer(bool keeps_variations, const std::function<void(WrittenGame&)>& visit)
        : keeps_variations_(keeps_variations), visit_(visit) {}

    void read_line(std::string_view line, std::uint64_t number) {
        line_ = number;
        if (line.starts_with('%') && !in_comment_) return;
        const bool is_tag = line.starts_with('[') && line.ends_with("\"]");
        if (in_comment_ && (line.starts_with("[Event \"") || (is_tag && follows_blank_))) end_game();
        follows_blank_ = line.empty();
        if (line.find('\0') != std::string_view::npos) {
            has_numbers_ = has_moves_ = true;
            return fail("it has zero bytes, as UTF-16 does; save all of the file as UTF-8");
        }
        if (!in_comment_ && depth_ == 0 && !game_.words.empty() && begins_with_first_move(line))
            begin_next_line();
        const char* word_end = nullptr;
        while (!(line = trim(line)).empty()) {
            if (!in_comment_ && depth_ == 0) opened_at_ = number;
            if (in_comment_ || line[0] == '{') {
                const auto end = line.find('}');
                in_comment_ = end == std::string_view::npos;
                line.remove_prefix(in_comment_ ? line.size() : end + 1);
            } else if (line[0] == ';') {
                return;
            } else {
                is_glued_ = word_end != nullptr && *word_end == ',' && line.data() == word_end + 1;
                const std::size_t words = game_.words.size();
                line.remove_prefix(read_token(line));
                if (game_.words.size() > words && !line.empty()) word_end = line.data();
            }
        }
    }

    void end_file() {
        game_.ends_the_file = true;
        end_game();
    }

private:
    void fail(std::string cause) {
        if (!game_.fault) game_.fault = {std::move(cause), line_};
    }

    /// In a list of lines with no results, only the numbers tell where the next begins. All have the same
    /// start.
    void begin_next_line() {
        auto tags = game_.tags;
        tags.erase("Result");
        end_game();
        game_.tags = std::move(tags);
    }

    void add_word(std::string_view word) {
        // A book is written as one game of many variations.
        const std::size_t most_words = keeps_variations_ ? 5'000'000 : 20'000;
        if (game_.words.size() == most_words)
            return fail(fmt::format("it has more than the limit of {} moves", most_words));
        if (depth_ == 0 || keeps_variations_) game_.words.push_back({std::string(word), line_, is_glued_});
    }

    /// Returns the token's length.
    std::size_t read_token(std::string_view text) {
        for (const std::string_view mark : {",", "[#]", "(=)"}) {
            if (text.starts_with(mark)) return mark.size();
        }
        if (text[0] == '[') return read_tag(text);
        has_moves_ = true;
        if (text[0] == '(' || text[0] == ')') {
            read_bracket(text.substr(0, 1));
            return 1;
        }
        std::size_t length = std::min(text.find_first_of(" \t{}()[;$,", 1), text.size());
        for (const std::string_view spaced : {"1 - 0", "0 - 1", "1/2 - 1/2", "1 : 0", "0 : 1"}) {
            if (text.starts_with(spaced)) length = spaced.size();
        }
        if (const auto mate = text.substr(0, length).find('#'); mate < length) length = mate + 1;  // Qxf7#1-0
        const bool is_number = text.find_first_not_of("0123456789") == length;
        if (is_number && depth_ == 0 && text[length] == ')') return length + 1;
        const std::string_view after = text.substr(length, 3);
        if (after.size() == 3 && after[0] == '(' && is_upper(after[1]) && after[2] == ')')  // e8(Q)
            length = std::min(text.find_first_of(" \t{}()[;$,", length + 3), text.size());
        read_word(text.substr(0, length));
        return length;
    }

    void read_bracket(std::string_view bracket) {
        if (bracket == ")" && depth_ == 0) return fail("')' closes no variation");
        depth_ += bracket == "(";
        add_word(bracket);
        depth_ -= bracket == ")";
    }

    std::size_t read_tag(std::string_view text) {
        constexpr std::size_t kMostTags = 1000;
        const std::string_view inside = trim(text.substr(1));
        const std::string name = proper_tag_name(inside.substr(0, inside.find_first_of(" \t\"]")));
        const std::string_view rest = trim(inside.substr(name.size()));
        std::optional<std::pair<std::string, std::size_t>> value;
        if (rest.starts_with('"')) {
            if ((value = read_tag_value(rest.substr(1)))) ++value->second;
        } else if (const auto close = rest.find(']'); close != std::string_view::npos && !has_moves_) {
            value.emplace(trim(rest.substr(0, close)), close + 1);
        }
        if (!value || value->second == 1) {
            fail(fmt::format("expected a tag such as [Result \"1-0\"], not {}", quote(text)));
            return text.size();
        }
        if (has_moves_ || ((name == "Event" || name == "FEN") && game_.tags.contains(name))) end_game();
        if (game_.tags.size() < kMostTags) game_.tags[name] = value->first;
        return rest.data() + value->second - text.data();
    }

    void read_word(std::string_view word) {
        const std::string_view bare = word.substr(0, word.size() - word.ends_with('.'));
        if (word == "*" || (is_digit(word[0]) && score_of_result(bare))) {
            if (depth_ > 0) return;
            game_.result = bare;
            return end_game();
        }
        // Castling and shogi's squares may be all digits, which no move number of four is likely to be.
        const bool is_in_digits =
            word == "00" || word == "000" || (word.size() == 4 && std::ranges::all_of(word, is_digit));
        const std::string_view move = is_in_digits ? word : without_move_number(word);
        if (move.size() < word.size() && depth_ == 0) {
            if (word.starts_with("1.") && !word.starts_with("1..") && game_.words.size() > 1)
                begin_next_line();
            has_moves_ = has_numbers_ = true;
        }
        if (move == "+" && !game_.words.empty() && depth_ == 0 && game_.words.back().text != ")")
            game_.words.back().text += move;
        if (!move.starts_with('$') && !is_annotation(move) && !is_closing_word(move)) add_word(move);
    }

    void end_game() {
        if (in_comment_ || depth_ > 0)
            fail(fmt::format("the {} that opens on line {} is never closed",
                             in_comment_ ? "comment" : "variation", opened_at_));
        // Words between games, such as a heading or a result given twice, are no game.
        const bool is_alone = is_first_ && game_.ends_the_file && (has_moves_ || game_.fault);
        const bool is_game = !game_.tags.empty() || has_numbers_ || is_alone ||
                             (game_.result && (is_first_ || !game_.words.empty()));
        game_.last_line = line_;
        WrittenGame game = std::exchange(game_, {});
        in_comment_ = has_moves_ = has_numbers_ = false;
        depth_ = 0;
        is_first_ &= !is_game;
        if (is_game) visit_(game);
    }

    bool keeps_variations_;
    const std::function<void(WrittenGame&)>& visit_;
    WrittenGame game_;
    std::uint64_t line_ = 0;
    std::uint64_t opened_at_ = 0;
    std::uint64_t depth_ = 0;  ///< how many variations are open
    bool in_comment_ = false;
    bool follows_blank_ = false;
    bool is_glued_ = false;
    bool has_moves_ = false;  ///< the tags are over
    bool has_numbers_ = false;
    bool is_first_ = true;
};

}  // namespace

void split_pgn(TextLines& lines, bool keeps_variations, const std::function<void(WrittenGame&)>& visit,
               std::uint64_t most_games) {
    std::uint64_t games = 0;
    const std::function<void(WrittenGame&)> count_and_visit = [&](WrittenGame& game) {
        ++games;
        visit(game);
    };
    PgnLexer lexer(keeps_variations, count_and_visit);
    while (const auto line = lines.next()) {
        lexer.read_line(with_plain_typing(*line), lines.number());
        if (games >= most_games) return;
    }
    lexer.end_file();
}

}  // namespace fairylab
