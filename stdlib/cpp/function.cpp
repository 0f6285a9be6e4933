#include "stdlib/cpp/function.h"

#include <fmt/core.h>

#include "base/diagnostic.h"
#include "base/fail.h"
#include "base/text.h"
#include "lang/syntax/parser.h"
#include "stdlib/cpp/expression.h"

namespace grundy::cpp {
namespace {

constexpr double kBitsOfArgument = 63;

std::string return_statement(ExpressionWriter& writer, const syntax::Node& body, bool is_truth) {
    if (is_truth) return "    return " + writer.condition(body).code + ";\n";
    const Expression answer = writer.number(body);
    if (answer.bits < kBitsOfArgument) return "    return static_cast<long long>(" + answer.code + ");\n";
    return "    const Int answer = " + answer.code +
           ";\n    if (answer < LLONG_MIN || answer > LLONG_MAX) std::abort();  // It does not fit a long long.\n"
           "    return static_cast<long long>(answer);\n";
}

std::string text_of_lambda(const SourceFile& file, const syntax::Node& lambda, const std::string& name,
                           const std::vector<std::string>& types, bool is_proved) {
    ExpressionWriter writer(file);
    std::string parameters, conversions, notes;
    for (std::size_t i = 0; i < types.size(); ++i) {
        const std::string_view given = lambda[0][i][0].text;
        const std::string local = local_name(given);
        const std::string argument = local + (local.ends_with('_') ? "in" : "_in");
        const bool is_int = types[i] == "int", is_used = lambda[1].mentions(given);
        const char* const type = is_int                 ? "long long"
                                 : types[i] != "string" ? "const std::vector<long long>&"
                                                        : "const std::string&";
        parameters += fmt::format("{}{} {}", i == 0 ? "" : ", ", type, is_used ? argument : "/* " + argument + " */");
        writer.locals[given] = {local, is_int ? Expression::Type::Int : Expression::Type::List, kBitsOfArgument};
        if (types[i] == "string") notes = "// A string must be in ASCII.\n";
        if (!is_used) continue;
        if (!is_int) writer.helpers.insert("List");
        if (types[i] == "sorted") writer.helpers.insert("sorted");
        const std::string items = fmt::format("List({0}.begin(), {0}.end())", argument);
        conversions += fmt::format("    const {} {} = {};\n", is_int ? "Int" : "List", local,
                                   is_int                 ? argument
                                   : types[i] == "sorted" ? "sorted(" + items + ")"
                                                          : items);
    }
    if (lambda[1].holds(syntax::Kind::None)) notes += "// LLONG_MIN stands for none.\n";
    if (!is_proved) notes += "// This formula is not proved: at most it was checked on small positions.\n";
    const std::string result = return_statement(writer, lambda[1], name == "losing");
    const std::string body = helper_definitions(writer.helpers) + conversions + result;
    return fmt::format(
        "#include <algorithm>\n#include <climits>\n#include <cmath>\n#include <cstdlib>\n#include <string>\n"
        "#include <vector>\n\n// {}\n{}{} {}({}) {{\n{}{}}}\n",
        printable(lambda.text), notes, name == "losing" ? "bool" : "long long", name, parameters,
        body.find("Int") == std::string::npos ? "" : "    using Int = __int128_t;\n", body);
}

}  // namespace

std::string function_text(const std::string& formula, const std::string& name, const std::vector<std::string>& types,
                          bool is_proved) {
    constexpr std::size_t kLongestFormula = 1'000'000;
    if (formula.size() > kLongestFormula) fail("to_cpp: the formula has more than a million characters");
    const SourceFile file{"formula", formula};
    try {
        const syntax::Tree tree = syntax::parse(file);
        if (tree.root.size() != 1 || !tree.root[0].is(syntax::Kind::Lambda) || tree.root[0][0].size() != types.size()) {
            fail(fmt::format("to_cpp: the formula must be a lambda with a parameter for each of its {} types",
                             types.size()));
        }
        return text_of_lambda(file, tree.root[0], name, types, is_proved);
    } catch (const Error& error) {
        if (error.diagnostic.span.file != &file) throw;
        fail("to_cpp: the formula does not parse: " + error.diagnostic.message);
    }
}

}  // namespace grundy::cpp
