// Z3 is a WebAssembly module of its own, with its own memory. Its handles are opaque, so they pass as numbers, and
// only strings need copying. web/src/wasm/z3.ts is the other end.

#include "runtime/proof/arithmetic/z3_library.h"

#include <cstdint>
#include <cstdlib>
#include <exception>
#include <tuple>
#include <type_traits>
#include <utility>

#include "base/platform.h"
#include "wasm/ask.h"

namespace grundy::proof {
namespace {

template <class Argument>
std::string z3_word(Argument argument) {
    if constexpr (std::is_same_v<Argument, Z3_string>) {
        return std::string("text:") + argument;
    } else if constexpr (std::is_same_v<Argument, Z3_ast*>) {
        return "out";
    } else if constexpr (std::is_pointer_v<Argument>) {
        return std::to_string(reinterpret_cast<std::intptr_t>(argument));
    } else {
        return std::to_string(static_cast<std::int64_t>(argument));
    }
}

/// The reply is the text, or else the result as a number, followed by the handle that an `out` has got.
template <class Result, class... Arguments>
Result call_z3(const char* name, Arguments... arguments) {
    constexpr bool kGivesText = std::is_same_v<Result, Z3_string>;
    static std::string reply;  // As in Z3, a string lasts until the next call.
    reply = wasm::ask("callZ3", {name, kGivesText ? "text" : "number", z3_word(arguments)...});
    char* rest = nullptr;
    [[maybe_unused]] const std::intptr_t number = std::strtoll(reply.c_str(), &rest, 10);
    if constexpr ((std::is_same_v<Arguments, Z3_ast*> || ...)) {
        *std::get<Z3_ast*>(std::tuple(arguments...)) = reinterpret_cast<Z3_ast>(std::strtoll(rest, nullptr, 10));
    }
    if constexpr (kGivesText) {
        return reply.c_str();
    } else if constexpr (std::is_pointer_v<Result>) {
        return reinterpret_cast<Result>(number);
    } else {
        return static_cast<Result>(number);
    }
}

}  // namespace

std::optional<Z3Api> load_z3() {
    if (wasm::ask("loadZ3").empty()) return std::nullopt;
    Z3Api api;
#define GRUNDY_Z3_RELAY(name) \
    api.name = [](auto... arguments) { return call_z3<decltype(Z3_##name(arguments...))>(#name, arguments...); };
    GRUNDY_Z3_FUNCTIONS(GRUNDY_Z3_RELAY)
    return api;
}

}  // namespace grundy::proof

namespace grundy::wasm {
namespace {

const std::function<void()>* z3_poll = nullptr;
std::exception_ptr reason_to_stop_z3;

}  // namespace

void run_z3_with_polls(const std::function<void()>& query, const std::function<void()>& poll) {
    z3_poll = &poll;
    reason_to_stop_z3 = nullptr;
    query();
    if (reason_to_stop_z3) std::rethrow_exception(std::exchange(reason_to_stop_z3, nullptr));
}

/// The host calls this from inside a query. An exception cannot pass through Z3, so it is kept for later.
extern "C" bool must_stop_z3() {
    try {
        (*z3_poll)();
    } catch (...) {
        reason_to_stop_z3 = std::current_exception();
    }
    return reason_to_stop_z3 != nullptr;
}

}  // namespace grundy::wasm
