#pragma once

#include "engine/variant/option_values.hpp"
#include "engine/variant/options.hpp"

namespace fairylab {

/// Where in the rules an option's value is kept.
template <class Value>
struct Field {
    /// Takes a pointer to a member of Rules, and optionally one to a member of that member.
    template <class... Members>
    Field(Members... members)
        : in([=](Rules& rules) -> Value& { return (rules.*....*members); }),
          of([=](const Rules& rules) -> const Value& { return (rules.*....*members); }) {}

    std::function<Value&(Rules&)> in;
    std::function<const Value&(const Rules&)> of;
};

/// Collects options by the kind of value that they take.
class OptionTable {
public:
    using InUse = std::function<bool(const Rules&)>;

    /// The options that follow make a game other than plain; see is_plain.
    void begin_general() { is_general_ = true; }

    /// Release 0.1 took the options that follow only as `false` or `none`. Either still gives an option its
    /// default.
    void begin_once_refused() { was_refused_ = true; }

    void add(Option option);

    /// Says more of the option that was added last.
    void describe(ValueSchema schema, decltype(Option::spell) spell = {});

    void flag(const std::string& key, const Field<bool>& field);

    /// The same for a flag that is no rule, and so is not written, unless it is `in_use`.
    void flag(const std::string& key, const Field<bool>& field, const InUse& in_use);

    void number(const std::string& key, const Field<int>& field, int lowest, int highest);
    void file(const std::string& key, const Field<int>& field);
    void fate(const std::string& key, const Field<GameValue>& field);
    void pieces(const std::string& key, const Field<PieceKeys>& field);

    void region(const std::string& key, const Field<Region>& field);

    /// Adds an option whose value is one of `names`, which are in the order of the enumerators.
    template <class Enum>
    void choice(const std::string& key, const Field<Enum>& field, const std::vector<std::string>& names) {
        add_written(
            key,
            [=](Rules& rules, std::string_view text) {
                field.in(rules) = static_cast<Enum>(option_values::read_choice(text, names));
            },
            [=](const Rules& rules) { return names[static_cast<std::size_t>(field.of(rules))]; },
            {ValueSchema::Kind::Choice, names});
    }

    /// Adds `key` for both colours, then `keyWhite` and `keyBlack`.
    void flags(const std::string& key, const Field<ByColor<bool>>& field);

    /// Adds `keyWhite` and `keyBlack`.
    void regions(const std::string& key, const Field<ByColor<Region>>& field);

    /// The same for regions that may differ by piece, as in `Q(*10);R(*9,*10);*(*8)`. `field` gets their
    /// union. `pieces` says whose regions matter to a side.
    void regions(const std::string& key, const Field<ByColor<Region>>& field,
                 const Field<PieceRegions>& by_piece,
                 const std::function<std::map<PieceType, Region>(const Rules&, Color)>& pieces);

    /// Adds `key` for both colours, then `keyWhite` and `keyBlack`. A default names pieces by key, which two
    /// spellings of one game need not share, so the sets are written whenever they are `in_use`.
    void piece_sets(const std::string& key, const Field<ByColor<PieceKeys>>& field, const InUse& in_use);

    /// Writes the sets only where they differ from the default, for defaults that suit any spelling.
    void piece_sets(const std::string& key, const Field<ByColor<PieceKeys>>& field);

    /// Adds another name for options that were added before. They apply after it, and so override it.
    void shorthand(const std::string& key, const std::vector<std::string>& meant);

    std::vector<Option> take() { return std::move(options_); }

    static const Rules& defaults();

private:
    /// `write` gives the value as text. This wraps it to give "" for the default.
    void add_written(const std::string& key, decltype(Option::read) read,
                     const decltype(Option::write)& write, ValueSchema schema);

    std::vector<Option> options_;
    bool is_general_ = false;
    bool was_refused_ = false;
};

// These add the options of chess-like games; those that change moves, drops and goals; and those that bring
// mechanics of other kinds of game, or of one country's.
void add_plain_options(OptionTable& table);
void add_general_options(OptionTable& table);
void add_special_options(OptionTable& table);

}  // namespace fairylab
