#include "lang/names/answers.h"

#include <algorithm>
#include <utility>

#include "lang/advice.h"

namespace grundy::names {
namespace {

using syntax::Kind;
using syntax::Node;

constexpr int kLongestChainOfNames = 16;

Answer answer_of_builtin(std::string_view name) {
    if (name == "outcome") return Answer::Outcome;
    if (is_among(name, "sg score")) return Answer::Number;
    if (is_among(name, "wins loses")) return Answer::Truth;
    return is_among(name, "check prove guess") ? Answer::Report : Answer::Unknown;
}

Answer answer_in(Answer collection) { return collection == Answer::Outcomes ? Answer::Outcome : Answer::Unknown; }

bool is_sequence(const Node& node) { return node.is(Kind::Tuple) || node.is(Kind::List); }

bool spreads(const Node& node) { return node.find(Kind::Spread) != nullptr; }

/// What a call without `*xs` gives for the parameter at `place`; null if nothing.
const Node* argument_for(const Node& parameter, std::size_t place, const Node& call) {
    if (place < call.size() && !call[place].is(Kind::Keyword)) return &call[place];
    for (const Node& argument : call.children) {
        if (argument.is(Kind::Keyword) && argument[0].text == parameter[0].text) return &argument[1];
    }
    const Node* fallback = parameter.find(Kind::Default);
    return fallback == nullptr ? nullptr : &fallback->back();
}

}  // namespace

void Answers::note_target(const Node& target, Binding binding, Scope& scope) {
    const Node* source =
        binding.role == Role::Value && binding.source != nullptr ? &binding.source->ungrouped() : nullptr;
    if (target.is(Kind::Name)) {
        if (source != nullptr && source->is(Kind::Lambda)) binding = {Role::Function, source};
        return scope.meanings[target.text].bindings.push_back(binding);
    }
    if (target.is(Kind::Postfix)) return note_target(target[0], {Role::Value, nullptr}, scope);
    const bool pairs_off = source != nullptr && is_sequence(target) && is_sequence(*source) &&
                           source->size() == target.size() && !spreads(target) && !spreads(*source) &&
                           source->find(Kind::Comprehension) == nullptr;
    for (std::size_t at = 0; at < target.size(); ++at) {
        note_target(target[at], {Role::Value, pairs_off ? &(*source)[at] : nullptr}, scope);
    }
}

void Answers::note_scope(const Node& node, Scope& outer) {
    Scope& scope = scopes_[&node];
    scope.outer = &outer;
    scope_from_[node.text.data()] = &scope;
    for (const Node& child : node.children) note_bindings(child, scope);
    scope_from_[node.text.data() + node.text.size()] = &outer;
    const Node& body = node.back();
    if (body.is(Kind::Block) && body.size() > 0 && body.back().is(Kind::Return)) return;
    scope.returned.bindings.push_back({Role::Value, body.is_expression() ? &body : nullptr});
}

void Answers::note_bindings(const Node& node, Scope& scope) {
    switch (node.kind) {
        case Kind::Assignment:
            for (std::size_t at = 0; at + 1 < node.size(); at += 2) {
                note_target(node[at], {Role::Value, node[at + 1].text == "=" ? &node.back() : nullptr}, scope);
            }
            break;
        case Kind::Result: note_target(node[0], {Role::Value, &node[1]}, scope); break;
        case Kind::For:
        case Kind::ForClause: note_target(node[0], {Role::Item, &node[1]}, scope); break;
        case Kind::Parameter: scope.meanings[node[0].text].lacks_argument = true; break;
        case Kind::Param:
        case Kind::AmountName: note_target(node[0], {Role::Value, nullptr}, scope); break;
        case Kind::Game: note_target(node[0], {Role::Value, nullptr}, scope); return note_scope(node, scope);
        case Kind::Function:
        case Kind::MemoFunction: note_target(node[0], {Role::Function, &node}, scope); return note_scope(node, scope);
        case Kind::Lambda:
        case Kind::Comprehension: return note_scope(node, scope);
        case Kind::Return:
            scope.returned.bindings.push_back({Role::Value, node.size() > 0 ? &node[0] : nullptr});
            break;
        case Kind::Postfix:
            if (node[0].is(Kind::Name) && node[1].is(Kind::Call)) calls_.push_back(&node);
            break;
        default: break;
    }
    for (const Node& child : node.children) note_bindings(child, scope);
}

void Answers::note_arguments(const Node& chain) {
    const Node* function = function_named(chain[0]);
    const auto scope = scopes_.find(function);
    if (scope == scopes_.end()) return;
    const Node& parameters = (*function)[function->size() - 2];
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const Node* argument = spreads(chain[1]) ? nullptr : argument_for(parameters[at], at, chain[1]);
        Meaning& meaning = scope->second.meanings[parameters[at][0].text];
        meaning.bindings.push_back({Role::Value, argument});
        meaning.lacks_argument = false;
    }
}

Answers::Scope& Answers::scope_with(const Node& name) {
    const auto after = scope_from_.upper_bound(name.text.data());
    Scope* scope = after == scope_from_.begin() ? &top_ : std::prev(after)->second;
    while (scope != &top_ && !scope->meanings.contains(name.text)) scope = scope->outer;
    return *scope;
}

const Node* Answers::function_named(const Node& name) {
    const Scope& scope = scope_with(name);
    const auto found = scope.meanings.find(name.text);
    if (top_level_.is_set_by_functions(name.text)) return nullptr;
    if (found == scope.meanings.end()) {
        const std::optional<TopName> earlier = top_level_.find_earlier(name.text);
        return earlier && earlier->is_function() ? earlier->definition.node : nullptr;
    }
    const std::vector<Binding>& bindings = found->second.bindings;
    const bool is_one = bindings.size() == 1 && !found->second.lacks_argument && bindings[0].role == Role::Function;
    return is_one ? bindings[0].source : nullptr;
}

void Answers::note_calls() {
    for (const Node* chain : std::exchange(calls_, {})) note_arguments(*chain);
}

Answer Answers::of(const Node& expression) {
    note_calls();
    return answer_of(expression, 0);
}

void Answers::remember() {
    note_calls();
    for (const auto& [name, meaning] : top_.meanings) top_level_.set_answer(name, answer_of_variable(name, top_, 0));
}

Answer Answers::answer_of(const Node& expression, int depth) {
    const Node& node = expression.ungrouped();
    if (node.is(Kind::Name)) return answer_of_variable(node.text, scope_with(node), depth);
    if (node.is(Kind::Postfix)) return answer_of_postfix(node, depth);
    const auto is_outcome = [&](const Node& item) { return answer_of(item, depth) == Answer::Outcome; };
    if (node.is(Kind::Comprehension)) return is_outcome(node[0]) ? Answer::Outcomes : Answer::Unknown;
    if (!node.is(Kind::List) || node.size() == 0) return Answer::Unknown;
    if (node[0].is(Kind::Comprehension)) return answer_of(node[0], depth);
    return std::ranges::all_of(node.children, is_outcome) ? Answer::Outcomes : Answer::Unknown;
}

Answer Answers::answer_of_postfix(const Node& chain, int depth) {
    if (!chain[0].is(Kind::Name)) return Answer::Unknown;
    const bool is_called = chain[1].is(Kind::Call);
    Answer answer = is_called ? answer_of_call(chain[0], depth) : answer_of(chain[0], depth);
    for (const Node& step : chain.children.subspan(is_called ? 2 : 1)) {
        if (answer == Answer::Report && step.is(Kind::Field) && step[0].text == "status") {
            answer = Answer::Status;
        } else {
            answer = step.is(Kind::Index) && !step[0].is(Kind::Slice) ? answer_in(answer) : Answer::Unknown;
        }
    }
    return answer;
}

Answer Answers::answer_of_call(const Node& callee, int depth) {
    const Node* function = function_named(callee);
    if (function == nullptr) {
        const bool is_hidden =
            top_level_.is_in_script(callee.text) || scope_with(callee).meanings.contains(callee.text);
        return is_hidden ? Answer::Unknown : answer_of_builtin(callee.text);
    }
    if (!scopes_.contains(function)) {
        // It is of an earlier module, whose calls are not all known.
        note_scope(*function, top_);
        calls_.clear();
    }
    return answer_of_meaning(scopes_[function].returned, depth);
}

Answer Answers::answer_of_variable(std::string_view name, Scope& scope, int depth) {
    if (top_level_.is_set_by_functions(name) || name == kLastValue) return Answer::Unknown;
    const bool has_earlier = &scope == &top_ && top_level_.find_earlier(name).has_value();
    const Answer earlier = has_earlier ? top_level_.find_earlier(name)->answer : Answer::Unknown;
    const auto found = scope.meanings.find(name);
    if (found == scope.meanings.end()) return earlier;
    const Answer answer = answer_of_meaning(found->second, depth);
    return !has_earlier || earlier == answer ? answer : Answer::Unknown;
}

Answer Answers::answer_of_meaning(Meaning& meaning, int depth) {
    if (meaning.lacks_argument || depth > kLongestChainOfNames) return Answer::Unknown;
    if (meaning.answer) return *meaning.answer;
    meaning.answer = Answer::Unknown;  // This ends a cycle.
    const auto answer_bound = [&](const Binding& binding) {
        if (binding.source == nullptr || binding.role == Role::Function) return Answer::Unknown;
        const Answer answer = answer_of(*binding.source, depth + 1);
        return binding.role == Role::Item ? answer_in(answer) : answer;
    };
    const Answer first = answer_bound(meaning.bindings[0]);
    const auto agrees = [&](const Binding& binding) { return answer_bound(binding) == first; };
    if (first != Answer::Unknown && std::ranges::all_of(meaning.bindings, agrees)) meaning.answer = first;
    return *meaning.answer;
}

}  // namespace grundy::names
