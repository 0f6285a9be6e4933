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
    CaseStore(const File& source, const std::string& encoding, const std::vector<std::string>& params);

    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] Case at(std::uint64_t index) const;
    /// How many usable cases have nothing in a column; all of them, for one past the last.
    [[nodiscard]] std::uint64_t rows_without(std::size_t column) const {
        return usable_ - (column < filled_cells_.size() ? filled_cells_[column] : 0);
    }
    [[nodiscard]] const CaseLayout& layout() const { return layout_; }
    /// Of the columns and cells, however the file encodes them.
    [[nodiscard]] std::uint64_t digest() const { return digest_.value(); }

private:
    void count_cells(const Case& found);

    File records_ = File::temporary();
    File offsets_ = File::temporary();  // Where each record starts, and where the last one ends.
    std::uint64_t size_ = 0;
    std::uint64_t usable_ = 0;                 // The cases that have no problem.
    std::vector<std::uint64_t> filled_cells_;  // Of those, by column.
    CaseLayout layout_;
    Digest digest_;
};

/// Looks at the params that keep their defaults beside columns that are only copied. `params` are those that the
/// command line gives no value. Throws an Error with Failure::Script if such a column looks meant for such a param;
/// else gives a line for the summary, or nothing if there are none.
std::string check_defaults(const CaseStore& cases, const std::string& name, const std::vector<std::string>& params);

}  // namespace grundy::cli
