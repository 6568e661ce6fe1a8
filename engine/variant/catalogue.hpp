#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/variant/ini.hpp"
#include "engine/variant/variant.hpp"
#include "support/files.hpp"

namespace fairylab {

/// The shipped definitions and the user's. A section is only interpreted when it is asked for, so a
/// broken one does not stop the others.
class Catalogue {
public:
    Catalogue();

    /// Later definitions win over earlier ones of the same name. Returns the names that were added.
    std::vector<std::string> add(std::string_view text, const std::string& source);
    std::vector<std::string> add_file(const Path& path);

    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] VariantPtr find(std::string_view name) const;

    /// `text` is a variant's name, or else the path of a file with one section.
    [[nodiscard]] VariantPtr find_name_or_file(const std::string& text) const;

    [[nodiscard]] static bool is_like_a_path(const std::string& text);

    /// Every section in the order added, including those that a later one hides.
    [[nodiscard]] const std::vector<IniSection>& sections() const { return sections_; }
    [[nodiscard]] std::optional<std::size_t> section_named(std::string_view name) const {
        return last_before(name, sections_.size());
    }
    [[nodiscard]] std::optional<std::size_t> parent_of(std::size_t number) const {
        return last_before(sections_[number].parent, number);
    }
    [[nodiscard]] VariantPtr variant_of(std::size_t number) const;

    [[nodiscard]] bool is_shipped(std::size_t section) const { return section < shipped_count_; }

private:
    [[nodiscard]] std::optional<std::size_t> last_before(std::string_view name, std::size_t end) const;
    [[nodiscard]] Rules resolve(std::size_t section) const;

    /// The file and line that give a section its value for the option.
    [[nodiscard]] std::string place_of(const std::string& option, std::size_t number) const;

    std::vector<IniSection> sections_;
    std::size_t shipped_count_ = 0;
};

/// Whether a shipped game has this name and these very rules.
bool has_shipped_rules(const Variant& variant);

/// Builds the variant from a text with one section, such as a log stores.
VariantPtr variant_from_text(std::string_view text, const std::string& source = "definition");

}  // namespace fairylab
