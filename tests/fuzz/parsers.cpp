#include "fuzz/parsers.hpp"

#include "analysis/batch/job_file.hpp"
#include "analysis/improve/candidates.hpp"
#include "engine/board/notation.hpp"
#include "engine/book/book_file.hpp"
#include "engine/diagram/import.hpp"
#include "engine/eval/weights_file.hpp"
#include "engine/uci/commands.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/peer_betza.hpp"
#include "engine/variant/review.hpp"
#include "engine/xboard/moves.hpp"
#include "engine/xboard/setup.hpp"
#include "lab/design/design.hpp"
#include "lab/design/edits.hpp"
#include "selfplay/formats/epd.hpp"
#include "selfplay/formats/game_files.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "selfplay/openings/imbalance.hpp"
#include "support/json.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace fairylab::test {
namespace {

using Texts = std::vector<std::string>;

void require(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error(what);
}

/// What we wrote ourselves may not be refused.
void require_accepted(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        throw std::logic_error(error.what());
    }
}

/// Whatever follows a position that was accepted must be accepted too.
void play_on(Game game, int plies) {
    Random random(game.keys().back());
    require_accepted([&] {
        for (; plies > 0 && !game.outcome(); --plies) {
            const Move move = random.pick(game.legal_moves());
            require(parse_uci(game, to_uci(game, move)) == move, "UCI text in " + game.fen());
            require(parse_san(game, to_san(game, move)) == move, "SAN in " + game.fen());
            game.play(move);
            const Game copy(game.variant(), game.fen());
            require(copy.keys().back() == game.keys().back() &&
                        std::ranges::equal(copy.legal_moves(), game.legal_moves()),
                    "the FEN " + game.fen());
        }
    });
}

const Catalogue& shipped_games() {
    static const Catalogue catalogue;
    return catalogue;
}

/// A few games that between them have most notation. An input chooses one by its first byte.
const VariantPtr& game_chosen_by(const std::string& input) {
    static const std::vector<VariantPtr> games = [] {
        std::vector<VariantPtr> found;
        for (const char* name :
             {"chess", "chess960", "crazyhouse", "shogi", "kyotoshogi", "xiangqi", "3check", "spartan"})
            found.push_back(shipped_games().find(name));
        return found;
    }();
    return games[static_cast<unsigned char>(input[0]) % games.size()];
}

/// For each of those games, its byte and a text about each of some positions of a random game.
Texts seeds_of_each_game(const std::function<std::string(const Game&)>& text_of) {
    Texts seeds;
    for (const char choice : std::string_view("01234567")) {
        Random random(choice);
        for (Game game(game_chosen_by({choice})); !game.outcome() && game.moves().size() < 100;
             game.play(random.pick(game.legal_moves()))) {
            if (game.moves().size() % 33 == 3) seeds.push_back(choice + text_of(game));
        }
    }
    return seeds;
}

std::string stored_file(const std::string& name) {
    return read_text_file(Path(FAIRYLAB_TEST_DATA) / "format-1" / name);
}

/// The lines of shipped games, put together in ways that nobody meant.
Texts definition_seeds() {
    Texts lines;
    for (const IniSection& section : shipped_games().sections()) {
        for (const IniEntry& entry : section.entries) {
            if (entry.key != "startFen" && !entry.key.starts_with("max"))
                lines.push_back(fmt::format("{} = {}\n", entry.key, entry.value));
        }
    }
    Texts seeds{definition_text(shipped_games().find("dobutsu")->rules())};
    const Texts names = shipped_games().names();
    Random random(11);
    while (seeds.size() < 150) {
        std::string& seed = seeds.emplace_back(fmt::format("[x:{}]\n", random.pick(names)));
        for (std::size_t count = 1 + random.below(4); count > 0; --count) seed += random.pick(lines);
    }
    return seeds;
}

void read_definition(const std::string& input) {
    Catalogue catalogue = shipped_games();
    catalogue.add(input, "my.ini");
    const std::size_t last = catalogue.sections().size() - 1;
    if (!review_section(catalogue, last).errors.empty()) refuse("not playable");
    const VariantPtr rules = catalogue.variant_of(last);
    require_accepted([&] {
        require(variant_from_text(definition_text(rules->rules()))->hash() == rules->hash(), "the hash");
    });
    const Game game(rules);
    play_on(game, 60);
    if (!game.outcome())
        Searcher::create(prior_weights(rules), 1 << 10)->search(game, {.limits = {.nodes = 100}});
}

void read_betza(const std::string& input) {
    const Movement movement = parse_betza(input);
    require(!movement.has([](Step step) { return step.range < 1 || (step.files == 0 && step.ranks == 0); }),
            "a step that goes nowhere");
    require_accepted(
        [&] { require(parse_betza(spelling_for_peer(input)) == movement, "the spelling for the peer"); });
}

void read_interactive_diagram(const std::string& input) {
    const auto [imported, differences] = import_diagram(input, "my.txt", "mine");
    for (const auto& difference : differences)
        require(is_utf8(difference.text) && untrimmed_lines(difference.text).size() == 1,
                "a comment of several lines");
    require_accepted([&rules = imported] {
        require(variant_from_text(definition_text(rules->rules()))->hash() == rules->hash(), "the hash");
    });
    play_on(Game(imported), 10);
}

Texts interactive_diagram_seeds() {
    return {
        "files=6\nranks=8\npromoZone=2\npromoChoice=!P*R1N\nholdingsType=1\npawn::fmW*fceF::a2-f2\n"
        "knight:N:::b1\nrook::::a1,f1:1\nhole::::c4\nking::KisO2ilO1::d1\n",
        "<div class=\"idiagram\">files=5 ranks=5 symmetry=rotate promoOffset=3 maxPromote=2 holdingsType=-1 "
        "royal=K<br>"
        "foot&nbsp;man:P:fW::a2 silver::::c1 king::K::a1 gold:+P:::, horse:+S:::,</div>",
        "symmetry=none\nroyal=3\nextinction=0\nstalemate=win\niron=2\nscout:S:fsKfmnnD::a2-c2,,f7-h7\n"
        "eagle::(af)2Wc[F?R]::a1,,h8\nking::KimN::d1,e1,,e8\n"};
}

void read_position(const std::string& input) {
    const std::string line = position_line(input.substr(!input.empty())).value_or("");
    const PositionLine position(line);
    play_on(Game(game_chosen_by(input), position.fen), 3);
    require(position.result() <= 1, "the result");
}

void read_games_in_pgn(const std::string& input) {
    const TemporaryFile file(input.substr(!input.empty()));
    Monitor monitor;
    SharedRules rules(game_chosen_by(input), shipped_games());
    Skips skips(file.path(), "games", Strictness::Skip, monitor);
    read_pgn(
        file.path(), [&](const PgnTagMap& tags) { return rules.of_tags(tags); },
        [](const PgnGame& pgn) { play_on(pgn.game, 1); },
        input.size() % 2 == 0 ? Variations::Read : Variations::Skip, skips);
    skips.finish();
}

/// Each line is tried as one of the short texts that UCI and the flags take.
void read_commands(const std::string& input) {
    Game game(game_chosen_by(input));
    for (const std::string_view line : split_lines(std::string_view(input).substr(!input.empty()))) {
        const auto words = split_words(line);
        if (words.empty()) continue;
        const std::string rest(line.substr(words[0].size()));
        if (words[0] == "position") game = uci::parse_position(game.variant(), std::span(words).subspan(1));
        if (words[0] == "go") uci::parse_go(game, std::span(words).subspan(1), Milliseconds(10));
        if (words[0] == "setoption") uci::parse_setoption(rest);
        if (words[0] == "move") game.play(parse_typed_move(game, rest));
        if (words[0] == "usermove") game.play(xboard::parse_move(game, trim(rest)));
        if (words[0] == "lift") xboard::Guide().lift(game, trim(rest));
        if (words[0] == "trade") parse_trade(game.rules(), rest);
        if (words[0] == "change") parse_candidate(*game.variant(), rest);
        // The other fields name files, which are not the fuzzer's to open.
        if (words[0] == "engine" && to_lower(rest).find("weights") == std::string::npos &&
            to_lower(rest).find("book") == std::string::npos)
            parse_player_spec(game.variant(), rest);
    }
}

/// The first line is an edit from the lab's page, and the rest is the design.
void read_edit(const std::string& input) {
    const std::size_t end = std::min(input.find('\n'), input.size());
    IniText text(input.substr(end), 0);
    try {
        lab::apply_edit(shipped_games(), text, parse_json(input.substr(0, end)));
    } catch (const Json::exception&) {
        refuse("a field is of another type");
    }
    const Json view = lab::Design(shipped_games(), text.text(), 0).view();
    require(!view["playable"].get<bool>() || view["game"].is_object(),
            "a playable design with nothing to draw");
    require(view["playable"].get<bool>() || !view["problems"].empty(),
            "an unplayable design with no problem");
    if (view["playable"].get<bool>())
        xboard::setup_lines(*lab::Design(shipped_games(), text.text(), 0).variant());
}

Texts edit_seeds() {
    Texts seeds;
    for (
        const char* edit :
        {R"({"kind":"option","key":"nMoveRule","value":"9"})", R"({"kind":"size","files":6,"ranks":11})",
         R"({"kind":"place","mirror":true,"squares":{"a3":"+P","b1":"","c3":"*"},"hand":"P","side":"black"})",
         R"({"kind":"add","name":"Big cat","betza":"WAD"})", R"({"kind":"moves","letter":"r","betza":"R4"})",
         R"({"kind":"name","letter":"r","name":"Tower"})", R"({"kind":"remove","letter":"p"})"})
        seeds.push_back(
            edit +
            std::string("\n[a:minishogi] # b\nrook = r ; c\ncustomPiece1 = z:NN\npromotedPieceType = p:z\n"));
    return seeds;
}

void read_log(const std::string& input) {
    const TemporaryFile file(input);
    Monitor monitor;
    read_games(std::array{file.path()}, monitor, [](const LoggedGame& /*game*/) {});
    for (LogReader appender(file.path()); appender.next();) continue;
}

/// The start of a real log, in each form that a log may have.
Texts log_seeds() {
    const std::string text = stored_file("minishogi.jsonl.zst");
    const auto lines = split_lines(text);
    const std::string run = std::string(lines[0]) + '\n';
    const std::string game =
        R"({"type":"game","index":0,"pair":0,"white":0,"result":"1-0","termination":"adjudicated-win",)"
        R"("positions":[{"fen":"rbsgk/4p/5/P4/KGSBR[] w - - 0 1","move":"a2a3","score":3}]})"
        "\n";
    return {run + game, run + game + game.substr(0, 50) + run + game,
            compress_line(run) + compress_line(game)};
}

void read_job(const std::string& input) {
    if (input.find("definitions") != std::string::npos || input.find('/') != std::string::npos)
        refuse("it may name a file");
    Monitor monitor;
    require(!read_job_file(TemporaryFile(input).path(), shipped_games(), {}, monitor).entrants.empty(),
            "a job of nothing");
}

void read_book_or_weights(const std::string& input) {
    static const VariantPtr weighted = shipped_games().find("gardner");
    if (input.find("\"book\"") == std::string::npos) {
        parse_weights_file(weighted, input);
    } else {
        read_book_file(TemporaryFile(input).path());
    }
}

}  // namespace

bool Parser::accepts(const std::string& input) const {
    try {
        read(input);
        return true;
    } catch (const InputError& error) {
        require(is_utf8(error.what()), "a message that is not UTF-8");
        return false;
    }
}

std::vector<Parser> fuzzed_parsers() {
    const auto as_labelled = [](const Game& game) {
        return game.moves().size() % 2 == 0 ? game.fen() + " [0.5]" : epd_fields(game) + " c9 \"1-0\";";
    };
    Texts games = seeds_of_each_game(
        [](const Game& game) { return line_text(Game(game.variant()), game.moves()) + " *\n"; });
    games.insert(games.end(),
                 {"2[Event \"a \\\"b\\\"\"]\n[Variant \"Crazyhouse\"]\n[Result \"1-0\"]\n\n1. e4 {best} d5 "
                  "(1... e5 $2 (1... c5)) 2. exd5 Qxd5 ; so\n3. P@e4 1-0\n",
                  "2[FEN \"r3k3/1P6/8/8/8/8/8/4K2R[n] w Kq - 0 1\"]\n1.O-O N@e2+ 2.Kh1 Ra1!? 3.b8=Q+ *\n",
                  "31. P-76 3c3d 2. Bxh8+ ± Pa6 3. +Bxi9 ½-½\n"});
    Texts commands = seeds_of_each_game([](const Game& game) {
        return fmt::format("position fen {} moves {}\n", game.fen(),
                           to_uci(game, game.legal_moves().front()));
    });
    commands.insert(
        commands.end(),
        {"0go wtime 10 btime 10 winc 1 movestogo 3 searchmoves e2e4 depth 4 nodes 9 mate 2 ponder\nmove ♘f3!",
         "0setoption name Move Overhead value 3\ntrade Q:RN\nchange moves.n=NW;array=rnbqkbnr",
         "0lift e2\nusermove e2e4",
         "0engine builtin,name=a,option.Hash=1\nengine cmd=x,variant=y,option.A B=3"});
    return {
        {"betza",
         {"mfWcefFimfnD", "mRcpR",  "gQ",        "t[FR]",        "yafsW",        "fhNrlB2",   "hrNN",
          "nZ0",          "fsRbhK", "FXNY(4,1)", "[F?R][cQ-mK]", "KNADcaKmcabK", "fmFfcafmF", "mRcaibR",
          "qNzB3",        "jRjjH",  "oRtQ",      "KisO3ijlO2O",  "gafsWpafqF",   "mU"},
         3000,
         read_betza},
        {"definition", definition_seeds(), 250, read_definition},
        {"position", seeds_of_each_game(as_labelled), 10'000, read_position},
        {"pgn", games, 1000, read_games_in_pgn},
        {"commands", commands, 1000, read_commands},
        {"edit", edit_seeds(), 200, read_edit},
        {"log", log_seeds(), 150, read_log},
        {"job",
         {R"({"format": 1, "variants": ["gardner"], "sweep": {"moves.n": ["NW", "D"], "array": ["qkbnr"]}, "nodes": [100, 800]})",
          R"({"format": 1, "variants": "dobutsu", "reference": null, "games": 40, "tasks": ["balance"], "sweep": {"nFoldRule": [2]}})"},
         200,
         read_job},
        {"stored",
         {stored_file("book.json"), stored_file("played-book.json"),
          weights_file_text(prior_weights(shipped_games().find("gardner")), ""),
          read_text_file(Path(FAIRYLAB_TEST_DATA) / "format-2/gardner.json.xz")},
         150,
         read_book_or_weights},
        {"diagram", interactive_diagram_seeds(), 400, read_interactive_diagram}};
}

}  // namespace fairylab::test
