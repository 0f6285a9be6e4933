#include "runtime/boards/solvers/region_values.h"

#include "runtime/value/forms/store.h"

namespace grundy::boards {

using forms::Form;

Form RegionValues::value(std::span<const Part> parts) {
    options_.clear();
    Form sum = Form::Zero;
    for (const Part& part : parts) sum = store.add(sum, value_of(part));
    return sum;
}

std::optional<Form> RegionValues::known_value_of(const Part& part) {
    const Cell cell = cells_.get<1>(&part.key);
    if (cell == kUnknownCell) return std::nullopt;
    const auto form = static_cast<Form>(cell - kFirstAnswer);
    return part.is_negated ? store.negate(form) : form;
}

[[gnu::noinline]] Form RegionValues::value_of(Part part) {
    if (const std::optional<Form> known = known_value_of(part)) return *known;
    const bool is_negated = std::exchange(part.is_negated, false);
    const Part twin = regions_.twin_of(part);
    const Form form = twin.key != part.key                                          ? value_of(twin)
                      : part.is_symmetric && regions_.atlas().is_mirrored(part.key) ? Form::Zero
                                                                                    : value_by_options(part);
    cells_.insert<1>(&part.key, kFirstAnswer + static_cast<Cell>(form));
    return is_negated ? store.negate(form) : form;
}

[[gnu::flatten]] Form RegionValues::value_by_options(const Part& part) {
    OptionStack& stack = regions_.stack;
    const OptionStack::Level level(stack);
    regions_.push_options(part, 1);
    const std::size_t lefts = stack.options.size() - level.first;
    regions_.push_options(part, -1);
    for (std::size_t index = level.first_part; index < stack.parts.size(); ++index)
        cells_.prefetch<1>(&stack.parts[index].key);

    // The values of all the parts come first, so that their sums can be fetched together.
    const std::size_t first = options_.size(), end = stack.options.size();
    for (std::size_t index = level.first_part; index < stack.parts.size(); ++index) {
        const std::optional<Form> known = known_value_of(stack.parts[index]);
        const Form term = known ? *known : value_of(stack.parts[index]);
        options_.push_back(term);
    }
    const auto term = [&](std::size_t option, std::size_t index) {
        return options_[first + stack.options[option].first - level.first_part + index];
    };
    for (std::size_t option = level.first; option < end; ++option) {
        if (stack.options[option].count > 1) store.expect_sum(term(option, 0), term(option, 1));
    }
    for (std::size_t option = level.first; option < end; ++option) {
        const std::size_t count = stack.options[option].count;
        Form sum = count == 0 ? Form::Zero : term(option, 0);
        for (std::size_t index = 1; index < count; ++index) sum = store.add(sum, term(option, index));
        options_.push_back(sum);
    }
    const forms::Forms options = forms::Forms(options_).last(end - level.first);
    const Form form = store.make(options.first(lefts), options.subspan(lefts));
    options_.resize(first);
    return form;
}

}  // namespace grundy::boards
