#pragma once

#include "engine/variant/catalogue.hpp"
#include "lab/folder/folder.hpp"
#include "support/json_fwd.hpp"

namespace fairylab::lab {

/// A job that the page asks for, as the words of one of our own commands.
///
/// The request has a `kind` (study, compare or repair), and `games`, each `shipped` or a `section` of a
/// `file`. Its other fields become flags from a fixed list, none of which takes a path or a program.
struct Order {
    Order(const Json& request, const Folder& lab_folder, const Catalogue& shipped);

    /// What follows the program's name, for a run from the lab's folder.
    [[nodiscard]] std::vector<std::string> words(const Path& output,
                                                 const std::vector<std::string>& more_flags) const;

    std::string command;
    std::vector<std::string> flags;
    std::vector<std::string> variants;
    Path usual_folder;
};

}  // namespace fairylab::lab
