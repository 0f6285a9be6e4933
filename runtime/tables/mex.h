#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace grundy {

/// Finds the least number missing from a series: by a bit mask below 64, and by stamps above.
class Mex {
public:
    /// For a series of at most `count` numbers.
    void start(std::size_t count) {
        small_ = 0;
        most_ = count;
        ++stamp_;
        if (count >= 64 && stamps_.size() <= count) stamps_.resize(count + 1);
    }

    void add(std::uint64_t number) {
        if (number < 64) {
            small_ |= std::uint64_t{1} << number;
        } else if (number <= most_) {
            stamps_[number] = stamp_;
        }
    }

    [[nodiscard]] std::uint64_t least_missing() const {
        std::uint64_t number = std::countr_one(small_);
        if (number < 64) return number;
        while (stamps_[number] == stamp_) ++number;
        return number;
    }

private:
    std::uint64_t small_ = 0;
    std::uint64_t most_ = 0;
    std::uint64_t stamp_ = 0;
    std::vector<std::uint64_t> stamps_;
};

}  // namespace grundy
