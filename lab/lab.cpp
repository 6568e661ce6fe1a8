#include "lab/lab.hpp"

#include "analysis/position/mistakes.hpp"
#include "analysis/report/exhibits.hpp"
#include "analysis/report/findings.hpp"
#include "analysis/report/report.hpp"
#include "analysis/report/value_table.hpp"
#include "engine/board/notation.hpp"
#include "engine/book/book_file.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "engine/variant/option_values.hpp"
#include "lab/design/design.hpp"
#include "lab/design/edits.hpp"
#include "lab/design/painting.hpp"
#include "lab/design/placing.hpp"
#include "lab/play/games.hpp"
#include "selfplay/openings/shuffled_array.hpp"

namespace fairylab::lab {
namespace {

constexpr std::size_t kLargestPgnBytes = 4 << 20;

std::uint64_t seed_in(const Json& request) {
    return request.contains("seed") ? unsigned_number(request["seed"]) : kDefaultSeed;
}

void require_not_over(const Game& game) {
    if (!ending_json(game).is_null()) refuse("the game is over");
}

Stroke stroke_in(const Json& json) {
    const auto choice = [&](const char* name, const std::vector<std::string>& names) {
        return at_place(name, [&] { return option_values::read_choice(text_field(json, name), names); });
    };
    const std::size_t use = choice("use", {"both", "move", "capture"});
    return {integer_field(json, "files", 1 - kMaxFiles, kMaxFiles - 1),
            integer_field(json, "ranks", 1 - kMaxRanks, kMaxRanks - 1),
            static_cast<Stroke::Brush>(choice("brush", {"leap", "slide", "short", "lame", "hop", "erase"})),
            static_cast<Stroke::Symmetry>(choice("symmetry", {"all", "mirror", "none"})),
            use != 2,
            use != 1};
}

Json stored_json(const std::string& file, const StoredText& stored) {
    return {{"file", file}, {"text", stored.text}, {"stamp", stored.stamp}};
}

Json values_json(const ValueTable& table) {
    Json rows = Json::array();
    for (const auto& [letter, name, cells] : table.rows) {
        Json& row = rows.emplace_back(Json::array({name}));
        for (const auto& [value, range] : cells) row.push_back(fmt::format("{} {}", value, range));
    }
    return {{"columns", table.columns}, {"rows", rows}};
}

/// Each repair in a job's results, with the search that found it.
std::vector<std::pair<const Json*, const Json*>> repairs_in(const Json& results) {
    std::vector<std::pair<const Json*, const Json*>> repairs;
    if (!results.contains("improvements")) return repairs;
    for (const Json& search : list_field(results, "improvements")) {
        if (!search.contains("repairs")) continue;
        for (const Json& repair : list_field(search, "repairs")) repairs.emplace_back(&search, &repair);
    }
    return repairs;
}

}  // namespace

Lab::Lab(const Path& folder, JobSettings settings) : folder_(folder), jobs_(folder_, std::move(settings)) {}

Json Lab::answer(std::string_view question, const Json& request) {
    static const std::map<std::string_view, Json (Lab::*)(const Json&)> questions{
        {"welcome", &Lab::welcome},   {"files", &Lab::files},       {"open", &Lab::open},
        {"save", &Lab::save},         {"create", &Lab::create},     {"design", &Lab::design},
        {"piece", &Lab::piece},       {"rules", &Lab::rules},       {"differences", &Lab::differences},
        {"position", &Lab::position}, {"reply", &Lab::reply},       {"set-up", &Lab::set_up},
        {"pgn", &Lab::pgn},           {"load", &Lab::load},         {"analyse", &Lab::analyse},
        {"judge", &Lab::judge},       {"findings", &Lab::findings}, {"job", &Lab::job},
        {"adopt", &Lab::adopt}};
    const auto found = questions.find(question);
    if (found == questions.end()) refuse("the lab has no question {}", quote(question));
    try {
        return (this->*found->second)(request);
    } catch (const Json::exception& error) {
        refuse("the request is not in the form that {} takes: {}", question, error.what());
    }
}

std::string Lab::report_of(const std::string& job) {
    Monitor silent;
    return make_report(jobs_.path_of(job), silent).html;
}

std::string Lab::text_of(const Json& game) const {
    return game.contains("text") ? text_field(game, "text")
                                 : folder_.read_design(text_field(game, "file")).text;
}

Lab::KnownGame& Lab::known(const Json& game) {
    constexpr std::size_t kGamesKept = 4;
    const std::string text = game.contains("shipped") ? "" : text_of(game);
    const std::size_t section = game.value("section", 0U);
    const std::string key = fmt::format("{} {} {}", game.value("shipped", ""), section, text);
    if (const auto found = std::ranges::find(known_, key, &KnownGame::key); found != known_.end()) {
        known_.splice(known_.begin(), known_, found);
    } else {
        known_.push_front({key, game.contains("shipped") ? shipped_.find(text_field(game, "shipped"))
                                                         : Design(shipped_, text, section).variant()});
        known_.resize(std::min(known_.size(), kGamesKept));
    }
    return known_.front();
}

VariantPtr Lab::variant_of(const Json& game) {
    const std::scoped_lock turn(mutex_);
    return known(game).variant;
}

std::shared_ptr<const Analyst> Lab::analyst_of(const Json& game) {
    const VariantPtr variant = variant_of(game);
    const auto [weights, book] = jobs_.learnt_for(*variant);
    std::shared_ptr<Tablebase> tables;
    // The engine plays on without tables that it may not read.
    jobs::damage_of("endings", [&] {
        folder_.require_no_link_out("endings");
        tables = Analyst::tables_below(folder_ / "endings", *variant);
    });
    std::string sources = tables ? "tables" : "";
    for (const Path& file : {weights, book}) {
        if (!file.empty())
            sources += fmt::format(" {} {}", file.string(),
                                   last_write_time(folder_ / file).time_since_epoch().count());
    }
    {
        const std::scoped_lock turn(mutex_);
        if (const KnownGame& kept = known(game);
            kept.analyst && kept.sources == sources && kept.variant == variant)
            return kept.analyst;
    }
    auto analyst = std::make_shared<const Analyst>(
        Analyst{weights.empty() ? default_weights(variant) : read_weights_file(variant, folder_ / weights),
                book.empty() ? shipped_book(*variant)
                             : std::make_shared<const Book>(read_book_file(folder_ / book, *variant)),
                tables});
    const std::scoped_lock turn(mutex_);
    KnownGame& kept = known(game);
    kept.sources = sources;
    kept.variant = variant;
    return kept.analyst = analyst;
}

Game Lab::game_of(const Json& request) {
    return game_in(variant_of(field(request, "game")), request);
}

Json Lab::welcome(const Json& /*request*/) {
    return {{"folder", folder_.root()},
            {"shipped", shipped_.names()},
            {"form", option_form()},
            {"strengths", strength_names()}};
}

Json Lab::files(const Json& /*request*/) {
    Json designs = Json::array();
    for (const std::string& file : folder_.files_in("", ".ini")) {
        Json& entry = designs.emplace_back(Json{{"file", file}, {"sections", Json::array()}});
        // Opening such a file says what is wrong with it.
        jobs::damage_of(file, [&] {
            const StoredText stored = folder_.read_design(file);
            entry["stamp"] = stored.stamp;
            for (const IniSection& section : parse_ini(stored.text, file))
                entry["sections"].push_back(section.name);
        });
    }
    Json games = Json::array();
    for (const std::string& file : folder_.files_in("games", ".pgn")) {
        const auto written =
            std::chrono::file_clock::to_sys(last_write_time(folder_.root() / "games" / file));
        games.push_back(
            {{"file", file}, {"seconds", std::chrono::duration<double>(written.time_since_epoch()).count()}});
    }
    return {{"designs", designs}, {"games", games}};
}

Json Lab::open(const Json& request) {
    const std::string& file = text_field(request, "file");
    const StoredText stored = folder_.read_design(file);
    if (stored.stamp.empty()) refuse("the lab's folder has no {}", quote(file));
    return stored_json(file, stored);
}

Json Lab::save(const Json& request) {
    const std::string& file = text_field(request, "file");
    const auto stamp =
        request.value("overwrite", false) ? std::nullopt : std::optional(text_field(request, "stamp"));
    const auto saved = folder_.save_design(file, text_field(request, "text"), stamp);
    return saved ? stored_json(file, *saved) : Json{{"conflict", true}};
}

Json Lab::create(const Json& request) {
    const std::string name(trim(text_field(request, "name")));
    std::string text;
    if (request.contains("pasted")) {
        text = text_from_paste(name, text_field(request, "pasted"));
    } else if (const Json& game = field(request, "game"); game.contains("shipped")) {
        text = child_text(shipped_, name, text_field(game, "shipped"));
    } else {
        IniText copy(text_of(game), game.value("section", 0U));
        copy.rename(name);
        copy.drop_later_sections();
        text = copy.text();
    }
    const std::string file = folder_.add_design(name.empty() ? IniText(text, -1).section().name : name, text);
    return stored_json(file, folder_.read_design(file));
}

Json Lab::design(const Json& request) {
    std::string text = text_field(request, "text");
    const std::size_t section = request.value("section", 0U);
    if (request.contains("edit")) {
        IniText edited(text, section);
        apply_edit(shipped_, edited, request["edit"]);
        text = edited.text();
    }
    Json view = Design(shipped_, text, section).view();
    view["text"] = std::move(text);
    return view;
}

Json Lab::piece(const Json& request) {
    std::string betza(trim(with_plain_typing(text_field(request, "betza"))));
    if (request.contains("stroke")) betza = painted(betza, stroke_in(request["stroke"]));
    parse_betza(betza);
    return {{"betza", betza}};
}

Json Lab::differences(const Json& request) {
    const Json& games = list_field(request, "games");
    return differences_json(*variant_of(games.at(0)), *variant_of(games.at(1)));
}

Json Lab::rules(const Json& request) {
    const VariantPtr variant = variant_of(field(request, "game"));
    Json exhibit = rules_exhibit(*variant);
    exhibit["hash"] = variant->hash();
    const Path learnt = jobs_.learnt_for(*variant).weights;
    exhibit["weights"] =
        learnt.empty() ? default_weights_source(*variant) : "from " + learnt.parent_path().string();
    return exhibit;
}

Json Lab::position_after(const Game& game, const Json& request) {
    Json json = position_json(game, request.value("known", 0U));
    if (request.contains("white") && !game.moves().empty() &&
        (!json["ending"].is_null() || request.contains("resigned")))
        json["saved"] = folder_.add_game(game.rules().name, pgn_of(game, request));
    return json;
}

Json Lab::position(const Json& request) {
    Game game = game_of(request);
    if (request.value("shuffle", false) && game.rules().chess960) {
        Random random(seed_in(request));
        game = shuffled_array(game.variant(), random);
    }
    if (request.contains("typed")) {
        require_not_over(game);
        game.play(parse_typed_move(game, without_move_number(trim(text_field(request, "typed")))));
    }
    return position_after(game, request);
}

Json Lab::reply(const Json& request) {
    const auto analyst = analyst_of(field(request, "game"));
    Game game = game_in(analyst->weights.variant(), request);
    require_not_over(game);
    const SearchRequest search =
        request_at_strength(request.value("strength", 0U), hash_pair(seed_in(request), game.moves().size()));
    game.play(analyst->search(game, search).best_move());
    return position_after(game, request);
}

Json Lab::set_up(const Json& request) {
    const VariantPtr variant = variant_of(field(request, "game"));
    const Rules& rules = variant->rules();
    const std::string& given = text_field(request, "fen");
    const Setup before = parse_fen(rules, trim(given).empty() ? rules.start_fen : given);
    const Setup setup =
        request.contains("edit") ? placed(rules, before, request["edit"], Placing::Position) : before;
    Json json{{"fen", write_fen(rules, setup)}, {"side", to_lower(name_of(setup.side_to_move))}};
    try {
        static_cast<void>(Game(variant, setup));
    } catch (const InputError& error) {
        json["problem"] = error.what();
    }
    return json;
}

Json Lab::pgn(const Json& request) {
    const Game game = game_of(request);
    const std::string text = pgn_of(game, request);
    return {{"pgn", text}, {"saved", folder_.add_game(game.rules().name, text)}};
}

Json Lab::load(const Json& request) {
    const std::string text =
        request.contains("saved")
            ? read_text_file(folder_ / (Path("games") / text_field(request, "saved")), kLargestPgnBytes)
            : text_field(request, "pgn");
    return games_in_pgn(text, variant_of(field(request, "game")), shipped_);
}

Json Lab::analyse(const Json& request) {
    constexpr std::uint64_t kMostNodes = 20'000'000;
    constexpr int kMostLines = 8;
    constexpr Milliseconds kLongest(10'000);
    // The page has moved on from any earlier position.
    const auto signals = std::make_shared<SearchSignals>();
    if (const std::scoped_lock turn(mutex_); const auto earlier = std::exchange(analysis_, signals))
        earlier->stop = true;
    const auto analyst = analyst_of(field(request, "game"));
    const Game game = game_in(analyst->weights.variant(), request);
    require_not_over(game);
    return analyst->analyse(
        game, {.limits = {.nodes = integer_field<std::uint64_t>(request, "nodes", 1, kMostNodes),
                          .move_time = kLongest},
               .lines = integer_field(request, "lines", 1, kMostLines),
               .signals = signals.get()});
}

Json Lab::judge(const Json& request) {
    constexpr std::uint64_t kNodes = 30'000;
    const auto analyst = analyst_of(field(request, "game"));
    const Game game = game_in(analyst->weights.variant(), request);
    const Move move = parse_uci(game, text_field(request, "move"));
    return to_json(game, judge_move(*analyst, game, move, kNodes));
}

Json Lab::job(const Json& request) {
    const std::string& action = text_field(request, "action");
    if (action == "price") return jobs_.price(Order(request, folder_, shipped_));
    if (action == "start") {
        jobs_.start(Order(request, folder_, shipped_));
    } else if (action == "resume") {
        jobs_.resume(text_field(request, "folder"));
    } else if (action == "stop") {
        jobs_.stop(text_field(request, "folder"));
    } else if (action != "list") {
        refuse("a job has no action {}", quote(action));
    }
    return {{"jobs", jobs_.list()}};
}

Json Lab::findings(const Json& request) {
    const Json results = jobs_.results_of(text_field(request, "folder"));
    Json json{{"findings", Json::array()}, {"repairs", Json::array()}};
    for (const auto& [heading, statements] : findings_in(results)) {
        Json& paragraph =
            json["findings"].emplace_back(Json{{"heading", heading}, {"statements", Json::array()}});
        for (const Json& values : results.value("values", Json::array())) {
            if (text_field(values, "variant") == heading)
                paragraph["values"] = values_json(value_table(values));
        }
        for (const auto& [topic, text] : statements)
            paragraph["statements"].push_back(Json::array({topic, text}));
    }
    for (const auto& [search, repair] : repairs_in(results))
        json["repairs"].emplace_back(*repair)["game"] = rules_exhibit(*jobs::variant_in(*repair));
    return json;
}

Json Lab::adopt(const Json& request) {
    const Json results = jobs_.results_of(text_field(request, "folder"));
    const auto repairs = repairs_in(results);
    if (repairs.empty()) refuse("that job has no repair");
    const auto [search, repair] =
        repairs[integer_field<std::size_t>(request, "repair", 0, repairs.size() - 1)];
    const std::string& parent = text_field(*search, "variant");
    std::optional<std::string> original;
    if (shipped_.section_named(parent)) original = child_text(shipped_, parent, parent);
    for (const std::string& file : folder_.files_in("", ".ini")) {
        jobs::damage_of(file, [&, &hash = text_field(*search, "rules")] {
            const std::string text = folder_.read_design(file).text;
            const std::vector<IniSection> sections = parse_ini(text, file);
            if (sections.size() == 1 && sections[0].name == parent &&
                Design(shipped_, text, 0).variant()->hash() == hash)
                original = text;
        });
    }
    const std::string file =
        folder_.add_design(text_field(*repair, "name"), repaired_text(shipped_, original, *repair));
    return stored_json(file, folder_.read_design(file));
}

}  // namespace fairylab::lab
