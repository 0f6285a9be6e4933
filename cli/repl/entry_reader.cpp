#include "cli/repl/entry_reader.h"

#include <algorithm>
#include <unordered_set>

#include "cli/help/pages.h"
#include "lang/names/top_level.h"
#include "lang/syntax/parser.h"
#include "lang/syntax/syntax_error.h"

namespace grundy::cli {
namespace {

// An entry of more lines is not parsed again until its brackets balance, which keeps a long list linear.
constexpr std::size_t kLinesParsedEagerly = 50;

// A rough count of what is open, which only decides when it is worth asking the parser.
struct OpenBrackets {
    int braces = 0;
    int others = 0;

    void scan(std::string_view text) {
        char closer = 0;  // Of a string or a comment.
        for (std::size_t at = 0; at < text.size(); ++at) {
            const char c = text[at];
            if (closer != 0) {
                if (c == '\\' && closer != '\n') ++at;
                if (c == closer || c == '\n') closer = 0;
            } else if (c == '"' || c == '\'' || c == '#') {
                closer = c == '#' ? '\n' : c;
            } else {
                braces += (c == '{') - (c == '}');
                others += (c == '(' || c == '[') - (c == ')' || c == ']');
            }
        }
    }
};

enum class Shape { Unfinished, MayTakeElse, Finished };

// Code with a syntax error is finished too: running it reports the error.
Shape shape_of(const std::string& code) {
    const SourceFile file{{}, code};
    try {
        const syntax::Tree tree = syntax::parse(file);
        if (code.ends_with("\\\n")) return Shape::Unfinished;
        if (tree.root.size() == 0) return Shape::Finished;
        const syntax::Node& last = tree.root.back();
        return last.is(syntax::Kind::If) && last.size() % 2 == 0 ? Shape::MayTakeElse : Shape::Finished;
    } catch (const Error& error) {
        return error.failure == Failure::Unfinished ? Shape::Unfinished : Shape::Finished;
    }
}

std::deque<std::string> lines_of(std::string_view text) {
    std::deque<std::string> lines;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find('\n');
        lines.emplace_back(text.substr(0, end));
    }
    return lines;
}

// A pasted script runs as one piece, as a file would. A pasted session, with commands or redefinitions, cannot.
bool is_a_session(const std::string& paste, const std::deque<std::string>& lines) {
    if (std::any_of(lines.begin(), lines.end(), is_command)) return true;
    const SourceFile file{{}, paste};
    try {
        const syntax::Tree tree = syntax::parse(file);
        std::unordered_set<std::string_view> defined;
        return std::any_of(tree.root.children.begin(), tree.root.children.end(), [&](const syntax::Node& statement) {
            return names::is_definition(statement) && !defined.insert(statement[0].text).second;
        });
    } catch (const Error&) {
        return false;
    }
}

// Nothing if the line does not start with a prompt.
std::optional<std::string> after_prompt(std::string_view line) {
    line = trimmed(line);
    for (const std::string_view prompt : {kPrompt, kContinuationPrompt.substr(kContinuationPrompt.find('.'))}) {
        if (line.starts_with(prompt)) return std::string(line.substr(prompt.size()));
    }
    return std::nullopt;
}

// Of a session that was copied from the screen or the manual, what had been typed.
std::deque<std::string> typed_lines(const std::deque<std::string>& session) {
    std::deque<std::string> typed;
    for (const std::string& line : session) {
        if (std::optional<std::string> text = after_prompt(line)) typed.push_back(std::move(*text));
    }
    return typed;
}

// The code of `:time CODE` goes on over lines as any other does. Nothing for the other commands.
std::optional<std::size_t> start_of_code(std::string_view line) {
    if (!is_command(line)) return 0;
    const std::size_t begin = line.find(':'), end = line.find_first_of(" \t", begin);
    const std::string_view name = line.substr(begin, end - begin);
    const bool is_timed = end != line.npos && name.size() > 1 && std::string_view(":time").starts_with(name);
    return is_timed ? std::optional(end) : std::nullopt;
}

bool is_blank_or_comment(std::string_view line) { return trimmed(line).empty() || trimmed(line).starts_with('#'); }

bool starts_with_else(std::string_view line) { return syntax::first_token(trimmed(line)) == "else"; }

}  // namespace

std::optional<std::string> EntryReader::next_line(std::optional<int> depth) {
    if (pasted_.empty()) {
        std::optional<std::string> text = lines_.read(depth);
        if (!text) return text;
        std::deque<std::string> lines = lines_of(*text);
        const bool has_prompts = after_prompt(*text).has_value();
        if (!has_prompts && (lines.size() == 1 || !is_a_session(*text, lines))) return text;
        pasted_ = has_prompts ? typed_lines(lines) : std::move(lines);
        if (pasted_.empty()) return "";
    }
    std::string line = std::move(pasted_.front());
    pasted_.pop_front();
    return line;
}

bool EntryReader::else_follows() {
    const auto code = std::find_if_not(pasted_.begin(), pasted_.end(), is_blank_or_comment);
    if (code != pasted_.end()) return starts_with_else(*code);
    std::size_t offset = 0;
    while (const std::optional<std::string> line = lines_.peek(offset)) {
        if (!is_blank_or_comment(*line)) return starts_with_else(*line);
        offset += line->size() + 1;
    }
    return false;
}

std::optional<std::string> EntryReader::gather() {
    std::string entry;
    OpenBrackets open;
    std::optional<int> depth;
    std::optional<std::size_t> code_start;
    for (std::size_t count = 1; std::optional<std::string> line = next_line(depth); ++count) {
        if (entry.empty()) code_start = start_of_code(*line);
        if (!code_start) return line;
        entry += *line + "\n";
        open.scan(*line);
        depth = std::max(0, open.braces + open.others);
        // A block is read to its end even if it holds a mistake, or the rest of it would run as top-level code.
        if (open.braces > 0 || (open.others > 0 && count > kLinesParsedEagerly)) continue;
        const Shape shape = shape_of(entry.substr(*code_start));
        if (shape == Shape::Finished || (shape == Shape::MayTakeElse && !else_follows())) return entry;
    }
    return entry.empty() ? std::nullopt : std::optional(entry);
}

std::optional<std::string> EntryReader::next() {
    for (;;) {
        try {
            std::optional<std::string> entry = gather();
            if (entry && trimmed(*entry).empty()) continue;
            if (entry) lines_.remember(std::string(trimmed(*entry)));
            return entry;
        } catch (const EntryCancelled&) {
            pasted_.clear();
        }
    }
}

}  // namespace grundy::cli
