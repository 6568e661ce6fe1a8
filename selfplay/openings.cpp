#include "selfplay/openings.hpp"

#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

/// An EPD line has operations where a FEN has its two counters.
std::string fen_of_line(std::string_view line) {
    auto words = split_words(line.substr(0, line.find(';')));
    std::size_t fields = std::min<std::size_t>(words.size(), 4);
    while (fields < words.size() && !is_letter(words[fields][0])) ++fields;
    words.resize(fields);
    return join(words, " ");
}

void refuse_if_over(const Game& game) {
    if (const auto outcome = game.outcome())
        refuse("the game is over in {} ({})", game.fen(), name_of(outcome->ending));
}

}  // namespace

std::optional<std::uint64_t> OpeningPolicy::count() const {
    if (plies > 0 || !trials.empty()) return std::nullopt;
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
        json["starts"] = {{"count", policy.starts.size()}, {"hash", digest(join(policy.starts, "\n"))}};
    if (!policy.trials.empty()) json["trials"] = to_json(policy.trials);
    return json;
}

std::vector<std::string> read_start_positions(const VariantPtr& variant, const Path& path) {
    const std::string text = read_text_file(path);
    std::vector<std::string> starts;
    std::set<std::uint64_t> seen;
    int number = 0;
    for (const std::string_view line : split_lines(text)) {
        ++number;
        if (line.empty() || line.starts_with('#')) continue;
        at_place(fmt::format("{}:{}", path.string(), number), [&] {
            const Game game(variant, fen_of_line(line));
            refuse_if_over(game);
            // A repeated position would pass for independent evidence.
            if (seen.insert(game.keys().back()).second) starts.push_back(game.fen());
        });
    }
    if (starts.empty()) refuse("{}: it holds no position", path.string());
    return starts;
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
        return starts.empty() ? Game(variant_) : Game(variant_, starts[number % starts.size()]);
    }
    const std::uint64_t pair = policy_.pair_of(number);
    const Trial& trial = policy_.trial_of(pair);
    Random random(hash_pair(seed_, hash_text(policy_.stream + " arrays")), pair);
    const auto fens = arrays_->uneven(parse_trade(variant_->rules(), trial.trade), trial.stage, random);
    if (!fens) refuse("no legal {} array has the trade {}", name_of(trial.stage), trial.trade);
    return {variant_, (*fens)[kColors[number % 2]]};
}

Game OpeningMaker::make(std::uint64_t number) {
    constexpr int kMostAttempts = 1000;
    const Game start = start_of(number);
    refuse_if_over(start);
    Random random(hash_pair(seed_, hash_text(policy_.stream)), number);
    if (judge_) judge_->clear();
    for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
        Game game = start;
        while (std::ssize(game.moves()) < policy_.plies && !game.outcome()) {
            if (judge_) {
                const SearchRequest request{
                    .limits = {.nodes = judge_nodes_}, .noise = policy_.margin, .noise_seed = random.next()};
                game.play(judge_->search(game, request).best_move());
            } else {
                game.play(random.pick(game.legal_moves()));
            }
        }
        // A game that good moves end so early is a finding; one that random moves end is not.
        if (judge_ || !game.outcome()) return game;
    }
    refuse("{} random openings of {} plies all ended the game; ask for fewer with --opening-plies",
           kMostAttempts, policy_.plies);
}

}  // namespace fairylab
