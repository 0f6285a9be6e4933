#include "runtime/value/mapped_stack.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <exception>
#include <new>

#ifdef GRUNDY_SANITIZE
#include <sanitizer/common_interface_defs.h>
#endif

namespace grundy {
namespace {

constexpr std::size_t kGuardBytes = 1 << 16;  // A whole number of pages on every machine.
constexpr std::size_t kSmallestStack = 4 << 20;

/// What passes between the two stacks.
struct Crossing {
    const std::function<void()>* work = nullptr;
    std::exception_ptr error;
    ucontext_t caller;
    const void* caller_bottom = nullptr;
    std::size_t caller_size = 0;
};

constinit thread_local Crossing* next_crossing = nullptr;

// AddressSanitizer must be told of every change of stack.
#ifdef GRUNDY_SANITIZE
constexpr auto announce_departure = __sanitizer_start_switch_fiber;
constexpr auto announce_arrival = __sanitizer_finish_switch_fiber;
#else
void announce_departure(void** /*saved*/, const void* /*bottom*/, std::size_t /*size*/) {}
void announce_arrival(void* /*saved*/, const void** /*old_bottom*/, std::size_t* /*old_size*/) {}
#endif

void work_on_mapped_stack() {
    Crossing& crossing = *next_crossing;
    announce_arrival(nullptr, &crossing.caller_bottom, &crossing.caller_size);
    try {
        (*crossing.work)();
    } catch (...) {
        crossing.error = std::current_exception();
    }
    announce_departure(nullptr, crossing.caller_bottom, crossing.caller_size);
}

/// As swapcontext, at which AddressSanitizer prints a warning.
[[gnu::noinline]] void switch_context(ucontext_t& from, const ucontext_t& to) {
    volatile bool has_left = false;
    getcontext(&from);
    if (has_left) return;
    has_left = true;
    setcontext(&to);
}

}  // namespace

MappedStack::MappedStack(std::size_t bytes) {
    for (size_ = std::max(bytes, kSmallestStack);; size_ /= 2) {
        if (size_ < kSmallestStack) throw std::bad_alloc();
        size_ -= size_ % kGuardBytes;
        memory_ = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK,
                       -1, 0);
        if (memory_ != MAP_FAILED) break;
    }
    mprotect(memory_, kGuardBytes, PROT_NONE);
    madvise(memory_, size_, MADV_NOHUGEPAGE);  // Clearing a huge page would slow every start.
}

MappedStack::~MappedStack() { munmap(memory_, size_); }

void MappedStack::run(const std::function<void()>& work) {
    Crossing crossing{};
    crossing.work = &work;
    next_crossing = &crossing;
    ucontext_t callee;
    getcontext(&callee);
    callee.uc_stack = {.ss_sp = memory_, .ss_flags = 0, .ss_size = size_};
    callee.uc_link = &crossing.caller;
    makecontext(&callee, work_on_mapped_stack, 0);

    void* saved = nullptr;
    announce_departure(&saved, memory_, size_);
    switch_context(crossing.caller, callee);
    announce_arrival(saved, nullptr, nullptr);
    next_crossing = nullptr;
    if (crossing.error) std::rethrow_exception(crossing.error);
}

void MappedStack::release_below(std::uintptr_t address) {
    const std::uintptr_t size = address - bottom();
    madvise(memory_, size - size % kGuardBytes, MADV_DONTNEED);
}

}  // namespace grundy
