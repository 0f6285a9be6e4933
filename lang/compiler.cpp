#include "lang/compiler.h"

#include "lang/lower/statements.h"

namespace grundy {

struct Compiler::State {
    explicit State(std::vector<LibraryName> library) : builtins(std::move(library)), top_level(builtins) {}

    std::vector<LibraryName> builtins;
    names::TopLevel top_level;
    names::ImportedTexts imported;
    names::ParsedFiles files;
    ScriptReader read_import;
};

Compiler::Compiler(std::vector<LibraryName> library, ScriptReader read_import)
    : state_(std::make_unique<State>(std::move(library))) {
    state_->read_import = std::move(read_import);
}

Compiler::~Compiler() = default;

std::shared_ptr<const ir::Module> Compiler::compile(std::string name, std::string text, CompileMode mode,
                                                    std::vector<Diagnostic>& warnings) {
    check_script_size(name, text.size());
    SourceFile source{std::move(name), std::move(text), mode == CompileMode::Library};
    names::TopLevel& top_level = state_->top_level;
    names::ImportedTexts imported = names::is_interactive(mode) ? state_->imported : names::ImportedTexts();

    const std::size_t own = state_->files.size();
    const std::vector<names::TopStatement> statements =
        names::load_script(std::move(source), state_->files, imported, state_->read_import);
    const auto module = std::make_shared<ir::Module>();
    lower::ModuleContext context{*module, top_level, state_->files, mode, warnings};
    try {
        lower::lower_module(context, state_->files[own].source, statements);
    } catch (...) {
        top_level.roll_back();
        throw;
    }
    top_level.commit();
    if (mode == CompileMode::Library) top_level.close_library();
    state_->imported = std::move(imported);
    return module;
}

}  // namespace grundy
