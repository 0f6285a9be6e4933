#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace grundy::cli {

/// 64-bit FNV-1a, to notice that something has changed. It is stored in row logs, so it must stay as it is.
class Digest {
public:
    Digest& add_bytes(std::string_view bytes) {
        for (const unsigned char byte : bytes) value_ = (value_ ^ byte) * 0x100000001b3;
        return *this;
    }
    /// With its length, so that "ab", "c" differs from "a", "bc".
    Digest& add(std::string_view text) { return add_bytes(std::to_string(text.size())).add_bytes(":").add_bytes(text); }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0xcbf29ce484222325;
};

}  // namespace grundy::cli
