#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/batch/digest.h"
#include "cli/batch/file.h"
#include "cli/cases/case_file.h"

namespace grundy::cli {

/// The cases of a file, read once and kept in temporary files, where any worker can find any of them.
class CaseStore {
public:
    CaseStore(const File& source, const std::vector<std::string>& params);

    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] Case at(std::uint64_t index) const;
    [[nodiscard]] const CaseLayout& layout() const { return layout_; }
    /// Of the columns and cells, however the file encodes them.
    [[nodiscard]] std::uint64_t digest() const { return digest_.value(); }

private:
    File records_ = File::temporary();
    File offsets_ = File::temporary();  // Where each record starts, and where the last one ends.
    std::uint64_t size_ = 0;
    CaseLayout layout_;
    Digest digest_;
};

}  // namespace grundy::cli
