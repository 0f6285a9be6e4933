#include "lang/names/signature.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "base/suggest.h"
#include "lang/advice.h"

namespace grundy::names {
namespace {

using syntax::Kind;
using syntax::Node;

std::string allowed_count(const Signature& signature) {
    const std::size_t most = signature.parameters.size();
    const auto least = static_cast<std::size_t>(std::count_if(signature.parameters.begin(), signature.parameters.end(),
                                                              [](const auto& one) { return one.is_required; }));
    return fmt::format("{}{} {}{}", least < most ? "at most " : "", most, signature.noun, most == 1 ? "" : "s");
}

std::size_t named_parameter(const Signature& signature, const SourceFile& file, const Node& name) {
    std::vector<std::string> names;
    for (const Signature::Parameter& parameter : signature.parameters) {
        if (parameter.name == name.text) return names.size();
        names.emplace_back(parameter.name);
    }
    throw Error(Failure::Script, fmt::format("`{}` has no {} named `{}`", signature.shown, signature.noun, name.text),
                did_you_mean(name.text, names), span_of(file, name.text));
}

/// Whether the code indexes the name, measures it, or goes through it.
bool uses_as_list(const Node& node, std::string_view name) {
    const auto is_it = [&](const Node& one) { return one.is(Kind::Name) && one.text == name; };
    if (node.is(Kind::Postfix) && is_it(node[0]) && node[1].is(Kind::Index)) return true;
    if (node.is(Kind::Postfix) && is_among(node[0].text, "len enumerate sum sorted replaced without") &&
        node[1].size() > 0 && is_it(node[1][0])) {
        return true;
    }
    if ((node.is(Kind::For) || node.is(Kind::ForClause)) && is_it(node[1])) return true;
    if (node.is(Kind::AnyElement) && is_it(node[0])) return true;
    return std::ranges::any_of(node.children, [&](const Node& child) { return uses_as_list(child, name); });
}

std::string advice_on_game_call(const Node& game, const Signature& signature) {
    if (signature.noun == "parameter") return "the coordinates follow in their own parentheses, as in `Bash(3)(23)`";
    if (signature.parameters.size() != 1) return "";
    const std::string_view name = signature.parameters[0].name;
    const std::string head = fmt::format("{}{}", game[0].text, game.size() == 3 ? "" : game[1].text);
    const Node* bound = game[game.size() - 2][0].find(Kind::Bound);
    const bool is_declared_list = bound != nullptr && bound->back().text.starts_with("sorted");
    if (is_declared_list || uses_as_list(game.back(), name)) {
        return fmt::format("`{}` is one list, which stands in square brackets: `{}([3, 5])`", name, head);
    }
    return fmt::format("several piles are a sum: `{0}(3) + {0}(5)`, or `piles({0}, [3, 5])`", head);
}

}  // namespace

std::string_view take_parameter(std::string_view& text) {
    std::size_t size = 0;
    for (bool quoted = false; size < text.size() && (quoted || text[size] != ','); ++size) quoted ^= text[size] == '"';
    const std::string_view parameter = text.substr(0, size);
    text.remove_prefix(std::min(text.find_first_not_of(", ", size), text.size()));
    return parameter;
}

Signature builtin_signature(std::string_view name, std::string_view parameters) {
    Signature signature;
    signature.shown = fmt::format("{}({})", name, parameters);
    if (parameters == "p") signature.advice_on_excess = "a position is written `Nim(5)`, and a sum of them `p + q`";
    while (!parameters.empty()) {
        const std::string_view parameter = take_parameter(parameters);
        const std::size_t name_end = parameter.find_first_of(" =?");
        if (parameter.starts_with('*')) {
            signature.gathers_at = signature.parameters.size();
        } else {
            signature.parameters.push_back({parameter.substr(0, name_end), name_end == std::string_view::npos});
        }
    }
    return signature;
}

Signature defined_signature(const Node& definition, const Node& parameters) {
    Signature signature;
    const Node& last_list = definition[definition.size() - 2];
    signature.shown.assign(definition[0].text.begin(), last_list.text.end());
    if (definition.is(Kind::Game)) signature.noun = &parameters == &last_list ? "coordinate" : "parameter";
    for (const Node& parameter : parameters.children) {
        signature.parameters.push_back({parameter[0].text, parameter.find(Kind::Default) == nullptr});
    }
    if (definition.is(Kind::Game)) signature.game = &definition;
    return signature;
}

void check_call(const Signature& signature, const SourceFile& file, std::string_view callee, const Node& call) {
    const Span span = span_of(file, {callee.begin(), call.text.end()});
    const auto fail = [&](std::string message) { return Error(Failure::Script, std::move(message), {}, span); };
    const bool spreads = call.find(Kind::Spread) != nullptr;
    const auto count =
        static_cast<std::size_t>(std::count_if(call.children.begin(), call.children.end(), [](const Node& one) {
            return !one.is(Kind::Keyword) && !one.is(Kind::Spread);
        }));
    if (!signature.gathers_at && count > signature.parameters.size()) {
        throw Error(
            Failure::Script,
            fmt::format("`{}` takes {}, but is given {}", signature.shown, allowed_count(signature), count),
            signature.game != nullptr ? advice_on_game_call(*signature.game, signature) : signature.advice_on_excess,
            span);
    }
    std::vector<bool> given(signature.parameters.size());
    std::fill_n(given.begin(), std::min(count, signature.gathers_at.value_or(count)), true);
    for (const Node& argument : call.children) {
        if (!argument.is(Kind::Keyword)) continue;
        const std::size_t index = named_parameter(signature, file, argument[0]);
        if (given[index]) throw fail(fmt::format("`{}` is given `{}` twice", signature.shown, argument[0].text));
        given[index] = true;
    }
    for (std::size_t index = 0; index < given.size() && !spreads; ++index) {
        const Signature::Parameter& parameter = signature.parameters[index];
        if (given[index] || !parameter.is_required) continue;
        throw fail(fmt::format("`{}` needs the {} `{}`", signature.shown, signature.noun, parameter.name));
    }
}

}  // namespace grundy::names
