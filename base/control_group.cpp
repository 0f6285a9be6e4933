#include "base/control_group.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace grundy {

std::string read_kernel_file(const std::string& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return {};
    std::array<char, 4096> buffer;
    const ssize_t size = read(file, buffer.data(), buffer.size());
    close(file);
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

std::vector<std::string> control_group_folders(const std::string& membership, const std::string& mount_point,
                                               std::string_view controller) {
    const std::string text = read_kernel_file(membership);
    std::string root = mount_point;
    std::string_view group;
    // A line is "ID:CONTROLLERS:GROUP". That of version 2 names no controller, and has all that no other line names.
    for (std::string_view rest = text; !rest.empty() && root == mount_point;) {
        std::string_view line = take_until(rest, "\n");
        take_until(line, ":");
        const std::string_view names = take_until(line, ":");
        const bool is_named = fmt::format(",{},", names).find(fmt::format(",{},", controller)) != std::string::npos;
        if (is_named) root.append("/").append(controller);
        if (is_named || names.empty()) group = line;
    }
    std::vector<std::string> folders;
    for (;; group = group.substr(0, group.rfind('/'))) {
        folders.push_back(root + std::string(group));
        if (group.find('/') == std::string_view::npos) return folders;
    }
}

}  // namespace grundy
