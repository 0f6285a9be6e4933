#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <vector>

#include "runtime/solve/schedule/instance.h"

namespace grundy::solve {

/// Keeps an Instance for each game that has been asked about. It replaces one that has gone stale, and drops the idle
/// ones as they pile up.
class Instances {
public:
    explicit Instances(Shared& shared) : shared_(shared) {}

    /// Valid until the next call, or for as long as it is visited.
    Instance& of(const Game& game) {
        auto* const instance = static_cast<Instance*>(game.memory);
        if (instance == nullptr || !shared_.machine.is_fresh(instance->reads)) return replace(game);
        instance->last_used = ++clock_;
        return *instance;
    }

    /// Drops every instance that is not in use.
    void drop_idle() { drop_unused_since(clock_ + 1); }

private:
    using Clock = std::chrono::steady_clock;

    Instance& replace(const Game& game);
    void make_room();
    void drop_unused_since(std::uint64_t time);

    Shared& shared_;
    std::map<const GameSignature*, ReadingCredit> credits_;
    std::vector<std::unique_ptr<Instance>> all_;
    std::uint64_t clock_ = 0;
    std::uint64_t last_drop_ = 0;
    std::size_t count_for_next_drop_ = 0;
    std::size_t memory_for_next_drop_ = 0;
    Clock::time_point last_look_;
};

}  // namespace grundy::solve
