#include "selfplay/referee.hpp"

#include "engine/board/notation.hpp"
#include "selfplay/adjudicator.hpp"

namespace fairylab {
namespace {

/// Self-play chooses its openings as it would play them. A match needs a judge who favours neither side.
OpeningMaker opening_maker(const RunSettings& settings) {
    constexpr std::uint64_t kNeutralNodes = 1000;
    if (settings.is_match())
        return {settings.openings, prior_weights(settings.variant), kNeutralNodes, settings.seed};
    return {settings.openings, settings.players.front().weights, settings.nodes, settings.seed};
}

void play_and_record(Game& game, Move move, std::optional<int> score, GameRecord& record) {
    record.plies.push_back({game.fen(), to_uci(game, move), score});
    game.play(move);
}

GameRecord ended(GameRecord record, Result result, std::string_view termination) {
    record.result = result;
    record.termination = termination;
    return record;
}

}  // namespace

Referee::Referee(const RunSettings& settings) : settings_(settings), openings_(opening_maker(settings)) {
    for (const PlayerSpec& spec : settings.players) players_.push_back(make_player(spec, settings.nodes));
}

template <class Search>
auto Referee::timed(Search search) {
    const auto start = std::chrono::steady_clock::now();
    auto result = search();
    search_time_ += std::chrono::steady_clock::now() - start;
    return result;
}

GameRecord Referee::play(std::uint64_t index, const Monitor& monitor) {
    const std::uint64_t number = index / players_.size();
    GameRecord record;
    record.index = index;
    record.pair = settings_.openings.pair_of(number);
    record.white = static_cast<int>(index % players_.size());

    const auto make_opening = [&] { return openings_.make(number); };
    const Game opening =
        settings_.openings.kind == OpeningPolicy::Kind::Random ? make_opening() : timed(make_opening);
    Game game(settings_.variant, opening.start_fen());
    for (const Move move : opening.moves()) play_and_record(game, move, std::nullopt, record);
    for (const auto& player : players_) player->start_game();

    Adjudicator adjudicator;
    const bool audited = number % Adjudicator::kAuditEvery == Adjudicator::kAuditEvery - 1;
    std::optional<Result> call;
    while (true) {
        if (const auto outcome = game.outcome())
            return ended(std::move(record), outcome->result, name_of(outcome->ending));
        if (call && !audited)
            return ended(std::move(record), *call,
                         *call == Result::Draw ? "adjudicated-draw" : "adjudicated-win");
        if (std::ssize(game.moves()) >= kMostPlies)
            return ended(std::move(record), Result::Draw, "adjudicated-length");
        record.overruled_call = call;
        monitor.throw_if_stopped();

        const Color mover = game.side_to_move();
        Player& player = *players_[(record.white + fairylab::index(mover)) % players_.size()];
        const Decision decision = timed([&] { return player.decide(game, {.nodes = settings_.nodes}); });
        play_and_record(game, decision.move, decision.score, record);
        if (settings_.adjudicate && !call) call = adjudicator.observe(game, sign(mover) * decision.score);
    }
}

}  // namespace fairylab
