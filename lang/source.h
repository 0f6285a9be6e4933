#pragma once

#include <cstdint>
#include <string>

namespace grundy {

/// A script as UTF-8 with LF line ends and no byte-order mark.
struct SourceFile {
    std::string name;
    std::string text;
    bool is_library = false;  // An error in the library is reported at the user's call instead.
};

/// Bytes [begin, end) of a file. The Compiler keeps its files alive.
struct Span {
    const SourceFile* file = nullptr;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

}  // namespace grundy
