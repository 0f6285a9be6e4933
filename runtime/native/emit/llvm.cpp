#include "runtime/native/emit/llvm.h"

#include <cstdlib>
#include <string_view>

namespace grundy::native {

bool is_turned_off() {
    const char* setting = std::getenv("GRUNDY_NATIVE");
    return setting != nullptr && std::string_view(setting) == "0";
}

}  // namespace grundy::native

#ifdef GRUNDY_WITH_LLVM

#include <dlfcn.h>
#include <fmt/core.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>

#include <array>
#include <stdexcept>
#include <utility>

namespace grundy::native {
namespace {

/// A release of LLVM that the tests were run with. No other is used, since each has broken something that worked.
struct Release {
    int number;
    const char* symbol_version;
    std::array<const char*, 2> files;  // Systems name the library differently.
};
constexpr std::array<Release, 3> kReleases = {{
    {14, "LLVM_14", {"libLLVM-14.so.1", "libLLVM-14.so"}},
    {19, "LLVM_19.1", {"libLLVM.so.19.1", "libLLVM-19.so"}},
    {21, "LLVM_21.1", {"libLLVM.so.21.1", "libLLVM-21.so"}},
}};

struct Library {
    void* handle = nullptr;
    int release = 0;
    std::string path = {};
};

/// The handle is null unless the file is one of those releases.
Library load_library(const char* file) {
    void* handle = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    if (handle == nullptr) return {};
    for (const Release& release : kReleases) {
        // LLVM 14 has no function that tells its version, but every release marks its symbols.
        const void* symbol = dlvsym(handle, "LLVMRunPasses", release.symbol_version);
        Dl_info place;
        if (symbol != nullptr && dladdr(symbol, &place) != 0) return {handle, release.number, place.dli_fname};
    }
    return {};
}

Library find_library() {
    if (const char* chosen = std::getenv("GRUNDY_LLVM")) return load_library(chosen);
    for (const Release& release : kReleases) {
        for (const char* file : release.files) {
            if (Library found = load_library(file); found.handle != nullptr) return found;
        }
    }
    return {};
}

const Library& library() {
    static const Library found = find_library();
    return found;
}

/// The translator has inlined and folded already, so a few cheap passes do nearly all that -O2 would.
std::string passes() {
    // Later releases end the process if one round of this pass leaves work for another, unless told not to look.
    const char* combine = library().release == 14 ? "instcombine" : "instcombine<no-verify-fixpoint>";
    return fmt::format(
        "function(sroa,early-cse<memssa>,simplifycfg,{0},correlated-propagation,simplifycfg,"
        "loop-mssa(licm),gvn,{0},simplifycfg)",
        combine);
}

#define GRUNDY_QUOTED(name) #name
#define GRUNDY_NAME_OF(name) GRUNDY_QUOTED(name)
/// The library's function of this name, with the type that its header gives.
#define GRUNDY_LLVM(name) reinterpret_cast<decltype(&LLVM##name)>(dlsym(library().handle, "LLVM" #name))

bool initialise_target() {
    if (library().handle == nullptr) return false;
    for (const char* name : {GRUNDY_NAME_OF(LLVM_NATIVE_TARGETINFO), GRUNDY_NAME_OF(LLVM_NATIVE_TARGET),
                             GRUNDY_NAME_OF(LLVM_NATIVE_TARGETMC), GRUNDY_NAME_OF(LLVM_NATIVE_ASMPRINTER)}) {
        void* initialise = dlsym(library().handle, name);
        if (initialise == nullptr) return false;
        reinterpret_cast<void (*)()>(initialise)();
    }
    // Selects stay as the translator chose them, and schedulers cost more time than they save.
    constexpr std::array kOptions = {"grundy", "-x86-cmov-converter=false", "-disable-post-ra",
                                     "-enable-misched=false"};
    GRUNDY_LLVM(ParseCommandLineOptions)(kOptions.size(), kOptions.data(), "");
    return true;
}

std::string take_message(char* message) {
    std::string text = message != nullptr ? message : "";
    GRUNDY_LLVM(DisposeMessage)(message);
    return text;
}

void check(LLVMErrorRef error) {
    if (error == nullptr) return;
    char* message = GRUNDY_LLVM(GetErrorMessage)(error);
    const std::string text = message;
    GRUNDY_LLVM(DisposeErrorMessage)(message);
    throw std::logic_error(text);
}

LLVMTargetMachineRef host_machine() {
    const std::string triple = take_message(GRUNDY_LLVM(GetDefaultTargetTriple)());
    LLVMTargetRef target = nullptr;
    char* message = nullptr;
    if (GRUNDY_LLVM(GetTargetFromTriple)(triple.c_str(), &target, &message) != 0) {
        throw std::logic_error(take_message(message));
    }
    return GRUNDY_LLVM(CreateTargetMachine)(target, triple.c_str(), take_message(GRUNDY_LLVM(GetHostCPUName)()).c_str(),
                                            take_message(GRUNDY_LLVM(GetHostCPUFeatures)()).c_str(),
                                            LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelJITDefault);
}

/// A new context, and its owner. LLVM 21 changed how they are made, so no release's headers declare both ways.
std::pair<LLVMContextRef, LLVMOrcThreadSafeContextRef> new_context() {
    if (library().release >= 21) {
        void* adopt = dlsym(library().handle, "LLVMOrcCreateNewThreadSafeContextFromLLVMContext");
        LLVMContextRef context = GRUNDY_LLVM(ContextCreate)();
        return {context, reinterpret_cast<LLVMOrcThreadSafeContextRef (*)(LLVMContextRef)>(adopt)(context)};
    }
    void* context_of = dlsym(library().handle, "LLVMOrcThreadSafeContextGetContext");
    LLVMOrcThreadSafeContextRef owner = GRUNDY_LLVM(OrcCreateNewThreadSafeContext)();
    return {reinterpret_cast<LLVMContextRef (*)(LLVMOrcThreadSafeContextRef)>(context_of)(owner), owner};
}

class OrcJit final : public Llvm {
public:
    OrcJit() : machine_(host_machine()) { check(GRUNDY_LLVM(OrcCreateLLJIT)(&jit_, nullptr)); }
    ~OrcJit() override {
        GRUNDY_LLVM(ConsumeError)(GRUNDY_LLVM(OrcDisposeLLJIT)(jit_));
        GRUNDY_LLVM(DisposeTargetMachine)(machine_);
    }

    void* compile(const std::string& text, const std::string& function) override {
        const auto [context, owner] = new_context();
        LLVMModuleRef module = parse(context, text);
        LLVMPassBuilderOptionsRef options = GRUNDY_LLVM(CreatePassBuilderOptions)();
        check(GRUNDY_LLVM(RunPasses)(module, passes().c_str(), machine_, options));
        GRUNDY_LLVM(DisposePassBuilderOptions)(options);
        check(GRUNDY_LLVM(OrcLLJITAddLLVMIRModule)(jit_, GRUNDY_LLVM(OrcLLJITGetMainJITDylib)(jit_),
                                                   GRUNDY_LLVM(OrcCreateNewThreadSafeModule)(module, owner)));
        GRUNDY_LLVM(OrcDisposeThreadSafeContext)(owner);
        LLVMOrcExecutorAddress address = 0;
        check(GRUNDY_LLVM(OrcLLJITLookup)(jit_, &address, function.c_str()));
        return reinterpret_cast<void*>(address);
    }

private:
    LLVMModuleRef parse(LLVMContextRef context, const std::string& text) {
        LLVMMemoryBufferRef buffer = GRUNDY_LLVM(CreateMemoryBufferWithMemoryRange)(text.c_str(), text.size(), "", 1);
        LLVMModuleRef module = nullptr;
        char* message = nullptr;
        const bool is_bad = GRUNDY_LLVM(ParseIRInContext)(context, buffer, &module, &message) != 0 ||
                            GRUNDY_LLVM(VerifyModule)(module, LLVMReturnStatusAction, &message) != 0;
        const std::string problem = take_message(message);
        if (is_bad) throw std::logic_error(problem);
        GRUNDY_LLVM(SetTarget)(module, GRUNDY_LLVM(OrcLLJITGetTripleString)(jit_));
        GRUNDY_LLVM(SetDataLayout)(module, GRUNDY_LLVM(OrcLLJITGetDataLayoutStr)(jit_));
        return module;
    }

    LLVMTargetMachineRef machine_;
    LLVMOrcLLJITRef jit_ = nullptr;
};

}  // namespace

std::unique_ptr<Llvm> Llvm::open() {
    static const bool is_ready = initialise_target();
    if (!is_ready) return nullptr;
    try {
        return std::make_unique<OrcJit>();
    } catch (const std::logic_error&) {
        return nullptr;  // This processor or system has no JIT.
    }
}

std::string describe_native_code() {
    if (is_turned_off()) return "native code: none, as GRUNDY_NATIVE is 0; everything runs on the VM";
    if (Llvm::open() != nullptr) return fmt::format("native code: LLVM {}, from {}", library().release, library().path);
    const char* reason = library().handle != nullptr             ? "LLVM cannot compile for this system"
                         : std::getenv("GRUNDY_LLVM") != nullptr ? "GRUNDY_LLVM names no library of LLVM 14, 19 or 21"
                                                                 : "no library of LLVM 14, 19 or 21 can be loaded";
    return fmt::format("native code: none, as {}; everything runs on the VM", reason);
}

}  // namespace grundy::native

#else

namespace grundy::native {

std::unique_ptr<Llvm> Llvm::open() { return nullptr; }

std::string describe_native_code() {
    return "native code: none, as it was built without LLVM; everything runs on the VM";
}

}  // namespace grundy::native

#endif
