#pragma once

#include <set>

#include "engine/variant/catalogue.hpp"
#include "selfplay/formats/pgn_reader.hpp"
#include "support/monitor.hpp"

// Helpers for commands that take both our own files and other people's.
namespace fairylab {

struct LoggedGame;

enum class FileKind : std::uint8_t {
    Ours,  ///< a log or a book
    Pgn,
    Positions
};

/// Decides by the file's extension under any of a compression, or failing that by its first line.
FileKind kind_of_file(const Path& path);

/// Whether the file begins as a definition does, and not as a log or PGN.
bool begins_as_ini(const Path& path);

/// Groups the files by kind. A file that is given twice is listed once.
std::map<FileKind, std::vector<Path>> files_by_kind(std::span<const Path> files);

/// The rules that all the games of one analysis must share: those given, or else the first game's.
class SharedRules {
public:
    /// The catalogue must outlive this. `given` may be null.
    SharedRules(VariantPtr given, const Catalogue& catalogue)
        : variant_(std::move(given)), is_given_(variant_ != nullptr), catalogue_(catalogue) {}

    /// Null until the caller or a game has named the rules.
    [[nodiscard]] const VariantPtr& variant() const { return variant_; }

    // Each of these returns the shared rules, and refuses a game that has others.

    const VariantPtr& of_log(const LoggedGame& game);

    /// With no tag and no rules so far, the game is chess.
    const VariantPtr& of_tag(const std::string& tag);

    /// The same for all of a game's tags, which may hold its definition.
    const VariantPtr& of_tags(const PgnTagMap& tags);

    /// Looks at a file's first games, to see which of its tags the given rules must settle. Returns any such
    /// tag that names other rules.
    std::optional<std::string> begin_file(const Path& pgn);
    /// The same, but it warns of that tag.
    void begin_file(const Path& pgn, Monitor& monitor);

private:
    const VariantPtr& shared(const VariantPtr& named);

    VariantPtr variant_;
    bool is_given_;
    bool is_from_tag_ = false;
    bool is_named_in_file_ = false;
    std::set<std::string> settled_tags_;
    const Catalogue& catalogue_;
    std::map<std::string, VariantPtr> tagged_;
};

/// Visits the games that were finished and not forfeited, with White's score, and warns of the rest.
void read_pgn_evidence(const Path& path, SharedRules& rules, Monitor& monitor,
                       const std::function<void(const PgnGame&, double)>& visit,
                       Strictness strictness = Strictness::Refuse);

}  // namespace fairylab
