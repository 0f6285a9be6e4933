// Builtins on ints.

#include "runtime/native/translate/helpers.h"
#include "runtime/native/translate/topics.h"
#include "runtime/vm/reducers.h"

namespace grundy::native {
namespace {

using vm::Intrinsic;

Reg absolute(Operation& operation, Reg number) {
    return operation.code.maximum(number, *compute(operation, ir::Op::Subtract, 0, number));
}

std::optional<Symbol> of_one_int(Operation& operation, Intrinsic intrinsic) {
    Assembly& code = operation.code;
    switch (intrinsic) {
        case Intrinsic::Abs: return Symbol::integer(absolute(operation, operation.integer(1)));
        case Intrinsic::Popcount:
            return Symbol::integer(code.count_bits("ctpop", absolute(operation, operation.integer(1))));
        case Intrinsic::BitLength:
            return Symbol::integer(
                code.subtract(64, code.count_bits("ctlz", absolute(operation, operation.integer(1)))));
        case Intrinsic::Int: return Symbol::integer(operation.integer(1));
        case Intrinsic::Isqrt: {
            const Reg number = operation.integer(1);
            operation.require_valid(code.test(Test::GreaterEqual, number, 0));
            return Symbol::integer(code.call(helpers::square_root, {number}, Touches::OnlyArguments));
        }
        case Intrinsic::IsPrime:
            return Symbol::boolean(
                code.narrowed(code.call(helpers::test_prime, {operation.integer(1)}, Touches::OnlyArguments), {0, 1}));
        case Intrinsic::Range: return make_range_symbol(operation, 0, operation.integer(1), 1, true);
        default: return std::nullopt;
    }
}

std::optional<Symbol> quotient_and_remainder(Operation& operation) {
    const Reg dividend = operation.integer(1), divisor = operation.integer(2);
    const std::optional<Reg> quotient = compute(operation, ir::Op::FloorDivide, dividend, divisor);
    if (!quotient) return std::nullopt;
    const Reg remainder = *compute(operation, ir::Op::Modulo, dividend, divisor);
    return Symbol::compound(Form::Tuple, {Symbol::integer(*quotient), Symbol::integer(remainder)});
}

std::optional<Symbol> modular_power(Operation& operation) {
    Assembly& code = operation.code;
    const Reg base = operation.integer(1), exponent = operation.integer(2), modulus = operation.integer(3);
    const std::optional<Reg> reduced = compute(operation, ir::Op::Modulo, base, modulus);
    if (!reduced) return std::nullopt;
    operation.require(code.both(code.test(Test::GreaterEqual, exponent, 0), code.test(Test::Greater, modulus, 1)));
    const Reg power = code.call(helpers::power_modulo, {*reduced, exponent, modulus}, Touches::OnlyArguments);
    return Symbol::integer(code.narrowed(power, {0, code.bounds(modulus).high}));
}

std::optional<Symbol> of_ints(Operation& operation, Intrinsic intrinsic) {
    Assembly& code = operation.code;
    const std::size_t count = operation.operand_count() - 1;
    if (count == 1) return of_one_int(operation, intrinsic);
    if (intrinsic == Intrinsic::Min || intrinsic == Intrinsic::Max) {
        Reg best = operation.integer(1);
        for (std::size_t index = 2; index <= count; ++index) {
            const Reg other = operation.integer(index);
            best = intrinsic == Intrinsic::Min ? code.minimum(best, other) : code.maximum(best, other);
        }
        return Symbol::integer(best);
    }
    if (intrinsic == Intrinsic::Range && count <= 3) {
        const Reg first = operation.integer(1), end = operation.integer(2);
        return make_range_symbol(operation, first, end, count == 3 ? operation.integer(3) : 1, true);
    }
    if (intrinsic == Intrinsic::Gcd && count == 2) {
        const Reg left = absolute(operation, operation.integer(1)), right = absolute(operation, operation.integer(2));
        return Symbol::integer(code.call(helpers::common_divisor, {left, right}, Touches::OnlyArguments));
    }
    if (intrinsic == Intrinsic::Divmod && count == 2) return quotient_and_remainder(operation);
    if (intrinsic == Intrinsic::Pow && count == 3) return modular_power(operation);
    if (intrinsic != Intrinsic::MexStep) return std::nullopt;
    const Reg mask = operation.integer(1), item = operation.integer(2);
    operation.require(code.test(Test::Below, item, vm::kMexMaskBits));
    return Symbol::integer(code.op(Opcode::Or, mask, code.op(Opcode::Shl, 1, item)));
}

std::optional<Symbol> of_any(Operation& operation, Intrinsic intrinsic) {
    Assembly& code = operation.code;
    if (intrinsic == Intrinsic::Len && operation.operand_count() == 2) {
        const std::optional<ListView> view = list_view(operation, operation.operand(1));
        return view ? std::optional(Symbol::integer(view->size)) : std::nullopt;
    }
    if (intrinsic == Intrinsic::Int && operation.operand_count() == 2 && operation.operand(1).is_bool()) {
        return Symbol::integer(operation.integer(1));
    }
    if (intrinsic == Intrinsic::MexEnd && operation.may_be_int(1)) {
        operation.is_careful = true;
        return Symbol::integer(code.count_bits("cttz", code.op(Opcode::Xor, operation.integer(1), -1)));
    }
    return operation.may_be_ints_from(1) ? of_ints(operation, intrinsic) : std::nullopt;
}

}  // namespace

bool translate_intrinsic(Operation& operation, Intrinsic intrinsic) {
    if (operation.operand_count() < 2 || operation.instruction.out == ir::kNowhere) return false;
    if (translate_sequence_intrinsic(operation, intrinsic)) return true;
    if (intrinsic == Intrinsic::Enumerate || intrinsic == Intrinsic::Zip) return make_pairs(operation, intrinsic);
    const bool has_fast_path =
        intrinsic == Intrinsic::Len || intrinsic == Intrinsic::Abs || intrinsic == Intrinsic::MexStep ||
        (operation.operand_count() == 3 && (intrinsic == Intrinsic::Min || intrinsic == Intrinsic::Max));
    operation.is_careful |= has_fast_path && (operation.step.seen & vm::kSeenGeneral) != 0;
    std::optional<Symbol> result = of_any(operation, intrinsic);
    if (!result) return false;
    operation.give(*std::move(result));
    return true;
}

}  // namespace grundy::native
