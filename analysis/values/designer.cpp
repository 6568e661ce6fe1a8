#include "analysis/values/designer.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/values/trade.hpp"

namespace fairylab {
namespace {

// Trades are kept small, as values add up less well the more pieces differ.
constexpr int kMostPiecesASide = 3;
constexpr int kMostPieces = 4;

/// A trade within this many logits counts as level: its expected score is from 30 to 70%.
constexpr double kLevelLogits = 0.85;

// A stage takes less level trades until it has this many, and this many with each piece.
constexpr std::size_t kFewestTrades = 24;
constexpr int kFewestTradesAPiece = 8;

constexpr std::size_t kTradesAPiece = 16;

/// With many games there are more trades, as their lack of fit would otherwise limit the precision.
constexpr std::uint64_t kPairsATrade = 12;

/// The part of the games that is spread evenly, which shows the lack of fit and forgives a wrong guess.
constexpr double kEvenPart = 0.3;

constexpr std::size_t kMostTrades = 600;
constexpr int kShares = 30'000;

/// The ending gets only what its own column needs, and the rest goes as the stages count in the points.
double share_of_stage(Stage stage, std::uint64_t pairs) {
    constexpr double kPairsForTheEnding = 400;
    constexpr double kLeastForTheEnding = 0.06;
    constexpr double kEven = 1.0 / kStages.size();
    const double ending =
        std::clamp(kPairsForTheEnding / static_cast<double>(pairs + 1), kLeastForTheEnding, kEven);
    const double in_points = kStageWeightsOfPoints[stage] /
                             std::reduce(kStageWeightsOfPoints.begin(), kStageWeightsOfPoints.end());
    return std::lerp(in_points, kEven, ending / kEven);
}

int pieces_with_sign(const Surplus& trade, int sign) {
    return std::accumulate(trade.begin(), trade.end(), 0,
                           [&](int pieces, int count) { return pieces + std::max(sign * count, 0); });
}

/// Adds every small trade that extends `trade` among `types`, but only one of each trade and its reverse.
void add_small_trades(Surplus& trade, std::span<const PieceType> types, std::vector<Surplus>& found) {
    const int first = pieces_with_sign(trade, 1);
    const int second = pieces_with_sign(trade, -1);
    if (types.empty() || first + second == kMostPieces) {
        if (first > 0) found.push_back(trade);
        return;
    }
    const int room = kMostPieces - first - second;
    int& count = trade[index(types.front())];
    for (count = first == 0 ? 0 : -std::min(room, kMostPiecesASide - second);
         count <= std::min(room, kMostPiecesASide - first); ++count)
        add_small_trades(trade, types.subspan(1), found);
    count = 0;
}

}  // namespace

Designer::Designer(const VariantPtr& variant)
    : variant_(variant), types_(valued_types(variant->rules())), arrays_(variant) {
    Surplus none(variant->rules().pieces.size());
    add_small_trades(none, types_, trades_);
    // Shuffle, so that a list cut short favours no piece.
    Random random(0);
    random.shuffle(trades_);
}

const std::optional<Trial>& Designer::trial_of(const Surplus& trade, Stage stage) {
    const auto [entry, is_new] = trials_[stage].try_emplace(trade);
    if (is_new && arrays_.can_make(trade, stage))
        entry->second = {trade_text(variant_->rules(), trade), stage};
    return entry->second;
}

bool Designer::can_place(PieceType type) {
    Surplus odds(variant_->rules().pieces.size());
    odds[index(type)] = 1;
    return std::ranges::any_of(kStages, [&](Stage stage) { return trial_of(odds, stage).has_value(); });
}

std::vector<Surplus> Designer::candidates(const Belief& belief, std::span<const PieceType> focus, Stage stage,
                                          std::size_t level_trades) {
    // Level trades come first, those of the fewest pieces and with a piece in focus before the others.
    std::vector<std::pair<double, const Surplus*>> ranked;
    for (const Surplus& trade : trades_) {
        const double lead =
            std::abs(std::inner_product(trade.begin(), trade.end(), belief.logits(stage).begin(), 0.0));
        const bool in_focus =
            std::ranges::any_of(focus, [&](PieceType type) { return trade[index(type)] != 0; });
        const int pieces = pieces_with_sign(trade, 1) + pieces_with_sign(trade, -1);
        ranked.emplace_back(lead > kLevelLogits ? lead : pieces - 2 * kMostPieces - 1.5 * in_focus, &trade);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });

    std::vector<Surplus> chosen;
    ByType<int> uses{};
    for (const auto& [rank, entry] : ranked) {
        const Surplus& trade = *entry;
        const auto is_short = [&](PieceType type) {
            return trade[index(type)] != 0 && uses[type] < kFewestTradesAPiece;
        };
        const std::size_t wanted =
            rank < 0 ? std::max({kFewestTrades, kTradesAPiece * types_.size(), level_trades}) : kFewestTrades;
        if ((chosen.size() >= wanted && std::ranges::none_of(types_, is_short)) || !trial_of(trade, stage))
            continue;
        chosen.push_back(trade);
        for (const PieceType type : types_) uses[type] += trade[index(type)] != 0;
    }
    return chosen;
}

/// The error of each piece's points.
std::vector<Numbers> Designer::contrasts(const Belief& belief, std::span<const PieceType> focus,
                                         Stage stage) const {
    constexpr double kWeightOutOfFocus = 0.1;
    const std::vector<PieceType> anchors = point_scale_of(variant_->rules()).anchors;
    double unit = 0;
    for (const PieceType anchor : anchors) unit += belief.size_of(anchor, stage);
    std::vector<Numbers> rows;
    for (const PieceType type : types_) {
        const double weight = focus.empty() || std::ranges::count(focus, type) > 0 ? 1 : kWeightOutOfFocus;
        Numbers& row = rows.emplace_back(variant_->rules().pieces.size());
        row[index(type)] = weight;
        // A lone anchor stands for the scale, as its own points have no error.
        if (anchors == std::vector{type}) continue;
        for (const PieceType anchor : anchors)
            row[index(anchor)] -= weight * belief.size_of(type, stage) / unit;
    }
    return rows;
}

std::vector<Trial> Designer::design(const Belief& belief, std::span<const PieceType> focus,
                                    std::uint64_t pairs) {
    std::vector<Trial> trials;
    for (const Stage stage : kStages) {
        const double stage_share = share_of_stage(stage, pairs);
        const double stage_pairs = stage_share * static_cast<double>(pairs);
        const std::vector<Surplus> trades =
            candidates(belief, focus, stage,
                       std::min(static_cast<std::size_t>(stage_pairs) / kPairsATrade, kMostTrades));
        if (trades.empty()) continue;
        std::vector<Numbers> rows;
        rows.reserve(trades.size());
        for (const Surplus& trade : trades) rows.emplace_back(trade.begin(), trade.end());
        const Numbers best =
            best_shares(rows, belief.logits(stage), contrasts(belief, focus, stage), stage_pairs);
        for (std::size_t i = 0; i < trades.size(); ++i) {
            const double share = std::lerp(best[i], 1 / static_cast<double>(trades.size()), kEvenPart);
            trials.emplace_back(trial_of(trades[i], stage).value()).share =
                static_cast<int>(std::ceil(kShares * stage_share * share));
        }
    }

    return trials;
}

std::vector<Trial> Designer::design_for_trades(std::span<const Surplus> trades) {
    const Rules& rules = variant_->rules();
    std::vector<Trial> trials;
    const auto add = [&](const Surplus& trade, int share) {
        const std::size_t before = trials.size();
        for (const Stage stage : kStages) {
            if (const auto& trial = trial_of(trade, stage)) trials.emplace_back(*trial).share = share;
        }
        return trials.size() > before;
    };
    for (const Surplus& trade : trades) {
        if (!add(trade, 2)) {
            refuse("the trade {} is impossible: no legal array of {} has room for those pieces",
                   trade_text(rules, trade), rules.name);
        }
    }
    add(pawn_odds(rules), 1);
    return trials;
}

}  // namespace fairylab
