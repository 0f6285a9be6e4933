#pragma once

// A formula's expressions as C++. Every int is an __int128, and each carries a bound on its size. Where that bound
// passes what an __int128 holds, as it does for 5 * (a - b)**2, the arithmetic is done in 256 bits.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/source.h"
#include "lang/syntax/tree.h"

namespace grundy::cpp {

struct Expression {
    /// A string is a List of letters, and a letter an Int. Rows are lists of lists.
    enum class Type : std::uint8_t { Truth, Literal, Int, Wide, List, Rows };

    std::string code;  // It needs no parentheses.
    Type type = Type::Int;
    double bits = 0;  // No int in it is larger in size than two to this power.
};

/// An identifier that is no keyword, macro or helper of C++.
std::string local_name(std::string_view name);

/// Throws Error at whatever it cannot write exactly.
class ExpressionWriter {
public:
    using Node = syntax::Node;

    explicit ExpressionWriter(const SourceFile& file) : file_(file) {}

    Expression write(const Node& node);
    /// Each of these also requires that type.
    Expression number(const Node& node);
    Expression condition(const Node& node);

    std::map<std::string_view, Expression> locals;
    std::set<std::string> helpers;  // Those that the code so far calls.

private:
    using Type = Expression::Type;

    Expression list(const Node& node);
    Expression call_helper(const std::string& helper, const std::vector<Expression>& arguments, Type type, double bits);

    Expression literal(const Node& node);
    Expression listed(const Node& node);
    Expression comprehension(const Node& node);
    Expression conditional(const Node& node, std::size_t first);
    Expression connective(const Node& node);
    Expression comparison(const Node& node);
    Expression membership(const Expression& item, const Node& set);
    Expression binary(const Node& node, const Expression& left, std::string_view sign, const Expression& right);
    Expression power(const Node& node);
    Expression postfix(const Node& node);
    Expression subscript(const Node& node, const Expression& items);
    Expression call(const Node& name, const Node& arguments);
    Expression automaton(const Node& arguments);
    Expression extreme(const Node& name, const Node& arguments);

    const SourceFile& file_;
    int rows_named_ = 0;
};

/// The C++ that defines these helpers and all that they use, as statements for the start of a function.
std::string helper_definitions(std::set<std::string> names);

}  // namespace grundy::cpp
