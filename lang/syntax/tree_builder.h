#pragma once

#include <vector>

#include "lang/syntax/syntax_error.h"
#include "lang/syntax/tree.h"

namespace grundy::syntax {

/// Brackets and blocks may nest this deep, and so may prefix operators and lambdas.
constexpr std::size_t kMaxNesting = 200;

/// The parser's state: a stack of the nodes that have no parent yet, and what is open at this point of the text.
class TreeBuilder {
public:
    struct Mark {
        const char* begin;
        std::size_t height;
    };

    explicit TreeBuilder(const SourceFile& file);

    Mark mark(const char* at) const { return {at, nodes_.size()}; }
    /// Replaces the nodes made since `mark` by one that has them as its children.
    void fold(Kind kind, Mark mark);
    Tree finish();

    void end_token(const char* at) { token_end_ = at; }
    void begin_statement(const char* at) { statement_ = at; }
    void open_bracket(const char* at) { open({at, false}); }
    void open_block(const char* at) { open({at, true}); }
    void close_bracket(const char* at);
    void enter_operator(const char* at);
    void leave_operator(const char*) { --operator_depth_; }
    void enter_game(const char*) { ++game_depth_; }
    void leave_game(const char*) { --game_depth_; }

    /// Where line ends mean nothing.
    bool inside_brackets() const { return !open_.empty() && !open_.back().is_block; }
    bool inside_game() const { return game_depth_ > 0; }

    Error mismatch(const char* at, std::string_view expected) const;

private:
    void open(Opener opener);
    [[noreturn]] void fail_too_deep(const char* at, std::string_view what) const;
    std::string note_on_indentation() const;

    const SourceFile& file_;
    std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_;
    std::vector<Node> nodes_;
    std::vector<Opener> open_;
    std::vector<std::string_view> closed_blocks_;
    const char* token_end_;
    const char* statement_;
    std::size_t operator_depth_ = 0;
    int game_depth_ = 0;
};

}  // namespace grundy::syntax
