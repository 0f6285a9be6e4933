#include "base/mapped_stack.h"

#include <sys/mman.h>

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <exception>
#include <new>

#include "base/setting.h"

#ifdef GRUNDY_SANITIZE
#include <sanitizer/asan_interface.h>
#endif

namespace grundy {
namespace {

constexpr std::size_t kGuardBytes = 1 << 16;  // A whole number of pages on every machine.
constexpr std::size_t kSmallestStack = 4 << 20;

/// Lends a fiber the same memory for each run.
struct LentStack {
    [[nodiscard]] boost::context::stack_context allocate() const { return stack; }
    void deallocate(boost::context::stack_context& /*lent*/) const {}

    boost::context::stack_context stack;
};

// AddressSanitizer must be told of every change of stack.
#ifdef GRUNDY_SANITIZE
constexpr auto announce_departure = __sanitizer_start_switch_fiber;
constexpr auto announce_arrival = __sanitizer_finish_switch_fiber;
constinit thread_local const MappedStack* running_stack = nullptr;
#else
void announce_departure(void** /*saved*/, const void* /*bottom*/, std::size_t /*size*/) {}
void announce_arrival(void* /*saved*/, const void** /*old_bottom*/, std::size_t* /*old_size*/) {}
#endif

}  // namespace

#ifdef GRUNDY_SANITIZE
// Before each throw, AddressSanitizer clears its marks from the frames that may be left. It skips that on a stack of
// over 64 MiB, and the stale marks then raise false alarms. So the linker sends those calls here first.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void __real___asan_handle_no_return();
extern "C" [[gnu::no_sanitize_address]] void __wrap___asan_handle_no_return() {
    constexpr std::uintptr_t kPage = 4096;
    const auto here = (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - kPage) / kPage * kPage;
    if (running_stack != nullptr && running_stack->bottom() <= here && here < running_stack->top()) {
        // Above a handler that throws again, all was cleared by the first throw.
        const std::uintptr_t most = std::current_exception() ? 16 * kPage : UINTPTR_MAX;
        __asan_unpoison_memory_region(reinterpret_cast<void*>(here), std::min(most, running_stack->top() - here));
    }
    __real___asan_handle_no_return();
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#endif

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
    using boost::context::fiber;
    LentStack lent;
    lent.stack.sp = static_cast<char*>(memory_) + size_;
    lent.stack.size = size_;
#ifdef GRUNDY_SANITIZE
    const Setting<const MappedStack*> running(running_stack, this);
#endif
    std::exception_ptr error;
    fiber callee(std::allocator_arg, lent, [&](fiber&& caller) {
        const void* caller_bottom = nullptr;
        std::size_t caller_size = 0;
        announce_arrival(nullptr, &caller_bottom, &caller_size);
        try {
            work();
        } catch (...) {
            error = std::current_exception();
        }
        announce_departure(nullptr, caller_bottom, caller_size);
        return std::move(caller);
    });
    void* saved = nullptr;
    announce_departure(&saved, memory_, size_);
    std::move(callee).resume();
    announce_arrival(saved, nullptr, nullptr);
    if (error) std::rethrow_exception(error);
}

void MappedStack::release_below(std::uintptr_t address) {
    const std::uintptr_t size = address - bottom();
    madvise(memory_, size - size % kGuardBytes, MADV_DONTNEED);
}

}  // namespace grundy
