#include "stdlib/explore/tree.h"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "base/allowance.h"
#include "base/budget.h"
#include "base/diagnostic.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/print/print.h"
#include "stdlib/explore/moves.h"
#include "stdlib/explore/survey.h"

namespace grundy::explore {
namespace {

constexpr std::size_t kMostEdges = 100'000;
constexpr std::size_t kLongestNode = 80;

/// For a quoted string, in which Graphviz reads both backslashes and HTML entities.
std::string dot_text(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') escaped += '\\';
        escaped += byte;
        if (byte == '&') escaped += "amp;";
    }
    return escaped;
}

/// Finds the positions breadth first, so each is drawn once, at its least depth.
class GraphWriter {
public:
    GraphWriter(Solver& solver, const Value& root) : solver_(solver), is_scored_(is_scored(root)) { number_of(root); }

    std::string write(std::int64_t depth) {
        std::size_t next = 0;
        for (std::int64_t level = 0; next < positions_.size(); ++level) {
            for (const std::size_t level_end = positions_.size(); next < level_end; ++next) {
                poll_budget();
                const Value position = positions_[next];
                write_node(next, position, level == depth && has_more_moves_than(solver_, position, 0));
                if (level < depth) write_edges(next, position);
            }
        }
        const std::string_view key =
            is_scored_ ? "Bold arrows are best moves." : "Shaded positions are P; bold arrows are winning moves.";
        return fmt::format(
            "digraph game {{\n"
            "    graph [fontname=\"Helvetica\", fontsize=10, label=\"\\n{}{}\"];\n"
            "    node [fontname=\"Helvetica\", fontsize=11, shape=box, style=rounded];\n"
            "    edge [fontname=\"Helvetica\", fontsize=10, color=\"#999999\", arrowsize=0.7];\n"
            "{}{}}}\n",
            key, is_cut_ ? "\\nPlay goes on from dashed positions." : "", nodes_, edges_);
    }

private:
    std::size_t number_of(const Value& position) {
        Value& number = map_place(numbers_, position);
        if (number.is_none()) {
            number = Value::small(positions_.size());
            positions_.push_back(position);
        }
        return number.as_small();
    }

    std::string answer_for(const Value& position) {
        if (is_scored_) return "score " + caption_of(solver_.score(position), kLongestNode);
        const char letter = letter_of(solver_.outcome(position));
        std::string text(1, letter);
        // The outcome may be known at once where the value is out of reach.
        constexpr std::int64_t kEffort = 1'000'000;
        const auto add_sg = [&] { text += ", sg " + caption_of(solver_.sg(position).value(), kLongestNode); };
        if (std::exchange(shows_sg_, false))
            try_within({}, OnError::GiveUp, [&] { shows_sg_ = solver_.within_effort(kEffort, add_sg); });
        return text;
    }

    bool is_lost(const Value& position) { return !is_scored_ && solver_.outcome(position) == Outcome::P; }

    void write_node(std::size_t number, const Value& position, bool is_cut) {
        is_cut_ = is_cut_ || is_cut;
        const bool is_shaded = is_lost(position);
        nodes_ += fmt::format(R"(    p{} [label="{}\n{}")", number, dot_text(caption_of(position, kLongestNode)),
                              answer_for(position));
        if (is_shaded || is_cut)
            nodes_ += fmt::format(R"(, style="rounded{}{}")", is_shaded ? ",filled" : "", is_cut ? ",dashed" : "");
        nodes_ += is_shaded ? ", fillcolor=\"#fbcfa8\"];\n" : "];\n";
    }

    void write_edges(std::size_t from, const Value& position) {
        if (has_more_moves_than(solver_, position, kMostEdges - edge_count_)) {
            throw Error(Failure::Size, fmt::format("this graph has over {} moves, too many to draw", kMostEdges),
                        "choose a smaller position or a smaller `depth`");
        }
        const Value best = make_set(is_scored_ ? solver_.best_moves(position) : std::vector<Value>());
        Value drawn = make_set();  // Moves in equal parts of a sum lead to the same position.
        for (const Value& move : solver_.moves(position)) {
            poll_budget();
            const Value result = move.as<Move>().result();
            const std::string edge = edge_text(from, move, result, contains(best, move) || is_lost(result));
            if (contains(drawn, make_string(edge))) continue;
            set_insert(drawn, make_string(edge));
            edges_ += edge;
            ++edge_count_;
        }
    }

    std::string edge_text(std::size_t from, const Value& move, const Value& result, bool is_bold) {
        std::string label = label_text(move);
        if (is_scored_) label += fmt::format("{}gain {}", label.empty() ? "" : ", ", brief(gain_of(solver_, move)));
        if (move.as<Move>().again) label += ", again";
        std::string attributes = is_bold ? R"(color="#005496", penwidth=2.2)" : "";
        if (!label.empty()) attributes += fmt::format(R"({}label=" {}")", is_bold ? ", " : "", dot_text(label));
        return fmt::format("    p{} -> p{}{};\n", from, number_of(result),
                           attributes.empty() ? "" : fmt::format(" [{}]", attributes));
    }

    Solver& solver_;
    bool is_scored_;
    bool shows_sg_ = true;
    bool is_cut_ = false;
    std::vector<Value> positions_;
    Value numbers_ = make_map();
    std::size_t edge_count_ = 0;
    std::string nodes_;
    std::string edges_;
};

}  // namespace

std::string game_graph(Solver& solver, const Value& position, std::int64_t depth) {
    return GraphWriter(solver, solver.to_position(position)).write(depth);
}

}  // namespace grundy::explore
