#include "lab/play/games.hpp"

#include "analysis/report/exhibits.hpp"
#include "engine/board/notation.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/description.hpp"
#include "lab/play/gestures.hpp"
#include "selfplay/formats/game_files.hpp"
#include "selfplay/formats/pgn.hpp"
#include "support/json.hpp"

namespace fairylab::lab {
namespace {

struct Strength {
    const char* name;
    std::uint64_t nodes;
    int noise;  ///< in centipawns; any move that near the best may be played
};

constexpr std::array<Strength, 5> kStrengths{{{"Beginner", 60, 400},
                                              {"Casual", 400, 120},
                                              {"Club player", 4000, 30},
                                              {"Expert", 60'000, 10},
                                              {"Strongest", 2'000'000, 5}}};

struct WarningList final : Monitor {
    void warn(std::string_view message) override { warnings.emplace_back(message); }

    std::vector<std::string> warnings;
};

std::vector<std::string> squares_in_check(const Game& game) {
    std::vector<std::string> names;
    if (!game.in_check()) return names;
    const Setup setup = game.setup();
    for (const Coord at : game.rules().squares()) {
        const Piece piece = setup[at].piece;
        if (piece != Piece::None && color_of(piece) == game.side_to_move() &&
            game.rules().is_royal(type_of(piece)) && game.is_guarded(at, !game.side_to_move()))
            names.push_back(at.name());
    }
    return names;
}

/// A game that is not shipped goes to the page as a definition.
Json reference_to(const Variant& variant) {
    return has_shipped_rules(variant) ? Json{{"shipped", variant.name()}}
                                      : Json{{"text", definition_text(variant.rules())}, {"section", 0}};
}

}  // namespace

Game game_in(const VariantPtr& variant, const Json& request) {
    const std::string fen = request.value("fen", "");
    const Json moves = request.value("moves", Json::array());
    if (std::ssize(moves) > kMostPlies) refuse("a game may have up to {} plies", kMostPlies);
    Game game = trim(fen).empty() ? Game(variant) : Game(variant, fen);
    for (const Json& move : moves) game.play(parse_uci(game, move.get<std::string>()));
    return game;
}

Json ending_json(const Game& game) {
    if (const auto outcome = game.outcome())
        return {{"result", name_of(outcome->result)},
                {"termination", name_of(outcome->ending)},
                {"text", outcome_words(*outcome)}};
    if (std::ssize(game.moves()) < kMostPlies) return nullptr;
    return {{"result", name_of(Result::Draw)},
            {"termination", "adjudicated-length"},
            {"text", "A draw by sheer length"}};
}

Json position_json(const Game& game, std::size_t first_described) {
    Json json{{"start", game.start_fen()},         {"fen", game.fen()},
              {"board", placement_in(game.fen())}, {"side", to_lower(name_of(game.side_to_move()))},
              {"checked", squares_in_check(game)}, {"notes", position_notes(game.rules(), game.setup())},
              {"ending", ending_json(game)},       {"played", Json::array()}};
    json.update(json["ending"].is_null() ? gestures_json(game) : Json{{"gestures", Json::array()}});
    if (first_described >= game.moves().size()) return json;
    Game earlier = rewound(game, first_described);
    for (const Move move : game.moves().subspan(first_described)) {
        Json entry{{"move", to_uci(earlier, move)}, {"side", to_lower(name_of(earlier.side_to_move()))}};
        entry.update(play_and_describe(earlier, move));
        json["played"].push_back(std::move(entry));
    }
    return json;
}

std::vector<std::string> strength_names() {
    std::vector<std::string> names(kStrengths.size());
    std::ranges::transform(kStrengths, names.begin(), &Strength::name);
    return names;
}

SearchRequest request_at_strength(std::size_t strength, std::uint64_t seed) {
    constexpr Milliseconds kLongestThought(3000);
    if (strength >= kStrengths.size()) refuse("there are only {} strengths", kStrengths.size());
    return {.limits = {.nodes = kStrengths[strength].nodes, .move_time = kLongestThought},
            .noise = kStrengths[strength].noise,
            .noise_seed = seed};
}

std::string pgn_of(const Game& game, const Json& request) {
    const Json ending = ending_json(game);
    const std::string resigned = request.value("resigned", "");
    const std::string result(!ending.is_null() ? text_field(ending, "result")
                             : resigned.empty()
                                 ? "*"
                                 : name_of(win_for(resigned == "white" ? Color::Black : Color::White)));
    const std::string definition = definition_for_pgn(*game.variant());
    return bare_pgn_text({"Casual game",
                          "-",
                          request.value("white", "?"),
                          request.value("black", "?"),
                          result,
                          "",
                          rewound(game),
                          definition,
                          {{"Date", request.value("date", "????.??.??")}}},
                         game.moves());
}

Json games_in_pgn(std::string_view text, const VariantPtr& variant, const Catalogue& shipped) {
    constexpr std::size_t kMostGamesLoaded = 500;
    constexpr const char* kName = "the PGN";
    Json games = Json::array();
    WarningList monitor;
    std::map<std::string, std::pair<VariantPtr, Json>> by_tags;
    const std::pair<VariantPtr, Json>* rules = nullptr;
    const auto rules_of = [&](const PgnTagMap& tags) {
        const std::string name = tag_value(tags, "Variant");
        const std::string definition = tag_value(tags, kDefinitionTag);
        auto& known = by_tags[name + definition];
        if (!known.first) {
            const bool is_current =
                definition.empty() && (name.empty() || same_ignoring_case(name, variant->name()));
            known.first = is_current ? variant : SharedRules(nullptr, shipped).of_tags(tags);
            if (known.first->hash() != variant->hash()) known.second = reference_to(*known.first);
        }
        rules = &known;
        return known.first;
    };
    const auto add = [&](const PgnGame& pgn) {
        if (games.size() == kMostGamesLoaded) throw Interrupted();
        games.push_back({{"title", fmt::format("{} against {}, {}", pgn.player(Color::White),
                                               pgn.player(Color::Black), pgn.result())},
                         {"game", rules->second},
                         {"fen", pgn.game.start_fen()},
                         {"moves", uci_texts(rewound(pgn.game), pgn.game.moves())}});
    };
    const MemoryFile file(text);
    try {
        file.read_as(kName, [&](const Path& path) {
            Skips skips(path, "games", Strictness::Skip, monitor);
            read_pgn(path, rules_of, add, Variations::Skip, skips);
            skips.finish();
        });
    } catch (const Interrupted&) {
        monitor.warn(fmt::format("only the first {} games are loaded", kMostGamesLoaded));
    }
    if (games.empty()) refuse("the text has no game");
    for (std::string& warning : monitor.warnings) warning = replaced(warning, file.path().string(), kName);
    return {{"games", games}, {"warnings", monitor.warnings}};
}

}  // namespace fairylab::lab
