#include "cli/batch/case_store.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/diagnostic.h"
#include "cli/batch/packing.h"
#include "cli/cases/columns.h"
#include "runtime/interpreter/text.h"

namespace grundy::cli {
namespace {

void pack_case(std::string& bytes, const Case& found) {
    pack_number(bytes, found.row);
    pack_text(bytes, found.problem);
    for (const Cell& cell : found.cells) {
        bytes += static_cast<char>(cell.is_json);
        pack_text(bytes, cell.text);
    }
}

/// A JSON record may spell a key in its own way, and so leave the param's column empty.
void reject_value_in_other_column(const CaseStore& cases, const std::string& name, std::size_t own, std::size_t other) {
    const std::vector<CaseColumn>& columns = cases.layout().columns;
    for (std::uint64_t index = 0; index < cases.size(); ++index) {
        stop_if_interrupted();
        const Case found = cases.at(index);
        if (!trimmed(found.cells[own].text).empty() || trimmed(found.cells[other].text).empty()) continue;
        throw Error(Failure::Script,
                    fmt::format("{}, row {}: {} has a value, but the param `{}` has none", name, found.row,
                                in_backquotes(columns[other].name), columns[own].param),
                    fmt::format("spell it `{}` in every row; or, if it is something else, give it a name that is less "
                                "alike",
                                columns[own].param));
    }
}

[[noreturn]] void reject_lookalike(const std::string& name, const std::string& column, const std::string& param) {
    throw Error(Failure::Script,
                fmt::format("{}: the column {} matches no param, and `{}` would keep its default", name,
                            in_backquotes(column), param),
                fmt::format("did you mean `{0}`? Rename the column; or, to only copy it, add {0}=VALUE", param));
}

}  // namespace

CaseStore::CaseStore(const File& source, const std::string& encoding, const std::vector<std::string>& params) {
    constexpr std::size_t kBufferSize = 1 << 16;
    std::string records, offsets;
    std::uint64_t written = 0;
    const auto flush = [&] {
        written += records.size();
        digest_.add_bytes(records);
        records_.write(std::exchange(records, {}));
        offsets_.write(std::exchange(offsets, {}));
    };
    pack_number(offsets, 0);
    TextReader reader(source.descriptor(), source.name(), encoding);
    layout_ = read_cases(reader, source.name(), params, [&](const Case& found) {
        ++size_;
        if (found.problem.empty()) count_cells(found);
        pack_case(records, found);
        pack_number(offsets, written + records.size());
        if (records.size() >= kBufferSize) flush();
    });
    flush();
    for (const CaseColumn& column : layout_.columns) digest_.add(column.name);
    digest_.add(std::string(1, static_cast<char>(layout_.decimal_mark)));
}

void CaseStore::count_cells(const Case& found) {
    ++usable_;
    filled_cells_.resize(std::max(filled_cells_.size(), found.cells.size()));
    for (std::size_t at = 0; at < found.cells.size(); ++at) {
        if (!trimmed(found.cells[at].text).empty()) ++filled_cells_[at];
    }
}

Case CaseStore::at(std::uint64_t index) const {
    const std::string bounds = offsets_.read_at(index * kPackedNumberSize, 2 * kPackedNumberSize);
    std::string_view bytes = bounds;
    const std::uint64_t begin = unpack_number(bytes);
    const std::string record = records_.read_at(begin, unpack_number(bytes) - begin);
    bytes = record;
    Case found;
    found.row = static_cast<std::int64_t>(unpack_number(bytes));
    found.problem = unpack_text(bytes);
    found.cells.resize(layout_.columns.size());
    for (auto cell = found.cells.begin(); !bytes.empty(); ++cell) {
        cell->is_json = bytes.front() != 0;
        bytes.remove_prefix(1);
        cell->text = unpack_text(bytes);
    }
    return found;
}

std::string check_defaults(const CaseStore& cases, const std::string& name, const std::vector<std::string>& params) {
    const std::vector<CaseColumn>& columns = cases.layout().columns;
    std::vector<std::size_t> copied;
    std::vector<std::string> copied_names;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (!columns[at].param.empty()) continue;
        copied.push_back(at);
        copied_names.push_back(columns[at].name);
    }
    std::string kept;
    for (const std::string& param : params) {
        const std::size_t own = std::ranges::find(columns, param, &CaseColumn::param) - columns.begin();
        const bool has_a_column = own < columns.size();
        const std::uint64_t rows = cases.rows_without(own);
        if (rows == 0) continue;
        for (const std::size_t other : copied) {
            const bool is_alike = is_spelled_like(columns[other].name, param);
            if (has_a_column && is_alike) reject_value_in_other_column(cases, name, own, other);
            if (!has_a_column && (is_alike || has_word(columns[other].name, param))) {
                reject_lookalike(name, columns[other].name, param);
            }
        }
        kept += fmt::format("{}`{}`", kept.empty() ? "" : ", ", param);
        if (has_a_column) kept += fmt::format(" (in {} of {} cases)", rows, cases.size());
    }
    if (kept.empty() || copied.empty()) return "";
    return fmt::format("left at the default: {}; copied without giving a param: {}", kept, listed(copied_names));
}

}  // namespace grundy::cli
