#include "runtime/proof/arithmetic/z3_library.h"

#include <dlfcn.h>

#include <initializer_list>

namespace grundy::proof {

std::optional<Z3Api> load_z3() {
    // The first name is Debian's. Other systems keep Z3's own, which holds the minor version.
    void* library = nullptr;
    for (const char* file : {"libz3.so.4", "libz3.so.4.16", "libz3.so.4.15", "libz3.so.4.14", "libz3.so.4.13",
                             "libz3.so.4.12", "libz3.so.4.8", "libz3.so"}) {
        if (library == nullptr) library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    }
    if (library == nullptr) return std::nullopt;
    Z3Api api;
    bool is_complete = true;
#define GRUNDY_Z3_LOAD(name)                                                      \
    api.name = reinterpret_cast<decltype(api.name)>(dlsym(library, "Z3_" #name)); \
    is_complete = is_complete && api.name != nullptr;
    GRUNDY_Z3_FUNCTIONS(GRUNDY_Z3_LOAD)
    return is_complete ? std::optional(api) : std::nullopt;
}

}  // namespace grundy::proof
