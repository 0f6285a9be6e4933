#include "cli/repl/kept_meanings.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/help/manual.h"
#include "runtime/value/sum.h"

namespace grundy::cli {
namespace {

// A position holds its game, but of a function only what that computed.
bool may_hold(const Value& value, const Value& meaning) {
    if (is_position(value)) return meaning.kind() != Kind::Function;
    return value.kind() == Kind::Function || value.kind() == Kind::Game || value.kind() == Kind::Endless;
}

}  // namespace

KeptMeanings::KeptMeanings(Machine& machine, const Transcript& transcript, const ir::Module& entry,
                           std::size_t first_own, std::size_t first_new)
    : machine_(machine), transcript_(transcript), globals_(entry.global_names), first_own_(first_own) {
    for (const std::string& name : std::span(globals_).subspan(first_new)) {
        if (find_entry(name) != nullptr) earlier_[name] = {Value::unset(), {}};
    }
    if (entry.definitions.empty()) return;
    const auto texts = transcript.definitions();
    for (const ir::Definition& definition : entry.definitions) {
        const std::string& name = globals_[definition.global];
        if (texts.contains(name)) earlier_[name] = {value_of(name), texts.at(name)};
    }
}

Value KeptMeanings::value_of(std::string_view name) const {
    const auto found = std::find(globals_.begin() + first_own_, globals_.end(), name);
    return found == globals_.end() ? Value::unset() : machine_.read_global(found - globals_.begin());
}

// A game that keeps its number of parameters and coordinates stays the same value, with new rules.
bool KeptMeanings::is_replaced(const std::string& name, const Meaning& earlier) const {
    if (earlier.value.is_unset()) return true;
    return value_of(name).bits() != earlier.value.bits() && transcript_.definitions()[name] != earlier.text;
}

std::vector<Diagnostic> KeptMeanings::warnings() const {
    std::vector<Diagnostic> found;
    for (const auto& [name, earlier] : earlier_) {
        if (!is_replaced(name, earlier)) continue;
        // A lambda looks your names up when it runs, but is bound to the library's when it is made.
        const bool is_library = earlier.value.is_unset();
        for (const std::string_view variable : transcript_.variables_made_with(name, is_library)) {
            if (!may_hold(value_of(variable), earlier.value)) continue;
            const std::string message = fmt::format("`{}` was made with the {} `{}`, and keeps it", variable,
                                                    is_library ? "library's" : "earlier", name);
            found.push_back({Severity::Warning, {}, message, "assign it again to use the new one", {}});
        }
    }
    return found;
}

}  // namespace grundy::cli
