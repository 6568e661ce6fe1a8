#include "selfplay/formats/epd.hpp"

#include <algorithm>

#include "engine/search/score.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr std::string_view kPunctuation = ";|[],\"";

bool is_whole_number(std::string_view word) {
    return std::ranges::all_of(word, is_digit);
}

std::vector<std::string_view> words_of(std::string_view text) {
    constexpr std::string_view kSeparators = " \t;|[],\"";
    std::vector<std::string_view> words;
    for (auto start = text.find_first_not_of(kSeparators); start != std::string_view::npos;) {
        const auto end = text.find_first_of(kSeparators, start);
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(kSeparators, end);
    }
    return words;
}

std::optional<std::string_view> operand(std::span<const std::string_view> words, std::string_view opcode) {
    const auto found = std::ranges::find(words, opcode);
    return words.end() - found > 1 ? std::optional(found[1]) : std::nullopt;
}

double parse_result(std::string_view word) {
    if (const auto named = score_of_result(word)) return *named;
    const auto score = to_number<double>(word);
    if (!score || !(*score >= 0 && *score <= 1))
        refuse("expected the result as 1-0, 0-1, 1/2-1/2 or White's score from 0 to 1, not {}", quote(word));
    return *score;
}

}  // namespace

std::optional<double> score_of_result(std::string_view text) {
    std::string plain = with_plain_typing(text);
    std::erase(plain, ' ');
    std::ranges::replace(plain, ':', '-');
    if (plain == "1-0") return 1;
    if (plain == "0-1") return 0;
    if (plain == "1/2-1/2" || plain == "1/2" || plain == "0.5-0.5") return 0.5;
    return std::nullopt;
}

std::optional<std::string> position_line(std::string_view line) {
    if (line.empty() || line.starts_with("//") ||
        std::string_view("#;%").find(line[0]) != std::string_view::npos)
        return std::nullopt;
    const std::string plain = with_plain_typing(line);
    std::string_view rest = trim(plain);
    // A spreadsheet puts quotes around a cell, and a line may have been copied from an engine's input.
    for (const std::string_view before : {"\"", "position ", "fen ", "sfen ", "fen: "}) {
        if (same_ignoring_case(rest.substr(0, before.size()), before))
            rest = trim(rest.substr(before.size()));
    }
    return rest.find_first_not_of(kPunctuation) == std::string_view::npos ? std::nullopt
                                                                          : std::optional(std::string(rest));
}

PositionLine::PositionLine(std::string_view line) {
    // A bracket that touches the board holds pieces in hand.
    const std::size_t board_end = std::min(line.find_first_of(" \t"), line.size());
    auto fields = split_words(line.substr(0, line.find_first_of(kPunctuation, board_end)));
    std::size_t count = std::min<std::size_t>(fields.size(), 2);
    // SFEN's hands may begin with a count.
    const auto is_counter = [](std::string_view word) {
        return is_digit(word[0]) && !is_letter(word.back());
    };
    while (count < std::min<std::size_t>(fields.size(), 4) && !is_counter(fields[count])) ++count;
    // While a count runs in makruk, its limit stands in place of the en passant square.
    if (count == 3 && fields.size() > 4 && is_whole_number(fields[3]) && fields[4] == "hmvc") ++count;
    const bool has_rights = count == 4;
    const auto counts_checks = [&] {
        return count < fields.size() && fields[count].find('+') != std::string_view::npos;
    };
    if (counts_checks() && is_digit(fields[count][0])) ++count;
    has_counters =
        fields.size() >= count + 2 && is_whole_number(fields[count]) && is_whole_number(fields[count + 1]);
    if (has_counters) count += 2;
    if (count == 3 && fields.size() > 3 && is_whole_number(fields[3])) ++count;  // SFEN's one counter
    // Lichess counts checks last, as in +1+0.
    if (counts_checks() && fields[count].rfind('+') > 0 && fields[count][0] == '+') ++count;
    fields.resize(count);
    fen = join(fields, " ");
    rest = fields.empty() ? line : line.substr(fields.back().data() + fields.back().size() - line.data());
    if (has_rights && !has_counters) {
        const auto words = words_of(rest);
        const auto clock = operand(words, "hmvc");
        const auto number = operand(words, "fmvn");
        if (clock || number) fen += fmt::format(" {} {}", clock.value_or("0"), number.value_or("1"));
    }
}

double PositionLine::result() const {
    const auto words = words_of(rest);
    if (const auto stated = operand(words, "c9")) return parse_result(*stated);
    for (const std::string_view word : words) {
        if (const auto score = score_of_result(word)) return *score;
    }
    if (const auto bracket = rest.find('['); bracket != std::string_view::npos)
        return parse_result(trim(rest.substr(bracket + 1, rest.find(']', bracket) - bracket - 1)));
    if (const auto stated = operand(words, "c2")) return parse_result(*stated);
    const bool has_operations =
        std::ranges::any_of(words, [](std::string_view word) { return is_letter(word[0]); });
    // Straight after four fields, a whole number is a FEN's halfmove clock.
    const bool is_clock = !has_counters && is_whole_number(trim(rest));
    if (words.empty() || has_operations || is_clock)
        refuse("no result follows the position; write one such as c9 \"1-0\"; or [0.5]");
    return parse_result(words.back());
}

std::string epd_fields(const Game& game) {
    const std::string fen = game.fen();
    const auto fields = split_words(fen);
    return fmt::format("{} hmvc {}; fmvn {};", join(std::span(fields).first(fields.size() - 2), " "),
                       fields[fields.size() - 2], game.move_number());
}

std::string epd_score(int score) {
    constexpr int kEpdWin = 32'767;
    return fmt::format("ce {}", score + (is_win(score) - is_loss(score)) * (kEpdWin - kWin));
}

}  // namespace fairylab
