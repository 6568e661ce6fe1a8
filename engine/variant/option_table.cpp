#include "engine/variant/option_table.hpp"

#include <algorithm>

#include "engine/variant/option_values.hpp"
#include "support/text.hpp"

namespace fairylab {

using namespace option_values;
using Kind = ValueSchema::Kind;

const Rules& OptionTable::defaults() {
    static const Rules rules;
    return rules;
}

void OptionTable::add(Option option) {
    option.is_general = is_general_;
    options_.push_back(std::move(option));
}

void OptionTable::describe(ValueSchema schema, decltype(Option::spell) spell) {
    options_.back().schema = std::move(schema);
    options_.back().spell = std::move(spell);
}

void OptionTable::add_written(const std::string& key, decltype(Option::read) read,
                              const decltype(Option::write)& write, ValueSchema schema) {
    if (was_refused_) {
        read = [read = std::move(read), usual = write(defaults())](Rules& rules, std::string_view text) {
            const bool is_flag = usual == "true" || usual == "false";
            const bool is_off =
                same_ignoring_case(text, "none") || (!is_flag && same_ignoring_case(text, "false"));
            read(rules, is_off ? usual : text);
        };
    }
    add({key, std::move(read), [write, usual = write(defaults())](const Rules& rules) {
             std::string text = write(rules);
             return text == usual ? "" : text;
         }});
    describe(std::move(schema), write);
}

void OptionTable::flag(const std::string& key, const Field<bool>& field) {
    add_written(
        key, [=](Rules& rules, std::string_view text) { field.in(rules) = read_flag(text); },
        [=](const Rules& rules) { return field.of(rules) ? "true" : "false"; }, {Kind::Flag});
}

void OptionTable::flag(const std::string& key, const Field<bool>& field, const InUse& in_use) {
    add_written(
        key, [=](Rules& rules, std::string_view text) { field.in(rules) = read_flag(text); },
        [=](const Rules& rules) { return field.of(in_use(rules) ? rules : defaults()) ? "true" : "false"; },
        {Kind::Flag});
}

void OptionTable::number(const std::string& key, const Field<int>& field, int lowest, int highest) {
    add_written(
        key,
        [=](Rules& rules, std::string_view text) { field.in(rules) = parse_number(text, lowest, highest); },
        [=](const Rules& rules) { return std::to_string(field.of(rules)); },
        {Kind::Number, {}, lowest, highest});
}

void OptionTable::file(const std::string& key, const Field<int>& field) {
    add_written(
        key, [=](Rules& rules, std::string_view text) { field.in(rules) = read_file(text); },
        [=](const Rules& rules) {
            return std::string{Coord{field.of(rules), 0}.file_letter()};
        },
        {});
}

void OptionTable::fate(const std::string& key, const Field<GameValue>& field) {
    add_written(
        key, [=](Rules& rules, std::string_view text) { field.in(rules) = read_game_value(text); },
        [=](const Rules& rules) { return write_game_value(field.of(rules)); },
        {Kind::Choice, {"draw", "loss", "win"}});
}

void OptionTable::pieces(const std::string& key, const Field<PieceKeys>& field) {
    add_written(
        key, [=](Rules& rules, std::string_view text) { field.in(rules) = read_pieces(rules, text); },
        [=](const Rules& rules) { return write_pieces(rules, field.of(rules)); }, {Kind::Pieces});
}

void OptionTable::region(const std::string& key, const Field<Region>& field) {
    add_written(
        key, [=](Rules& rules, std::string_view text) { field.in(rules) = read_region(text); },
        [=](const Rules& rules) { return write_region(rules, field.of(rules)); }, {Kind::Squares});
}

void OptionTable::flags(const std::string& key, const Field<ByColor<bool>>& field) {
    for (const Color color : kColors) {
        add_written(
            key + name_of(color),
            [=](Rules& rules, std::string_view text) { field.in(rules)[color] = read_flag(text); },
            [=](const Rules& rules) { return field.of(rules)[color] ? "true" : "false"; }, {Kind::Flag});
    }
    shorthand(key, {key + "White", key + "Black"});
}

void OptionTable::regions(const std::string& key, const Field<ByColor<Region>>& field) {
    for (const Color color : kColors) {
        add({key + name_of(color),
             [=](Rules& rules, std::string_view text) { field.in(rules)[color] = read_region(text); },
             [=](const Rules& rules) -> std::string {
                 const Region& usual = field.of(defaults())[color];
                 if (field.of(rules)[color] == usual) return "";
                 std::string text = write_region(rules, field.of(rules)[color]);
                 return text == write_region(rules, usual) ? "" : text;
             }});
        describe({Kind::Squares},
                 [=](const Rules& rules) { return write_region(rules, field.of(rules)[color]); });
    }
}

void OptionTable::regions(const std::string& key, const Field<ByColor<Region>>& field,
                          const Field<PieceRegions>& by_piece,
                          const std::function<std::map<PieceType, Region>(const Rules&, Color)>& pieces) {
    regions(key, field);
    for (const Color color : kColors) {
        Option& option = options_[options_.size() - kColors.size() + index(color)];
        option.read = [=](Rules& rules, std::string_view text) {
            auto& own = by_piece.in(rules)[color] = read_piece_regions(rules, text);
            field.in(rules)[color] = own.empty() ? read_region(text) : Region();
            for (const auto& [piece, region] : own) field.in(rules)[color] |= region;
        };
        for (auto* writer : {&option.write, &option.spell}) {
            *writer = [=, write_union = *writer](const Rules& rules) {
                if (by_piece.of(rules)[color].empty()) return write_union(rules);
                return write_piece_regions(rules, pieces(rules, color));
            };
        }
    }
}

void OptionTable::piece_sets(const std::string& key, const Field<ByColor<PieceKeys>>& field,
                             const InUse& in_use) {
    const auto write_if = [=](bool shared, Color color) {
        return [=](const Rules& rules) -> std::string {
            if (!in_use(rules)) return "";
            std::string text = write_pieces(rules, field.of(rules)[color]);
            return (text == write_pieces(rules, field.of(rules)[!color])) == shared ? text : "";
        };
    };
    add({key, [=](Rules& rules, std::string_view text) { field.in(rules).fill(read_pieces(rules, text)); },
         write_if(true, Color::White)});
    describe({Kind::Pieces}, [=](const Rules& rules) {
        const std::string text = write_pieces(rules, field.of(rules)[Color::White]);
        return text == write_pieces(rules, field.of(rules)[Color::Black]) ? text : "";
    });
    for (const Color color : kColors) {
        add({key + name_of(color),
             [=](Rules& rules, std::string_view text) { field.in(rules)[color] = read_pieces(rules, text); },
             write_if(false, color)});
        describe({Kind::Pieces},
                 [=](const Rules& rules) { return write_pieces(rules, field.of(rules)[color]); });
    }
}

void OptionTable::piece_sets(const std::string& key, const Field<ByColor<PieceKeys>>& field) {
    piece_sets(key, field, [=](const Rules& rules) {
        return std::ranges::any_of(kColors, [&](Color color) {
            return write_pieces(rules, field.of(rules)[color]) !=
                   write_pieces(rules, field.of(defaults())[color]);
        });
    });
}

void OptionTable::shorthand(const std::string& key, const std::vector<std::string>& meant) {
    std::vector<decltype(Option::read)> readers(meant.size());
    std::ranges::transform(meant, readers.begin(), [&](const std::string& other) {
        return std::ranges::find(options_, other, &Option::key)->read;
    });
    const auto read = [readers](Rules& rules, std::string_view text) {
        for (const auto& reader : readers) reader(rules, text);
    };
    const auto first = std::ranges::find_first_of(options_, meant, {}, &Option::key);
    options_.insert(first, {.key = key, .read = read, .schema = first->schema});
}

}  // namespace fairylab
