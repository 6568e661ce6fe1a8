#include "support/line_stream.hpp"

#include <algorithm>
#include <utility>

#include <zstd.h>

#include "support/error.hpp"

namespace fairylab {
namespace {

constexpr std::size_t kBlock = 1 << 17;
constexpr std::size_t kLongestLine = 64 << 20;
constexpr std::string_view kZstdMagic = "\x28\xB5\x2F\xFD";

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

void LineStream::DecoderDeleter::operator()(ZSTD_DCtx_s* decoder) const {
    ZSTD_freeDCtx(decoder);
}

LineStream::LineStream(const Path& path)
    : file_(File::for_reading(path)), buffer_(kBlock), unread_(file_.read(buffer_)) {
    // A file torn within its first four bytes is compressed too.
    if (!unread_.empty() && kZstdMagic.starts_with(unread_.substr(0, kZstdMagic.size())))
        decoder_.reset(ZSTD_createDCtx());
}

bool LineStream::refill() {
    text_.erase(0, start_);
    start_ = 0;
    if (text_.size() > kLongestLine) {
        refuse("{}:{}: the line is longer than the limit of {} MB", file_.path().string(), line_number_ + 1,
               kLongestLine >> 20);
    }
    if (unread_.empty()) unread_ = file_.read(buffer_);
    if (!compressed()) {
        text_ += unread_;
        return !std::exchange(unread_, {}).empty();
    }
    if (unread_.empty() && !inside_frame_) return false;

    const std::size_t before = text_.size();
    text_.resize(before + kBlock);
    ZSTD_inBuffer input{unread_.data(), unread_.size(), 0};
    ZSTD_outBuffer output{text_.data(), text_.size(), before};
    const std::size_t wanted = ZSTD_decompressStream(decoder_.get(), &output, &input);
    if (ZSTD_isError(wanted) != 0) {
        refuse("{}:{}: the compressed data is damaged: {}", file_.path().string(), line_number_ + 1,
               ZSTD_getErrorName(wanted));
    }
    text_.resize(output.pos);
    const std::string_view consumed = unread_.substr(0, input.pos);
    for (auto at = consumed.find(kZstdMagic); at != std::string_view::npos;
         at = consumed.find(kZstdMagic, at + 1))
        ++frame_starts_seen_;
    unread_.remove_prefix(input.pos);
    bytes_read_ += input.pos;
    inside_frame_ = wanted != 0;
    if (!inside_frame_) {
        frame_starts_seen_ = 0;
        bytes_at_frame_end_ = bytes_read_;
        text_at_frame_end_ = text_delivered_ + text_.size();
    }
    return input.pos > 0 || output.pos > before;
}

std::optional<std::string_view> LineStream::next() {
    std::size_t searched = 0;
    do {
        const std::size_t end = text_.find('\n', start_ + searched);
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
    // A damaged length can make a frame swallow those after it, and pass for a torn last one.
    if (frame_starts_seen_ > 1)
        refuse("{}:{}: the compressed data is damaged: a frame runs into the next", file_.path().string(),
               line_number_ + 1);
    return std::nullopt;
}

std::optional<std::uint64_t> LineStream::size_without_tail() const {
    if (!compressed()) return text_delivered_;
    return text_at_frame_end_ == text_delivered_ ? std::optional(bytes_at_frame_end_) : std::nullopt;
}

}  // namespace fairylab
