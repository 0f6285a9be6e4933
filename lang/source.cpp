#include "lang/source.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "lang/diagnostic.h"
#include "lang/text.h"

namespace grundy {
namespace {

void check_script_size(const std::string& name, std::size_t size, Span asked_at) {
    if (size <= kMaxScriptBytes) return;
    throw Error(Failure::Script,
                fmt::format("{} is over the limit of {} MiB for a script", name, kMaxScriptBytes >> 20),
                "give large data as input, and read it with `read_ints`", asked_at);
}

std::string_view text_before(Span span) { return std::string_view(span.file->text).substr(0, span.begin); }

std::size_t line_start(Span span) { return text_before(span).rfind('\n') + 1; }

}  // namespace

Span span_of(const SourceFile& file, std::string_view part) {
    const auto begin = static_cast<std::uint32_t>(part.data() - file.text.data());
    return {&file, begin, begin + static_cast<std::uint32_t>(part.size())};
}

std::string_view text_of(Span span) {
    return std::string_view(span.file->text).substr(span.begin, span.end - span.begin);
}

int line_number(Span span) {
    const std::string_view before = text_before(span);
    return 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
}

std::string_view line_text(Span span) {
    const std::string_view rest = std::string_view(span.file->text).substr(line_start(span));
    return rest.substr(0, rest.find('\n'));
}

std::string describe_place(Span span) {
    const std::size_t column = 1 + character_count(text_before(span).substr(line_start(span)));
    return fmt::format("{}:{}:{}", span.file->name, line_number(span), column);
}

std::string read_script(const std::string& path, Span asked_at) {
    const auto unreadable = [&] {
        return Error(Failure::Script, fmt::format("cannot read {}: {}", path, std::strerror(errno)), {}, asked_at);
    };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) throw unreadable();
    std::string bytes;
    std::array<char, 1 << 14> chunk;
    while (!std::feof(file.get())) {
        bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
        if (std::ferror(file.get())) throw unreadable();
        check_script_size(path, bytes.size(), asked_at);
    }
    return bytes;
}

SourceFile decode_script(std::string name, std::string_view bytes) {
    check_script_size(name, bytes.size(), {});
    return {std::move(name), decode_text(std::string(bytes))};
}

}  // namespace grundy
