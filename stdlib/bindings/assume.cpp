#include <fmt/core.h>

#include <algorithm>

#include "base/allowance.h"
#include "base/fail.h"
#include "base/text.h"
#include "runtime/interpreter/console.h"
#include "runtime/interpreter/discoveries.h"
#include "runtime/interpreter/host.h"
#include "runtime/proof/prove.h"
#include "runtime/solve/assumption.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/engine.h"
#include "runtime/vm/machine.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/claims.h"

namespace grundy {
namespace {

/// The arguments of one call of `assume`.
struct Request {
    Value game, losing, sg, score, positions, seconds;
};

bool has_draw_verdict(const Game& game) {
    const ir::Function& rules = slot_of(game).module->functions[definition_of(game).rules];
    return std::ranges::any_of(rules.code, [](const ir::Instruction& instruction) {
        return instruction.op == ir::Op::Verdict && static_cast<ir::Verdict>(instruction.detail) == ir::Verdict::Draw;
    });
}

/// Answers from a claim that has stood its test. If a global that the rules or the claim read has changed since, the
/// claim is tested again.
class TestedClaim final : public Assumption {
public:
    TestedClaim(Context& context, Request request) : context_(context), request_(std::move(request)) { test(); }

    std::optional<Value> answer(const Value& position, Question question) override {
        refresh();
        const proof::Arena& arena = claim_->arena;
        const bool follows_from_sg = arena.question().kind == Question::Sg && question == Question{Question::Outcome};
        if (question != arena.question() && !follows_from_sg) return std::nullopt;
        std::optional<Value> claimed = claimed_at(position);
        if (!claimed || question.kind != Question::Outcome) return claimed;
        const bool is_losing = is_true(*claimed) != follows_from_sg;
        // A claim about P positions cannot tell a win from a draw, but a move to one of them can.
        if (!is_losing && !follows_from_sg && may_be_drawn(position) && !has_winning_move(position))
            return std::nullopt;
        return Value::small(static_cast<int>(outcome_if_losing(is_losing)));
    }

    [[nodiscard]] Evidence evidence() const override {
        return {is_proved_ ? "an assumed formula, which is proved" : "an assumed formula, which is unproved",
                {statement_},
                detail_};
    }

    /// Also notes, for this run, if the claim is unproved.
    void refresh() {
        if (!context_.machine->is_fresh(reads_)) test();
        context_.machine->depend_on(reads_);
        if (!is_proved_) context_.discoveries->unproved = caveat_;
    }

    [[nodiscard]] const Game& game() const { return claim_->arena.game(); }

private:
    void test() {
        Reads reads;
        std::unique_ptr<GivenClaim> claim;
        proof::Report report;
        {
            const PureScope scope(*context_.machine, reads);
            claim = std::make_unique<GivenClaim>(context_, request_.game,
                                                 GivenClaim::Keywords{request_.losing, request_.sg, request_.score},
                                                 request_.positions, "assume");
            report = claim->prove(seconds_for_proof(*claim));
        }
        if (report.status == proof::Status::Refuted) {
            fail(fmt::format("assume: the claim is false at {}", brief(report.counterexample)), report.detail_text());
        }
        if (report.status == proof::Status::Unknown) {
            fail("assume: the claim could be tested at no small position",
                 "give some that search can solve, as `positions`");
        }
        reads_ = std::move(reads);
        claim_ = std::move(claim);
        is_proved_ = report.status == proof::Status::Proved;
        const proof::Arena& arena = claim_->arena;
        has_draws_ = arena.has_met_draw() || has_draw_verdict(arena.game());
        const bool seeks_rank = !is_proved_ && !has_draws_ && arena.question().kind == Question::Outcome &&
                                arena.rules() && context_.host->plug_in_prover != nullptr;
        has_rank_ = seeks_rank && proof::is_shown_to_end(arena);
        detail_ = report.detail;
        // No proof was tried of what `guess` had failed to prove, so there is nothing to say of one.
        if (claim_->guessed && !claim_->guessed->is_proved && !is_proved_) detail_.resize(1);
        std::string source = claim_->source();
        std::ranges::replace(source, '\n', ' ');
        statement_ = fmt::format("{} = {}", proof::claim_word(arena.question().kind), printable(source));
        caveat_ = fmt::format("answers about {} now rest on an unproved formula: {}", brief(request_.game), statement_);
        if (!is_proved_) context_.console->print_error("warning: " + caveat_ + "\n");
    }

    [[nodiscard]] double seconds_for_proof(const GivenClaim& claim) const {
        constexpr double kSecondsForClaim = 3, kSecondsForKnownProof = 60;
        if (context_.host->plug_in_prover == nullptr) return 0;
        if (!request_.seconds.is_none()) return seconds_argument(request_.seconds, "assume");
        return !claim.guessed ? kSecondsForClaim : claim.guessed->is_proved ? kSecondsForKnownProof : 0;
    }

    /// Nothing if the claim does not cover the position.
    [[nodiscard]] std::optional<Value> claimed_at(const Value& position) const {
        const std::vector<Value> arguments = claim_->arena.arguments_at(position);
        if (!claim_->arena.names_every_coordinate() && !takes_defaults(position, arguments)) return std::nullopt;
        if (is_proved_ && !meets_hypotheses(position)) return std::nullopt;
        Value claimed;
        // The test has left out an empty list at which the claim gives an error, and so does this.
        const OnError on_error = proof::has_empty_list(arguments) ? OnError::GiveUp : OnError::Pass;
        if (!try_within({}, on_error, [&] { claimed = context_.machine->call(claim_->function, arguments); })) {
            return std::nullopt;
        }
        return checked(claimed, position);
    }

    /// Where the prover cannot read the rules, that play ends is taken on trust along with the claim.
    [[nodiscard]] bool may_be_drawn(const Value& position) const {
        if (is_proved_) return false;
        return has_draws_ || (claim_->arena.rules() && !(has_rank_ && meets_hypotheses(position)));
    }

    /// Whether some move leaves a position of the same game that is claimed to be P.
    [[nodiscard]] bool has_winning_move(const Value& position) const {
        if (definition_of(game()).again.file != nullptr) return false;
        bool is_found = false;
        context_.solver->for_each_move(position, [&](const Value& move, const Value& /*gain*/) {
            const Value& after = move.as<Move>().after;
            const bool stays = after.is<Position>() && &after.as<Position>().game() == &position.as<Position>().game();
            const std::optional<Value> claimed = stays ? claimed_at(after) : std::nullopt;
            is_found = claimed && is_true(*claimed);
            return !is_found;
        });
        return is_found;
    }

    [[nodiscard]] bool takes_defaults(const Value& position, Values arguments) const {
        const proof::Arena whole = claim_->arena.with_coordinates(position.as<Position>().size);
        const std::optional<Value> start = claim_->arena.position_for(arguments);
        return start && std::ranges::equal(whole.arguments_at(*start), whole.arguments_at(position), ValueEqual());
    }

    /// A proof says nothing of a parameter below 1, say, and no warning has been given.
    [[nodiscard]] bool meets_hypotheses(const Value& position) const {
        const proof::Arena& arena = claim_->arena;
        std::vector<Value> arguments = arena.arguments_at(position);
        const Values unnamed = position.as<Position>().coordinates().subspan(arena.coordinate_count());
        arguments.insert(arguments.end(), unnamed.begin(), unnamed.end());
        const std::optional<proof::Point> point = arena.sentinels().point_of(arguments);
        const std::optional<proof::Rules>& rules = arena.rules();
        return point && rules && proof::holds(rules->domain, {*point});
    }

    [[nodiscard]] Value checked(const Value& claimed, const Value& position) const {
        const Question::Kind kind = claim_->arena.question().kind;
        Value number = claimed.is_bool() ? Value::small(claimed.as_bool() ? 1 : 0) : claimed;
        if (kind == Question::Sg ? number.is_int() && Integer(number) >= 0 : is_number(number)) return number;
        fail(fmt::format("the claim that was assumed gives {} at {}", described(claimed), brief(position)),
             kind == Question::Sg ? "an SG value is an int from 0 up" : "");
    }

    Context& context_;
    Request request_;
    Reads reads_;
    std::unique_ptr<GivenClaim> claim_;
    bool is_proved_ = false;
    bool has_draws_ = false;  // The test met one, or the rules have that verdict.
    bool has_rank_ = false;   // Which shows that play ends, though the claim is unproved.
    std::string statement_, caveat_;
    std::vector<std::string> detail_;
};

}  // namespace

Value assume_claim(Context& context, Arguments arguments) {
    if (arguments[0].is<Game>() && arguments[0].as<Game>().signature->is_partizan()) {
        reject_argument(arguments[0], {"assume", "G"}, "an impartial game",
                        "`check` and `prove` take games with two sides");
    }
    // A generator of positions may read variables that are gone by the next test.
    if (!arguments[4].is_none()) arguments[4] = list_argument(arguments[4], {"assume", "positions"});
    // Each row of a batch makes the same call, and gets the same game with all its tables.
    const Value key = make_list(arguments);
    std::map<Value, Value, ValueOrder>& known = context.discoveries->assumed;
    if (!known.contains(key)) {
        const auto claim = std::make_shared<TestedClaim>(
            context, Request{arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], arguments[5]});
        known[key] = context.machine->engine().games.copy(claim->game(), claim);
    }
    const Value copy = known[key];
    static_cast<TestedClaim&>(*vm::loaded(copy.as<Game>()).assumption).refresh();
    return played_as(arguments[0].as<Game>(), copy);
}

}  // namespace grundy
