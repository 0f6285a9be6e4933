#include "runtime/value/system_memory.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <string_view>

#include "runtime/value/pool.h"

namespace grundy {
namespace {

/// Empty if it cannot be read.
std::string read_kernel_file(const std::string& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return {};
    std::array<char, 4096> buffer;
    const ssize_t size = read(file, buffer.data(), buffer.size());
    close(file);
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

/// The lowest limit of a group and those above it. A container sees its own group as the root.
std::size_t limit_along(const std::string& root, std::string_view group, std::string_view file) {
    std::size_t lowest = SIZE_MAX;
    for (;; group = group.substr(0, group.rfind('/'))) {
        const std::string text = read_kernel_file(fmt::format("{}{}/{}", root, group, file));
        std::size_t limit = SIZE_MAX;  // It stays so for "max".
        std::from_chars(text.data(), text.data() + text.size(), limit);
        lowest = std::min(lowest, limit);
        if (group.find('/') == std::string_view::npos) return lowest;
    }
}

}  // namespace

std::size_t cgroup_memory_limit(const std::string& membership, const std::string& mount_point) {
    const std::string lines = read_kernel_file(membership);
    const auto group_after = [&](std::string_view marker) {
        const std::size_t at = lines.find(marker);
        const std::string_view rest =
            std::string_view(lines).substr(at == lines.npos ? lines.size() : at + marker.size());
        return rest.substr(0, rest.find('\n'));
    };
    if (lines.find(":memory:") == std::string::npos) return limit_along(mount_point, group_after("0::"), "memory.max");
    return limit_along(mount_point + "/memory", group_after(":memory:"), "memory.limit_in_bytes");
}

std::size_t address_space_limit() {
    std::size_t lowest = SIZE_MAX;
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        if (rlimit limit{}; getrlimit(resource, &limit) == 0) lowest = std::min<std::size_t>(lowest, limit.rlim_cur);
    }
    return lowest;
}

std::size_t available_memory() {
    const std::size_t physical = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    return std::min({physical, cgroup_memory_limit("/proc/self/cgroup", "/sys/fs/cgroup"), address_space_limit()});
}

std::size_t resident_memory() {
    std::size_t resident = 0;
    std::size_t of_files = 0;
    if (std::sscanf(read_kernel_file("/proc/self/statm").c_str(), "%*u %zu %zu", &resident, &of_files) == 2) {
        return (resident - std::min(resident, of_files)) * sysconf(_SC_PAGESIZE);
    }
    // A sandbox may hide /proc; the peak is the next best.
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss * 1024;
}

void release_freed_memory() {
    pool::trim();
    malloc_trim(0);
}

std::string size_text(double bytes) {
    constexpr std::array<std::string_view, 6> kUnits = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    std::size_t unit = 0;
    for (bytes /= 1024; bytes >= 1024 && unit + 1 < kUnits.size(); bytes /= 1024) ++unit;
    const bool needs_fraction = bytes < 10 && bytes != static_cast<int>(bytes);
    return fmt::format("{:.{}f} {}", bytes, needs_fraction ? 1 : 0, kUnits[unit]);
}

}  // namespace grundy
