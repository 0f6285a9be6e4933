#pragma once

// Numbers and texts as bytes, for the pipes and temporary files of one run.

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace grundy::cli {

constexpr std::size_t kPackedNumberSize = sizeof(std::uint64_t);

inline void pack_number(std::string& bytes, std::uint64_t number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

inline void pack_text(std::string& bytes, std::string_view text) {
    pack_number(bytes, text.size());
    bytes += text;
}

/// These two remove what they give from `bytes`, which must hold it.
inline std::uint64_t unpack_number(std::string_view& bytes) {
    std::uint64_t number = 0;
    std::memcpy(&number, bytes.data(), sizeof number);
    bytes.remove_prefix(sizeof number);
    return number;
}

inline std::string_view unpack_text(std::string_view& bytes) {
    const std::size_t size = unpack_number(bytes);
    const std::string_view text = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return text;
}

}  // namespace grundy::cli
