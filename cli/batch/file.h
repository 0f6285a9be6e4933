#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace grundy::cli {

/// The device and the inode of a regular file.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;

/// An open descriptor. What goes wrong is thrown as an Error that names the file.
class File {
public:
    File() = default;
    /// With the flags of open(2).
    File(std::string path, int flags);
    /// Takes over the descriptor.
    File(int descriptor, std::string name);
    /// It has no name, so nothing is left behind however the process ends.
    static File temporary();
    static File standard_output();
    File(File&& other) noexcept { *this = std::move(other); }
    File& operator=(File&& other) noexcept;
    ~File();

    [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Nothing for a pipe or a device.
    [[nodiscard]] std::optional<FileIdentity> identity() const;
    [[nodiscard]] std::uint64_t size() const;

    /// Writes all of it. Also throws OutputClosed, or an Error for Ctrl-C while a pipe is full.
    void write(std::string_view bytes) const;
    /// Gives fewer bytes only at the end of the file.
    [[nodiscard]] std::string read_at(std::uint64_t offset, std::size_t count) const;
    void truncate(std::uint64_t size) const;
    /// A network file system or a quota may report a failed write only to one of these two.
    void sync() const;
    void close();
    /// False if another process holds the lock. It lasts until this process closes the file, or ends.
    [[nodiscard]] bool try_lock() const;

private:
    [[noreturn]] void fail_to(std::string_view verb) const;

    int descriptor_ = -1;
    std::string name_;
};

std::optional<FileIdentity> identity_of(const std::string& path);

/// Reads a regular file from its start. A view is valid until the next call.
class FileScanner {
public:
    explicit FileScanner(const File& file) : file_(file) {}

    /// Fewer bytes only at the end.
    std::string_view take(std::size_t count);
    /// With its line end, if it has one.
    std::string_view take_line();
    [[nodiscard]] std::uint64_t offset() const { return fetched_ - (buffer_.size() - next_); }

private:
    bool fetch();

    const File& file_;
    std::string buffer_;
    std::size_t next_ = 0;
    std::uint64_t fetched_ = 0;
};

/// Raises the soft limit on open files, which a thousand shards or workers would pass.
void allow_many_open_files();

/// Throws the Error for Ctrl-C, if that has been pressed.
void stop_if_interrupted();

}  // namespace grundy::cli
