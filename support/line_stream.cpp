#include "support/line_stream.hpp"

#include <algorithm>
#include <utility>

#include <zstd.h>

#include "support/error.hpp"

namespace fairylab {
namespace {

constexpr std::size_t kBlock = 1 << 17;
constexpr std::string_view kZstdMagic = "\x28\xB5\x2F\xFD";

/// The offset of the first frame that begins at `from` or later.
std::optional<std::uint64_t> find_frame(File& file, std::uint64_t from, std::span<char> buffer) {
    for (;; from += buffer.size() - kZstdMagic.size()) {
        file.seek(from);
        const std::string_view block = file.read(buffer);
        if (const auto at = block.find(kZstdMagic); at != std::string_view::npos) return from + at;
        if (block.size() < buffer.size()) return std::nullopt;
    }
}

/// After a power cut, a file can have its new length but zeros for its last bytes.
bool ends_in_zero(File& file, std::span<char> buffer) {
    file.seek(file.size() - 1);
    return file.read(buffer).ends_with('\0');
}

}  // namespace

std::string compress_line(std::string_view line) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> encoder(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!encoder) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(encoder.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(line.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(encoder.get(), frame.data(), frame.size(), line.data(), line.size());
    if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
    return frame.substr(0, size);
}

void decompress_line(std::string_view frame, std::span<char> text) {
    const std::size_t size = ZSTD_decompress(text.data(), text.size(), frame.data(), frame.size());
    if (size != text.size()) throw std::runtime_error(ZSTD_getErrorName(size));
}

void LineStream::DecoderDeleter::operator()(ZSTD_DCtx_s* decoder) const {
    ZSTD_freeDCtx(decoder);
}

LineStream::LineStream(const Path& path, Use use) : path_(path), use_(use), buffer_(kBlock) {
    // A pipe cannot be read twice.
    std::error_code ignored;
    if (use == Use::Append || is_regular_file(path, ignored))
        unread_ = file_.emplace(File::for_reading(path)).read(buffer_);
    // A file torn within its first four bytes is compressed too.
    const std::string_view first = unread_.substr(0, std::min(unread_.find('\0'), kZstdMagic.size()));
    if (!first.empty() && kZstdMagic.starts_with(first)) {
        decoder_.reset(ZSTD_createDCtx());
    } else if (use == Use::Read) {
        ended_ = !repacked_.emplace(path).next_file();
    }
}

void LineStream::check_length(std::string_view line, const std::string& file, std::uint64_t number) {
    constexpr std::size_t kLongestLine = 64 << 20;
    if (line.size() > kLongestLine)
        refuse("{}:{}: the line is longer than the limit of {} MB", file, number, kLongestLine >> 20);
}

bool LineStream::refill() {
    text_.erase(0, std::exchange(start_, 0));
    check_length(text_, path_.string(), line_number_ + 1);
    if (ended_) return false;
    if (repacked_) return read_repacked();
    if (compressed()) return read_frame();
    if (unread_.empty()) unread_ = file_->read(buffer_);
    text_ += unread_;
    return !std::exchange(unread_, {}).empty();
}

bool LineStream::read_repacked() {
    const std::string_view piece = repacked_->read();
    text_ += piece;
    ended_ = piece.empty() && !repacked_->next_file();
    return !ended_;
}

/// A frame's text waits for its checksum, unless the frame is too large to be one of our lines.
bool LineStream::read_frame() {
    constexpr std::size_t kMostHeldBack = 4 << 20;
    const std::size_t before = text_.size();
    do {
        if (unread_.empty()) unread_ = file_->read(buffer_);
        if (unread_.empty() && !inside_frame_) return false;
        const std::size_t filled = text_.size();
        text_.resize(filled + kBlock);
        ZSTD_inBuffer input{unread_.data(), unread_.size(), 0};
        ZSTD_outBuffer output{text_.data(), text_.size(), filled};
        const std::size_t wanted = ZSTD_decompressStream(decoder_.get(), &output, &input);
        text_.resize(output.pos);
        if (ZSTD_isError(wanted) != 0) return leave_broken_frame(before, ZSTD_getErrorName(wanted));
        if (input.pos == 0 && output.pos == filled) return leave_broken_frame(before, nullptr);
        unread_.remove_prefix(input.pos);
        bytes_read_ += input.pos;
        inside_frame_ = wanted != 0;
    } while (inside_frame_ && text_.size() - before < kMostHeldBack);
    const std::uint64_t unpacked = text_delivered_ + text_.size();
    TextSource::check_expansion(path_.string(), file_->size(), unpacked);
    if (!inside_frame_) {
        bytes_at_frame_end_ = bytes_read_;
        text_at_frame_end_ = unpacked;
    }
    return true;
}

/// `cause` is null if the file ends inside the frame.
bool LineStream::leave_broken_frame(std::size_t text_before, const char* cause) {
    const auto next_frame = find_frame(*file_, bytes_at_frame_end_ + 1, buffer_);
    unread_ = {};
    if (!next_frame && (cause == nullptr || ends_in_zero(*file_, buffer_))) {
        if (cause != nullptr) text_.resize(text_before);
        inside_frame_ = ended_ = true;
        return true;
    }
    // A damaged length can make a frame swallow those after it, and pass for a torn last one.
    gap_ = fmt::format("{}:{}: the compressed data is damaged: {}", path_.string(), line_number_ + 1,
                       cause != nullptr ? cause : "a frame runs into the next");
    if (!next_frame || use_ == Use::Append) refuse("{}", *gap_);
    text_.clear();
    inside_frame_ = false;
    bytes_read_ = bytes_at_frame_end_ = *next_frame;
    file_->seek(*next_frame);
    ZSTD_DCtx_reset(decoder_.get(), ZSTD_reset_session_only);
    return true;
}

std::optional<std::string_view> LineStream::next() {
    gap_.reset();
    std::size_t searched = 0;
    do {
        const std::size_t end = text_.find('\n', start_ + (gap_ ? 0 : searched));
        // The last line of an unfinished frame waits for the frame's checksum.
        if (end != std::string::npos && !(inside_frame_ && end + 1 == text_.size())) {
            const std::string_view line = std::string_view(text_).substr(start_, end - start_);
            start_ = end + 1;
            text_delivered_ += line.size() + 1;
            ++line_number_;
            return line;
        }
        searched = std::min(end, text_.size()) - start_;
    } while (refill());
    return std::nullopt;
}

std::optional<std::uint64_t> LineStream::size_without_tail() const {
    if (!compressed()) return text_delivered_;
    return text_at_frame_end_ == text_delivered_ ? std::optional(bytes_at_frame_end_) : std::nullopt;
}

}  // namespace fairylab
