#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace grundy {

/// Thrown when the reader of a pipe has gone. It is no Error: the run just ends.
struct OutputClosed {};

/// Buffered text on its way to a file descriptor, or gathered in a string.
class Output {
public:
    /// Gathers the text for take_text().
    Output() = default;
    /// Does not own the descriptor. A terminal gets each write at once.
    explicit Output(int descriptor);

    /// These two throw OutputClosed, or an Error if the descriptor refuses the text, as a full disk does.
    void write(std::string_view text);
    void flush();
    /// For a run that has failed or must end now: drops the text if the reader stalls or the descriptor refuses it.
    void flush_if_possible() noexcept;

    [[nodiscard]] std::string take_text();
    [[nodiscard]] bool is_terminal() const { return is_terminal_; }
    /// In columns; 80 for anything but a terminal.
    [[nodiscard]] int width() const;

    /// Whether ANSI colours are wanted.
    bool color = false;

private:
    static constexpr int kNoDescriptor = -1;

    /// Writes what a ready descriptor takes without blocking; false on an error, with errno set.
    bool write_some();

    int descriptor_ = kNoDescriptor;
    bool is_file_ = false;
    bool is_terminal_ = false;
    std::string buffer_;
    std::size_t written_ = 0;  // Of the buffer.
};

}  // namespace grundy
