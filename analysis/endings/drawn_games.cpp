#include "analysis/endings/drawn_games.hpp"

#include "analysis/endings/survey.hpp"
#include "analysis/endings/words.hpp"
#include "selfplay/logs/log_reader.hpp"

namespace fairylab {
namespace {

/// The most that a drawn game once offered either side.
enum class Chance : std::uint8_t { None, Unknown, SlowWin, Win };

Chance chance_in(SolvedEndings& solved, const Game& game) {
    const auto [score, is_certain] = solved.judge(game);
    if (!score.is_known()) return Chance::Unknown;
    return !score.is_decisive() ? Chance::None : is_certain ? Chance::Win : Chance::SlowWin;
}

std::string chances_words(const std::array<std::uint64_t, 4>& games) {
    const auto [dead, unknown, slow, missed] = games;
    std::vector<std::string> parts;
    if (dead > 0) parts.push_back(count_text(dead, "dead draw"));
    if (missed > 0) parts.push_back(count_text(missed, "missed win"));
    if (slow > 0)
        parts.push_back(count_text(slow, "win") + " that may have needed more moves than were left");
    if (unknown > 0) parts.push_back(count_text(unknown, "game") + " with a position that no table has");
    return join(parts, ", ");
}

}  // namespace

DrawnGames::DrawnGames(const EndingRules& endings, const Path& log, Monitor& monitor) {
    read_games(std::array{log}, monitor, [&](const LoggedGame& logged) {
        nodes_ += logged.moves.size() * logged.run->pace.nodes;
        if (logged.record.result != Result::Draw) return;
        ++draws_;
        Game game(logged.run->variant, logged.record.start_fen);
        LastStretch last{game.fen(), {}};
        for (const Move move : logged.moves) {
            const bool changes_men = game.is_noisy(move);
            game.play(move);
            last.moves.push_back(move);
            if (changes_men) last = {game.fen(), {}};
        }
        const Material left = game.visit([](const auto& position) { return material_of(position); });
        by_material_[with_stronger_side_first(endings, left)].push_back(std::move(last));
    });
}

double DrawnGames::share_with(PieceType type) const {
    std::size_t games = 0;
    for (const auto& [material, stretches] : by_material_)
        games += std::ranges::count(material.men, type, type_of) > 0 ? stretches.size() : 0;
    return static_cast<double>(games) / static_cast<double>(std::max<std::uint64_t>(draws_, 1));
}

Json DrawnGames::judged(SolvedEndings& solved, std::uint64_t budget) const {
    constexpr std::size_t kMostListed = 12;
    std::vector<const Material*> commonest;
    commonest.reserve(by_material_.size());
    for (const auto& [material, games] : by_material_) commonest.push_back(&material);
    std::ranges::stable_sort(commonest, {}, [&](const Material* material) {
        return std::pair(-std::ssize(by_material_.at(*material)), material->count());
    });
    commonest.resize(std::min(commonest.size(), kMostListed));

    Json json{{"games", draws_}, {"material", Json::array()}};
    for (const Material* material : commonest) {
        const std::vector<LastStretch>& stretches = by_material_.at(*material);
        Json& entry = json["material"].emplace_back(
            Json{{"material", material_text(solved.rules().rules(), *material)},
                 {"pieces", pieces_words(solved.rules(), *material)},
                 {"games", stretches.size()},
                 {"finding", count_text(stretches.size(), "game") + ", not solved"}});
        if (!solved.is_affordable(*material, budget)) continue;
        std::array<std::uint64_t, 4> games{};
        for (const auto& [fen, moves] : stretches) {
            Game game(solved.variant(), fen);
            Chance best = chance_in(solved, game);
            for (const Move move : moves) {
                game.play(move);
                best = std::max(best, chance_in(solved, game));
            }
            ++games[index(best)];
        }
        entry.update({{"finding", chances_words(games)},
                      {"dead_draws", games[index(Chance::None)]},
                      {"missed_wins", games[index(Chance::Win)]},
                      {"slow_wins", games[index(Chance::SlowWin)]}});
        solved.tidy();
    }
    return json;
}

}  // namespace fairylab
