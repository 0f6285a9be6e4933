#include "cli/cases/columns.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <map>

#include "lang/diagnostic.h"
#include "lang/suggest.h"
#include "lang/text.h"
#include "runtime/interpreter/text.h"

namespace grundy::cli {
namespace {

std::string listed(const std::vector<std::string>& names) {
    constexpr std::size_t kMostShown = 8;
    std::string text;
    for (std::size_t at = 0; at < std::min(names.size(), kMostShown); ++at) {
        text += (at == 0 ? "" : ", ") + in_backquotes(names[at]);
    }
    return names.size() > kMostShown ? text + ", ..." : text;
}

void reject_repeats(const std::vector<CaseColumn>& columns, const std::string& place) {
    std::map<std::string, std::size_t> numbers;
    for (std::size_t number = 1; number <= columns.size(); ++number) {
        const auto [first, is_new] = numbers.emplace(columns[number - 1].name, number);
        if (is_new) continue;
        throw Error(Failure::Script,
                    fmt::format("{}: the column {} is repeated, as columns {} and {}", place,
                                in_backquotes(first->first), first->second, number),
                    "rename or remove one of them");
    }
}

void match_loosely(std::vector<CaseColumn>& columns, const std::vector<std::string>& unmatched,
                   const std::string& place) {
    std::map<std::string, std::string> column_of;
    for (CaseColumn& column : columns) {
        if (!column.param.empty()) continue;
        for (const std::string& param : unmatched) {
            if (loose_name(param) != loose_name(column.name)) continue;
            if (!column.param.empty()) {
                throw Error(Failure::Script, fmt::format("{}: the column {} could be the param `{}` or `{}`", place,
                                                         in_backquotes(column.name), column.param, param));
            }
            if (const auto [earlier, is_new] = column_of.emplace(param, column.name); !is_new) {
                throw Error(Failure::Script,
                            fmt::format("{}: the column for the param `{}` is repeated, as {} and {}", place, param,
                                        in_backquotes(earlier->second), in_backquotes(column.name)),
                            "rename or remove one of them");
            }
            column.param = param;
        }
    }
}

std::vector<std::string> params_without_a_column(std::vector<std::string> params, const CaseLayout& layout) {
    for (const CaseColumn& column : layout.columns) std::erase(params, column.param);
    return params;
}

}  // namespace

std::string loose_name(std::string_view name) {
    name = trimmed(name);
    if (name.starts_with('#')) name = trimmed(name.substr(1));
    std::string folded;
    while (!name.empty()) {
        const Character character = first_character(name);
        append_utf8(folded, utf8proc_tolower(static_cast<utf8proc_int32_t>(character.code)));
        name.remove_prefix(character.size);
    }
    return folded;
}

void match_columns(const std::vector<std::string>& names, const std::vector<std::string>& params,
                   const std::string& place, CaseLayout& layout) {
    for (const std::string& written : names) {
        std::string name(trimmed(written));
        if (name.empty()) name = fmt::format("column {}", layout.columns.size() + 1);
        const bool is_param = std::find(params.begin(), params.end(), name) != params.end();
        layout.columns.push_back({name, is_param ? name : ""});
    }
    reject_repeats(layout.columns, place);
    match_loosely(layout.columns, params_without_a_column(params, layout), place);
    const std::vector<std::string> unmatched = params_without_a_column(params, layout);
    if (unmatched.size() == params.size()) reject_unmatched(names, params, place);
    for (const CaseColumn& column : layout.columns) {
        const std::string hint = column.param.empty() ? did_you_mean(column.name, unmatched) : "";
        if (hint.empty()) continue;
        layout.warnings.push_back(fmt::format("{}: the column {} matches no param, and is only copied; {}", place,
                                              in_backquotes(column.name), hint));
    }
}

void reject_unmatched(const std::vector<std::string>& names, const std::vector<std::string>& params,
                      const std::string& place) {
    const std::string found = names.empty() ? "there are no columns" : "the columns are " + listed(names);
    throw Error(Failure::Script, fmt::format("{}: no column matches any param; {}", place, found),
                params.empty() ? "the script has no params; it declares one as in `param n = 23`"
                               : "a header row must name at least one of " + listed(params));
}

}  // namespace grundy::cli
