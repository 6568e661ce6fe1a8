#pragma once

#include <mutex>

#include "support/files.hpp"

namespace fairylab::lab {

/// A design as it was last read or written.
struct StoredText {
    std::string text;   ///< as UTF-8 with the line ends of Unix, which is how a page holds it
    std::string stamp;  ///< changes with the file's bytes; empty if there is no file
};

/// The lab's folder. Every path that a request has a part in goes through here.
class Folder {
public:
    /// Makes it if need be.
    explicit Folder(const Path& root);

    [[nodiscard]] const Path& root() const { return root_; }

    /// Whether the path stays in the folder, when every link is followed.
    [[nodiscard]] bool holds(const Path& relative) const;
    /// The whole path. Refuses one that does not.
    [[nodiscard]] Path operator/(const Path& relative) const;

    /// For a folder that other code will walk by itself. It may be absent.
    void require_no_link_out(const Path& relative) const;

    /// The names of the files with that ending in a folder of this one, the newest first.
    [[nodiscard]] std::vector<std::string> files_in(const Path& relative, std::string_view ending) const;
    /// Each folder with a plan of a job, here or up to two folders down.
    [[nodiscard]] std::vector<Path> job_folders() const;

    [[nodiscard]] StoredText read_design(const std::string& file) const;

    /// Returns nothing, and writes nothing, unless the file still has that stamp. With no stamp it always
    /// writes, and keeps what was there as NAME.~N~.
    std::optional<StoredText> save_design(const std::string& file, std::string_view text,
                                          const std::optional<std::string>& stamp);

    /// Writes a file that is named after the game, and overwrites none. Returns its name.
    std::string add_design(const std::string& name, std::string_view text);

    /// Keeps a game below `games`, once however often it is given. Returns its path.
    Path add_game(const std::string& variant, std::string_view pgn);

private:
    [[nodiscard]] Path design_path(const std::string& file) const;

    Path root_;
    std::mutex writing_;
};

/// A file's bytes as text, whatever its encoding, compression and line ends.
std::string text_in(std::string_view bytes, std::string_view name, std::size_t most_bytes);

}  // namespace fairylab::lab
