#include "stdlib/numbers/nimbers.h"

#include "base/fail.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/print/print.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/topics.h"

namespace grundy {
namespace {

Value call_mex(Context& /*context*/, Arguments arguments) {
    MexFinder finder;
    for_each_item(finite_argument(arguments[0], {"mex", "xs"}), [&](const Value& item) {
        const Integer number = item.is_small() ? Integer(item) : int_argument(item, {"mex", "xs[i]"});
        if (number.is_small() && number.as_small() >= 0) finder.add(number.as_small());
    });
    return Value::small(finder.mex());
}

Value call_nim_sum(Context& /*context*/, Arguments arguments) {
    Integer total;
    for_each_item(finite_argument(arguments[0], {"nim_sum", "xs"}), [&](const Value& item) {
        total ^= int_argument(item, {"nim_sum", "xs[i]"});
    });
    return total.value();
}

Value call_nim_mul(Context& /*context*/, Arguments arguments) {
    const Integer a = int_argument_from(arguments[0], {"nim_mul", "a"}, 0);
    return nim_product(a, int_argument_from(arguments[1], {"nim_mul", "b"}, 0)).value();
}

Value call_octal_digits(Context& /*context*/, Arguments arguments) {
    const Value& code = arguments[0];
    if (code.kind() != Kind::String) {
        fail("the code of an octal game must be a string, but it is " + type_phrase(code),
             "put it in quotes, as in Octal(\"0.137\")");
    }
    const std::optional<std::vector<int>> digits = parse_octal_code(string_text(code));
    if (!digits) {
        fail(brief(code) + " is not the code of an octal game",
             "a code has 0 or 4 before its point and digits from 0 to 7 after it, as in \"0.137\", \".6\" or \"4.3\"");
    }
    Value list = make_empty_list(digits->size());
    for (const int digit : *digits) {
        poll_budget();
        append(list, Value::small(digit));
    }
    return list;
}

constexpr Builtin kNimberBuiltins[] = {
    {"mex", "xs", Effect::Pure, "The least int from 0 up that is not among the items.", "mex([0, 1, 3])", "2",
     call_mex},
    {"nim_sum", "xs", Effect::Pure, "The xor of the items.", "nim_sum([5, 7, 9])", "11", call_nim_sum},
    {"nim_mul", "a, b", Effect::Pure,
     "The Nim-product, which gives the values of coin-turning games in two dimensions.", "nim_mul(8, 8)", "13",
     call_nim_mul},
    {"octal_digits", "code", Effect::Pure,
     "A list of the digits of an octal game's code, from the one before the point.", R"(octal_digits(".137"))",
     "[0, 1, 3, 7]", call_octal_digits},
};

}  // namespace

Topic nimber_topic() { return {"Nim arithmetic", kNimberBuiltins}; }

}  // namespace grundy
