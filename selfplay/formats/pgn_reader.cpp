#include "selfplay/formats/pgn_reader.hpp"

#include <algorithm>
#include <utility>

#include "engine/board/notation.hpp"
#include "selfplay/formats/epd.hpp"
#include "selfplay/formats/pgn_lexer.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

bool is_pass(const std::string& word) {
    return word == "--" || word == "Z0";
}

/// Xiangqi's own programs count ranks from 0, as in h2e2 or H2-E2. Returns whether all the moves have that
/// form.
bool count_ranks_from_one(std::vector<WrittenGame::Word>& words) {
    for (WrittenGame::Word& word : words) {
        std::string text = to_lower(word.text);
        std::erase(text, '-');
        if (text == "(" || text == ")") continue;
        if (text.size() != 4 || !is_digit(text[1]) || !is_digit(text[3])) return false;
        word.text = fmt::format("{}{}{}{}", text[0], text[1] - '0' + 1, text[2], text[3] - '0' + 1);
    }
    return true;
}

/// A comma parts two moves in some people's lists, but where there are walls it parts a move from its wall.
void join_walls_to_moves(std::vector<WrittenGame::Word>& words) {
    std::vector<WrittenGame::Word> joined;
    for (WrittenGame::Word& word : words) {
        if (word.is_glued && !joined.empty() && is_lower(word.text[0]) &&
            joined.back().text.find_first_of(",()") == std::string::npos) {
            joined.back().text += ',' + word.text;
        } else {
            joined.push_back({std::move(word.text), word.line});
        }
    }
    words = std::move(joined);
}

/// A game's words, played out under one meaning of `+`.
class Replay {
public:
    Replay(const Game& start, const WrittenGame& written, PlusSign plus)
        : game(start), start_(start), plus_(plus) {
        int passed_over = 0;  // how many open variations are being skipped
        const bool may_pass = start.rules().has_passing();
        for (const auto& [word, line, is_glued] : written.words) {
            // A variation that passes shows a threat, and no game could go on so.
            if (passed_over == 0 && is_pass(word) && !may_pass && !interrupted_.empty()) passed_over = 1;
            if (passed_over > 0 && (passed_over += (word == "(") - (word == ")")) > 0) continue;
            try {
                word == "(" ? open_variation() : word == ")" ? close_variation() : play(word, line);
            } catch (const InputError& error) {
                fault = {error.what(), line};
                break;
            }
        }
    }

    Game game;
    std::vector<std::vector<Move>> variations;
    std::optional<WrittenGame::Word> fault;
    std::optional<WrittenGame::Word> first_doubt;  ///< a move that the other meaning would read otherwise
    int signs_of_promoting_plus = 0;               ///< less the signs that its writer marks checks

private:
    void play(const std::string& word, std::uint64_t line) {
        try {
            if (is_pass(word) && !game.rules().has_passing())
                refuse("{} passes, which the rules do not allow", quote(word));
            const Move move = parse_san(game, is_pass(word) ? "pass" : word, plus_);
            if (!game.rules().promoted_forms.empty() && !move.drops()) weigh_plus(word, line, move);
            game.play(move);
        } catch (const InputError& error) {
            refuse("{}: {}", move_place(game), error.what());
        }
    }

    void weigh_plus(const std::string& word, std::uint64_t line, Move move) {
        const bool has_plus = word.find('+', 1) != std::string::npos;
        if (has_plus && plus_ == PlusSign::Check && parse_san(game, word, PlusSign::Promotion) != move) {
            if (!first_doubt) first_doubt = {word, line};
        } else if (word.starts_with('+') ||
                   (has_plus && move.promotes() && word.find('=') == std::string::npos)) {
            ++signs_of_promoting_plus;
        } else if (has_plus || move.promotes()) {
            --signs_of_promoting_plus;
        }
    }

    /// A variation replaces the last move played.
    void open_variation() {
        constexpr std::size_t kDeepest = 500;
        if (interrupted_.size() >= kDeepest) refuse("variations are nested more than {} deep", kDeepest);
        if (game.moves().empty()) refuse("a variation comes before any move");
        interrupted_.push_back(
            std::exchange(game, played(start_, game.moves().first(game.moves().size() - 1))));
    }

    void close_variation() {
        if (game.moves().size() >= interrupted_.back().moves().size())
            variations.emplace_back(game.moves().begin(), game.moves().end());
        game = std::move(interrupted_.back());
        interrupted_.pop_back();
    }

    const Game& start_;
    PlusSign plus_;
    std::vector<Game> interrupted_;  ///< the lines that the open variations branch from
};

std::optional<double> score_of_game(const WrittenGame& written, const Game& game) {
    const std::string tag = tag_value(written.tags, "Result");
    const std::optional<double> tagged = score_of_result(tag);
    const std::optional<double> marked = score_of_result(written.result.value_or(""));
    if (tagged && marked && tagged != marked)
        refuse("the moves end in {}, but the Result tag says {}", *written.result, quote(tag));
    if (tagged && written.ends_the_file && !written.result && !game.outcome())
        refuse("the last game ends without a result or '*', so it may be cut short");
    return marked ? marked : tagged;
}

class PgnReader {
public:
    PgnReader(const Path& path, Skips& skips) : lines(path), skips_(skips) {}

    void read(WrittenGame& written, const std::function<VariantPtr(const PgnTagMap&)>& rules_of,
              const std::function<void(const PgnGame&)>& visit) {
        ++number_;
        line_ = written.words.empty() ? written.last_line : written.words.front().line;
        VariantPtr variant;
        try {
            if (written.fault) fail(*written.fault);
            variant = rules_of(written.tags);
            visit(game_of(variant, written));
            skips_.keep();
        } catch (const InputError& error) {
            const std::string fault = placed(line_, error.what());
            variant || written.fault ? skips_.skip_bad(fault) : skips_.skip_other(fault);
        }
    }

    TextLines lines;

private:
    [[nodiscard]] std::string placed(std::uint64_t line, std::string_view text) const {
        return fmt::format("{}: game {}: {}", lines.place(line), number_, text);
    }

    [[noreturn]] void fail(const WrittenGame::Word& fault) {
        line_ = fault.line;
        refuse("{}", fault.text);
    }

    /// In shogi's kin, `+` is a check to Fairy-Stockfish and to us, but a promotion to cutechess. The rest of
    /// the game nearly always tells which.
    PgnGame game_of(const VariantPtr& variant, WrittenGame& written) {
        const std::string fen = tag_value(written.tags, "FEN");
        const Game start = trim(fen).empty() ? Game(variant) : Game(variant, fen);
        if (variant->rules().walls.exist()) join_walls_to_moves(written.words);
        Replay checking(start, written, PlusSign::Check);
        if (checking.fault && variant->rules().ranks == 10) {
            WrittenGame recounted = written;
            if (count_ranks_from_one(recounted.words) && !Replay(start, recounted, PlusSign::Check).fault)
                return game_of(variant, recounted);
        }
        std::optional<Replay> promoting;
        if (checking.first_doubt || (checking.fault && !variant->rules().promoted_forms.empty()))
            promoting.emplace(start, written, PlusSign::Promotion);
        const bool may_promote = promoting && !promoting->fault;
        Replay& chosen =
            may_promote && (checking.fault || checking.signs_of_promoting_plus > 0) ? *promoting : checking;
        if (chosen.fault) fail(*chosen.fault);
        if (may_promote && !checking.fault && checking.signs_of_promoting_plus == 0) {
            const auto& [word, line, is_glued] = checking.first_doubt.value();
            skips_.doubt(placed(
                line, quote(word) + " is read as a check, but may be a promotion; write that with '='"));
        }
        line_ = written.last_line;
        const std::optional<double> score = score_of_game(written, chosen.game);
        return {std::move(written.tags), std::move(chosen.game), score, std::move(chosen.variations)};
    }

    Skips& skips_;
    std::uint64_t number_ = 0;
    std::uint64_t line_ = 0;
};

}  // namespace

std::string PgnGame::player(Color color) const {
    const std::string name = tag_value(tags, name_of(color));
    return name.empty() || name == "?" ? name_of(color) : name;
}

std::string tag_value(const PgnTagMap& tags, const std::string& name) {
    const auto found = tags.find(name);
    return found == tags.end() ? "" : found->second;
}

void read_pgn(const Path& path, const std::function<VariantPtr(const PgnTagMap&)>& rules_of,
              const std::function<void(const PgnGame&)>& visit, Variations variations, Skips& skips) {
    PgnReader reader(path, skips);
    split_pgn(reader.lines, variations == Variations::Read,
              [&](WrittenGame& written) { reader.read(written, rules_of, visit); });
}

void read_pgn(const Path& path, const VariantOfTag& variant_of,
              const std::function<void(const PgnGame&)>& visit, Variations variations) {
    Monitor silent;
    Skips none(path, "games", Strictness::Refuse, silent);
    read_pgn(
        path, [&](const PgnTagMap& tags) { return variant_of(tag_value(tags, "Variant")); }, visit,
        variations, none);
}

}  // namespace fairylab
