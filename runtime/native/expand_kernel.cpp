#include <cstddef>

#include "runtime/native/helpers.h"
#include "runtime/native/inputs.h"
#include "runtime/native/kernels.h"
#include "runtime/native/topics.h"
#include "runtime/native/words.h"
#include "runtime/tables/packing.h"

namespace grundy::native {
namespace {

constexpr std::int64_t kSetHeader = packing::kFormatForBits<packing::Shape::Set>[1] << 2 | packing::kShortTag;
static_assert(kSetMembers == packing::kItemBits);

// For each format of a list, the width of its items, and that of the next narrower one. Other formats have width 0.
template <int kBack>
constexpr std::array<std::uint8_t, packing::kFormats.size()> widths_of_lists() {
    std::array<std::uint8_t, packing::kFormats.size()> widths{};
    for (std::size_t format = kBack; packing::kFormats[format].shape == packing::Shape::List; ++format) {
        widths[format] = packing::kFormats[format - kBack].width;
    }
    return widths;
}
constexpr std::array kListWidths = widths_of_lists<0>(), kNarrowerWidths = widths_of_lists<1>();

class ExpandWriter {
public:
    ExpandWriter(Translator& translator, const Game& game)
        : translator_(translator),
          flow_(translator.flow),
          code_(flow_.code),
          game_(game),
          codec_(codec_address(flow_)),
          next_(code_.variable(code_.load(Memory::View, buffer_field(offsetof(MoveBuffer, next))))),
          end_(code_.load(Memory::View, buffer_field(offsetof(MoveBuffer, end)))),
          result_(code_.variable(0)),
          done_(code_.new_block()) {}

    void write(const std::vector<Form>& forms) {
        open_arena(flow_);
        // The coordinates wait in slots of their own, where an exit can find those that it must let go of.
        vm::Routine& rules = *vm::loaded(game_).rules;
        translator_.enter(rules);
        for (int index = 0; index < std::ssize(forms); ++index) flow_.slot(index) = decode(index, forms[index]);
        coordinates_.assign(&flow_.slot(0), &flow_.slot(0) + forms.size());
        translator_.outermost = [&](Operation& operation) { return translate_ending(operation); };
        translate_at(translator_, rules, game_, coordinates_);

        code_.enter(done_);
        code_.store(Memory::View, buffer_field(offsetof(MoveBuffer, next)), code_.get(next_));
        code_.give_back(code_.get(result_));
        flow_.close_exits([&](Reg exit) {
            code_.call(helpers::decline, {exit, flow_.scratch});
            code_.give_back(static_cast<int>(Expansion::Declined));
        });
    }

private:
    Reg buffer_field(std::int64_t offset) { return code_.add(Assembly::parameter(1), offset); }

    Symbol decode(int index, Form form) {
        const Reg key = keys_.emplace_back(code_.load(Memory::Cell, code_.word_address(Assembly::parameter(0), index)));
        if (form == Form::Word)
            return Symbol::word(flow_.checked(code_.call(helpers::decode, {codec_, key})), Hold::Owned);
        if (form == Form::Int) {
            flow_.exit_unless(words::is_small(code_, key), Reason::WrongForm);
            return Symbol::integer(words::small_in(code_, key));
        }
        if (form == Form::Set) {
            const Reg header = code_.op("and", key, (1 << packing::kHeaderBits) - 1);
            flow_.exit_unless(code_.test(Test::Equal, header, kSetHeader), Reason::WrongForm);
            const Reg ended = code_.op("lshr", key, packing::kHeaderBits);
            return Symbol::bit_set(
                code_.op("xor", ended, code_.op("lshr", INT64_MIN, code_.count_bits("ctlz", ended))));
        }
        const Reg items = flow_.arena_top().number();
        const Reg room = code_.op("ashr", code_.subtract(flow_.arena_end, items), 3);
        const Reg size = code_.call(helpers::decode_items, {codec_, key, static_cast<int>(form), items, room});
        flow_.exit_unless(code_.test(Test::GreaterEqual, size, 0), Reason::WrongForm);
        flow_.arena_top() = Symbol::integer(code_.word_address(items, size));
        return Symbol::sequence(form, items, size);
    }

    /// Packs a list in one pass if it takes the format of `model`, as a move's lists mostly take the position's.
    /// Otherwise gives kNoWord.
    Reg pack_like(Reg model, const ListView& list) {
        const Reg format = code_.op("and", code_.op("lshr", model, 2), packing::kFormats.size() - 1);
        const auto in_table = [&](const auto& table) {
            return code_.load(Memory::View, code_.add(Reg::address(table.data()), format), 1);
        };
        const Reg width = in_table(kListWidths), narrower = in_table(kNarrowerWidths);
        const Reg base = code_.op("shl", 1, width);
        const Assembly::Variable packed = code_.variable(0), all_bits = code_.variable(1), weight = code_.variable(1);
        code_.repeat(list.size, [&](Reg index) {
            const Reg item = words::small_in(code_, code_.load(Memory::Item, code_.word_address(list.items, index)));
            code_.set(all_bits, code_.op("or", code_.get(all_bits), item));
            code_.set(packed, code_.op("or", code_.get(packed), code_.op("mul", item, code_.get(weight))));
            code_.set(weight, code_.op("shl", code_.get(weight), width));
        });
        const Reg bits = code_.get(all_bits);
        const Reg is_narrowest = code_.both(code_.test(Test::Below, bits, base),
                                            code_.test(Test::NotEqual, code_.op("lshr", bits, narrower), 0));
        const Reg fits = code_.test(Test::LessEqual, code_.multiply(list.size, width), packing::kItemBits);
        const Reg ended = code_.op("shl", code_.op("or", code_.get(packed), code_.get(weight)), packing::kHeaderBits);
        const Reg header = code_.op("or", code_.op("shl", format, 2), packing::kShortTag);
        return code_.select(code_.both(is_narrowest, fits), code_.op("or", ended, header), kNoWord);
    }

    Reg encode_sequence(const Symbol& sequence, Reg model) {
        const ListView view = sequence_view(sequence);
        const Assembly::Variable word = code_.variable(sequence.form == Form::List ? pack_like(model, view) : kNoWord);
        code_.when(code_.test(Test::Equal, code_.get(word), kNoWord), [&] {
            const auto helper = sequence.form == Form::List ? helpers::encode_list : helpers::encode_text;
            code_.set(word, flow_.checked(code_.call(helper, {codec_, view.items, view.size})));
        });
        return code_.get(word);
    }

    Reg encode(Symbol& coordinate, std::size_t index) {
        // A Word in the same register may have been changed in place, unless it is the coordinate's own slot.
        const bool is_unchanged =
            coordinate.form == Form::Word ? &coordinate == &flow_.slot(index) : coordinate == coordinates_[index];
        if (is_unchanged) return keys_[index];
        if (coordinate.form == Form::Set) {
            const Reg mask = *mask_of(coordinate);
            const Reg end = code_.op("shl", 1, code_.subtract(64, code_.count_bits("ctlz", mask)));
            return code_.op("or", code_.op("shl", code_.op("or", mask, end), packing::kHeaderBits), kSetHeader);
        }
        if (coordinate.is_sequence()) return encode_sequence(coordinate, keys_[index]);
        const Reg word = flow_.word(coordinate);
        return coordinate.is_int() ? word : flow_.checked(code_.call(helpers::encode, {codec_, word}));
    }

    void offer(Operation& operation) {
        std::vector<Reg> move;
        for (std::size_t index = 0; index + 2 < operation.operand_count(); ++index)
            move.push_back(encode(operation.operand(index), index));
        if (definition_of(game_).gain.file != nullptr) {
            Symbol gain = Symbol::integer(gain_of(operation));
            move.push_back(flow_.word(gain));
        }
        if (offers_sums()) move.emplace_back(PartNote::last(0));
        write_words(move);
    }

    [[nodiscard]] bool offers_sums() const {
        return definition_of(game_).leave.file != nullptr || definition_of(game_).split.file != nullptr;
    }

    void offer_sum(std::vector<Symbol> coordinates) {
        const std::size_t arity = definition_of(game_).coordinates.size();
        std::vector<Reg> run(coordinates.empty() ? arity + 1 : 0, kNoWord);
        for (std::size_t index = 0; index < coordinates.size(); ++index) {
            // Only the slots may hold what an exit must let go of.
            if (coordinates[index].form == Form::Word) throw Untranslatable();
            run.push_back(encode(coordinates[index], index % arity));
            if ((index + 1) % arity == 0) run.emplace_back(PartNote::kMorePartsFollow);
        }
        run.back() = PartNote::last(0);
        write_words(run);
    }

    void write_words(const std::vector<Reg>& move) {
        const Reg next = code_.get(next_), after = code_.word_address(next, std::ssize(move));
        flow_.fork(
            code_.test(Test::Greater, after, end_), [&] { end_with(Expansion::Full); }, Odds::Unlikely);
        for (int index = 0; index < std::ssize(move); ++index)
            code_.store(Memory::Cell, code_.word_address(next, index), move[index]);
        code_.set(next_, after);
    }

    void end_with(Expansion expansion) {
        flow_.drop_all();
        code_.set(result_, static_cast<int>(expansion));
        flow_.jump_out(done_);
    }

    bool translate_ending(Operation& operation) {
        static_assert(static_cast<int>(ir::Verdict::Draw) == static_cast<int>(Expansion::Draw));
        switch (operation.instruction.op) {
            case ir::Op::Offer: offer(operation); return true;
            case ir::Op::OfferSplit:
            case ir::Op::OfferLeave:
                offer_sums(operation, [&](std::vector<Symbol> coordinates) { offer_sum(std::move(coordinates)); });
                return true;
            case ir::Op::Return: end_with(Expansion::Moves); return true;
            case ir::Op::Verdict: end_with(static_cast<Expansion>(operation.instruction.detail)); return true;
            default: return false;
        }
    }

    Translator& translator_;
    Flow& flow_;
    Assembly& code_;
    const Game& game_;
    Reg codec_;
    std::vector<Reg> keys_;
    std::vector<Symbol> coordinates_;
    Assembly::Variable next_;
    Reg end_;
    Assembly::Variable result_;
    Assembly::Block done_;
};

}  // namespace

void write_expand_kernel(Module& module, const Game& game, const std::vector<Form>& forms) {
    module.define(module.name, 3, [&](Translator& translator) { ExpandWriter(translator, game).write(forms); });
}

}  // namespace grundy::native
