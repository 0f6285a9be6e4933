#include "cli/batch/plan.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "cli/batch/case_store.h"
#include "cli/cases/columns.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/core/operators.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/engine.h"
#include "runtime/vm/machine.h"

namespace grundy::cli {
namespace {

/// The script and its imports.
std::vector<const SourceFile*> sources_of(const ir::Module& script) {
    std::vector<const SourceFile*> files;
    for (const ir::Function& function : script.functions) {
        for (const ir::Instruction& instruction : function.code) {
            const SourceFile* file = instruction.span.file;
            if (file != nullptr && std::find(files.begin(), files.end(), file) == files.end()) files.push_back(file);
        }
    }
    return files;
}

void note_file(Plan& plan, const std::optional<FileIdentity>& identity) {
    if (identity) plan.files_read.push_back(*identity);
}

std::uint64_t checked_rows(const Value& rows) {
    if (!rows.is_small()) throw Error(Failure::Script, "the batch has too many rows: " + brief(rows));
    return rows.as_small();
}

void multiply_rows(Plan& plan, const Value& factor) {
    plan.rows = checked_rows(multiply(Value::small(static_cast<std::int64_t>(plan.rows)), factor));
}

void add_cases(Plan& plan, Session& session, const std::string& path) {
    const File file = path == "-" ? File(dup(STDIN_FILENO), "standard input") : File(path, O_RDONLY);
    note_file(plan, file.identity());
    std::vector<std::string> params, without_a_value;
    for (const ir::Param& param : plan.script->params) {
        params.push_back(param.name);
        const bool is_swept = std::ranges::find(plan.sweeps, param.name, &Sweep::param) != plan.sweeps.end();
        if (param.has_default && !is_swept && !plan.fixed.contains(param.name)) without_a_value.push_back(param.name);
    }
    session.interpreter.within_limits(
        [&] { plan.cases = std::make_unique<CaseStore>(file, session.settings.encoding, params); });
    const std::string remark = check_defaults(*plan.cases, file.name(), without_a_value);
    if (!remark.empty()) plan.remarks.push_back(remark);
    multiply_rows(plan, Value::small(static_cast<std::int64_t>(plan.cases->size())));
}

/// A value that is no collection, or a string, makes one row.
Value sweep_values(const Value& value, const std::string& option) {
    if (value.is_unset()) throw Error(Failure::Script, option + " needs an expression, such as 1..100 or [2, 3, 5]");
    if (is_endless(value)) {
        throw Error(Failure::Script, option + " is endless", "`first(100, xs)` or `xs & (1..100)` gives a part of it");
    }
    if (value.is<Range>()) return value;
    const bool is_collection = value.is<List>() || value.kind() == Kind::Set || value.kind() == Kind::Map;
    return is_collection ? to_list(value) : make_list({&value, 1});
}

/// In an expression the code 0.07 is 7/100, whose digits can no longer be told.
void reject_decimals_for_text(const Value& values, const std::string& option) {
    if (!values.is<List>()) return;
    for (const Value& item : values.as<List>().items()) {
        if (item.kind() != Kind::Rational) continue;
        throw Error(Failure::Script,
                    fmt::format("{} gives the number {}, but the param takes text", option, brief(item)),
                    R"(a sweep is an expression, so text needs quotes, as in --sweep 'code=["0.07", "0.77"]')");
    }
}

/// The script's own `param` line does not run, so the value is put straight into the variable.
void lend_param(const Plan& plan, Interpreter& interpreter, const std::string& param, const Value& value) {
    const std::vector<ir::Instruction>& code = plan.script->functions[plan.script->main].code;
    vm::Globals& globals = interpreter.context().machine->engine().globals;
    const auto store = std::ranges::find_if(code, [&](const ir::Instruction& instruction) {
        return instruction.op == ir::Op::StoreGlobal && globals[instruction.detail].name == param;
    });
    globals.store(globals[store->detail], value);
}

/// Computes a sweep for each combination of the sweeps before it, with their values and the fixed ones in its sight.
void add_dependent_sweep(Plan& plan, Interpreter& interpreter, const std::string& param,
                         const std::function<Value()>& compute) {
    reserve_memory(plan.combinations, 2 * sizeof(Value));
    Sweep sweep{param, make_empty_list(), 0, std::vector<std::uint64_t>()};
    for (const auto& [name, value] : plan.fixed) lend_param(plan, interpreter, name, value);
    std::uint64_t total = 0;
    for (std::uint64_t combination = 0; combination < plan.combinations; ++combination) {
        poll_budget();
        const std::vector<Value> before = plan.swept_values(combination);
        for (std::size_t at = 0; at < before.size(); ++at)
            lend_param(plan, interpreter, plan.sweeps[at].param, before[at]);
        try {
            Value values = compute();
            total = checked_rows(add(Value::small(static_cast<std::int64_t>(total)), length(values)));
            append(sweep.values, std::move(values));
        } catch (Error& error) {
            for (std::size_t at = 0; at < before.size(); ++at) {
                error.diagnostic.notes.push_back(
                    fmt::format("where {} is {}", plan.sweeps[at].param, brief(before[at])));
            }
            throw;
        }
        sweep.ends->push_back(total);
    }
    interpreter.reset();
    plan.rows = plan.combinations = total;
    plan.sweeps.push_back(std::move(sweep));
}

void add_sweep(Plan& plan, Interpreter& interpreter, const Assignment& sweep) {
    const std::string option = "--sweep " + sweep.param->name;
    const Script expression = interpreter.compile(option, sweep.text, CompileMode::Expression);
    const auto compute = [&] {
        Value values = Value::unset();
        RunOptions options;
        options.on_show = [&values](const Value& value) { values = value; };
        try {
            interpreter.run(expression, options);
        } catch (Error& error) {
            error.diagnostic.notes.emplace_back(
                error.failure == Failure::Time
                    ? "each sweep has as much time as a row"
                    : "a sweep is computed before any row: it sees the script's functions and games, each name=value "
                      "and the sweeps before it, but no other param or variable");
            throw;
        }
        values = sweep_values(values, option);
        if (sweep.param->default_is_string) reject_decimals_for_text(values, option);
        return values;
    };
    interpreter.within_limits([&] {
        Value values;
        try {
            values = compute();
        } catch (const Error& error) {
            // It may have read a param, even through a function, and none has a value yet.
            if (error.failure != Failure::Runtime || (plan.sweeps.empty() && plan.fixed.empty())) throw;
            return add_dependent_sweep(plan, interpreter, sweep.param->name, compute);
        }
        const Value size = length(values);
        multiply_rows(plan, size);
        plan.combinations = plan.rows;
        plan.sweeps.push_back({sweep.param->name, values,
                               size.is_small() ? static_cast<std::uint64_t>(size.as_small()) : 0, std::nullopt});
    });
}

void add_tests(Plan& plan, const std::vector<std::string>& paths) {
    plan.tests = find_test_files(paths);
    std::vector<std::string> unchecked;
    for (const TestFile& test : plan.tests) {
        note_file(plan, identity_of(test.input));
        for (const std::string& answer : test.answers) note_file(plan, identity_of(answer));
        if (test.answers.empty()) unchecked.push_back(test.input);
    }
    if (!unchecked.empty()) {
        plan.remarks.push_back(
            fmt::format("not compared, as no NAME.out or NAME.ans stands beside a NAME.in: {}", listed(unchecked)));
    }
    multiply_rows(plan, Value::small(static_cast<std::int64_t>(plan.tests.size())));
}

void check_sources_of_params(const Plan& plan) {
    std::map<std::string, std::string_view> sources;
    const auto claim = [&](const std::string& param, std::string_view source) {
        const auto [earlier, is_new] = sources.emplace(param, source);
        if (is_new || param.empty()) return;
        throw Error(Failure::Script,
                    fmt::format("`{}` is given twice: by {} and by {}", param, earlier->second, source));
    };
    if (plan.cases) {
        for (const CaseColumn& column : plan.cases->layout().columns) claim(column.param, "a column of the cases");
    }
    for (const Sweep& sweep : plan.sweeps) claim(sweep.param, "--sweep");
    for (const auto& [param, value] : plan.fixed) claim(param, "name=value");
    for (const ir::Param& param : plan.script->params) {
        if (param.has_default || sources.contains(param.name)) continue;
        reject_missing_param(param, fmt::format("give it a column in --cases, a --sweep, or {}=VALUE", param.name));
    }
}

void add_file_contents(Digest& digest, const std::string& path) {
    const File file(path, O_RDONLY);
    FileScanner scanner(file);
    for (std::string_view piece; !(piece = scanner.take(1 << 16)).empty(); stop_if_interrupted()) digest.add(piece);
}

}  // namespace

Variant Plan::variant(std::uint64_t row) const {
    const auto next_place = [&row](std::uint64_t size) { return std::exchange(row, row / size) % size; };
    Variant variant;
    if (!tests.empty()) variant.test = &tests[next_place(tests.size())];
    variant.swept = swept_values(next_place(combinations));
    if (cases) variant.found = cases->at(row);
    return variant;
}

std::vector<Value> Plan::swept_values(std::uint64_t combination) const {
    std::vector<Value> swept(sweeps.size());
    for (std::size_t at = sweeps.size(); at-- > 0;) {
        const Sweep& sweep = sweeps[at];
        const Value* values = &sweep.values;
        std::uint64_t place = combination;
        if (sweep.ends) {
            combination = std::ranges::upper_bound(*sweep.ends, place) - sweep.ends->begin();
            place -= combination == 0 ? 0 : (*sweep.ends)[combination - 1];
            values = &sweep.values.as<List>().items()[combination];
        } else {
            combination /= sweep.size;
            place %= sweep.size;
        }
        swept[at] = index(*values, Value::small(static_cast<std::int64_t>(place)));
    }
    return swept;
}

std::vector<std::string> Plan::columns() const {
    std::vector<std::string> names;
    if (cases) {
        for (const CaseColumn& column : cases->layout().columns) {
            names.push_back(column.param.empty() ? column.name : column.param);
        }
    }
    for (const Sweep& sweep : sweeps) names.push_back(sweep.param);
    if (!tests.empty()) names.emplace_back("input");
    const std::size_t inputs = names.size();
    names.insert(names.end(), script->results.begin(), script->results.end());
    if (has_output_column()) names.emplace_back("output");
    names.insert(names.end(), {"status", "error"});
    std::set<std::string> taken;
    for (std::size_t at = names.size(); at-- > 0;) {
        while (!taken.insert(names[at]).second) names[at].insert(0, at < inputs ? "input_" : "result_");
    }
    return names;
}

std::uint64_t Plan::script_digest() const {
    Digest digest;
    for (const SourceFile* file : sources_of(*script)) digest.add(file->text);
    return digest.value();
}

std::uint64_t Plan::cases_digest() const {
    Digest digest;
    if (cases) digest.add(std::to_string(cases->digest()));
    // Inside a list, the string "1" does not print as the int does.
    for (const auto& [param, value] : fixed) digest.add(param).add(to_text(make_list({&value, 1})));
    for (const Sweep& sweep : sweeps) {
        digest.add((sweep.ends ? "dependent --sweep " : "--sweep ") + sweep.param).add(to_text(sweep.values));
    }
    for (const TestFile& test : tests) {
        add_file_contents(digest.add(test.input), test.input);
        if (!test.answers.empty()) add_file_contents(digest.add(test.answers.back()), test.answers.back());
    }
    if (!tests.empty() && !encoding.empty()) digest.add(encoding);
    return digest.value();
}

Plan plan_script(Session& session, const std::string& path, const std::vector<std::string>& assignments,
                 const std::vector<std::string>& sweeps) {
    Interpreter& interpreter = session.interpreter;
    Plan plan;
    plan.script = interpreter.compile(path, interpreter.read_script(path));
    interpreter.context().machine->load(plan.script);  // Sweeps may call its functions.
    note_file(plan, identity_of(path));
    for (const SourceFile* file : sources_of(*plan.script)) note_file(plan, identity_of(file->name));
    plan.fixed = values_of(read_assignments(assignments, *plan.script));
    for (const Assignment& sweep : read_assignments(sweeps, *plan.script)) add_sweep(plan, interpreter, sweep);
    return plan;
}

void add_files(Plan& plan, Session& session, const BatchRequest& request) {
    plan.encoding = session.settings.encoding;
    if (!request.cases.empty()) add_cases(plan, session, request.cases);
    if (!request.inputs.empty()) add_tests(plan, request.inputs);
    check_sources_of_params(plan);
}

}  // namespace grundy::cli
