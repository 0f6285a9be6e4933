#include "runtime/value/print/print.h"

#include <fmt/format.h>

#include <cmath>

#include "base/diagnostic.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/string_object.h"
#include "runtime/value/core/callable.h"
#include "runtime/value/core/walk.h"
#include "runtime/value/forms/form_value.h"
#include "runtime/value/forms/writer.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/numbers/arithmetic.h"

namespace grundy {
namespace {

constexpr std::size_t kNoWidth = SIZE_MAX;

std::string float_text(double number) {
    if (std::isnan(number)) return "nan";
    const std::string text = fmt::format("{}", number);
    return text.find_first_of(".ei") == std::string::npos ? text + ".0" : text;
}

/// Writes values as they stand inside a collection. It stops soon after `width` bytes.
class Printer {
public:
    Printer(std::string& out, std::size_t width) : out_(out), width_(width) {}

    void value(const Value& value) {
        switch (value.kind()) {
            case Kind::Unset:
            case Kind::None: return put("none");
            case Kind::Bool: return put(value.as_bool() ? "true" : "false");
            case Kind::Int: return put(fmt::format_int(value.as_small()).c_str());
            case Kind::BigInt: return big_int(Integer(value));
            case Kind::Rational: return items("", {{numerator_of(value), denominator_of(value)}}, "/", "");
            case Kind::Float: return put(float_text(to_double(value)));
            case Kind::String: return quoted(string_text(value));
            case Kind::List: return items("[", value.as<List>().items(), ", ", "]");
            case Kind::Set: return is_true(value) ? items("{", set_members(value), ", ", "}") : put("set()");
            case Kind::Map: return map(value);
            case Kind::Range: return range(value.as<Range>());
            case Kind::Game: return game(value.as<Game>());
            case Kind::Position: return position(value.as<Position>());
            case Kind::Sum: return sum(value);
            case Kind::Misere: return items("misere(", {&value.as<Misere>().inner, 1}, "", ")");
            case Kind::ToMove: return with_first(value.as<ToMove>().first, value.as<ToMove>().inner);
            case Kind::Form: return write_form(out_, *value.as<FormValue>().store, value.as<FormValue>().form, width_);
            case Kind::Move: return items("", {{value.as<Move>().before(), value.as<Move>().after}}, " -> ", "");
            default: return opaque(value.as<Opaque>());
        }
    }

private:
    [[nodiscard]] bool is_full() const { return out_.size() > width_; }

    void put(std::string_view text) {
        if (out_.size() + text.size() > out_.capacity()) reserve_memory(out_.size() + text.size());
        out_ += text;
    }

    void big_int(const Integer& number) {
        constexpr std::int64_t kQuickBits = 1 << 16;
        if (number < 0) put("-");
        if (width_ == kNoWidth || bit_length(number) < kQuickBits) return put(digits_of(number.value()));
        put(fmt::format("<about {:.0f} digits>", std::ceil(static_cast<double>(bit_length(number)) * std::log10(2))));
    }

    void quoted(std::string_view text) {
        put("\"");
        for (const char byte : text) {
            if (is_full()) return;
            walk_.enter(0);
            constexpr std::string_view kEscaped = "\n\t\r\\\"";
            constexpr std::string_view kEscapes = "ntr\\\"";
            if (const std::size_t which = kEscaped.find(byte); which != std::string_view::npos) {
                put(std::string{'\\', kEscapes[which]});
            } else if ((byte >= 0 && byte < ' ') || byte == '\x7f') {
                put(fmt::format("\\x{:02x}", static_cast<int>(byte)));
            } else {
                put({&byte, 1});
            }
        }
        put("\"");
    }

    void items(std::string_view open, Values values, std::string_view separator, std::string_view close) {
        put(open);
        for (std::size_t i = 0; i < values.size() && !is_full(); ++i) {
            walk_.enter(0);
            if (i > 0) put(separator);
            value(values[i]);
        }
        put(close);
    }

    void map(const Value& map) {
        put("{");
        const Values keys = map_keys(map);
        for (std::size_t i = 0; i < keys.size() && !is_full(); ++i) {
            items(i > 0 ? ", " : "", {{keys[i], *map_find(map, keys[i])}}, ": ", "");
        }
        put("}");
    }

    void range(const Range& range) {
        items("", {&range.first, 1}, "", "..");
        if (!range.last.is_none()) value(range.last);
        if (Integer(range.step) != 1) items(" by ", {&range.step, 1}, "", "");
    }

    void with_first(Player first, const Value& inner) {
        items(first == Player::Left ? "left_first(" : "right_first(", {&inner, 1}, "", ")");
    }

    void game(const Game& game) {
        if (game.first) return with_first(*game.first, game.is_misere() ? make_misere(game.normal) : game.normal);
        if (game.is_misere()) return items("misere(", {&game.normal, 1}, "", ")");
        if (game.has_turn()) return with_first(static_cast<Player>(game.mover()), game.positive().source);
        if (game.is_negative()) put("-");
        put(game.signature->name);
        if (game.signature->has_parameter_list && !game.is_family) items("(", game.parameters, ", ", ")");
    }

    void position(const Position& position) {
        if (position.game().has_turn()) return value(as_to_move(position));
        game(position.game());
        items("(", position.coordinates(), ", ", ")");
    }

    void sum(const Value& sum) {
        if (entries_of(sum).empty()) return put("zero");
        if (!has_counts(sum)) return items("", entries_of(sum), " + ", "");
        std::string_view separator;
        for (const auto& [part, count] : multiples_in(sum)) {
            if (is_full()) return;
            put(std::exchange(separator, " + "));
            count == 1 ? value(part) : items("", {{count.value(), part}}, " * ", "");
        }
    }

    void opaque(const Opaque& object) {
        try {
            put(object.describe());
        } catch (const Error& error) {
            // A message about a faulty sequence must not raise its fault again.
            if (width_ == kNoWidth || error.failure != Failure::Runtime) throw;
            put("{...}");
        }
    }

    std::string& out_;
    std::size_t width_;
    Walk walk_;
};

}  // namespace

void append_text(std::string& out, const Value& value) {
    if (value.is<String>()) {
        reserve_memory(string_text(value).size());
        out += string_text(value);
    } else {
        Printer(out, kNoWidth).value(value);
    }
}

std::string to_text(const Value& value) {
    std::string text;
    append_text(text, value);
    return text;
}

std::string brief(const Value& value, std::size_t width) {
    constexpr std::string_view kEllipsis = "...";
    constexpr std::size_t kWidestCharacter = 4;
    std::string text;
    Printer(text, std::min(width, kNoWidth / (2 * kWidestCharacter)) * kWidestCharacter).value(value);
    if (character_count(text) <= width) return text;
    text.resize(skip_characters(text, 0, width - std::min(width, kEllipsis.size())));
    return text += kEllipsis;
}

std::string type_phrase(const Value& value) {
    switch (value.kind()) {
        case Kind::Unset:
        case Kind::None: return "none";
        case Kind::Bool: return "a bool";
        case Kind::Int:
        case Kind::BigInt: return "an int";
        case Kind::Rational: return "a rational";
        case Kind::Float: return "a float";
        case Kind::String: return "a string";
        case Kind::List: return "a list";
        case Kind::Set: return "a set";
        case Kind::Map: return "a map";
        case Kind::Range: return is_endless(value) ? "an endless range" : "a range";
        case Kind::Endless: return "an endless set";
        case Kind::Function: return "a function";
        case Kind::Generator: return "a generator";
        case Kind::Game: return value.as<Game>().is_family ? "a family of games" : "a game";
        case Kind::Position:
        case Kind::Misere:
        case Kind::ToMove: return "a position";
        case Kind::Sum: return "a sum";
        case Kind::Move: return "a move";
        case Kind::Form: return "a form";
    }
    return {};
}

std::string described(const Value& value) {
    constexpr std::size_t kWidth = 40;
    std::string phrase = type_phrase(value);
    const std::size_t after_article = phrase.find(' ');
    if (after_article == std::string::npos || value.is<Callable>() || value.is<Generator>()) return phrase;
    return fmt::format("the{} {}", phrase.substr(after_article), brief(value, kWidth));
}

}  // namespace grundy
