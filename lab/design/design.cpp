#include "lab/design/design.hpp"

#include <algorithm>

#include "analysis/improve/differences.hpp"
#include "analysis/report/exhibits.hpp"
#include "engine/diagram/import.hpp"
#include "engine/edit/armies.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/description.hpp"
#include "engine/variant/option_help.hpp"
#include "engine/variant/options.hpp"
#include "engine/variant/peer_dialect.hpp"
#include "engine/variant/piece_options.hpp"
#include "engine/variant/review.hpp"
#include "engine/variant/worth.hpp"
#include "support/json.hpp"

namespace fairylab::lab {
namespace {

/// A message names a place as "source:12", which with this source is soon made into plain words.
constexpr const char* kSource = "line";

std::string with_plain_places(std::string_view message) {
    return replaced(message, "line:", "line ");
}

/// `keys` has the option on the line at fault, and any other that the message names.
Json problem_json(const IniSection& section, std::string_view level, std::string_view message) {
    int line = section.line;
    if (const auto parts = split(message, ':'); parts.size() > 2 && parts[0] == kSource) {
        line = to_number<int>(parts[1]).value_or(line);
        message = trim(message.substr(parts[0].size() + parts[1].size() + 2));
    }
    std::set<std::string> keys;
    for (const IniEntry& entry : section.entries) {
        if (entry.line == line) keys.insert(proper_key(entry.key).value_or(entry.key));
    }
    std::string words(message);
    std::ranges::replace_if(words, std::not_fn(is_letter), ' ');
    for (const std::string_view word : split_words(words)) {
        if (std::ranges::any_of(word.substr(1), is_upper) && find_option(word) != nullptr) keys.emplace(word);
    }
    return {{"level", level}, {"line", line}, {"keys", keys}, {"text", with_plain_places(message)}};
}

Json option_json(const Option& option, std::string words, bool is_rare) {
    constexpr std::array kKinds{"text", "flag", "number", "choice", "pieces", "squares"};
    const ValueSchema& schema = option.schema;
    return {{"key", option.key},
            {"words", std::move(words)},
            {"kind", kKinds[index(schema.kind)]},
            {"choices", schema.choices},
            {"lowest", schema.lowest},
            {"highest", schema.highest},
            {"rare", is_rare}};
}

Json game_json(Rules rules) {
    const Setup array = array_of(rules);
    rules.start_fen = write_fen(rules, array);
    Json game = rules_exhibit(rules);
    game["symmetric"] = is_symmetric(rules, array, facing_of(rules, array));
    for (const PieceType type : rules.types()) {
        const PieceRule& piece = rules.piece(type);
        Json& entry = game["pieces"][index(type)];
        const bool has_worth = rules.rewards_material() && !rules.is_royal(type);
        entry["worth"] = has_worth ? Json(rough_worth(rules, piece.movement) / 100.0) : Json();
        entry["has_role"] = rules.has_role(piece) && !has_fixed_moves(rules, piece);
        entry["fixed"] = !piece.is_king() && has_fixed_moves(rules, piece);
        for (const Color color : kColors)
            entry["options"].push_back(
                option_json(*find_option(mobility_option(color, piece.key)),
                            fmt::format("Squares that it may go to, for {}", name_of(color)), false));
    }
    return game;
}

std::vector<std::string> sentences_on(const Rules& rules) {
    std::vector<std::string> sentences = rule_sentences(rules);
    sentences.insert(sentences.begin(),
                     fmt::format("The board has {} files and {} ranks.", rules.files, rules.ranks));
    return sentences;
}

/// What the first game has that the second lacks.
Json side_json(const Rules& rules, const Rules& other) {
    Json json{{"game", rules_exhibit(rules)},
              {"rules", Json::array()},
              {"pieces", pieces_changed(other, rules)},
              {"squares", Json::array()}};
    const std::vector<std::string> theirs = sentences_on(other);
    for (const std::string& sentence : sentences_on(rules)) {
        if (std::ranges::count(theirs, sentence) == 0) json["rules"].push_back(sentence);
    }
    for (const Coord at : squares_changed(other, rules)) json["squares"].push_back(at.name());
    return json;
}

}  // namespace

Design::Design(const Catalogue& shipped, std::string_view text, std::size_t section)
    : catalogue_(shipped), first_(shipped.sections().size()) {
    if (parse_ini(text, "the text").empty()) refuse("the text has no [section], so it defines no game");
    number_ = first_ + std::min(section, catalogue_.add(text, kSource).size() - 1);
}

VariantPtr Design::variant() const {
    try {
        return catalogue_.variant_of(number_);
    } catch (const InputError& error) {
        refuse("{} cannot be played: {}", section().name, with_plain_places(error.what()));
    }
}

Rules Design::rules() const {
    if (std::optional<Rules> rules = read_leniently(catalogue_, number_)) return std::move(*rules);
    return variant()->rules();
}

Json Design::view() const {
    const Review review = review_section(catalogue_, number_);
    Json view{{"section", number_ - first_},
              {"sections", Json::array()},
              {"playable", review.errors.empty()},
              {"problems", Json::array()},
              {"written", Json::object()},
              {"values", Json::object()},
              {"game", nullptr}};
    for (const IniSection& each : std::span(catalogue_.sections()).subspan(first_))
        view["sections"].push_back(each.name);
    for (const std::string& error : review.errors)
        view["problems"].push_back(problem_json(section(), "error", error));
    for (const std::string& warning : review.warnings)
        view["problems"].push_back(problem_json(section(), "warning", warning));
    for (const IniEntry& entry : section().entries) {
        if (const auto key = proper_key(entry.key)) view["written"][*key] = entry.value;
    }
    try {
        const Rules readable = rules();
        for (const Option& option : supported_options()) {
            if (std::string value = option.write ? option.value_in(readable) : ""; !value.empty())
                view["values"][option.key] = std::move(value);
        }
        view["game"] = game_json(readable);
    } catch (const InputError&) {
        view["playable"] = false;  // the problems say why there is nothing to draw
    }
    return view;
}

Setup array_of(const Rules& rules) {
    try {
        return parse_fen(rules, rules.start_fen);
    } catch (const InputError&) {
        const std::string board = rules.start_fen.substr(0, rules.start_fen.find_first_of(" ["));
        Rules as_written = rules;
        as_written.ranks = std::min(static_cast<int>(split(board, '/').size()), kMaxRanks);
        as_written.start_fen = board + " w";
        for (as_written.files = 1; as_written.files <= kMaxFiles; ++as_written.files) {
            try {
                return parse_fen(as_written, as_written.start_fen);
            } catch (const InputError&) {
                continue;
            }
        }
        throw;
    }
}

std::string child_text(const Catalogue& shipped, const std::string& name, const std::string& parent) {
    check_section_name(name);
    const VariantPtr variant = shipped.find(parent);
    const IniSection& section = shipped.sections()[shipped.section_named(parent).value()];
    return fmt::format("# A variant of {}.\n[{}:{}]\nstartFen = {}\n", variant->name(), name,
                       peer_name(section), variant->rules().start_fen);
}

std::string text_from_paste(const std::string& name, std::string_view pasted) {
    // A diagram's Betza may be in brackets too, but never at the start of a line.
    if (!parse_ini(pasted, "the text").empty() && pasted.find("<div") == std::string_view::npos)
        return std::string(pasted);
    check_section_name(name);
    try {
        const auto [variant, differences] = import_diagram(pasted, kSource, name);
        return differences_comment(differences) +
               "# From an Interactive Diagram, whose page may have further rules in its prose.\n" +
               definition_text(variant->rules());
    } catch (const InputError& error) {
        refuse("the text has no [section], and as a diagram it is refused: {}",
               with_plain_places(replaced(error.what(), "line: ", "")));
    }
}

Json option_form() {
    Json topics = Json::array();
    for (const OptionTopic& topic : option_topics()) {
        Json options = Json::array();
        for (const auto& [key, words] : topic.options) {
            // A shorthand has no value of its own to show.
            const Option* shared = find_option(key);
            const bool has_shared = shared != nullptr && shared->write;
            if (has_shared) options.push_back(option_json(*shared, std::string(words), false));
            for (const Color color : kColors) {
                if (const Option* own = find_option(fmt::format("{}{}", key, name_of(color))))
                    options.push_back(
                        option_json(*own, fmt::format("{} ({})", words, name_of(color)), has_shared));
            }
        }
        topics.push_back({{"title", topic.title}, {"options", options}});
    }
    return topics;
}

Json differences_json(const Variant& one, const Variant& other) {
    return {{"same", one.hash() == other.hash()},
            {"sides",
             Json::array({side_json(one.rules(), other.rules()), side_json(other.rules(), one.rules())})}};
}

}  // namespace fairylab::lab
