#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/text_source.hpp"

struct ZSTD_DCtx_s;

namespace fairylab {

/// One line as a zstd frame of its own. Every record of a log ends a frame, so the file is valid after
/// any of them, and its bytes do not depend on where a run was stopped.
std::string compress_line(std::string_view line);

/// Unpacks one such frame, which must fill `text`.
void decompress_line(std::string_view frame, std::span<char> text);

/// The lines of a file that we append to, plain or in zstd frames, in constant memory. It knows where such a
/// file is torn, which a general unpacker cannot tell.
class LineStream {
public:
    enum class Use : std::uint8_t {
        Append,  ///< the file must be as we wrote it
        Read,    ///< it may have been packed or saved anew, and joined to the end of a torn one
    };

    explicit LineStream(const Path& path, Use use = Use::Append);

    /// The next whole line, without its newline. The text lasts until the next call.
    std::optional<std::string_view> next();

    [[nodiscard]] bool compressed() const { return decoder_ != nullptr; }
    [[nodiscard]] std::uint64_t line_number() const { return line_number_; }

    /// If a broken frame was passed over to reach the last line, what was wrong with it.
    [[nodiscard]] const std::optional<std::string>& gap() const { return gap_; }

    // The rest describes the end of the file, once `next` has reached it.

    /// What follows the last whole line.
    [[nodiscard]] std::string_view tail() const { return std::string_view(text_).substr(start_); }
    [[nodiscard]] bool ends_inside_frame() const { return inside_frame_; }

    /// The size at which the file would hold just the whole lines, if there is such a size.
    [[nodiscard]] std::optional<std::uint64_t> size_without_tail() const;

    /// Refuses a line that is longer than any file may have.
    static void check_length(std::string_view line, const std::string& file, std::uint64_t number);

private:
    struct DecoderDeleter {
        void operator()(ZSTD_DCtx_s* decoder) const;
    };

    bool refill();
    bool read_repacked();
    bool read_frame();
    bool leave_broken_frame(std::size_t text_before, const char* cause);

    Path path_;
    Use use_;
    std::optional<File> file_;
    std::optional<TextSource> repacked_;
    std::vector<char> buffer_;
    std::string_view unread_;
    std::unique_ptr<ZSTD_DCtx_s, DecoderDeleter> decoder_;
    std::string text_;
    std::size_t start_ = 0;
    std::uint64_t line_number_ = 0;
    std::uint64_t bytes_read_ = 0;
    std::uint64_t text_delivered_ = 0;
    bool inside_frame_ = false;
    bool ended_ = false;
    std::optional<std::string> gap_;
    std::uint64_t bytes_at_frame_end_ = 0;
    std::uint64_t text_at_frame_end_ = 0;
};

}  // namespace fairylab
