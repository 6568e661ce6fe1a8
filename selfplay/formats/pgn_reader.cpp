#include "selfplay/formats/pgn_reader.hpp"

#include <utility>

#include "engine/board/notation.hpp"
#include "selfplay/formats/epd.hpp"
#include "support/text.hpp"
#include "support/text_lines.hpp"

namespace fairylab {
namespace {

class PgnParser {
public:
    PgnParser(const VariantOfTag& variant_of, const std::function<void(const PgnGame&)>& visit,
              Variations variations)
        : variant_of_(variant_of), visit_(visit), reads_variations_(variations == Variations::Read) {}

    [[nodiscard]] std::uint64_t game_number() const { return games_ended_ + 1; }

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

    /// Returns the token's length.
    std::size_t read_token(std::string_view text) {
        if (text[0] == '[') return read_tag(text);
        if (text[0] == '(' || text[0] == ')') {
            depth_ += text[0] == '(' ? 1 : -1;
            if (depth_ < 0) refuse("')' closes no variation");
            if (reads_variations_) text[0] == '(' ? open_variation() : close_variation();
            return 1;
        }
        const std::string_view word = text.substr(0, text.find_first_of(" \t{}()[;$", 1));
        if (depth_ == 0 || reads_variations_) read_word(word);
        return word.size();
    }

    std::size_t read_tag(std::string_view text) {
        refuse_if_open();
        if (game_) refuse("the next game begins, but this one has no result or '*'");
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
        if (word == "*" || score_of_result(word)) return depth_ == 0 ? end_game(word) : void();
        word = without_move_number(word);
        if (word.starts_with('$') || word == "e.p." || word.find_first_not_of("!?") == std::string_view::npos)
            return;
        Game& current = game();
        at_place(move_place(current), [&] { current.play(parse_san(current, word)); });
    }

    /// A variation replaces the last move played.
    void open_variation() {
        constexpr int kDeepest = 500;
        if (depth_ > kDeepest) refuse("variations are nested more than {} deep", kDeepest);
        if (game().moves().empty()) refuse("a variation comes before any move");
        Game before = played(Game(game().variant(), game().start_fen()),
                             game().moves().first(game().moves().size() - 1));
        interrupted_.push_back(std::exchange(game(), std::move(before)));
    }

    void close_variation() {
        variations_.emplace_back(game().moves().begin(), game().moves().end());
        game_ = std::move(interrupted_.back());
        interrupted_.pop_back();
    }

    Game& game() {
        if (game_) return *game_;
        const VariantPtr variant = variant_of_(tags_["Variant"]);
        return tags_.contains("FEN") ? game_.emplace(variant, tags_["FEN"]) : game_.emplace(variant);
    }

    void end_game(std::string_view result) {
        if (tags_.contains("Result") && score_of_result(tags_["Result"]) != score_of_result(result))
            refuse("the moves end in {}, but the Result tag says {}", result, quote(tags_["Result"]));
        Game finished = std::move(game());
        game_.reset();
        visit_({std::exchange(tags_, {}), std::move(finished), score_of_result(result),
                std::exchange(variations_, {})});
        ++games_ended_;
    }

    const VariantOfTag& variant_of_;
    const std::function<void(const PgnGame&)>& visit_;
    std::map<std::string, std::string> tags_;
    bool reads_variations_;
    std::optional<Game> game_;
    std::vector<Game> interrupted_;  ///< the lines that the open variations branch from
    std::vector<std::vector<Move>> variations_;
    std::uint64_t games_ended_ = 0;
    bool in_comment_ = false;
    int depth_ = 0;  ///< how many variations are open
    std::uint64_t opened_at_ = 0;
};

}  // namespace

void read_pgn(const Path& path, const VariantOfTag& variant_of,
              const std::function<void(const PgnGame&)>& visit, Variations variations) {
    TextLines lines(path);
    PgnParser parser(variant_of, visit, variations);
    const auto in_game = [&](const auto& action) {
        try {
            action();
        } catch (const InputError& error) {
            refuse("{}: game {}: {}", lines.place(), parser.game_number(), error.what());
        }
    };
    while (const auto line = lines.next()) in_game([&] { parser.read_line(*line, lines.number()); });
    in_game([&] { parser.end_file(); });
}

}  // namespace fairylab
