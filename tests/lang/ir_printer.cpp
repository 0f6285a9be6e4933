#include "tests/lang/ir_printer.h"

#include <fmt/core.h>

namespace grundy::ir {
namespace {

constexpr std::string_view kOpNames[] = {
#define GRUNDY_OP_NAME(name) #name,
    GRUNDY_IR_OPS(GRUNDY_OP_NAME)
#undef GRUNDY_OP_NAME
};
constexpr std::string_view kFunctionKinds[] = {"script", "fn", "memo fn", "generator", "bind", "construct", "rules"};
constexpr std::string_view kVerdictNames[] = {"none", "win", "lose", "draw"};

std::string_view name_of(Op op) { return kOpNames[static_cast<int>(op)]; }

struct FunctionPrinter {
    const Module& module;
    const Function& function;
    std::span<const LibraryName> library;

    std::string slot(int index) const {
        return function.slot_names[index].empty() ? fmt::format("s{}", index) : function.slot_names[index];
    }

    std::string constant(const Constant& value) const {
        switch (value.kind) {
            case Constant::Kind::None: return "none";
            case Constant::Kind::Bool: return value.number != 0 ? "true" : "false";
            case Constant::Kind::Int: return std::to_string(value.number);
            case Constant::Kind::String: return '"' + value.text + '"';
            case Constant::Kind::Builtin: return std::string(library[value.number].name);
            default: return value.text;
        }
    }

    std::string operand(const Operand& in) const {
        if (in.kind == Operand::Kind::Absent) return "_";
        return fmt::format("{}{}{}{}", in.spread ? "*" : "",
                           in.kind == Operand::Kind::Slot ? slot(in.index) : constant(function.constants[in.index]),
                           in.maybe_unset ? "?" : "", in.last_use ? "!" : "");
    }

    std::string detail(const Instruction& instruction) const {
        switch (instruction.op) {
            case Op::LoadGlobal:
            case Op::StoreGlobal:
            case Op::UpdateGlobal: return (*module.global_names)[instruction.detail];
            case Op::LoadParam: return module.params[instruction.detail].name;
            case Op::Result: return module.results[instruction.detail];
            case Op::Verdict: return std::string(kVerdictNames[instruction.detail]);
            case Op::MakeRange: return instruction.detail != 0 ? "..<" : "";
            case Op::OfferSplit: return instruction.detail != 0 ? "unequal" : "";
            case Op::MakeClosure:
            case Op::Unpack:
            case Op::Admit:
            case Op::BoundItems:
            case Op::CheckPiles:
            case Op::Reject: return std::to_string(instruction.detail);
            default: return {};
        }
    }

    std::string line(const Instruction& instruction) const {
        std::string text = instruction.out == kNowhere ? "" : slot(instruction.out) + " = ";
        text += name_of(instruction.op);
        if (const std::string more = detail(instruction); !more.empty()) text += fmt::format("[{}]", more);
        if (instruction.combine != Op::Copy) text += fmt::format("[{}]", name_of(instruction.combine));
        const std::size_t first_named = instruction.in.size() - instruction.keywords.size();
        for (std::size_t at = 0; at < instruction.in.size(); ++at) {
            text += at == 0 ? " " : ", ";
            if (at >= first_named) text += instruction.keywords[at - first_named] + " = ";
            text += operand(instruction.in[at]);
        }
        return instruction.target == kNowhere ? text : fmt::format("{} -> {}", text, instruction.target);
    }
};

}  // namespace

std::string to_text(const Module& module, const Function& function, std::span<const LibraryName> library) {
    const FunctionPrinter printer{module, function, library};
    std::string text;
    for (std::size_t at = 0; at < function.code.size(); ++at)
        text += fmt::format("{:>3}  {}\n", at, printer.line(function.code[at]));
    return text;
}

std::string to_text(const Module& module, std::span<const LibraryName> library) {
    std::string text;
    for (std::size_t index = 0; index < module.functions.size(); ++index) {
        const Function& function = module.functions[index];
        text += fmt::format("{}#{} {} {}\n{}", index == 0 ? "" : "\n", index,
                            kFunctionKinds[static_cast<int>(function.kind)], function.name,
                            to_text(module, function, library));
    }
    return text;
}

}  // namespace grundy::ir
