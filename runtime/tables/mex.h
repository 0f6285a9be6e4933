#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace grundy {

/// Finds the least number missing from a series: by a bit mask below 64, and by stamps above.
class Mex {
public:
    /// For a series of the numbers whose bits are set in `small`, and at most `count` more.
    void start(std::size_t count, std::uint64_t small = 0) {
        small_ = small;
        most_ = count + 64;
        ++stamp_;
        if (stamps_.size() <= most_) stamps_.resize(most_ + 1);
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
