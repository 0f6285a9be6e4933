#include "lang/lower/context.h"

namespace grundy::lower {
namespace {

// A generated script may repeat one slip a million times.
constexpr std::size_t kMostWarnings = 20;

}  // namespace

int ModuleContext::add_function(CodeBuilder& code) {
    module.functions.push_back(code.finish());
    return static_cast<int>(module.functions.size()) - 1;
}

void FunctionContext::fail(const Node& node, std::string message, std::string_view help) const {
    throw Error(Failure::Script, std::move(message), std::string(help), span(node));
}

void FunctionContext::warn(const Node& node, std::string message, std::string_view help) const {
    if (module.warned.size() >= kMostWarnings || !module.warned.insert(node.text.data()).second) return;
    module.warnings.push_back({Severity::Warning, span(node), std::move(message), std::string(help), {}});
}

InnerScope::InnerScope(FunctionContext& function, bool hides_outer)
    : function_(function), depth_(function.scopes.size()) {
    function.scopes.push_back({{}, hides_outer});
}

InnerScope::~InnerScope() {
    for (const auto& [name, local] : function_.scopes.back().locals) {
        if (local.role == Local::Role::Variable) function_.code.retire_loop_variable(name, local.slot);
    }
    function_.scopes.pop_back();
}

int InnerScope::add_variable(std::string_view name) {
    const auto [entry, is_new] = function_.scopes[depth_].locals.try_emplace(name);
    if (is_new) entry->second.slot = function_.code.add_loop_variable(name);
    return entry->second.slot;
}

Operand Computation::step(Op op, Span span, std::vector<Operand> in, int detail) {
    code_.release_temporaries(mark_);
    return slot_operand(code_.emit(op, span, std::move(in), code_.add_temporaries(), detail).out);
}

Operand Computation::finish(Op op, Span span, std::vector<Operand> in, int detail) {
    if (into_ == ir::kNowhere) return step(op, span, std::move(in), detail);
    code_.release_temporaries(mark_);
    return slot_operand(code_.emit(op, span, std::move(in), into_, detail).out);
}

Operand Computation::finish_with(Operand value, Span span) {
    return into_ == ir::kNowhere ? value : finish(Op::Copy, span, {value});
}

}  // namespace grundy::lower
