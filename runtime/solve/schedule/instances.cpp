#include "runtime/solve/schedule/instances.h"

#include <algorithm>

namespace grundy::solve {
namespace {

std::size_t memory_in_use() { return memory_limit() - std::min(memory_limit(), memory_left()); }

}  // namespace

Instance& Instances::replace(const Game& game) {
    // The stale instance may be the game's only other owner.
    const Value keep_alive = Value::share(&game);
    if (game.memory != nullptr) {
        const auto is_stale_one = [&](const auto& instance) { return instance.get() == game.memory; };
        all_.erase(std::find_if(all_.rbegin(), all_.rend(), is_stale_one).base() - 1);
    }
    make_room();
    Instance& instance = *all_.emplace_back(std::make_unique<Instance>(shared_, game, credits_[game.signature]));
    instance.last_used = ++clock_;
    return instance;
}

/// Drops what has lain unused since the last drop. The thresholds follow what survives, so a script that keeps coming
/// back to many games soon stops losing them.
void Instances::make_room() {
    constexpr std::size_t kFewGames = 8, kManyGames = 4096, kLittleMemory = std::size_t{96} << 20;
    if (all_.size() < kFewGames) return;
    // Asking how much memory is in use takes as long as making a game does.
    const Clock::time_point now = Clock::now();
    if (now - last_look_ < std::chrono::milliseconds(1)) return;
    last_look_ = now;
    const std::size_t most_memory = std::min(std::max(kLittleMemory, memory_for_next_drop_), memory_limit() / 2);
    if (all_.size() < std::max(kManyGames, count_for_next_drop_) && memory_in_use() < most_memory) return;
    drop_unused_since(last_drop_);
    last_drop_ = clock_;
    count_for_next_drop_ = all_.size() * 3 / 2;
    memory_for_next_drop_ = memory_in_use() / 4 * 5;
}

void Instances::drop_unused_since(std::uint64_t time) {
    std::erase_if(all_, [&](const auto& instance) { return !instance->is_in_use() && instance->last_used < time; });
}

}  // namespace grundy::solve
