#pragma once

#include "runtime/native/backend.h"
#include "runtime/tables/rule_kernel.h"
#include "runtime/vm/engine.h"

namespace grundy::native {

class KernelCompiler final : public RuleCompiler {
public:
    KernelCompiler(vm::Engine& engine, Backend& backend) : engine_(engine), backend_(backend) {}

    std::unique_ptr<RuleKernels> kernels_for(const Game& game, KeyCodec& codec) override;

private:
    vm::Engine& engine_;
    Backend& backend_;
};

}  // namespace grundy::native
