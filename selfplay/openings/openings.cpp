#include "selfplay/openings/openings.hpp"

#include "engine/board/notation.hpp"
#include "selfplay/openings/shuffled_array.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {

Game Opening::game(const VariantPtr& variant) const {
    Game current(variant, fen);
    for (const std::string_view move : split_words(moves)) current.play(parse_uci(current, move));
    return current;
}

Opening opening_of(const Game& game) {
    return {game.start_fen(), join(uci_texts(rewound(game), game.moves()), " ")};
}

std::string openings_hash(std::span<const Opening> openings) {
    std::vector<std::string> lines(openings.size());
    std::ranges::transform(openings, lines.begin(), [](const Opening& one) {
        return one.moves.empty() ? one.fen : one.fen + " moves " + one.moves;
    });
    return digest(join(lines, "\n"));
}

void refuse_if_over(const Game& game) {
    if (const auto outcome = game.outcome())
        refuse("the game is over in {} ({})", game.fen(), ending_words(name_of(outcome->ending)));
}

std::optional<std::uint64_t> OpeningPolicy::count() const {
    if (plies > 0 || draws_starts || !trials.empty()) return std::nullopt;
    return std::max<std::size_t>(starts.size(), 1);
}

std::uint64_t OpeningPolicy::pair_of(std::uint64_t number) const {
    if (!trials.empty()) return number / 2;
    const auto openings = count();
    return openings ? number % *openings : number;
}

Json to_json(const OpeningPolicy& policy) {
    const bool random = policy.kind == OpeningPolicy::Kind::Random;
    Json json{{"kind", random ? "random" : "near-best"}, {"plies", policy.plies}, {"stream", policy.stream}};
    if (!random) json["margin"] = policy.margin;
    if (!policy.starts.empty())
        json["starts"] = {{"count", policy.starts.size()}, {"hash", openings_hash(policy.starts)}};
    if (std::ranges::any_of(policy.starts, [](const Opening& one) { return !one.moves.empty(); }))
        json["starts"]["have_moves"] = true;
    if (policy.draws_starts) json["starts"]["drawn"] = true;
    if (!policy.trials.empty()) json["trials"] = to_json(policy.trials);
    return json;
}

OpeningMaker::OpeningMaker(const OpeningPolicy& policy, const Weights& judge, std::uint64_t judge_nodes,
                           std::uint64_t seed)
    : policy_(policy), variant_(judge.variant()), judge_nodes_(judge_nodes), seed_(seed) {
    if (policy.kind == OpeningPolicy::Kind::NearBest)
        judge_ = Searcher::create(judge, hash_bytes_for(judge_nodes));
    if (!policy.trials.empty()) arrays_.emplace(variant_);
}

Game OpeningMaker::start_of(std::uint64_t number) const {
    if (!arrays_) {
        const auto& starts = policy_.starts;
        if (starts.empty()) {
            if (!variant_->rules().chess960 || policy_.count()) return Game(variant_);
            Random random(hash_pair(seed_, hash_text(policy_.stream + " shuffles")), number);
            return shuffled_array(variant_, random);
        }
        if (policy_.draws_starts)
            number = Random(hash_pair(seed_, hash_text(policy_.stream + " starts")), number).next();
        return starts[number % starts.size()].game(variant_);
    }
    const std::uint64_t pair = policy_.pair_of(number);
    const Trial& trial = policy_.trial_of(pair);
    Random random(hash_pair(seed_, hash_text(policy_.stream + " arrays")), pair);
    const auto fens = arrays_->uneven(parse_trade(variant_->rules(), trial.trade), trial.stage, random);
    if (!fens) refuse("no legal {} array has the trade {}", name_of(trial.stage), trial.trade);
    return {variant_, (*fens)[kColors[number % 2]]};
}

Game OpeningMaker::make(std::uint64_t number) {
    constexpr SearchLimits kOnePly{.nodes = 10'000, .depth = 1};
    constexpr int kMostAttempts = 1000;
    const Game start = start_of(number);
    refuse_if_over(start);
    Random random(hash_pair(seed_, hash_text(policy_.stream)), number);
    if (judge_) judge_->clear();
    Game game = start;
    for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
        game = start;
        for (int ply = 0; ply < policy_.plies && !game.outcome(); ++ply) {
            if (judge_) {
                SearchRequest request{
                    .limits = {.nodes = judge_nodes_}, .noise = policy_.margin, .noise_seed = random.next()};
                const SearchReport report = judge_->search(game, request);
                // A search that is cut off within its first ply has chosen among only the first few moves.
                request.limits = kOnePly;
                game.play((report.depth > 0 ? report : judge_->search(game, request)).best_move());
            } else {
                game.play(random.pick(game.legal_moves()));
            }
        }
        // An opening that ends the game is kept if good moves did that, but drawn again if random ones did.
        if (judge_ || !game.outcome()) return game;
    }
    // The game is too short for such an opening, so half of a random game must do.
    return played(start, game.moves().first(game.moves().size() / 2));
}

}  // namespace fairylab
