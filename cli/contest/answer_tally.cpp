#include "cli/contest/answer_tally.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "runtime/interpreter/text.h"

namespace grundy::cli {
namespace {

constexpr std::size_t kMostRemembered = 100'000;  // So that a long run needs no more memory than a short one.

}  // namespace

void AnswerTally::add(const std::string& test, std::string_view answer) {
    constexpr std::size_t kLongestLine = 60;
    ++tests_;
    if (test_hashes_.size() < kMostRemembered) test_hashes_.insert(std::hash<std::string>()(test));
    while (!answer.empty()) {
        const std::string_view line = trimmed(take_until(answer, "\n"));
        if (line.empty()) continue;
        ++all_lines_;
        const std::string shown = printable(line.substr(0, kLongestLine)) + (line.size() > kLongestLine ? "..." : "");
        if (lines_.size() < kMostRemembered || lines_.contains(shown)) ++lines_[shown];
    }
}

std::string AnswerTally::text() const {
    constexpr std::size_t kMostShown = 8;
    if (all_lines_ == 0) return "The rules printed nothing for any test.\n";
    std::vector<std::pair<std::string, std::uint64_t>> lines(lines_.begin(), lines_.end());
    std::ranges::stable_sort(lines, [](const auto& a, const auto& b) { return a.second > b.second; });
    lines.resize(std::min(lines.size(), kMostShown));
    std::string text = "How often each line of the answers came:\n";
    std::uint64_t others = all_lines_;
    for (const auto& [line, count] : lines) {
        text += fmt::format("{:>8}  {}\n", count, line);
        others -= count;
    }
    if (others > 0) text += fmt::format("{:>8}  (all others)\n", others);
    if (tests_ > 1 && test_hashes_.size() == 1) {
        text += "All the tests are the same: the generator must draw random numbers, and must not call `seed`.\n";
    } else if (tests_ > 1 && lines_.size() == 1 && !lines[0].first.ends_with("...")) {
        text += "Every answer is the same, so these tests show little.\n";
    }
    return text;
}

}  // namespace grundy::cli
