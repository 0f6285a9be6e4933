#pragma once

#include "runtime/solve/judge.h"
#include "runtime/tables/table.h"

namespace grundy {

/// Finds the outcome or remoteness of all that play can reach from `root`, cycles or not, by working back from where
/// play ends: a position with a move to a P position is N, one whose moves all lead to N positions is P, and whatever
/// that never settles is a draw.
void solve_by_retrograde_analysis(Graph& graph, Table& table, Judge& judge, const Word* root);

}  // namespace grundy
