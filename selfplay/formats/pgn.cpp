#include "selfplay/formats/pgn.hpp"

#include "engine/board/notation.hpp"
#include "engine/variant/catalogue.hpp"
#include "engine/variant/definition.hpp"
#include "selfplay/formats/pgn_reader.hpp"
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

std::string pgn_text(const PgnTags& tags, std::vector<std::string> words) {
    std::map<std::string, std::string> kept = tags.kept;
    const auto kept_or = [&](const char* name, std::string_view usual) {
        const auto found = kept.extract(name);
        return tag(name, found ? found.mapped() : usual);
    };
    std::string text = kept_or("Event", tags.event) + kept_or("Site", "?") + kept_or("Date", "????.??.??") +
                       kept_or("Round", tags.round) + kept_or("White", tags.white) +
                       kept_or("Black", tags.black) + tag("Result", tags.result) +
                       tag("Variant", tags.start.variant()->name()) + tag("SetUp", "1") +
                       tag("FEN", tags.start.fen());
    if (!tags.termination.empty()) text += kept_or("Termination", tags.termination);
    if (!tags.definition.empty()) text += tag(kDefinitionTag, tags.definition);
    for (const char* name : {"Result", "Variant", "SetUp", "FEN", kDefinitionTag}) kept.erase(name);
    for (const auto& [name, value] : kept) text += tag(name, value);
    words.emplace_back(tags.result);
    return text + '\n' + wrapped(words) + "\n\n";
}

std::string bare_pgn_text(const PgnTags& tags, std::span<const Move> moves) {
    const std::string line = line_text(tags.start, moves);
    const auto words = split_words(line);
    return pgn_text(tags, {words.begin(), words.end()});
}

std::string definition_for_pgn(const Variant& variant) {
    if (has_shipped_rules(variant)) return "";
    const std::string text = definition_text(variant.rules());
    return join(split(trim(text), '\n'), kDefinitionBreak);
}

std::string to_pgn(const LoggedGame& game) {
    return to_pgn(game, definition_for_pgn(*game.run->variant));
}

std::string to_pgn(const LoggedGame& game, std::string_view definition) {
    const GameRecord& record = game.record;
    const std::vector<std::string>& names = game.run->player_names;
    std::vector<std::string> words;
    game.replay([&](const Game& position, Move move, const Ply& ply) {
        // A second "1." within White's first turn would read as the start of another game.
        if (is_numbered(position) || words.empty() ||
            (words.back().ends_with('}') && !position.continues_turn()))
            words.push_back(move_number_text(position));
        words.push_back(to_san(position, move));
        if (ply.score) words.push_back(fmt::format("{{{}}}", score_text(*ply.score)));
    });
    return pgn_text({"fairylab", std::to_string(record.index + 1), names[record.white % names.size()],
                     names[(record.white + 1) % names.size()], name_of(record.result),
                     termination_tag(record), Game(game.run->variant, record.start_fen), definition},
                    std::move(words));
}

std::string score_text(int score) {
    if (!is_decisive(score)) return fmt::format("{:+.2f}", score / 100.0);
    return fmt::format("{}M{}", score > 0 ? '+' : '-', kWin - std::abs(score));
}

}  // namespace fairylab
