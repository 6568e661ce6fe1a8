#include "analysis/endings/solved_endings.hpp"

#include <oneapi/tbb/parallel_for.h>

#include "analysis/endings/move_limit.hpp"
#include "analysis/endings/words.hpp"
#include "engine/board/notation.hpp"
#include "engine/endings/prober.hpp"
#include "engine/endings/probing.hpp"
#include "selfplay/openings/openings.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

constexpr ByColor<const char*> kTurnFields{{"white_to_move", "black_to_move"}};

void on_all_threads(std::size_t count, const std::function<void(std::size_t)>& work) {
    tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner());
}

double share_won(const Census& census) {
    return static_cast<double>(census.wins) /
           static_cast<double>(std::max<std::uint64_t>(census.positions(), 1));
}

void put_exact_score(Json& json, ExactScore score) {
    json["result"] = score.is_win() ? "win" : score.is_loss() ? "loss" : "draw";
    json["moves_to_end"] = score.is_decisive() ? Json(score.moves()) : Json();
}

}  // namespace

SolvedEndings::SolvedEndings(VariantPtr variant, const Path& folder, Monitor& monitor)
    : variant_(std::move(variant)), monitor_(monitor), tablebase_(*variant_, folder, on_all_threads) {
    if (Rules lenient = variant_->rules();
        std::exchange(lenient.stalemate, GameValue::Draw) == GameValue::Loss)
        without_stalemate_ = std::make_unique<SolvedEndings>(
            std::make_shared<const Variant>(std::move(lenient)), folder, monitor);
}

template <class Action>
auto SolvedEndings::with_prober(const Game& game, Action action) {
    return game.visit([&]<class Bits>(Position<Bits> position) {
        Prober<Bits> prober(
            rules(), [this](const Material& material) { return tablebase_.table(material, monitor_); });
        return action(prober, position);
    });
}

bool SolvedEndings::is_affordable(const Material& material, std::uint64_t budget) const {
    constexpr std::uint64_t kLargestUnasked = 300'000'000;
    if (material.count() > Probing::kMostMen) return false;
    const std::uint64_t missing = tablebase_.missing_entries(rules().as_stored(material));
    const std::uint64_t spent = tablebase_.entries_solved() +
                                (without_stalemate_ ? without_stalemate_->tablebase_.entries_solved() : 0);
    return missing <= kLargestUnasked &&
           (material.count() <= Probing::kUsualMen || spent + missing <= budget);
}

void SolvedEndings::tidy() {
    tablebase_.forget_beyond(Probing::kUsualMen);
    if (without_stalemate_) without_stalemate_->tidy();
}

Census SolvedEndings::census_in(const EndingTable& table, const Material& material,
                                Color side_to_move) const {
    return table.census(rules().as_stored(material) == material ? side_to_move : !side_to_move);
}

Census SolvedEndings::census(const Material& material, Color side_to_move) {
    return census_in(*tablebase_.table(rules().as_stored(material), monitor_), material, side_to_move);
}

SolvedEndings::LongestWin SolvedEndings::longest_win(const Material& material, Color winner) {
    const bool is_swapped = rules().as_stored(material) != material;
    const TablePtr table = tablebase_.table(rules().as_stored(material), monitor_);
    const Placement squares = table->positions().placement_of(census(material, winner).slowest_win_at);
    Setup setup;
    setup.side_to_move = winner;
    setup.checks_left = material.checks_left;
    setup.walls = rules().walls;
    for (std::size_t man = 0; man < table->positions().men().size(); ++man) {
        const Occupant occupant{table->positions().men()[man]};
        const Coord at = rules().coord_of(squares[man]);
        setup[is_swapped ? opposite(variant_->rules(), at, *rules().color_swap) : at] =
            is_swapped ? counterpart(occupant) : occupant;
    }
    const Game start(variant_, setup);
    const auto moves =
        with_prober(start, [](auto& prober, auto& position) { return prober.best_line(position); });
    return {start, moves, std::string(name_of(played(start, moves).outcome_of_position().value().ending))};
}

Json SolvedEndings::winner_json(const Material& material, Color winner) {
    const Census own = census(material, winner);
    const LongestWin longest = longest_win(material, winner);
    Json json{{"side", to_lower(name_of(winner))},
              {"share", share_won(own)},
              {"how", ending_words(longest.ending)}};
    if (without_stalemate_) {
        const Census strict = without_stalemate_->census(material, winner);
        json["share_without_stalemate"] = share_won(strict);
        json["how"] = strict.wins == 0
                          ? "stalemate only"
                          : mixed_way_words(without_stalemate_->longest_win(material, winner).ending,
                                            share_won(strict), share_won(own));
    }
    json["longest"] = {{"moves", own.slowest_win.moves()},
                       {"fen", longest.start.fen()},
                       {"line", line_text(longest.start, longest.moves)},
                       {"uci", join(uci_texts(longest.start, longest.moves), " ")},
                       {"ending", longest.ending}};
    return json;
}

Json SolvedEndings::limit_json(const Material& material) {
    const int limit = variant_->rules().move_limit;
    if (limit == 0) return nullptr;
    LimitJudge judge(tablebase_, monitor_);
    const Material stored = rules().as_stored(material);
    const int enough = (judge.enough_plies(stored) + 1) / 2;
    const TablePtr limited = enough > limit ? judge.within_limit(stored) : tablebase_.table(stored, monitor_);
    Json json{{"moves", limit}};
    std::uint64_t decided = 0;
    std::uint64_t spoilt = 0;
    for (const Color color : kColors) {
        const Census all = census(material, color);
        const Census left = census_in(*limited, material, color);
        json["spoils"][kTurnFields[color]] = {{"wins", all.wins - left.wins},
                                              {"losses", all.losses - left.losses}};
        decided += all.wins + all.losses;
        spoilt += left.draws - all.draws;
    }
    json["share_spoilt"] = spoilt == 0 ? 0 : static_cast<double>(spoilt) / static_cast<double>(decided);
    json["enough"] = spoilt == 0 ? limit : enough;
    return json;
}

Json SolvedEndings::answer(const Material& material) {
    Json json{{"material", material_text(variant_->rules(), material)},
              {"pieces", pieces_words(rules(), material)}};
    for (const Color color : kColors) {
        const Census counts = census(material, color);
        json[kTurnFields[color]] = {
            {"wins", counts.wins}, {"draws", counts.draws}, {"losses", counts.losses}};
    }
    json["longest_mate"] = census(material, Color::Black).slowest_loss.moves();
    json["move_limit"] = limit_json(material);
    json["winners"] = Json::array();
    const Color leader = share_won(census(material, Color::Black)) > share_won(census(material, Color::White))
                             ? Color::Black
                             : Color::White;
    for (const Color color : {leader, !leader}) {
        if (census(material, color).wins > 0) json["winners"].push_back(winner_json(material, color));
    }
    tidy();
    return json;
}

SolvedEndings::Judgement SolvedEndings::judge(const Game& game) {
    return with_prober(game, [](auto& prober, auto& position) {
        return Judgement{prober.has_other_state(position) ? ExactScore::unknown() : prober.probe(position),
                         prober.probe_for_play(position).is_known()};
    });
}

Json SolvedEndings::answer(const Game& game) {
    refuse_if_over(game);
    const Material material = game.visit([](const auto& position) { return material_of(position); });
    require_room(material);
    const auto [score, is_certain] = judge(game);
    if (!score.is_known())
        refuse(
            "no table has that position: tables know no right to castle, no piece in hand, no other walls, "
            "and no "
            "man on a square that it could never reach");
    std::multimap<ExactScore, Move, std::greater<>> ranked;
    std::vector<Move> line = with_prober(game, [&](auto& prober, auto& position) {
        for (const Move move : game.legal_moves()) ranked.emplace(prober.worth_of(position, move), move);
        return prober.best_line(position);
    });
    if (line.empty()) line.push_back(ranked.begin()->second);
    Json json{{"fen", game.fen()},
              {"material", material_text(variant_->rules(), material)},
              {"side_to_move", to_lower(name_of(game.side_to_move()))}};
    put_exact_score(json, score);
    json.update({{"is_certain", is_certain},
                 {"best_move", to_uci(game, line.front())},
                 {"line", line_text(game, line)},
                 {"moves", Json::array()}});
    for (const auto& [worth, move] : ranked)
        put_exact_score(
            json["moves"].emplace_back(Json{{"san", to_san(game, move)}, {"uci", to_uci(game, move)}}),
            worth);
    return json;
}

}  // namespace fairylab
