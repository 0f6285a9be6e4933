#include <fmt/core.h>

#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>
#include <set>

#include "base/diagnostic.h"
#include "base/text.h"
#include "cli/cases/case_file.h"
#include "cli/cases/columns.h"
#include "cli/cases/formats.h"
#include "cli/cases/json_bytes.h"
#include "runtime/interpreter/text.h"

namespace grundy::cli {
namespace {

using Json = nlohmann::json;

/// Turns the parser's events into cases. A nested value becomes one cell of JSON text.
class CaseBuilder : public Json::json_sax_t {
public:
    explicit CaseBuilder(const CaseSource& source) : source_(source) {}

    /// Gives why the text is not JSON, or not objects; else nothing.
    std::string parse(std::string_view text, std::int64_t first_row, std::function<std::string_view()> more = {}) {
        row_ = first_row - 1;
        depth_ = 0;
        is_in_array_ = false;
        bytes_.start(text, std::move(more));
        if (Json::sax_parse(stream_, this)) return "";
        return bytes_.has_met_a_nul() ? "it is not JSON: it holds a NUL byte" : error_;
    }

    CaseLayout layout() {
        CaseLayout layout;
        match_columns(names_, source_.params, source_.name, layout);
        return layout;
    }

    /// Called with each object.
    CaseVisitor visit;

    bool null() override { return depth_ == 1 ? store({}) : scalar("null"); }
    bool boolean(bool truth) override { return scalar(truth ? "true" : "false"); }
    bool number_integer(std::int64_t number) override { return scalar(std::to_string(number)); }
    bool number_unsigned(std::uint64_t number) override { return scalar(std::to_string(number)); }
    bool number_float(double /*nearest*/, const std::string& /*shortened*/) override { return scalar(bytes_.number()); }
    bool string(std::string& text) override { return depth_ == 1 ? store({text}) : scalar(json_string(text)); }
    bool binary(binary_t& /*bytes*/) override { return false; }

    bool start_array(std::size_t /*size*/) override {
        if (depth_ == 0 && !std::exchange(is_in_array_, true)) return true;
        return open('[');
    }
    bool end_array() override { return depth_ == 0 || close(']'); }

    bool start_object(std::size_t /*size*/) override {
        if (depth_ > 0) return open('{');
        depth_ = 1;
        members_.clear();
        return true;
    }

    bool end_object() override {
        if (depth_ > 1) return close('}');
        depth_ = 0;
        Case found = case_of_members();
        visit(found);
        return true;
    }

    bool key(std::string& name) override {
        if (depth_ > 1) {
            add_nested(json_string(name) + ": ");
            return true;
        }
        members_.push_back({name, {}});
        return true;
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const Json::exception& error) override {
        constexpr std::size_t kLongestMessage = 200;
        const std::string_view message = error.what();  // "[json.exception.parse_error.101] parse error at ..."
        error_ = "it is not JSON: " + printable(message.substr(message.find(' ') + 1, kLongestMessage));
        return false;
    }

private:
    struct Member {
        std::string key;
        Cell value;
    };

    /// The one param that the key names loosely, or nothing.
    const std::string& loose_param(const std::string& key) {
        const auto [place, is_new] = loose_params_.try_emplace(key);
        if (!is_new || std::ranges::count(source_.params, trimmed(key)) > 0) return place->second;
        const auto is_named = [name = loose_name(key)](const std::string& param) { return loose_name(param) == name; };
        if (std::ranges::count_if(source_.params, is_named) == 1) {
            place->second = *std::ranges::find_if(source_.params, is_named);
        }
        return place->second;
    }

    /// `heaps` in one object and `Heaps` in another are one column. Within an object, an exact name comes first.
    Case case_of_members() {
        Case found{++row_, {}, {}};
        std::set<std::string_view> keys;
        for (const Member& member : members_) keys.insert(trimmed(member.key));
        std::set<std::size_t> seen;
        for (auto& [key, value] : members_) {
            const std::string& param = loose_param(key);
            const std::string_view meant = param.empty() || keys.contains(param) ? trimmed(key) : param;
            const auto [place, is_new] = columns_.emplace(meant, names_.size());
            if (is_new) names_.push_back(key);
            const std::size_t column = place->second;
            if (!seen.insert(column).second) found.problem = "the key " + in_backquotes(key) + " is repeated";
            if (found.cells.size() <= column) found.cells.resize(column + 1);
            found.cells[column] = std::move(value);
        }
        return found;
    }

    bool refuse_non_object() {
        error_ = R"(each case must be an object, such as {"n": 23})";
        return false;
    }

    bool store(Cell cell) {
        members_.back().value = std::move(cell);
        return true;
    }

    void add_nested(std::string_view text) {
        if (!nested_.empty() && std::string_view("[{ ").find(nested_.back()) == std::string_view::npos) nested_ += ", ";
        nested_ += text;
    }

    bool scalar(std::string text) {
        if (depth_ == 0) return refuse_non_object();
        if (depth_ == 1) return store({std::move(text), true});
        add_nested(text);
        return true;
    }

    bool open(char bracket) {
        if (depth_ == 0) return refuse_non_object();
        if (++depth_ == 2) nested_.clear();
        add_nested({&bracket, 1});
        return true;
    }

    bool close(char bracket) {
        nested_ += bracket;
        return --depth_ > 1 || store({nested_, true});
    }

    const CaseSource& source_;
    JsonBytes bytes_;
    std::istream stream_{&bytes_};
    std::map<std::string, std::string> loose_params_;  // By key.
    std::vector<std::string> names_;
    std::map<std::string, std::size_t> columns_;
    std::int64_t row_ = 0;
    bool is_in_array_ = false;
    int depth_ = 0;  // 1 among the keys of a case.
    std::vector<Member> members_;
    std::string nested_;
    std::string error_;
};

}  // namespace

CaseLayout read_json_lines(const CaseSource& source) {
    CaseBuilder builder(source);
    Case found;
    builder.visit = [&found](Case& parsed) { found = std::move(parsed); };
    std::string first_problem;
    bool has_a_case = false;
    std::string_view line;
    for (std::int64_t row = 1; !(line = source.lines.next()).empty(); ++row) {
        line = trimmed(line);
        if (line.empty() || is_fence(line)) continue;
        const std::string problem = line.starts_with('{') ? builder.parse(line, row) : "it is not a JSON object";
        if (!problem.empty()) found = {row, {}, problem};
        if (!problem.empty() && first_problem.empty()) first_problem = fmt::format("line {}: {}", row, problem);
        has_a_case |= problem.empty();
        source.visit(found);
    }
    if (!has_a_case) throw Error(Failure::Script, fmt::format("{}, {}", source.name, first_problem));
    return builder.layout();
}

CaseLayout read_json_document(const CaseSource& source) {
    CaseBuilder builder(source);
    builder.visit = source.visit;
    const std::string problem = builder.parse({}, 1, [&source] { return source.lines.next(1); });
    if (!problem.empty()) throw Error(Failure::Script, fmt::format("{}: {}", source.name, problem));
    return builder.layout();
}

std::string json_string(std::string_view text) {
    const auto is_plain = [](unsigned char byte) { return byte >= ' ' && byte < 0x7F && byte != '"' && byte != '\\'; };
    if (std::all_of(text.begin(), text.end(), is_plain)) return '"' + std::string(text) + '"';
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace grundy::cli
