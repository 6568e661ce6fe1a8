#include "selfplay/logs/log_reader.hpp"

#include <set>
#include <utility>

#include "engine/board/notation.hpp"
#include "engine/variant/stored_rules.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

constexpr std::string_view kRunStart = R"({"type":"run")";

/// Release 0.1 played on after a side's last pseudo-royal piece had promoted. Such a game ends there now.
/// It had no explosions, by which such a piece is lost in the ordinary way.
bool was_played_past_its_end(const LoggedRun& run, const Game& game, Outcome outcome) {
    return run.engine.starts_with("fairylab 0.1.") && game.rules().extinction.pseudo_royal &&
           !game.rules().captures.explodes && outcome.ending == Ending::Extinction;
}

/// Checks every position, every move and the result against the rules. A compact game gets its positions.
std::vector<Move> checked_moves(const LoggedRun& run, GameRecord& record) {
    Game game(run.variant, record.start_fen);
    for (Ply& ply : record.plies) {
        try {
            if (const auto outcome = game.outcome()) {
                if (was_played_past_its_end(run, game, *outcome)) break;
                refuse("the game is already over ({})", name_of(outcome->ending));
            }
            if (ply.fen.empty())
                ply.fen = game.fen();
            else if (ply.fen != game.fen())
                refuse("the moves lead to {}, not to {}", game.fen(), quote(ply.fen));
            game.play(parse_uci(game, ply.move));
        } catch (const InputError& error) {
            refuse("ply {}: {}", game.moves().size() + 1, error.what());
        }
    }
    const auto outcome = game.outcome();
    if (outcome && was_played_past_its_end(run, game, *outcome)) {
        record.plies.resize(game.moves().size());
        record.result = outcome->result;
        record.termination = name_of(outcome->ending);
    }
    const bool agrees =
        outcome ? outcome->result == record.result && name_of(outcome->ending) == record.termination
                : record.adjudicated();
    if (!agrees) {
        refuse("it says {} by {}, but by the rules {}", name_of(record.result), quote(record.termination),
               outcome ? fmt::format("it is {} by {}", name_of(outcome->result), name_of(outcome->ending))
                       : "it goes on");
    }
    return {game.moves().begin(), game.moves().end()};
}

}  // namespace

std::string LogReader::place() const {
    return fmt::format("{}:{}", path_.string(), lines_.line_number() + (tail_ == Tail::Clean ? 0 : 1));
}

std::optional<std::string_view> LogReader::next_line() {
    if (tail_ != Tail::Clean) return std::nullopt;
    if (const auto line = lines_.next()) {
        if (lines_.gap() && !line->starts_with(kRunStart)) refuse("{}", *lines_.gap());
        torn_joints_ += lines_.gap().has_value();
        return line;
    }
    if (lines_.tail().empty() && !lines_.ends_inside_frame()) return std::nullopt;
    // A power cut can leave zeros in place of the last bytes.
    const std::string_view tail = lines_.tail().substr(0, lines_.tail().find_last_not_of('\0') + 1);
    const bool has_zeros = tail.size() < lines_.tail().size();

    // Only what could be the start of one of our records is taken for a torn one.
    constexpr std::string_view kStart = R"({"type":")";
    const bool whole =
        !lines_.ends_inside_frame() && !has_zeros && (trim(tail).empty() || Json::accept(tail));
    const bool several_lines = trim(tail).find('\r') != std::string_view::npos;
    const bool torn =
        !whole && !several_lines && (kStart.starts_with(tail.substr(0, kStart.size())) || !runs_.empty());
    tail_ = torn ? Tail::Torn : Tail::Unterminated;
    return torn ? std::nullopt : std::optional(tail);
}

std::optional<GameRecord> LogReader::read_record(std::string_view line) {
    if (!line.starts_with('{') && runs_.empty())
        refuse("not a game log, which has one JSON record on each line{}",
               use_ == LineStream::Use::Append ? "; only a plain or zstd one can be added to" : "");
    const Json record = parse_json(line);
    const std::string& type = text_field(record, "type");
    if (type == "run") {
        runs_.push_back(std::make_shared<const LoggedRun>(record));
        return std::nullopt;
    }
    if (type != "game") refuse("expected a record of type 'run' or 'game', not {}", quote(type));
    if (runs_.empty()) refuse("a game comes before any run record");
    return game_from_json(record);
}

/// Where a log that lacks its last newline has another joined to it, one line holds two records. This returns
/// the first, or nothing if it is torn, and keeps the second for later.
std::string_view LogReader::without_joint(std::string_view line) {
    const auto joint = line.rfind(kRunStart);
    if (joint == 0 || joint == std::string_view::npos) return line;
    after_joint_ = line.substr(joint);
    if (Json::accept(line.substr(0, joint))) return line.substr(0, joint);
    ++torn_joints_;
    return {};
}

/// An editor may have given a torn line its newline. It is still the last of its log, or else it is damage.
void LogReader::pass_torn_line(const std::string& line) {
    const std::string its_place = place();
    auto next = next_line();
    while (next && trim(*next).empty()) next = next_line();
    if (next && !next->starts_with(kRunStart)) at_place(its_place, [&] { return read_record(line); });
    after_joint_ = next.value_or("");
    ++torn_joints_;
}

std::optional<GameRecord> LogReader::next() {
    const auto read = [&](std::string_view line) {
        return line.empty() ? std::nullopt : at_place(place(), [&] { return read_record(line); });
    };
    while (true) {
        read(std::exchange(after_joint_, {}));
        const auto raw = next_line();
        if (!raw) return std::nullopt;
        const std::string_view line = without_joint(trim(without_byte_order_mark(*raw)));
        if (use_ == LineStream::Use::Read && line.starts_with(R"({"type":"game")") && !line.ends_with('}')) {
            pass_torn_line(std::string(line));
        } else if (auto game = read(line)) {
            return game;
        }
    }
}

LoggedGame::LoggedGame(RunPtr of_run, GameRecord unchecked)
    : run(std::move(of_run)), record(std::move(unchecked)), moves(checked_moves(*run, record)) {}

std::uint64_t LoggedGame::group() const {
    // The two games of a trial's pair start with the colours swapped.
    const std::uint64_t start = record.stage && run->opening_stream ? 0 : hash_text(record.start_fen);
    return run->opening_stream ? hash_pair(hash_pair(*run->opening_stream, start), record.pair) : start;
}

std::uint64_t LoggedGame::identity() const {
    return hash_pair(hash_text(run->variant->hash()), record.moves_hash());
}

void LoggedGame::replay(const std::function<void(const Game&, Move, const Ply&)>& visit) const {
    Game game(run->variant, record.start_fen);
    for (std::size_t i = 0; i < moves.size(); ++i) {
        visit(game, moves[i], record.plies[i]);
        game.play(moves[i]);
    }
}

void read_games(std::span<const Path> logs, Monitor& monitor,
                const std::function<void(const LoggedGame&)>& visit) {
    std::set<std::pair<std::uint64_t, std::uint64_t>> seen;
    monitor.begin("reading", "games", 0, 0);
    for (const Path& path : logs) {
        LogReader reader(path, LineStream::Use::Read);
        while (auto record = reader.next()) {
            monitor.throw_if_stopped();
            const RunPtr& run = reader.runs().back();
            at_place(fmt::format("{}: game {}", reader.place(), record->index), [&] {
                const LoggedGame game(run, std::move(*record));
                // Timed games and outside engines can play one number of one run in different ways.
                if (seen.emplace(hash_pair(hash_text(run->hash), game.record.index), game.identity()).second)
                    visit(game);
            });
            monitor.advance();
        }
        if (reader.tail() == LogReader::Tail::Torn)
            monitor.warn(reader.place() + ": the last line is torn, and is left out");
        if (reader.torn_joints() > 0)
            monitor.warn(fmt::format("{}: torn lines are left out: {}", path.string(), reader.torn_joints()));
    }
    monitor.end();
    if (seen.empty()) refuse("{}: there are no games", logs.size() == 1 ? logs.front().string() : "the logs");
}

void read_evidence(std::span<const Path> logs, Monitor& monitor,
                   const std::function<void(const LoggedGame&)>& visit) {
    std::uint64_t forfeits = 0;
    bool any_other = false;
    read_games(logs, monitor, [&](const LoggedGame& game) {
        forfeits += game.record.forfeited();
        any_other |= !game.record.forfeited();
        if (!game.record.forfeited()) visit(game);
    });
    if (!any_other) refuse("there is nothing but {} forfeited games", forfeits);
    if (forfeits > 0) monitor.warn(fmt::format("{} forfeited games are left out", forfeits));
}

void require_same_rules(const Variant& expected, const LoggedGame& game) {
    const Variant& found = *game.run->variant;
    if (found.hash() == expected.hash()) return;
    refuse("it was played under other rules: {}", other_rules_text(found, expected));
}

}  // namespace fairylab
