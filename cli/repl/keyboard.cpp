#include "cli/repl/keyboard.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include "base/text.h"
#include "cli/common/signals.h"
#include "runtime/interpreter/waiting.h"

namespace grundy::cli {
namespace {

constexpr std::string_view kPasteBegin = "\x1b[200~";
constexpr std::string_view kPasteEnd = "\x1b[201~";
// The bytes of one character or escape sequence come closer together than this.
constexpr int kSequenceMilliseconds = 50;

// A paste holds text: its line ends become LF, and other control characters must not act as keys.
std::string as_plain_text(std::string paste) {
    for (std::size_t at = 0; at < paste.size(); ++at) {
        if (paste[at] == '\r' && paste[at + 1] != '\n') paste[at] = '\n';
    }
    std::erase_if(paste, [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 0x7F; });
    return paste;
}

bool has_input_within(int milliseconds) { return is_ready_within(STDIN_FILENO, POLLIN, milliseconds); }

}  // namespace

bool Keyboard::is_idle() const { return pending().empty() && !has_input_within(0); }

bool Keyboard::read_byte(int milliseconds) {
    if (is_closed_ || !has_input_within(milliseconds)) return false;
    char byte = 0;
    const ssize_t size = read(STDIN_FILENO, &byte, 1);
    if (size == 1) bytes_ += byte;
    is_closed_ = size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);
    return size == 1;
}

// It wakes now and then, as a Ctrl-C just before the wait would not end it.
bool Keyboard::wait_for_byte() {
    while (!interrupt_requested && !is_closed_) {
        while_waiting_();
        if (read_byte(100)) return true;
    }
    return false;
}

// If a paste starts here, replaces it by its text. False if it was cut short.
bool Keyboard::take_paste() {
    while (pending().size() < kPasteBegin.size() && kPasteBegin.starts_with(pending()) &&
           read_byte(kSequenceMilliseconds)) {
    }
    if (!pending().starts_with(kPasteBegin)) return true;
    std::size_t end = pending().find(kPasteEnd);
    while (end == std::string::npos) {
        if (!wait_for_byte()) return false;
        if (pending().ends_with(kPasteEnd)) end = pending().size() - kPasteEnd.size();
    }
    const std::string text = as_plain_text(std::string(pending().substr(kPasteBegin.size(), end - kPasteBegin.size())));
    bytes_.replace(next_, end + kPasteEnd.size(), text);
    paste_end_ = next_ + text.size();
    return true;
}

std::optional<char32_t> Keyboard::next() {
    if (interrupt_requested) return std::nullopt;
    while (!has_more_pasted()) {
        if (pending().empty()) drop_pending();
        if ((pending().empty() && !wait_for_byte()) || !take_paste()) return std::nullopt;
        if (!pending().empty()) break;
    }
    while (!first_character(pending()).valid && pending().size() < 4 && read_byte(kSequenceMilliseconds)) {
    }
    const Character character = first_character(pending());
    was_pasted_ = has_more_pasted();
    next_ += character.size;
    return character.code;
}

std::string_view Keyboard::typed_ahead() {
    while (read_byte(0)) {
    }
    // At this point the terminal gathers whole lines, and Ctrl-D reads as an end that does not last.
    is_closed_ = false;
    return pending();
}

void Keyboard::drop_pending() {
    bytes_.clear();
    next_ = paste_end_ = 0;
}

}  // namespace grundy::cli
