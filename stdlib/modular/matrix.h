#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace grundy::modular {

/// A rectangle of entries that belong to someone else.
template <class Entry>
struct View {
    Entry* first;
    std::size_t rows;
    std::size_t columns;
    std::size_t row_stride;
    std::size_t column_stride = 1;

    Entry& operator()(std::size_t row, std::size_t column) const {
        return first[row * row_stride + column * column_stride];
    }
    View block(std::size_t top, std::size_t left, std::size_t height, std::size_t width) const {
        return {first + top * row_stride + left * column_stride, height, width, row_stride, column_stride};
    }
    View transposed() const { return {first, columns, rows, column_stride, row_stride}; }
};

/// A dense matrix, stored by rows. It starts as zeros.
template <class Entry>
class Matrix {
public:
    Matrix() = default;
    Matrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns), entries_(rows * columns) {}

    std::size_t rows() const { return rows_; }
    std::size_t columns() const { return columns_; }
    Entry& operator()(std::size_t row, std::size_t column) { return entries_[row * columns_ + column]; }
    const Entry& operator()(std::size_t row, std::size_t column) const { return entries_[row * columns_ + column]; }
    std::span<Entry> row(std::size_t index) { return {entries_.data() + index * columns_, columns_}; }
    std::span<const Entry> row(std::size_t index) const { return {entries_.data() + index * columns_, columns_}; }
    std::span<Entry> entries() { return entries_; }
    View<Entry> view() { return {entries_.data(), rows_, columns_, columns_}; }

    void reserve_rows(std::size_t rows) { entries_.reserve(rows * columns_); }
    /// Adds a row of zeros. Views and spans taken before it no longer hold.
    void add_row() { entries_.resize(++rows_ * columns_); }
    bool operator==(const Matrix&) const = default;

private:
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::vector<Entry> entries_;
};

/// An input matrix. It is read a row at a time, straight into the layout that suits the modulus.
template <class Entry>
struct Rows {
    std::size_t rows;
    std::size_t columns;
    /// Writes every entry of that row, reduced by the modulus.
    std::function<void(std::size_t row, std::span<Entry> entries)> read;
};

}  // namespace grundy::modular
