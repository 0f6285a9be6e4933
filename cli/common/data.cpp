#include "cli/common/data.h"

#include <strings.h>

#include <cctype>
#include <string>

#include "base/text.h"
#include "cli/common/numerals.h"
#include "runtime/interpreter/text.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/endless.h"
#include "runtime/value/core/operators.h"
#include "runtime/value/numbers/number.h"
#include "runtime/value/numbers/numeral.h"

namespace grundy::cli {
namespace {

struct NotData {};

class DataParser {
public:
    explicit DataParser(std::string_view text) : rest_(text) { skip(0); }

    Value whole_text() {
        Value parsed = value(0);
        if (!rest_.empty()) throw NotData{};
        return parsed;
    }

private:
    static constexpr int kMaxDepth = 200;

    Value value(int depth) {
        poll_budget();
        if (depth > kMaxDepth) throw NotData{};
        if (accept("[")) return list("]", depth);
        if (accept("(")) return list(")", depth);
        if (accept("{")) return set_or_map(depth);
        if (rest_.starts_with('"') || rest_.starts_with('\'')) return string();
        return starts_number() ? number_or_range() : word();
    }

    /// After an item: whether another follows before `closer`.
    bool has_more(std::string_view closer) {
        if (accept(",")) return !accept(closer);
        expect(closer);
        return false;
    }

    Value list(std::string_view closer, int depth) {
        Value items = make_empty_list();
        for (bool more = !accept(closer); more; more = has_more(closer)) {
            append(items, value(depth + 1));
            // In a script (5) is a number, and in a ledger it is -5.
            if (closer == ")" && items.as<List>().size == 1 && !rest_.starts_with(',')) throw NotData{};
        }
        return items;
    }

    Value set_or_map(int depth) {
        if (accept("}")) return make_map();
        Value key = value(depth + 1);
        const bool is_map = rest_.starts_with(':');
        for (Value collection = is_map ? make_map() : make_set();; key = value(depth + 1)) {
            if (is_map) {
                expect(":");
                map_assign(collection, key, value(depth + 1));
            } else {
                set_insert(collection, key);
            }
            if (!has_more("}")) return collection;
        }
    }

    Value string() {
        constexpr std::string_view kEscapes = "nt\\\"'", kEscaped = "\n\t\\\"'";
        std::string text;
        for (std::size_t at = 1; at < rest_.size(); ++at) {
            if (rest_[at] == rest_[0]) {
                skip(at + 1);
                return make_string(text);
            }
            if (rest_[at] != '\\') {
                text += rest_[at];
                continue;
            }
            const std::size_t escape = ++at < rest_.size() ? kEscapes.find(rest_[at]) : std::string_view::npos;
            if (escape == std::string_view::npos) break;
            text += kEscaped[escape];
        }
        throw NotData{};
    }

    Value word() {
        if (accept("true")) return Value::boolean(true);
        if (accept("false")) return Value::boolean(false);
        if (accept("none") || accept("null")) return Value::none();
        if (accept("primes")) return make_primes();
        if (accept("fibs")) return make_fibs();
        if (accept("squares")) return make_squares();
        const bool is_empty_set = accept("set(");
        if (!is_empty_set) expect("powers(");
        Value set = is_empty_set ? make_set() : make_powers(number());
        expect(")");
        return set;
    }

    Value number_or_range() {
        Value first = number();
        if (!accept("..")) return first;
        const bool excludes_end = accept("<");
        const Value end = excludes_end || starts_number() ? number() : Value::unset();
        return make_range(first, end, accept("by") ? number() : Value::small(1), excludes_end);
    }

    /// A numeral, a fraction, or a bound as problem statements write it: a * b^c + d.
    Value number() {
        const bool is_negative = accept("-") || accept("−");
        if (!is_negative) accept("+");
        Value scale = Value::small(is_negative ? -1 : 1);
        Value base = numeral();
        if (accept("/")) return divide(multiply(scale, base), numeral());
        if (!accept_power()) {
            scale = multiply(scale, base);
            if (!accept("*")) return scale;
            base = numeral();
            if (!accept_power()) throw NotData{};
        }
        const Value exponent = accept("-") ? negate(numeral()) : numeral();
        if (!exponent.is_int()) throw NotData{};
        Value product = multiply(scale, power(base, exponent));
        if (accept("+")) return add(product, numeral());
        return accept("-") ? subtract(product, numeral()) : product;
    }

    Value numeral() {
        const std::size_t length = numeral_length(rest_);
        const std::string_view text = rest_.substr(0, length);
        std::optional<Value> parsed = parse_int(text);
        if (!parsed) parsed = parse_decimal(text);
        if (!parsed && !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) != 0) {
            parsed = parse_number(text);
        }
        if (!parsed) throw NotData{};
        skip(length);
        return std::move(*parsed);
    }

    [[nodiscard]] bool starts_number() const {
        return rest_.substr(0, 1).find_first_of("0123456789+-.") == 0 || rest_.starts_with("−");
    }

    bool accept_power() { return accept("**") || accept("^"); }

    /// In any letter case.
    bool accept(std::string_view token) {
        if (rest_.size() < token.size() || strncasecmp(rest_.data(), token.data(), token.size()) != 0) return false;
        skip(token.size());
        return true;
    }

    void expect(std::string_view token) {
        if (!accept(token)) throw NotData{};
    }

    /// These bytes, and the spaces after them.
    void skip(std::size_t length) {
        rest_.remove_prefix(length);
        while (!rest_.empty() && is_space(first_character(rest_).code))
            rest_.remove_prefix(first_character(rest_).size);
    }

    std::string_view rest_;
};

}  // namespace

std::optional<Value> parse_data(std::string_view text) {
    try {
        return DataParser(text).whole_text();
    } catch (const NotData&) {
        return std::nullopt;
    }
}

}  // namespace grundy::cli
