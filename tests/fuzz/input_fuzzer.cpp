// Reads any bytes as a script's input. The first byte chooses the order of words and lines.

#include <cstdint>
#include <cstdlib>

#include "base/diagnostic.h"
#include "runtime/interpreter/input.h"
#include "runtime/interpreter/text.h"
#include "runtime/value/core/operators.h"
#include "runtime/value/numbers/numeral.h"
#include "runtime/value/print/print.h"

namespace {

void check_word(std::string_view word) {
    if (word.empty() || grundy::in_backquotes(word).find('\n') != std::string::npos) std::abort();
    // A long exponent spells a number with millions of digits, which only makes the run slow.
    const std::size_t exponent = word.find_first_of("eE");
    if (exponent != std::string_view::npos && word.size() - exponent > 5) return;
    const auto whole = grundy::parse_int(word);
    const auto decimal = grundy::parse_decimal(word);
    if (whole && !(decimal && grundy::equal(*whole, *decimal))) std::abort();
    if (!decimal) return;
    const auto again = grundy::parse_decimal(grundy::to_text(*decimal));
    if (!again || !grundy::equal(*again, *decimal)) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    grundy::Input input(std::string(data + 1, data + size));
    try {
        for (unsigned step = 0; !input.at_end(); ++step) {
            const bool wants_line = (data[0] >> step % 8 & 1) != 0;
            const auto text = wants_line ? input.read_line() : input.read_word();
            if (!text || text->find_first_of("\r\n") != std::string_view::npos) std::abort();
            if (!wants_line) check_word(*text);
        }
    } catch (const grundy::Error&) {
        // A clear refusal is a right answer.
    }
    return 0;
}
