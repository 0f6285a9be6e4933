#pragma once

// The few points at which the core must know that it runs as WebAssembly, where there are no threads, no mapped memory
// and only a small stack. The folder wasm/ defines these functions; call them only under `if constexpr`.

#include <cstddef>
#include <functional>

namespace grundy {

#ifdef __EMSCRIPTEN__
inline constexpr bool kIsWebAssembly = true;
#else
inline constexpr bool kIsWebAssembly = false;
#endif

namespace wasm {

inline constexpr std::size_t kMemoryBytes = std::size_t{2} << 30;

/// What malloc has given out and not got back.
std::size_t allocated_bytes();
/// The engine has a stack of its own for calls, which a program can only probe.
bool has_room_for_calls();
/// True at one call in many, since reading the clock costs as much as a hundred polls.
bool is_clock_due();
/// Does at each tick what a signal handler would do: it fetches an interrupt.
void look_for_interrupt();
/// Unlike std::clock(), it never starts again from 0. A page cannot know it, and gives the wall clock.
double processor_seconds();
/// Runs `query` while Z3 calls `poll` now and then. If that throws, Z3 gives up, and the exception goes on from here.
void run_z3_with_polls(const std::function<void()>& query, const std::function<void()>& poll);

}  // namespace wasm
}  // namespace grundy
