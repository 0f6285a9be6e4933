#pragma once

#include <cstdint>
#include <string>

namespace grundy::cli {

/// "[####------]  40%  400/1000  52 rows/s  12 s left", after `done` of `total` rows, of which this run has done
/// `done_now` in so many seconds.
std::string progress_bar(std::uint64_t done, std::uint64_t total, std::uint64_t done_now, double seconds);

/// "0.42 s", "12 s", "3 min 5 s" or "2 h 10 min".
std::string describe_duration(double seconds);

}  // namespace grundy::cli
