#pragma once

#include <cstddef>
#include <vector>

#include "runtime/proof/arithmetic/terms.h"

namespace grundy::proof {

/// Many small points, stored by axis, so that a term is evaluated at all of them at the speed of a loop.
/// Overflow wraps and an error gives 0: the results steer searches, and no proof rests on them.
class Columns {
public:
    explicit Columns(std::size_t axes) : axes_(axes) {}
    /// Each axis has `size` values.
    Columns(std::vector<Numbers> axes, std::size_t size) : axes_(std::move(axes)), size_(size) {}

    void add(const Numbers& point);
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t dimension() const { return axes_.size(); }
    [[nodiscard]] Numbers point(std::size_t row) const;
    [[nodiscard]] const Numbers& axis(std::size_t axis) const { return axes_[axis]; }

    /// Of a term without Variables. A condition gives 0 or 1.
    [[nodiscard]] Numbers evaluate(const Term& term) const;

private:
    std::vector<Numbers> axes_;
    std::size_t size_ = 0;
};

}  // namespace grundy::proof
