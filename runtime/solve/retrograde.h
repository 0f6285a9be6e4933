#pragma once

#include "runtime/solve/box_analysis.h"

namespace grundy {

/// Finds the outcome or remoteness of `root` and of all that play can reach from it, cycles or not. If those positions
/// turn out to crowd a box, and `boxes` is not null, it tries the whole box first.
void solve_by_retrograde_analysis(Graph& graph, Table& table, Judge& judge, const Word* root, BoxAnalysis* boxes);

}  // namespace grundy
