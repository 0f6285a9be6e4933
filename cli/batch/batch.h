#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "cli/batch/request.h"
#include "cli/common/session.h"

namespace grundy::cli {

// Each gives the exit status, or throws what Session::attempt catches.

int run_batch(Session& session, const std::string& script, std::vector<std::string> assignments, BatchRequest request);
/// An empty `output` is standard output.
int merge_shards(Session& session, const std::vector<std::string>& paths, std::string output);

/// Runs a step that comes before any row, where an error means that nothing ran.
template <class Step>
auto as_preparation(Step step) {
    try {
        return step();
    } catch (Error& error) {
        if (error.failure == Failure::Runtime) error.failure = Failure::Script;
        throw;
    }
}

}  // namespace grundy::cli
