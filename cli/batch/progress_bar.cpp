#include "cli/batch/progress_bar.h"

#include <fmt/core.h>

#include <cmath>

namespace grundy::cli {

std::string progress_bar(std::uint64_t done, std::uint64_t total, std::uint64_t done_now, double seconds) {
    constexpr std::size_t kWidth = 20;
    const double share = static_cast<double>(done) / static_cast<double>(total);
    const double rate = static_cast<double>(done_now) / seconds;
    const std::string filled(static_cast<std::size_t>(share * kWidth), '#');
    std::string bar = fmt::format("[{:-<{}}] {:3.0f}%  {}/{}", filled, kWidth, std::floor(100 * share), done, total);
    if (done_now == 0) return bar;
    const double left = std::ceil(static_cast<double>(total - done) / rate);
    return fmt::format("{}  {:.{}f} rows/s  {} left", bar, rate, rate < 10 ? 2 : 0, describe_duration(left));
}

std::string describe_duration(double seconds) {
    if (seconds < 60) return fmt::format("{:.{}f} s", seconds, seconds < 10 && seconds != std::floor(seconds) ? 2 : 0);
    const double minutes = std::floor(seconds / 60);
    if (minutes < 60) return fmt::format("{:.0f} min {:.0f} s", minutes, std::floor(std::fmod(seconds, 60)));
    return fmt::format("{:.0f} h {:.0f} min", std::floor(minutes / 60), std::fmod(minutes, 60));
}

}  // namespace grundy::cli
