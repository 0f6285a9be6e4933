#include "runtime/interpreter/text_reader.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "lang/text.h"
#include "runtime/interpreter/waiting.h"
#include "runtime/value/fail.h"

namespace grundy {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kMarkOfUtf8 = "\xEF\xBB\xBF";
constexpr std::string_view kMarkOfLittleEndian = "\xFF\xFE";
constexpr std::string_view kMarkOfBigEndian = "\xFE\xFF";

bool may_grow_into_a_mark(std::string_view bytes) {
    return bytes.size() < kMarkOfUtf8.size() &&
           (kMarkOfUtf8.starts_with(bytes) || kMarkOfLittleEndian.starts_with(bytes) ||
            kMarkOfBigEndian.starts_with(bytes));
}

bool is_high_surrogate(unsigned unit) { return (unit & 0xFC00) == 0xD800; }

}  // namespace

TextReader::TextReader(std::string bytes) : is_exhausted_(true), bytes_(std::move(bytes)) {}

TextReader::TextReader(int descriptor) : descriptor_(descriptor) {}

bool TextReader::would_wait() const { return !is_exhausted_ && !is_ready_within(descriptor_, POLLIN, 0); }

bool TextReader::read(std::string& text) {
    fetch();
    if (mark_.empty()) detect_encoding();
    if (is_exhausted_ && bytes_.empty()) return false;

    const std::size_t unit = unit_size();
    std::size_t end = bytes_.size();
    if (!is_exhausted_) {
        end -= end % unit;
        if (end > 0 && is_high_surrogate(unit_at(end - unit))) end -= unit;
    }
    std::size_t begin = 0;
    if (end >= unit) {
        // The LF of a CRLF that two pieces share.
        if (after_return_ && unit_at(0) == '\n') begin = unit;
        after_return_ = unit_at(end - unit) == '\r';
    }
    text += decode_text(std::string(mark_).append(bytes_, begin, end - begin));
    bytes_.erase(0, end);
    return true;
}

void TextReader::fetch() {
    if (is_exhausted_) return;
    wait_until_ready(descriptor_, POLLIN);
    std::array<char, 1 << 16> piece;
    const ssize_t count = ::read(descriptor_, piece.data(), piece.size());
    if (count > 0) {
        bytes_.append(piece.data(), count);
    } else if (count == 0) {
        is_exhausted_ = true;
    } else if (errno != EINTR && errno != EAGAIN) {
        fail(std::string("cannot read the input: ") + std::strerror(errno));
    }
}

void TextReader::detect_encoding() {
    while (!is_exhausted_ && may_grow_into_a_mark(bytes_)) fetch();
    if (bytes_.starts_with("\xFF\xFE\0\0"sv) || bytes_.starts_with("\0\0\xFE\xFF"sv)) {
        fail("the input is in UTF-32", "save it as UTF-8");
    }
    for (const std::string_view mark : {kMarkOfUtf8, kMarkOfLittleEndian, kMarkOfBigEndian}) {
        if (!bytes_.starts_with(mark)) continue;
        mark_ = mark;
        bytes_.erase(0, mark.size());
        return;
    }
    const bool is_wide = bytes_.size() >= 2 && (bytes_[0] == 0) != (bytes_[1] == 0);
    mark_ = !is_wide ? kMarkOfUtf8 : bytes_[0] == 0 ? kMarkOfBigEndian : kMarkOfLittleEndian;
}

std::size_t TextReader::unit_size() const { return mark_ == kMarkOfUtf8 ? 1 : 2; }

unsigned TextReader::unit_at(std::size_t offset) const {
    const auto byte = [&](std::size_t at) -> unsigned { return static_cast<unsigned char>(bytes_[offset + at]); };
    if (unit_size() == 1) return byte(0);
    return mark_ == kMarkOfBigEndian ? byte(0) << 8 | byte(1) : byte(1) << 8 | byte(0);
}

}  // namespace grundy
