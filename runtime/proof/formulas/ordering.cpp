// The least, the second least, ... of some axes: as terms, and as source text.

#include <fmt/format.h>

#include <map>
#include <set>

#include "runtime/proof/formulas/vocabulary.h"

namespace grundy::proof {
namespace {

/// The axes in the widest nest of Min and Max.
Terms ordered_axes(const Term& formula) {
    std::set<Term> widest;
    for_each_part(formula, [&](const Term& part) {
        if (part.op() != Op::Min && part.op() != Op::Max) return;
        std::set<Term> axes;
        for_each_part(part, [&](const Term& leaf) {
            if (leaf.op() == Op::Axis) axes.insert(leaf);
        });
        if (axes.size() > widest.size()) widest = axes;
    });
    return {widest.begin(), widest.end()};
}

}  // namespace

Terms in_ascending_order(const Terms& axes) {
    Terms ordered;
    for (const Term& axis : axes) {
        // Insertion: the k-th least is now the new axis, held between the old k-th least and the one before it.
        Terms next;
        for (std::size_t k = 0; k <= ordered.size(); ++k) {
            const Term capped = k < ordered.size() ? minimum(ordered[k], axis) : axis;
            next.push_back(k > 0 ? maximum(ordered[k - 1], capped) : capped);
        }
        ordered = std::move(next);
    }
    return ordered;
}

std::string formula_source(const Term& formula, const std::vector<std::string>& names) {
    const Terms axes = ordered_axes(formula);
    schema::Names spelling{.axes = names};
    std::map<Term, Term> replacements;
    if (axes.size() > 2) {
        const auto own_names = mapped(axes, [&](const Term& axis) { return names[axis.index()]; });
        const std::string list = fmt::to_string(fmt::join(own_names, ", "));
        const Terms ordered = in_ascending_order(axes);
        for (std::size_t k = 0; k < ordered.size(); ++k) {
            replacements.emplace(ordered[k], Term::variable(static_cast<int>(k)));
            spelling.variables.push_back(fmt::format("sorted([{}])[{}]", list, k));
        }
        spelling.variables.front() = fmt::format("min({})", list);
        spelling.variables.back() = fmt::format("max({})", list);
    }
    return to_source(with_parts_replaced(formula, replacements), spelling);
}

}  // namespace grundy::proof
