#pragma once

#include "engine/variant/ini.hpp"

namespace fairylab {

/// An ini file as its author wrote it, with one section open to change. An edit touches only the value that
/// it is about, so comments, spacing and order stay.
class IniText {
public:
    /// The number counts the file's sections from 0, and one that is too high means the last.
    IniText(std::string_view text, std::size_t section);

    [[nodiscard]] std::string text() const;
    [[nodiscard]] const IniSection& section() const { return section_; }
    [[nodiscard]] std::size_t section_number() const { return number_; }

    [[nodiscard]] const IniEntry* find(std::string_view key) const { return section_.find(key); }

    void set(const std::string& key, std::string_view value);
    void set(const std::vector<IniEntry>& entries);
    /// A comment after the value stays, on a line of its own.
    void remove(std::string_view key);
    void rename(const std::string& name);
    /// Leaves the sections that it could descend from.
    void drop_later_sections();

private:
    void read_again();

    std::vector<std::string> lines_;
    std::size_t number_;
    IniSection section_;
};

}  // namespace fairylab
