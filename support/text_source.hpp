#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "support/files.hpp"

namespace fairylab {

/// The one way in for text. It unpacks any usual compression or archive, and decodes what is inside: UTF-8,
/// or the encoding that a byte-order mark names. Bytes that are no text become `kUnreadable`.
class TextSource {
public:
    explicit TextSource(const Path& path);
    TextSource(TextSource&& other) noexcept;
    TextSource& operator=(TextSource&&) = delete;
    ~TextSource();

    /// Moves to the next file of an archive, or for any other file to itself. Returns false after the last.
    /// Hidden files, and those named README or LICENSE, are passed over.
    bool next_file();

    /// The next piece of that file as UTF-8, which lasts until the next call. It is empty at the end.
    std::string_view read();

    /// For messages: "games.pgn", or "games.zip(a.pgn)" inside an archive.
    [[nodiscard]] const std::string& name() const;

    /// Refuses a small file that unpacks to more than any real one does.
    static void check_expansion(const std::string& name, std::uint64_t packed, std::uint64_t unpacked);

private:
    class Decoder;
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace fairylab
