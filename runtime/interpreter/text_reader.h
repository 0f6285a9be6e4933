#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace grundy {

/// Decodes a file piece by piece, to UTF-8 with LF line ends and no byte-order mark. UTF-16 is known by its mark, or by
/// a zero in its first two bytes. Bytes that are not UTF-8 are kept, for the caller to judge.
class TextReader {
public:
    explicit TextReader(std::string bytes);
    /// Does not own the descriptor.
    explicit TextReader(int descriptor);

    /// Appends the next piece, which may be empty; false at the end. Polls the budget while it waits.
    bool read(std::string& text);
    /// Whether read() would have to wait.
    [[nodiscard]] bool would_wait() const;

private:
    void fetch();
    void detect_encoding();
    [[nodiscard]] std::size_t unit_size() const;
    [[nodiscard]] unsigned unit_at(std::size_t offset) const;

    int descriptor_ = -1;
    bool is_exhausted_ = false;
    std::string bytes_;      // Fetched, but not yet decoded.
    std::string_view mark_;  // The byte-order mark of the encoding, once that is known.
    bool after_return_ = false;
};

}  // namespace grundy
