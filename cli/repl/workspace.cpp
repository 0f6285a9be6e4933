#include "cli/repl/workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "cli/help/manual.h"
#include "cli/repl/display.h"
#include "cli/repl/saved_script.h"
#include "lang/names/top_level.h"
#include "runtime/interpreter/discoveries.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/machine.h"
#include "stdlib/library.h"

namespace grundy::cli {
namespace {

// Why a script would not start, if it would not.
std::optional<std::string> fault_in(const std::string& path, const std::string& script) {
    Console silent;
    Interpreter fresh(standard_library(), system_host(silent));
    try {
        fresh.compile(path, script);
        return std::nullopt;
    } catch (const Error& error) {
        if (error.diagnostic.span.file == nullptr) return error.what();
        return fmt::format("{}: {}", describe_place(error.diagnostic.span), error.what());
    }
}

/// Whether writing over the file would lose anything but this text.
bool holds_more_than(const std::string& path, const std::string& text) {
    std::error_code missing;
    if (!std::filesystem::is_regular_file(path, missing) || std::filesystem::is_empty(path, missing)) return false;
    std::ifstream file(path, std::ios::binary);
    return !std::equal(std::istreambuf_iterator<char>(file), {}, text.begin(), text.end());
}

std::size_t count_globals(Interpreter& interpreter) {
    return interpreter.compile({}, {}, CompileMode::ReplFile)->global_names->size();
}

}  // namespace

Workspace::Workspace(Session& session) : session_(session), global_count_(count_globals(session.interpreter)) {}

void Workspace::evaluate(const std::string& code, const ParamValues& values) {
    std::string declarations;
    for (const auto& [name, value] : values) declarations += fmt::format("param {}\n", name);
    if (!values.empty()) run({"<values>", declarations}, CompileMode::ReplFile, {}, values);
    run({fmt::format("<entry {}>", ++entry_count_), code}, CompileMode::Repl, {}, values);
}

void Workspace::load(const std::string& path, const std::vector<std::string>& assignments) {
    load(SourceFile{path, session_.interpreter.read_script(path)}, assignments);
}

void Workspace::load(SourceFile source, const std::vector<std::string>& assignments) {
    // Remembered first, so that `:reload` works once a mistake in the file is mended.
    loaded_path_ = source.name;
    loaded_assignments_ = assignments;
    run(std::move(source), CompileMode::ReplFile, assignments);
}

void Workspace::reload() {
    if (loaded_path_.empty()) throw Error(Failure::Script, "no file has been loaded", "write `:load FILE`");
    load(loaded_path_, loaded_assignments_);
}

void Workspace::reset() {
    session_.restart();
    transcript_ = {};
    globals_.clear();
    global_count_ = count_globals(session_.interpreter);
}

void Workspace::run(SourceFile source, CompileMode mode, const std::vector<std::string>& assignments,
                    const ParamValues& values) {
    Interpreter& interpreter = session_.interpreter;
    Transcript::Run record;
    record.read_import = interpreter.context().host->read_script;
    record.literal_for = [&](std::string_view variable) { return literal_for(global(variable)); };
    RunOptions options;
    options.on_show = [&](const Value& value) {
        record.shown.push_back(!value.is_none());
        on_show ? on_show(value) : show(value);
        const std::string why_none = std::exchange(interpreter.context().discoveries->why_none, {});
        if (value.is_none() && !why_none.empty()) console().print_error(why_none + "\n");
    };
    Script script;
    std::vector<Redefinition> changes;
    std::exception_ptr failure;
    try {
        interpreter.within_limits([&] {
            script = interpreter.compile(source.name, source.text, mode);
            // The compiler knows the new definitions by now, so the machine gets them even if the params are refused.
            interpreter.context().machine->load(script);
            changes = redefinitions_in(*script);
            options.params = values_of(read_assignments(assignments, *script));
            options.params.insert(values.begin(), values.end());
            for (const auto& [name, value] : options.params) record.params[name] = brief(value, kMaxScriptBytes);
            interpreter.run(script, options);
        });
        record.finished = true;
    } catch (const Error&) {
        if (script == nullptr) throw;
        failure = std::current_exception();
    }
    transcript_.add(std::move(source), record);
    warn_of_earlier_meanings(changes);
    if (failure) std::rethrow_exception(failure);
}

/// Also takes note of the entry's new names. Call it before the entry is in the transcript.
std::vector<Redefinition> Workspace::redefinitions_in(const ir::Module& entry) {
    std::vector<Redefinition> changes;
    for (const std::vector<std::string>& names = *entry.global_names; global_count_ < names.size(); ++global_count_) {
        const std::string& name = globals_.emplace(names[global_count_], global_count_).first->first;
        if (find_entry(name) != nullptr) changes.push_back({name, {}, true, &entry});
    }
    for (const ir::Definition& definition : entry.definitions) {
        const auto earlier = transcript_.definitions().find((*entry.global_names)[definition.global]);
        if (earlier == transcript_.definitions().end()) continue;
        const bool is_repeat =
            !definition.is_game && text_of(entry.functions[definition.index].span) == earlier->second->text;
        if (!is_repeat) changes.push_back({earlier->first, {}, false, &entry});
    }
    return changes;
}

void Workspace::warn_of_earlier_meanings(std::vector<Redefinition>& changes) {
    for (Redefinition& change : changes) {
        change.meaning = global(change.name);
        for (const auto& [variable, number] : globals_) {
            if (variable == change.name || transcript_.definitions().contains(variable)) continue;
            const Value value = global(variable);
            if (value.is_unset() || !keeps_earlier_meaning(value, change)) continue;
            transcript_.note_earlier_meaning(variable);
            if (variable == names::kLastValue) continue;
            const std::string message = fmt::format("`{}` was made with the {} `{}`, and keeps it", variable,
                                                    change.hides_library ? "library's" : "earlier", change.name);
            session_.interpreter.report({Severity::Warning, {}, message, "assign it again to use the new one", {}});
        }
    }
}

// Only a person at a terminal gets abridged values and remarks; a pipe gets the values themselves.
void Workspace::show(const Value& value) {
    if (value.is_none()) return;
    const bool is_watched = console().in.is_terminal() && console().out.is_terminal();
    console().print((is_watched ? display_text(value, session_.interpreter.context()) : to_text(value)) + "\n");
}

Value Workspace::global(std::string_view name) const {
    const auto found = globals_.find(name);
    return found == globals_.end() ? Value::unset()
                                   : session_.interpreter.context().machine->read_global(found->second);
}

std::vector<std::string> Workspace::names() const {
    std::vector<std::string> names;
    for (const auto& [name, number] : globals_) {
        if (name != names::kLastValue && !global(name).is_unset()) names.push_back(name);
    }
    std::ranges::sort(names, {}, [&](const std::string& name) { return globals_.at(name); });
    return names;
}

std::string Workspace::describe(const std::string& name) const {
    const Transcript::Definitions& definitions = transcript_.definitions();
    if (const auto defined = definitions.find(name); defined != definitions.end())
        return std::string(defined->second->text);
    std::string text;
    if (global(name).is_unset()) return text;
    session_.interpreter.within_limits([&] { text = fmt::format("{} = {}", name, brief(global(name), 70)); });
    return text;
}

void Workspace::save(const std::string& path, bool force) {
    if (!force && holds_more_than(path, saved_texts_[path])) {
        throw Error(Failure::Runtime,
                    fmt::format("{} {}", path,
                                saved_texts_[path].empty() ? "exists already" : "has changed since it was saved"),
                    fmt::format("`:save! {}` replaces it", path));
    }
    SavedScript script = script_of(transcript_);
    if (script.omission && !force) {
        Error refusal(Failure::Runtime, {});
        refusal.diagnostic = *script.omission;
        refusal.diagnostic.help = fmt::format("`:save! {}` saves the rest, with such entries as comments", path);
        throw Error(refusal);
    }
    Interpreter& interpreter = session_.interpreter;
    interpreter.within_limits([&] { interpreter.context().host->write_file(path, script.text); });
    if (const std::optional<std::string> fault = fault_in(path, script.text)) {
        interpreter.report({Severity::Warning, {}, "the saved script needs mending before it runs", {}, {*fault}});
    }
    saved_texts_[path] = std::move(script.text);
}

}  // namespace grundy::cli
