// Terms and schemas as text.

#include <string_view>

#include "runtime/schema/schema.h"
#include "runtime/value/print/print.h"

namespace grundy::schema {
namespace {

/// How tightly a piece of text binds, loosest first.
enum Level { kChoice, kOr, kAnd, kComparison, kBitOr, kBitXor, kBitAnd, kShift, kSum, kProduct, kSign, kPower, kAtom };

struct Text {
    std::string text;
    int level;
};

bool is_negative_constant(const Term& term) {
    return term.is_constant() && term.value().is_int() && Integer(term.value()) < 0;
}

class TermPrinter {
public:
    explicit TermPrinter(const Names& names) : names_(names) {}

    [[nodiscard]] std::string print(const Term& term, int least_level = kChoice) const {
        const Text written = write(term);
        return written.level < least_level ? "(" + written.text + ")" : written.text;
    }

    [[nodiscard]] std::string list(std::span<const Term> terms, std::string_view separator = ", ",
                                   int level = kChoice) const {
        std::string text;
        for (const Term& term : terms) text.append(text.empty() ? "" : separator) += print(term, level);
        return text;
    }

private:
    [[nodiscard]] Text write(const Term& term) const {
        switch (term.op()) {
            case Op::Constant: return constant(term);
            case Op::Parameter: return leaf(names_.parameters, "p", term.index());
            case Op::Axis: return leaf(names_.axes, "x", term.index());
            case Op::Variable: return leaf(names_.variables, "t", term.index());
            case Op::Add:
                if (is_negative_constant(term[1])) return infix(term[0], " - ", 0 - term[1], kSum);
                return infix(term[0], " + ", term[1], kSum);
            case Op::Subtract:
                if (term[0] == Term(0)) return {"-" + print(term[1], kPower), kSign};
                return infix(term[0], " - ", term[1], kSum);
            case Op::Multiply:
                if (term[0] == term[1]) return {print(term[0], kAtom) + "**2", kPower};
                return infix(term[0], " * ", term[1], kProduct);
            case Op::FloorDivide: return infix(term[0], " // ", term[1], kProduct);
            case Op::Modulo: return infix(term[0], " % ", term[1], kProduct);
            case Op::Power: return {print(term[0], kAtom) + "**" + print(term[1], kAtom), kPower};
            case Op::BitAnd: return infix(term[0], " & ", term[1], kBitAnd);
            case Op::BitOr: return infix(term[0], " | ", term[1], kBitOr);
            case Op::BitXor:  // Few readers know how tightly it binds, and `10 ^ n` is refused as a power.
                if (term[0].is_constant() && !term[1].is_constant())
                    return write(make_term(Op::BitXor, {term[1], term[0]}));
                return {print(term[0], term[0].op() == Op::BitXor ? kBitXor : kPower) + " ^ " + print(term[1], kPower),
                        kBitXor};
            case Op::ShiftLeft: return infix(term[0], " << ", term[1], kShift);
            case Op::ShiftRight: return infix(term[0], " >> ", term[1], kShift);
            case Op::Min: return call("min", term);
            case Op::Max: return call("max", term);
            case Op::Gcd: return call("gcd", term);
            case Op::Abs: return call("abs", term);
            case Op::Isqrt: return call("isqrt", term);
            case Op::Popcount: return call("popcount", term);
            case Op::BitLength: return call("bit_length", term);
            case Op::Automaton:  // A system's name needs its quotes.
                return {"automaton(" + brief(term[0].value()) + ", " + list(term.operands().subspan(1)) + ")", kAtom};
            case Op::Index: return {print(term[0], kAtom) + "[" + print(term[1]) + "]", kAtom};
            case Op::If:
                return {print(term[1], kOr) + " if " + print(term[0], kOr) + " else " + print(term[2]), kChoice};
            case Op::Equal: return comparison(term[0], " == ", term[1]);
            case Op::LessEqual: return order(term[0], term[1]);
            case Op::In: return comparison(term[0], " in ", term[1]);
            case Op::Not: return comparison(term[0][0], term[0].op() == Op::In ? " not in " : " != ", term[0][1]);
            case Op::And: return {list(term.operands(), " and ", kAnd), kAnd};
            default: return {list(term.operands(), " or ", kOr), kOr};
        }
    }

    static Text constant(const Term& term) {
        const int level = term.value().kind() == Kind::Endless ? kBitOr : is_negative_constant(term) ? kSign : kAtom;
        return {to_text(term.value()), level};
    }

    static Text leaf(const std::vector<std::string>& names, const char* prefix, std::size_t index) {
        return {index < names.size() && !names[index].empty() ? names[index] : prefix + std::to_string(index), kAtom};
    }

    [[nodiscard]] Text infix(const Term& a, const char* sign, const Term& b, int level) const {
        return {print(a, level) + sign + print(b, level + 1), level};
    }

    [[nodiscard]] Text comparison(const Term& a, const char* sign, const Term& b) const {
        return {print(a, kBitOr) + sign + print(b, kBitOr), kComparison};
    }

    [[nodiscard]] Text order(const Term& a, const Term& b) const {
        if (a.is_constant()) return comparison(b, " >= ", a);
        if (a.op() == Op::Add && a[1] == Term(1)) return comparison(a[0], " < ", b);
        if (a.op() == Op::Add && is_negative_constant(a[1])) {
            return {print(a[0], kBitOr) + " <= " + print(b - a[1], kBitOr), kComparison};
        }
        return comparison(a, " <= ", b);
    }

    [[nodiscard]] Text call(const std::string& function, const Term& term) const {
        return {function + "(" + list(term.operands()) + ")", kAtom};
    }

    const Names& names_;
};

std::string part_source(const Part& part, const Names& names) {
    return (part.game.is_none() ? "self" : to_text(part.game)) + "(" + TermPrinter(names).list(part.axes) + ")";
}

std::string result_source(const MoveSchema& move, const Names& names) {
    if (move.kind == MoveSchema::Kind::Split) {
        return to_source(move.rest, names) + " split " + to_text(move.counts) + (move.unequal ? " unequal" : "");
    }
    std::string text;
    for (const Part& part : move.parts) text += (text.empty() ? "" : " + ") + part_source(part, names);
    for (const Change& change : move.changes) {
        text += (text.empty() ? "" : ", ") + names.axes[change.axis] + " = " + to_source(change.value, names);
    }
    if (text.empty()) text = move.kind == MoveSchema::Kind::Step ? "stay" : "zero";
    return move.gain ? text + " gain " + to_source(*move.gain, names) : text;
}

std::string condition_source(const Term& condition, const Names& names) {
    return condition.is_true() ? "" : " if " + to_source(condition, names);
}

}  // namespace

std::string to_source(const Term& term, const Names& names) { return TermPrinter(names).print(term); }

Names names_of(const Schema& schema) {
    Names names{.parameters = schema.parameters};
    for (const Axis& axis : schema.axes) names.axes.push_back(axis.name);
    return names;
}

std::vector<std::string> source_lines(const Schema& schema) {
    Names names = names_of(schema);
    std::vector<std::string> lines;
    for (const auto& [condition, verdict] : schema.verdicts) {
        const char* const word = verdict == ir::Verdict::Win ? "win" : verdict == ir::Verdict::Lose ? "lose" : "draw";
        lines.push_back(word + condition_source(condition, names));
    }
    for (const Term& hazard : schema.hazards) lines.push_back("hazard" + condition_source(hazard, names));
    for (const MoveSchema& move : schema.moves) {
        names.variables = move.variables;
        lines.push_back(result_source(move, names) + condition_source(all_of(move.guard), names));
    }
    return lines;
}

}  // namespace grundy::schema
