#include "selfplay/pgn.hpp"

#include "engine/board/notation.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

std::string tag(std::string_view name, std::string_view value) {
    std::string escaped;
    for (const char c : value) {
        if (c == '"' || c == '\\') escaped += '\\';
        escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return fmt::format("[{} \"{}\"]\n", name, escaped);
}

std::string_view termination_tag(const GameRecord& record) {
    if (record.termination == kTimedOut) return "time forfeit";
    if (record.forfeited()) return record.termination == kCrashed ? "abandoned" : "rules infraction";
    return record.adjudicated() ? "adjudication" : "normal";
}

std::string score_comment(int score) {
    if (!is_decisive(score)) return fmt::format("{{{:+.2f}}}", score / 100.0);
    return fmt::format("{{{}M{}}}", score > 0 ? '+' : '-', kWin - std::abs(score));
}

std::string wrapped(const std::vector<std::string>& words) {
    constexpr std::size_t kWidth = 79;
    std::string text;
    std::size_t line_start = 0;
    for (const std::string& word : words) {
        if (text.size() - line_start + 1 + word.size() > kWidth) {
            text += '\n';
            line_start = text.size();
        } else if (!text.empty()) {
            text += ' ';
        }
        text += word;
    }
    return text;
}

}  // namespace

std::string to_pgn(const LoggedGame& game) {
    const GameRecord& record = game.record;
    const std::vector<std::string>& names = game.run->player_names;
    const Variant& variant = *game.run->variant;
    const std::string text =
        tag("Event", "fairylab") + tag("Site", "?") + tag("Date", "????.??.??") +
        tag("Round", std::to_string(record.index + 1)) + tag("White", names[record.white % names.size()]) +
        tag("Black", names[(record.white + 1) % names.size()]) + tag("Result", name_of(record.result)) +
        tag("Variant", variant.name()) + tag("SetUp", "1") + tag("FEN", record.start_fen) +
        tag("Termination", termination_tag(record));
    std::vector<std::string> words;
    game.replay([&](const Game& position, Move move, const Ply& ply) {
        const bool white = position.side_to_move() == Color::White;
        if (white || words.empty() || words.back().ends_with('}'))
            words.push_back(fmt::format("{}{}", position.move_number(), white ? "." : "..."));
        words.push_back(to_san(position, move));
        if (ply.score) words.push_back(score_comment(*ply.score));
    });
    words.emplace_back(name_of(record.result));
    return text + '\n' + wrapped(words) + "\n\n";
}

}  // namespace fairylab
