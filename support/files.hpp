#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace fairylab {

using Path = std::filesystem::path;

/// An open file. A path that cannot be opened is an InputError; a later failure is a std::system_error.
class File {
public:
    static File for_reading(const Path& path);

    /// Creates the file and its folder if need be. Refuses if another writer holds it.
    static File for_sole_appending(const Path& path);

    /// The same, but nothing if another writer holds it.
    static std::optional<File> if_free(const Path& path);

    File(File&& other) noexcept;
    File(const File&) = delete;
    File& operator=(File&&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] std::uint64_t size() const;

    /// Sets where the next read begins.
    void seek(std::uint64_t offset);

    /// Fills as much of `buffer` as the file allows, and returns that part.
    std::string_view read(std::span<char> buffer);

    /// Fills all of `buffer` from that place. Several threads may do so at once.
    void read_at(std::uint64_t offset, std::span<char> buffer) const;

    /// All of `bytes` or none: after a failed write the file is cut back to what it was.
    void append(std::string_view bytes);

    void truncate(std::uint64_t size);
    void flush_to_disk();

private:
    File(Path path, int flags);
    [[noreturn]] void fail(std::string_view action, int error) const;

    Path path_;
    int descriptor_;
};

/// A whole file, just as it is stored.
std::string read_bytes(const Path& path);

/// A whole text file as UTF-8, through a TextSource. Refuses one that unpacks to more than `most_bytes`.
std::string read_text_file(const Path& path, std::size_t most_bytes = 64 << 20);

/// A file that appears whole or not at all.
class AtomicFile {
public:
    explicit AtomicFile(Path path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    void write(std::string_view bytes);

    /// Puts the file in place. A different one that was there is kept as NAME.~N~, whose path is returned.
    std::optional<Path> commit();

    /// The same with no backup, for a file that holds all that the old one did.
    void commit_over_earlier();

private:
    void finish_draft();
    void put_in_place();

    Path path_;
    File draft_;
    std::string pending_;
    bool committed_ = false;
};

/// A file for another program to read, which lasts as long as this object.
class TemporaryFile {
public:
    explicit TemporaryFile(std::string_view text);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
};

/// Bytes in memory, for a reader or a writer that wants a path. They are on no disk.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view bytes = "");
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile();

    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] Path path() const;

    /// Runs `read` on the path, and puts `name` in the path's place in what that refuses.
    void read_as(std::string_view name, const std::function<void(const Path&)>& read) const;

private:
    int descriptor_;
};

/// The user's text as a name for a file or folder, which cannot steer a path.
std::string file_name_for(std::string_view subject, bool keeps_all_scripts = true);

std::optional<Path> write_text_file(const Path& path, std::string_view text);

/// Renames a file, if it is there, as `AtomicFile::commit` would.
void set_aside(const Path& path);

}  // namespace fairylab
