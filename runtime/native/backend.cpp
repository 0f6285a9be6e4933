#include "runtime/native/backend.h"

#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "runtime/value/budget.h"

namespace grundy::native {
namespace {

/// LLVM's resident memory counts against the limit, and must not be what ends a run.
constexpr std::size_t kRoomForLlvm = std::size_t{256} << 20;

}  // namespace

Backend::~Backend() {
    if (worker_.joinable()) worker_.join();
}

bool Backend::can_compile() const { return last_ == nullptr ? memory_left() >= kRoomForLlvm : llvm_ != nullptr; }

std::shared_ptr<const Job> Backend::submit(std::string text, std::string function) {
    if (std::getenv("GRUNDY_SHOW_NATIVE") != nullptr) std::fputs(text.c_str(), stderr);
    if (worker_.joinable()) worker_.join();
    last_ = std::make_shared<Job>();
    last_->text = std::move(text);
    last_->function = std::move(function);
    try {
        if (!eager_) worker_ = std::thread([this, job = last_] { work_on(*job); });
    } catch (const std::system_error&) {
        // The system has no thread to spare, so this one does the work.
    }
    if (!worker_.joinable()) work_on(*last_);
    return last_;
}

void Backend::work_on(Job& job) {
    try {
        if (llvm_ == nullptr) llvm_ = Llvm::open();
        if (llvm_ != nullptr) job.address = llvm_->compile(job.text, job.function);
    } catch (const std::exception&) {
        // The VM can do without the code, but tests must hear of it.
        job.done = true;
        if (eager_) throw;
    }
    job.text = {};
    job.done = true;
}

}  // namespace grundy::native
