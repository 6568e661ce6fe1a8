#include "selfplay/players/uci_setup.hpp"

#include <algorithm>
#include <set>

#include "engine/board/notation.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/peer_dialect.hpp"
#include "selfplay/openings/shuffled_array.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

std::optional<std::string> users_option(const OutsideEngine& engine, std::string_view name) {
    for (const auto& [given, value] : engine.options) {
        if (same_ignoring_case(given, name)) return value;
    }
    return std::nullopt;
}

/// UCI plays Chess960 as chess with an option.
bool is_chess_but_for_shuffling(const Variant& variant) {
    Rules rules = variant.rules();
    const VariantPtr chess = Catalogue().find("chess");
    rules.chess960 = false;
    rules.start_fen = chess->rules().start_fen;
    return rules_hash(rules) == chess->hash();
}

/// Returns the name under which it now knows the rules.
std::string teach(UciLink& link, const OutsideEngine& engine, const Variant& variant) {
    // Fairy-Stockfish-X, whose build for very large boards is marked so, reads more. Its moves are compared.
    if (link.name().starts_with("Fairy-Stockfish") && !link.name().ends_with(" VLB")) {
        if (const auto misreading = beyond_peer(variant.rules()))
            refuse("it would play another game: {}", *misreading);
    }
    if (const auto file = users_option(engine, "VariantPath");
        file && engine.variant == name_by_hash(variant)) {
        Catalogue theirs;
        if (std::ranges::count(theirs.add_file(*file), variant.name()) > 0 &&
            definition_text(theirs.find(variant.name())->rules()) != definition_text(variant.rules()))
            refuse(
                "its VariantPath defines {0} otherwise than we do; to let it play by that, add "
                "',variant={0}'",
                variant.name());
    }
    Rules rules = variant.rules();
    // Fairy-Stockfish uses a network only if its file is named after the game, so the game keeps its name if
    // it can.
    const bool is_free = !link.plays(rules.name) && split_words(rules.name).size() == 1;
    if (engine.variant != name_by_hash(variant) || !is_free) rules.name = engine.variant;
    const TemporaryFile definition(definition_for_peer(rules));
    link.set_option("VariantPath", definition.path().string());
    link.ask_offer();
    return rules.name;
}

std::string position_text(const Game& game) {
    const auto moves = uci_texts(rewound(game), game.moves());
    return fmt::format("position fen {}{}{}", game.start_fen(), moves.empty() ? "" : " moves ",
                       join(moves, " "));
}

/// Nothing if it takes `go perft` for a search.
std::optional<std::vector<std::string>> listed_moves(UciLink& link, const Game& game) {
    constexpr Milliseconds kLongestWait(2000);
    // With walls, a position may have more moves than a list of actions holds.
    const std::size_t most_moves = MoveList::kCapacity + game.legal_moves().size();
    std::vector<std::string> moves;
    bool is_whole = false;
    link.converse(position_text(game) + "\ngo perft 1", kLongestWait, [&](const UciLink::Words& words) {
        if (words.size() == 2 && words[0].ends_with(':') && words[1] == "1" &&
            std::ranges::any_of(words[0], is_digit))
            moves.emplace_back(words[0].substr(0, words[0].size() - 1));
        is_whole = words[0] == "Nodes";
        const bool searches =
            words[0] == "bestmove" || (words[0] == "info" && std::ranges::count(words, "depth") > 0);
        return is_whole || searches || moves.size() > most_moves;
    });
    return is_whole && (!moves.empty() || !game.moves().empty()) ? std::optional(moves) : std::nullopt;
}

void require_same_moves(const Game& game, const std::vector<std::string>& theirs) {
    // Reading a move is slow where there are thousands, so those that are spelt as ours are matched as text.
    std::set<std::string> unmatched(theirs.begin(), theirs.end());
    std::vector<Move> lacking;
    for (const Move move : game.legal_moves()) {
        if (unmatched.erase(to_uci(game, move)) == 0) lacking.push_back(move);
    }
    for (const std::string& text : theirs) {
        if (!unmatched.contains(text)) continue;
        try {
            std::erase(lacking, parse_uci(game, text));
        } catch (const InputError&) {
            refuse("it plays by other rules: in {} it allows {}, which is no legal move", game.fen(),
                   quote(text));
        }
    }
    if (!lacking.empty())
        refuse("it plays by other rules: in {} it lacks the legal move {}", game.fen(),
               to_uci(game, lacking.front()));
}

}  // namespace

void set_up(UciLink& link, const OutsideEngine& engine, const Variant& variant) {
    const bool shuffles = variant.rules().chess960;
    std::string name = engine.variant;
    const bool can_learn = link.option("VariantPath") != nullptr;
    // Ours goes first, as an engine keeps the first definition of a name. A name of the user's choice is
    // theirs to define.
    if (can_learn && name == name_by_hash(variant)) name = teach(link, engine, variant);
    for (const auto& [option, value] : engine.options) link.set_option(option, value);
    if (!link.plays(name) && !engine.options.empty()) link.ask_offer();
    if (!link.plays(name) && can_learn) name = teach(link, engine, variant);
    if (!link.plays(name) && shuffles && is_chess_but_for_shuffling(variant)) name = "chess";
    if (!link.plays(name)) {
        refuse("it does not know the variant {}; if it plays these very rules, add ',variant=NAME'",
               quote(variant.name()));
    }
    if (!same_ignoring_case(users_option(engine, "UCI_Variant").value_or(name), name))
        refuse("option 'UCI_Variant' would be overridden; give its name for the game as ',variant=NAME'");
    if (!same_ignoring_case(users_option(engine, "UCI_Chess960").value_or(shuffles ? "true" : "false"),
                            shuffles ? "true" : "false"))
        refuse("option 'UCI_Chess960' contradicts the rules of {}; leave it out", quote(variant.name()));
    if (shuffles && name == "chess" && link.option("UCI_Chess960") == nullptr)
        refuse("it has no option 'UCI_Chess960', so it cannot castle as in {}", quote(variant.name()));
    if (shuffles && link.option("UCI_Chess960") != nullptr) link.set_option("UCI_Chess960", "true");
    if (link.option("UCI_Variant") != nullptr) link.set_option("UCI_Variant", name);
}

void check_network(UciLink& link, const OutsideEngine& engine, const VariantPtr& variant,
                   Milliseconds patience) {
    const auto file = users_option(engine, "EvalFile");
    if (!file || same_ignoring_case(users_option(engine, "Use NNUE").value_or(""), "false")) return;
    link.converse(position_text(Game(variant)) + "\ngo nodes 1", patience, [&](const UciLink::Words& words) {
        const std::string line = join(words, " ");
        if (line.starts_with("info string ERROR")) refuse("it cannot load the EvalFile {}", quote(*file));
        if (line.starts_with("info string classical evaluation"))
            refuse(
                "it would not use the EvalFile {}; the file must exist and suit the game, and its name must "
                "begin with the variant's, which must be one word and no other game's",
                quote(*file));
        return words[0] == "bestmove";
    });
}

bool compare_moves(UciLink& link, const VariantPtr& variant) {
    constexpr int kPositions = 400;
    constexpr std::size_t kLongestGame = 100;
    Random random(0);
    std::optional<Game> game;
    for (int compared = 0; compared < kPositions; ++compared) {
        // Engines that read definitions list no move once the game is won, which shows whether they know how.
        if (game && game->legal_moves().empty() && link.option("VariantPath") != nullptr &&
            !listed_moves(link, *game).value_or(std::vector<std::string>()).empty())
            refuse("it plays by other rules: it plays on in {}, where the game is over", game->fen());
        if (!game || game->outcome() || game->moves().size() == kLongestGame)
            game = variant->rules().chess960 ? shuffled_array(variant, random) : Game(variant);
        if (game->outcome()) break;
        const auto theirs = listed_moves(link, *game);
        if (!theirs) return false;
        require_same_moves(*game, *theirs);
        game->play(random.pick(game->legal_moves()));
    }
    return true;
}

}  // namespace fairylab
