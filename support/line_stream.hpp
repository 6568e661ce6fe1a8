#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"

struct ZSTD_DCtx_s;

namespace fairylab {

/// One line as a zstd frame of its own. Every record of a log ends a frame, so the file is valid after
/// any of them, and its bytes do not depend on where a run was stopped.
std::string compress_line(std::string_view line);

/// The lines of a plain or zstd file, in constant memory.
class LineStream {
public:
    explicit LineStream(const Path& path);

    /// The next whole line, without its newline. The text lasts until the next call.
    std::optional<std::string_view> next();

    [[nodiscard]] bool compressed() const { return decoder_ != nullptr; }
    [[nodiscard]] std::uint64_t line_number() const { return line_number_; }

    // The rest describes the end of the file, once `next` has reached it.

    /// What follows the last whole line.
    [[nodiscard]] std::string_view tail() const { return std::string_view(text_).substr(start_); }
    [[nodiscard]] bool ends_inside_frame() const { return inside_frame_; }

    /// The size at which the file would hold just the whole lines, if there is such a size.
    [[nodiscard]] std::optional<std::uint64_t> size_without_tail() const;

private:
    struct DecoderDeleter {
        void operator()(ZSTD_DCtx_s* decoder) const;
    };

    bool refill();

    File file_;
    std::vector<char> buffer_;
    std::string_view unread_;
    std::unique_ptr<ZSTD_DCtx_s, DecoderDeleter> decoder_;
    std::string text_;
    std::size_t start_ = 0;
    std::uint64_t line_number_ = 0;
    std::uint64_t bytes_read_ = 0;
    std::uint64_t text_delivered_ = 0;
    bool inside_frame_ = false;
    int frame_starts_seen_ = 0;  ///< counted since the last frame ended
    std::uint64_t bytes_at_frame_end_ = 0;
    std::uint64_t text_at_frame_end_ = 0;
};

}  // namespace fairylab
