#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "lang/compiler.h"
#include "lang/names/script.h"

namespace grundy::names {

/// The kind of answer to a question that a value surely is, as lang/names/answers.h finds it.
enum class Answer : std::uint8_t {
    Unknown,
    Outcome,
    Outcomes,  // A collection of them.
    Number,    // As from `sg`.
    Truth,     // As from `wins`.
    Report,    // As from `prove`.
    Status,    // Of a report.
};

/// What a name means where no local hides it.
struct TopName {
    enum class Kind : std::uint8_t {
        Builtin,
        Definition,  // A `fn` or a `game`.
        Variable,
        Awaited,  // In the REPL: used by a function, but not defined yet.
    };
    bool is_game() const { return kind == Kind::Definition && definition.node->is(syntax::Kind::Game); }
    bool is_function() const { return kind == Kind::Definition && !is_game(); }

    Kind kind = Kind::Variable;
    int index = 0;                    // Into the library for a Builtin; else of the global.
    TopStatement definition{};        // Of a Definition.
    Answer answer = Answer::Unknown;  // Of a Variable.
};

/// A script's variable that hides a library name. As in Python it has that meaning until it is first assigned.
struct HidingVariable {
    int global;
    TopName hidden;
    Span span;
};

/// The builtins, the library's definitions, and the script's own top-level names, each hiding those before.
class TopLevel {
public:
    explicit TopLevel(const std::vector<LibraryName>& builtins);

    /// Enters the names that a module defines or assigns. Throws Error if it defines one twice.
    std::vector<HidingVariable> declare(const std::vector<TopStatement>& statements, CompileMode mode);
    /// The earlier definitions that use a library name which the module just declared hides. In the REPL they must
    /// follow the new meaning, so they are lowered again.
    std::vector<TopStatement> outdated() const;
    TopName await(std::string_view name);
    /// Keeps what the latest module has entered, or takes it back.
    void commit();
    void roll_back();
    /// Makes the names declared so far part of the library.
    void close_library();

    std::optional<TopName> find(std::string_view name) const;
    std::optional<TopName> find_in_library(std::string_view name) const;
    bool is_in_script(std::string_view name) const { return script_.contains(name); }
    /// The script's meaning of the name at the last commit.
    std::optional<TopName> find_earlier(std::string_view name) const;
    void set_answer(std::string_view name, Answer answer);
    /// Whether some function says `global` of it, so that a call may change it.
    bool is_set_by_functions(std::string_view name) const { return set_by_functions_.contains(name); }
    const LibraryName& builtin(int index) const { return (*builtins_)[index]; }

    std::shared_ptr<const std::vector<std::string>> global_names() const { return global_names_; }
    std::vector<std::string> script_names() const;
    std::vector<std::string> library_names() const;

private:
    struct Declarations;

    TopName& enter(std::string_view name);
    void define(TopStatement statement, Declarations& module);
    void assign(const SourceFile& file, const syntax::Node& name, Declarations& module);
    void declare_globals_of(const SourceFile& file, const syntax::Node& body, Declarations& module);

    const std::vector<LibraryName>* builtins_;
    std::unordered_map<std::string_view, TopName> library_;
    std::unordered_map<std::string_view, TopName> script_;
    std::unordered_set<std::string_view> set_by_functions_;
    std::shared_ptr<std::vector<std::string>> global_names_ = std::make_shared<std::vector<std::string>>();
    // Since the last commit.
    std::unordered_map<std::string_view, std::optional<TopName>> earlier_meanings_;
    std::vector<std::string_view> newly_set_by_functions_;
};

bool is_definition(const syntax::Node& statement);

inline bool is_interactive(CompileMode mode) { return mode == CompileMode::Repl || mode == CompileMode::ReplFile; }

/// In the REPL, the variable that holds the last value shown.
constexpr std::string_view kLastValue = "_";

}  // namespace grundy::names
