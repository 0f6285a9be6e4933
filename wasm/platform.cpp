// What base/platform.h promises. The linker sends each call of `f` in the C library to `__wrap_f`.

#include "base/platform.h"

#include <malloc.h>
#include <sys/types.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdint>
#include <ctime>

#include "cli/common/signals.h"
#include "wasm/ask.h"

namespace {

/// It is signed, since the C library frees a few blocks that it has made without these wrappers.
std::ptrdiff_t allocated = 0;
int polls_until_clock = 0;

std::ptrdiff_t size_of_block(void* block) { return static_cast<std::ptrdiff_t>(malloc_usable_size(block)); }

void* counted(void* block) {
    allocated += size_of_block(block);
    return block;
}

}  // namespace

extern "C" {

int host_ask(const char* words, int size);
void host_take(char* reply);

void* __real_malloc(std::size_t bytes);
void* __real_calloc(std::size_t count, std::size_t bytes);
void* __real_realloc(void* block, std::size_t bytes);
void* __real_aligned_alloc(std::size_t alignment, std::size_t bytes);
int __real_posix_memalign(void** block, std::size_t alignment, std::size_t bytes);
void __real_free(void* block);

void* __wrap_malloc(std::size_t bytes) { return counted(__real_malloc(bytes)); }

void* __wrap_calloc(std::size_t count, std::size_t bytes) { return counted(__real_calloc(count, bytes)); }

void* __wrap_realloc(void* block, std::size_t bytes) {
    const std::ptrdiff_t old_bytes = size_of_block(block);
    void* moved = __real_realloc(block, bytes);
    if (moved != nullptr) allocated -= old_bytes;
    return counted(moved);
}

void* __wrap_aligned_alloc(std::size_t alignment, std::size_t bytes) {
    return counted(__real_aligned_alloc(alignment, bytes));
}

int __wrap_posix_memalign(void** block, std::size_t alignment, std::size_t bytes) {
    const int failure = __real_posix_memalign(block, alignment, bytes);
    if (failure == 0) counted(*block);
    return failure;
}

void __wrap_free(void* block) {
    allocated -= size_of_block(block);
    __real_free(block);
}

int __wrap_fallocate(int /*descriptor*/, int /*mode*/, off_t /*offset*/, off_t /*size*/) {
    errno = EOPNOTSUPP;
    return -1;
}

/// Emscripten's own has 32 bits and stops after 36 minutes. This one starts again, which loses a single tick.
std::clock_t __wrap_clock() {
    return static_cast<std::clock_t>(std::fmod(grundy::wasm::processor_seconds() * CLOCKS_PER_SEC, INT_MAX));
}
}

namespace grundy::wasm {

std::string ask(std::string_view name, const std::vector<std::string>& words) {
    std::string question(name);
    for (const std::string& word : words) question.append(1, '\0').append(word);
    std::string reply(host_ask(question.data(), static_cast<int>(question.size())), '\0');
    host_take(reply.data());
    polls_until_clock = 0;  // The host may have taken long.
    return reply;
}

std::size_t allocated_bytes() { return std::max<std::ptrdiff_t>(allocated, 0); }

bool has_room_for_calls() {
    // Each question feeds the engine's garbage collector, which walks the whole stack. So a large one is not probed.
    static const bool is_ample = !ask("hasAmpleStack").empty();
    return is_ample || !ask("hasStack").empty();
}

bool is_clock_due() {
    // Polls may be nanoseconds apart or milliseconds, so the number between two readings follows their pace.
    constexpr int kMostPolls = 1024;
    constexpr std::chrono::milliseconds kSlow{2};
    static int stride = 1;
    static std::chrono::steady_clock::time_point last_reading;
    if (--polls_until_clock > 0) return false;
    const auto now = std::chrono::steady_clock::now();
    stride = now - last_reading > kSlow ? 1 : std::min(2 * stride, kMostPolls);
    last_reading = now;
    polls_until_clock = stride;
    return true;
}

void look_for_interrupt() {
    if (!ask("takeInterrupt").empty()) cli::interrupt_requested = true;
}

double processor_seconds() { return std::stod(ask("processorSeconds")); }

}  // namespace grundy::wasm
