#include "analysis/values.hpp"

#include <algorithm>

#include "engine/variant/worth.hpp"
#include "selfplay/quiet.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

/// Material that has stood for fewer plies may be the middle of an exchange.
constexpr int kPliesToSettle = 4;

/// Positions further from a capture or pawn move are shuffling, which would swamp the rest.
constexpr int kLongestShuffle = 20;

/// All but the king, the strongest-looking first.
std::vector<PieceType> valued_types(const Rules& rules) {
    std::vector<PieceType> types = rules.types();
    std::erase_if(types, [&](PieceType type) { return rules.piece(type).is_king(); });
    std::ranges::stable_sort(types, std::greater(),
                             [&](PieceType type) { return rough_worth(rules, rules.piece(type).movement); });
    return types;
}

std::optional<std::string> lack_of_evidence(const LogisticFit& fit, const Rules& rules, PieceType type) {
    const std::string& name = rules.piece(type).name;
    switch (fit.evidence(index(type))) {
        case Evidence::TooRare:
            return fmt::format("the sides differ by a {} in only {} usable games, and it takes {}", name,
                               fit.groups_with(index(type)), LogisticFit::kFewestGroups);
        case Evidence::Entangled:
            return fmt::format("the {} is only ever won or lost together with other pieces", name);
        case Evidence::Unbounded:
            return fmt::format("an extra {} decided every game, so there is no upper bound", name);
        default: return std::nullopt;
    }
}

void put_worth(Json& json, const Worth& worth) {
    const Finding not_run = Finding::unknown("no imbalance experiment was run");
    put(json, "regression", worth.in_pawns);
    put(json, "imbalance", not_run);
    put(json["in_knights"], "regression", worth.in_knights);
    put(json["in_knights"], "imbalance", not_run);
}

}  // namespace

ValueRegression::ValueRegression(VariantPtr variant) {
    summary_.variant = std::move(variant);
    const Rules& rules = summary_.variant->rules();
    for (const PieceType type : valued_types(rules)) {
        summary_.pawn = rules.foot_type().value_or(type);
        if (!summary_.knight && rules.piece(type).movement == parse_betza("N")) summary_.knight = type;
    }
    if (const auto knight = rules.type_with_key("knight")) summary_.knight = knight;
}

void ValueRegression::add_game(const LoggedGame& logged) {
    require_same_rules(*summary_.variant, logged);
    ++summary_.games;
    if (logged.run->pace.nodes > 0) summary_.nodes.insert(logged.run->pace.nodes);
    summary_.paces.insert(logged.run->pace.text());
    any_match_ |= logged.run->player_names.size() > 1;
    kinds_of_run_.insert(logged.run->kind_hash);
    any_adjudicated_ |= logged.run->adjudicates;

    const std::vector<PieceType> types = summary_.variant->rules().types();
    std::vector<int> surplus(types.size());
    int plies_unchanged = kPliesToSettle;
    // Nothing that happens later in the game may decide whether a position counts: it would leak the result.
    logged.replay([&](const Game& game, Move move, const Ply& ply) {
        if (is_settled(game, move, ply) && plies_unchanged >= kPliesToSettle &&
            game.halfmove_clock() <= kLongestShuffle) {
            for (const PieceType type : types)
                surplus[index(type)] = game.count(Color::White, type) - game.count(Color::Black, type);
            add_position(logged.group(), surplus, game.side_to_move(), game.phase(), logged.record.result);
        }
        plies_unchanged = game.is_capture(move) || move.promotes() ? 0 : plies_unchanged + 1;
    });
}

void ValueRegression::add_position(std::uint64_t group, std::span<const int> surplus, Color side_to_move,
                                   double phase, Result result) {
    ++summary_.positions;
    Observation seen{{surplus.begin(), surplus.end()}, white_score(result)};
    seen.predictors.push_back(sign(side_to_move));
    std::vector<Observation>& game = stages_[phase >= 2.0 / 3 ? 0 : phase >= 1.0 / 3 ? 1 : 2][group];
    // Material stands for many plies, so most positions repeat one of the last two.
    const auto recent = std::span(game).last(std::min<std::size_t>(game.size(), 2));
    const auto same = std::ranges::find_if(recent, [&](const Observation& other) {
        return other.predictors == seen.predictors && other.outcome == seen.outcome;
    });
    if (same != recent.end()) {
        ++same->count;
    } else {
        game.push_back(std::move(seen));
    }
}

Finding ValueRegression::ratio(const LogisticFit& fit, PieceType piece, std::optional<PieceType> unit) const {
    const Rules& rules = summary_.variant->rules();
    if (!unit) return Finding::unknown("no piece of this game moves as a knight");
    for (const PieceType type : {piece, *unit}) {
        if (auto reason = lack_of_evidence(fit, rules, type)) return Finding::unknown(std::move(*reason));
    }
    if (const auto estimate = fit.ratio(index(piece), index(*unit))) return {estimate};
    return Finding::unknown(
        fmt::format("these games do not show that a {} is worth more than nothing", rules.piece(*unit).name));
}

Worth ValueRegression::worth(const LogisticFit& fit, PieceType piece) const {
    return {ratio(fit, piece, summary_.pawn), ratio(fit, piece, summary_.knight)};
}

Values ValueRegression::values() const {
    const Rules& rules = summary_.variant->rules();
    const std::size_t predictors = rules.pieces.size() + 1;
    GroupedObservations all;
    std::vector<LogisticFit> stage_fits;
    for (const GroupedObservations& stage : stages_) {
        stage_fits.emplace_back(stage, predictors);
        for (const auto& [group, observations] : stage)
            all[group].insert(all[group].end(), observations.begin(), observations.end());
    }
    const LogisticFit fit(std::move(all), predictors);

    std::vector<PieceType> types = valued_types(rules);
    if (std::ranges::all_of(types,
                            [&](PieceType type) { return fit.evidence(index(type)) == Evidence::Enough; })) {
        std::ranges::stable_sort(types, std::greater(),
                                 [&](PieceType type) { return fit.coefficient(index(type)).value; });
    }
    Values values = summary_;
    for (const PieceType type : types) {
        PieceValue& piece = values.pieces.emplace_back(
            PieceValue{rules.piece(type).letter, rules.piece(type).name, worth(fit, type), {}});
        std::ranges::transform(stage_fits, piece.by_stage.begin(),
                               [&](const LogisticFit& stage) { return worth(stage, type); });
    }
    if (kinds_of_run_.size() > 1)
        values.warnings.emplace_back("these values pool games of different weights, budgets or settings");
    if (any_match_)
        values.warnings.emplace_back(
            "in a match the stronger player wins both material and games, which distorts the values");
    if (any_adjudicated_) {
        values.warnings.emplace_back(
            "adjudicated games echo the engine's own values; `selfplay --purpose values` plays games out");
    }
    return values;
}

Values values_from_logs(std::span<const Path> logs, Monitor& monitor) {
    std::optional<ValueRegression> regression;
    read_evidence(logs, monitor, [&](const LoggedGame& game) {
        if (!regression) regression.emplace(game.run->variant);
        regression->add_game(game);
    });
    return regression.value().values();
}

Json to_json(const Values& values) {
    const auto letter_of = [&](std::optional<PieceType> type) {
        return type ? Json(std::string{values.variant->rules().piece(*type).letter}) : Json();
    };
    Json pieces = Json::array();
    for (const PieceValue& piece : values.pieces) {
        Json entry{{"letter", std::string{piece.letter}}, {"name", piece.name}};
        put_worth(entry, piece.overall);
        for (std::size_t stage = 0; stage < kStageNames.size(); ++stage)
            put_worth(entry["phases"][std::string(kStageNames[stage])], piece.by_stage[stage]);
        pieces.push_back(std::move(entry));
    }
    return {{"format", 1},
            {"variant", values.variant->name()},
            {"rules", values.variant->hash()},
            {"nodes", values.nodes},
            {"paces", values.paces},
            {"games", values.games},
            {"positions", values.positions},
            {"pawn", letter_of(values.pawn)},
            {"knight", letter_of(values.knight)},
            {"pieces", pieces},
            {"warnings", values.warnings}};
}

}  // namespace fairylab
