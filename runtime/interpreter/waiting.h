#pragma once

namespace grundy {

/// Waits until a descriptor is ready for these poll(2) events, and polls the budget meanwhile.
void wait_until_ready(int descriptor, short events);

/// Whether it became ready within this time. A signal ends the wait early.
bool is_ready_within(int descriptor, short events, int milliseconds);

}  // namespace grundy
