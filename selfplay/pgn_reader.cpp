#include "selfplay/pgn_reader.hpp"

#include <utility>

#include "engine/board/notation.hpp"
#include "selfplay/epd.hpp"
#include "selfplay/text_lines.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

class PgnParser {
public:
    PgnParser(const VariantOfTag& variant_of, const std::function<void(const PgnGame&)>& visit)
        : variant_of_(variant_of), visit_(visit) {}

    void read_line(std::string_view line, std::uint64_t number) {
        if (line.starts_with('%') && !in_comment_) return;
        while (!(line = trim(line)).empty()) {
            if (!in_comment_ && depth_ == 0) opened_at_ = number;
            if (in_comment_ && line.starts_with("[Event \"")) refuse_if_open();
            if (in_comment_ || line[0] == '{') {
                const auto end = line.find('}');
                in_comment_ = end == std::string_view::npos;
                line.remove_prefix(in_comment_ ? line.size() : end + 1);
            } else if (line[0] == ';') {
                return;
            } else {
                line.remove_prefix(read_token(line));
            }
        }
    }

    void end_file() {
        refuse_if_open();
        if (game_ || !tags_.empty())
            refuse("the last game ends without a result or '*', so it may be cut short");
    }

private:
    void refuse_if_open() const {
        if (in_comment_ || depth_ > 0)
            refuse("the {} that opens on line {} is never closed", in_comment_ ? "comment" : "variation",
                   opened_at_);
    }

    /// Returns its length.
    std::size_t read_token(std::string_view text) {
        if (text[0] == '[') return read_tag(text);
        if (text[0] == '(' || text[0] == ')') {
            depth_ += text[0] == '(' ? 1 : -1;
            if (depth_ < 0) refuse("')' closes no variation");
            return 1;
        }
        const std::string_view word = text.substr(0, text.find_first_of(" \t{}()[;$", 1));
        if (depth_ == 0) read_word(word);
        return word.size();
    }

    std::size_t read_tag(std::string_view text) {
        refuse_if_open();
        if (game_) refuse("the game before this one ends without a result or '*'");
        const auto open = text.find('"');
        std::size_t close = open;
        // Many programs do not escape a quote, so only one before the bracket ends the value.
        while (close != std::string_view::npos &&
               (close == open || !trim(text.substr(close + 1)).starts_with(']'))) {
            close = text.find_first_of("\"\\", close + 1);
            while (close != std::string_view::npos && text[close] == '\\')
                close = text.find_first_of("\"\\", close + 2);
        }
        if (close == std::string_view::npos)
            refuse("expected a tag such as [Result \"1-0\"], not {}", quote(text));
        tags_[std::string(trim(text.substr(1, open - 1)))] = text.substr(open + 1, close - open - 1);
        return text.find(']', close) + 1;
    }

    void read_word(std::string_view word) {
        if (word == "*" || score_of_result(word)) return end_game(word);
        // A move number may touch its move.
        const auto digits = std::min(word.find_first_not_of("0123456789"), word.size());
        if (digits == word.size() || word[digits] == '.')
            word.remove_prefix(std::min(word.find_first_not_of('.', digits), word.size()));
        if (word.starts_with('$') || word == "e.p." || word.find_first_not_of("!?") == std::string_view::npos)
            return;
        game().play(parse_san(game(), word));
    }

    Game& game() {
        if (game_) return *game_;
        const VariantPtr variant = variant_of_(tags_["Variant"]);
        return tags_.contains("FEN") ? game_.emplace(variant, tags_["FEN"]) : game_.emplace(variant);
    }

    void end_game(std::string_view result) {
        if (tags_.contains("Result") && score_of_result(tags_["Result"]) != score_of_result(result))
            refuse("the moves end in {}, but the Result tag says {}", result, quote(tags_["Result"]));
        Game played = std::move(game());
        game_.reset();
        visit_({std::exchange(tags_, {}), std::move(played), score_of_result(result)});
    }

    const VariantOfTag& variant_of_;
    const std::function<void(const PgnGame&)>& visit_;
    std::map<std::string, std::string> tags_;
    std::optional<Game> game_;
    bool in_comment_ = false;
    int depth_ = 0;  ///< of variations
    std::uint64_t opened_at_ = 0;
};

}  // namespace

void read_pgn(const Path& path, const VariantOfTag& variant_of,
              const std::function<void(const PgnGame&)>& visit) {
    TextLines lines(path);
    PgnParser parser(variant_of, visit);
    while (const auto line = lines.next())
        at_place(lines.place(), [&] { parser.read_line(*line, lines.number()); });
    at_place(lines.place(), [&] { parser.end_file(); });
}

}  // namespace fairylab
