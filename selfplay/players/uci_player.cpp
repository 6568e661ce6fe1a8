#include "selfplay/players/uci_player.hpp"

#include <algorithm>

#include "engine/board/notation.hpp"
#include "engine/variant/definition.hpp"
#include "selfplay/players/child_process.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

using Words = std::vector<std::string_view>;

Deadline after(Milliseconds wait) {
    return std::chrono::steady_clock::now() + std::chrono::duration_cast<Deadline::duration>(wait);
}

/// The score of an `info` line about the best move, if it has one.
std::optional<int> score_in(const Words& words) {
    const auto value_after = [&](std::string_view key) {
        const auto found = std::ranges::find(words, key);
        return words.end() - found > 1 ? to_number<int>(found[1]) : std::nullopt;
    };
    if (words.size() < 4 || words[0] != "info" || words[1] == "string" ||
        value_after("multipv").value_or(1) != 1)
        return std::nullopt;
    if (const auto centipawns = value_after("cp"))
        return std::clamp(*centipawns, -kLargestEvaluation, kLargestEvaluation);
    const auto mate = value_after("mate");
    if (!mate) return std::nullopt;
    const int moves = std::clamp(*mate, -500, 500);
    return moves > 0 ? kWin - (2 * moves - 1) : -kWin - 2 * moves;
}

/// What an engine says of itself in answer to `uci`.
struct Offer {
    std::vector<std::string> options;
    std::vector<std::string> variants{"chess"};  // UCI takes chess for granted

    [[nodiscard]] bool has_option(std::string_view name) const {
        return std::ranges::any_of(
            options, [&](const std::string& option) { return same_ignoring_case(option, name); });
    }
    [[nodiscard]] bool plays(const std::string& variant) const {
        return std::ranges::count(variants, variant) > 0;
    }

    void read(const Words& words) {
        constexpr std::size_t kMostNames = 10'000;
        if (words.size() < 3 || words[0] != "option" || options.size() + variants.size() > kMostNames) return;
        options.push_back(
            join(std::span(words.begin() + 2, std::find(words.begin() + 2, words.end(), "type")), " "));
        if (options.back() != "UCI_Variant") return;
        for (std::size_t i = 1; i < words.size(); ++i) {
            if (words[i - 1] == "var") variants.emplace_back(words[i]);
        }
    }
};

class UciPlayer final : public Player {
public:
    UciPlayer(const OutsideEngine& engine, VariantPtr variant, const MoveLimits& limits,
              const Monitor& monitor)
        : engine_(engine), variant_(std::move(variant)), limits_(limits), monitor_(monitor) {}

    void check() override {
        try {
            start();
        } catch (const ChildProcess::Failure& failure) {
            refuse("it did not start as a UCI engine: {}", failure.what());
        }
    }

    void start_game() override {
        told_.reset();
        moves_text_.clear();
        or_forfeit([&] {
            if (!process_) start();
            converse("ucinewgame\nisready", "readyok", limits_.patience);
        });
    }

    Decision decide(const Game& game, const ByColor<Milliseconds>& clocks) override {
        // An engine whose flag has fallen has lost, whatever it says later.
        const Milliseconds wait =
            limits_.has_clock() ? clocks[game.side_to_move()] : limits_.move_time + limits_.patience;
        Decision decision{};
        or_forfeit([&] {
            const std::string answer = converse(position_command(game) + '\n' + go_command(clocks),
                                                "bestmove", wait, [&](const Words& words) {
                                                    if (const auto score = score_in(words))
                                                        decision.score = score;
                                                });
            const Words words = split_words(answer);
            decision.move = parse_uci(game, words.size() > 1 ? words[1] : "");
        });
        return decision;
    }

private:
    template <class Action>
    void or_forfeit(Action action) {
        try {
            action();
        } catch (const ChildProcess::Failure& failure) {
            process_.reset();
            throw Forfeit(failure.fault == ChildProcess::Fault::Late ? kTimedOut : kCrashed, failure.what());
        } catch (const InputError& error) {
            process_.reset();
            throw Forfeit(started_ ? kMovedIllegally : kCrashed, error.what());
        }
    }

    /// Sends the commands, and returns the first line that starts with `last_word`.
    std::string converse(const std::string& commands, std::string_view last_word, Milliseconds wait,
                         const std::function<void(const Words&)>& on_line = {}) {
        const Deadline deadline = after(wait);
        process_->write_line(commands, deadline);
        while (true) {
            std::string line = process_->read_line(deadline);
            const Words words = split_words(line);
            if (!words.empty() && words[0] == last_word) return line;
            if (on_line) on_line(words);
        }
    }

    Offer ask_offer() {
        Offer offer;
        converse("uci", "uciok", limits_.patience, [&](const Words& words) { offer.read(words); });
        return offer;
    }

    void set_option(std::string_view name, std::string_view value) {
        converse(fmt::format("setoption name {} value {}\nisready", name, value), "readyok",
                 limits_.patience);
    }

    void start() {
        started_ = false;
        process_ = std::make_unique<ChildProcess>(engine_.command, monitor_);
        Offer offer = ask_offer();
        for (const auto& [name, value] : engine_.options) {
            if (!offer.has_option(name))
                refuse("it has no option {}{}", quote(name), did_you_mean(name, offer.options));
            set_option(name, value);
        }
        if (!offer.plays(engine_.variant) && !engine_.options.empty()) offer = ask_offer();
        if (!offer.plays(engine_.variant) && offer.has_option("VariantPath")) {
            Rules renamed = variant_->rules();
            renamed.name = engine_.variant;
            const TemporaryFile definition(definition_text(renamed));
            set_option("VariantPath", definition.path().string());
            offer = ask_offer();
        }
        if (!offer.plays(engine_.variant)) {
            refuse("it does not know the variant {}; if it plays these very rules, add ',variant=NAME'",
                   quote(variant_->name()));
        }
        if (offer.has_option("UCI_Variant")) set_option("UCI_Variant", engine_.variant);
        started_ = true;
    }

    /// Adds only the new moves, since this runs on the engine's clock.
    std::string position_command(const Game& game) {
        if (!told_) told_.emplace(game.variant(), game.start_fen());
        for (const Move move : game.moves().subspan(told_->moves().size())) {
            moves_text_ += ' ' + to_uci(*told_, move);
            told_->play(move);
        }
        return fmt::format("position fen {}{}{}", game.start_fen(), moves_text_.empty() ? "" : " moves",
                           moves_text_);
    }

    [[nodiscard]] std::string go_command(const ByColor<Milliseconds>& clocks) const {
        if (limits_.nodes > 0) return fmt::format("go nodes {}", limits_.nodes);
        // Some engines take 0 for no limit.
        const auto whole = [](Milliseconds time) { return std::max(static_cast<long>(time.count()), 1L); };
        if (!limits_.has_clock()) return fmt::format("go movetime {}", whole(limits_.move_time));
        return fmt::format("go wtime {0} btime {1} winc {2:.0f} binc {2:.0f}", whole(clocks[Color::White]),
                           whole(clocks[Color::Black]), limits_.increment.count());
    }

    const OutsideEngine& engine_;
    VariantPtr variant_;
    const MoveLimits& limits_;
    const Monitor& monitor_;
    std::unique_ptr<ChildProcess> process_;
    bool started_ = false;
    std::optional<Game> told_;
    std::string moves_text_;
};

}  // namespace

std::unique_ptr<Player> make_uci_player(const OutsideEngine& engine, const VariantPtr& variant,
                                        const MoveLimits& limits, const Monitor& monitor) {
    return std::make_unique<UciPlayer>(engine, variant, limits, monitor);
}

}  // namespace fairylab
