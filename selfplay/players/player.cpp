#include "selfplay/players/player.hpp"

#include "selfplay/players/uci_player.hpp"

namespace fairylab {
namespace {

std::size_t hash_bytes_of(const BuiltinEngine& engine, const MoveLimits& pace) {
    constexpr std::size_t kTimedMegabytes = 16;
    if (engine.hash_megabytes > 0) return static_cast<std::size_t>(engine.hash_megabytes) << 20;
    return pace.nodes > 0 ? hash_bytes_for(pace.nodes) : kTimedMegabytes << 20;
}

class BuiltinPlayer final : public Player {
public:
    BuiltinPlayer(const BuiltinEngine& engine, const MoveLimits& pace)
        : searcher_(Searcher::create(engine.weights, hash_bytes_of(engine, pace), engine.parameters)),
          book_(engine.book),
          pace_(pace) {}

    void start_game() override { searcher_->clear(); }

    Decision decide(const Game& game, const ByColor<Milliseconds>& clocks) override {
        if (const BookMove* known = book_ ? book_->choice(game) : nullptr) return {known->move, std::nullopt};
        SearchLimits limits;
        if (pace_.nodes > 0) {
            limits.nodes = pace_.nodes;
        } else if (pace_.has_clock()) {
            limits.clock = ClockState{clocks[game.side_to_move()], pace_.increment};
        } else {
            limits.move_time = pace_.move_time;
        }
        const SearchReport report = searcher_->search(game, {.limits = limits});
        return {report.best_move(), report.score()};
    }

private:
    std::unique_ptr<Searcher> searcher_;
    BookPtr book_;
    const MoveLimits& pace_;
};

}  // namespace

std::string MoveLimits::text() const {
    if (nodes > 0) return fmt::format("{} nodes a move", nodes);
    if (has_clock()) return fmt::format("{:g}+{:g} s", base.count() / 1000, increment.count() / 1000);
    return fmt::format("{:g} s a move", move_time.count() / 1000);
}

std::unique_ptr<Player> make_player(const PlayerSpec& spec, const VariantPtr& variant, const MoveLimits& pace,
                                    const Monitor& monitor) {
    if (const auto* builtin = std::get_if<BuiltinEngine>(&spec.engine))
        return std::make_unique<BuiltinPlayer>(*builtin, pace);
    return make_uci_player(std::get<OutsideEngine>(spec.engine), variant, pace, monitor);
}

}  // namespace fairylab
