#include "runtime/automata/automaton.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <unordered_map>

#include "base/budget.h"
#include "base/check.h"

namespace grundy::automata {
namespace {

constexpr std::size_t kMostLetters = 1 << 14;
constexpr std::size_t kMostWords = 1 << 25;
/// A table doubles as it grows, and its minimal form, its operands and a cache of others live beside it.
constexpr std::size_t kBytesKeptPerWord = 40;
/// What finding a state by its key takes, beside its row.
constexpr std::size_t kWordsPerState = 16, kStepsPerLookUp = 8;
constexpr std::uint64_t kStepsPerPoll = 1 << 16;
constexpr int kKeyBits = 48;

/// Numbers the states anew, by their own classes and those that their letters lead to. Gives the first of each class.
std::vector<State> refine(const Automaton& automaton, std::vector<State>& classes, Meter& meter) {
    const std::size_t letters = automaton.letters();
    const State* const class_of = classes.data();
    const auto row_of = [&](State state) { return &automaton.next[state * letters]; };
    const auto are_alike = [&](State a, State b) {
        return class_of[a] == class_of[b] && std::equal(row_of(a), row_of(a) + letters, row_of(b),
                                                        [&](State x, State y) { return class_of[x] == class_of[y]; });
    };
    std::vector<State> firsts, refined(classes.size()), slots(std::bit_ceil(2 * classes.size()), Automaton::kNoState);
    for (State state = 0; state < classes.size(); ++state) {
        meter.spend(letters / 2 + 2);
        std::uint64_t hash = class_of[state];
        for (const State next : std::span(row_of(state), letters)) hash = hash * 0x100000001b3 + class_of[next];
        std::size_t slot = (hash * 0x9e3779b97f4a7c15 >> 32) & (slots.size() - 1);
        while (slots[slot] != Automaton::kNoState && !are_alike(slots[slot], state)) {
            slot = (slot + 1) & (slots.size() - 1);
        }
        if (slots[slot] == Automaton::kNoState) {
            slots[slot] = state;
            refined[state] = firsts.size();
            firsts.push_back(state);
        } else {
            refined[state] = refined[slots[slot]];
        }
    }
    classes = std::move(refined);
    return firsts;
}

/// Moore's algorithm. It takes a round for each digit that is needed to tell two states apart, and those are few.
Automaton minimal(const Automaton& automaton, Meter& meter) {
    std::map<int, State> by_output;
    std::vector<State> classes, firsts;
    for (const int output : automaton.outputs) {
        classes.push_back(by_output.try_emplace(output, by_output.size()).first->second);
    }
    for (std::size_t count = by_output.size();; count = firsts.size()) {
        firsts = refine(automaton, classes, meter);
        if (firsts.size() == count) break;
    }
    Automaton result{automaton.system, automaton.tracks, {}, {}};
    result.next.reserve(firsts.size() * automaton.letters());
    for (const State state : firsts) {
        result.outputs.push_back(automaton.outputs[state]);
        for (const State next : automaton.row(state)) result.next.push_back(classes[next]);
    }
    return result;
}

/// For each letter, a bit for each track whose digit is at least `least`.
std::vector<std::uint64_t> tracks_from(const std::vector<Digits>& columns, int least) {
    std::vector<std::uint64_t> masks;
    for (const Digits& column : columns) {
        std::uint64_t mask = 0;
        for (const std::uint8_t digit : column) mask = 2 * mask + (digit >= least ? 1 : 0);
        masks.push_back(mask << kKeyBits);
    }
    return masks;
}

}  // namespace

Meter::Meter() : most_words_(std::min(kMostWords, memory_left() / kBytesKeptPerWord)) {}

void Meter::poll() {
    next_poll_ = spent_ + kStepsPerPoll;
    poll_budget();
    if (spent_ > most_steps) throw TooLarge{};
}

State Automaton::dead_state() const {
    for (State state = 0; state < states(); ++state) {
        if (outputs[state] == 0 && std::ranges::all_of(row(state), [&](State to) { return to == state; })) return state;
    }
    return kNoState;
}

Tracks first_tracks(std::size_t count) {
    Tracks tracks(count);
    std::iota(tracks.begin(), tracks.end(), 0);
    return tracks;
}

std::vector<Digits> columns_of(const Numeration& system, std::size_t tracks) {
    const auto radix = static_cast<std::size_t>(system.radix());
    std::size_t letters = 1;
    for (std::size_t track = 0; track < tracks; ++track) {
        letters *= radix;
        if (letters > kMostLetters) throw TooLarge{};
    }
    std::vector<Digits> columns(letters, Digits(tracks));
    for (std::size_t letter = 0; letter < letters; ++letter) {
        for (std::size_t track = tracks, rest = letter; track-- > 0; rest /= radix)
            columns[letter][track] = rest % radix;
    }
    return columns;
}

std::vector<Letter> letters_within(const Numeration& system, const Tracks& tracks, const Tracks& chosen) {
    std::vector<std::size_t> places;
    for (const int track : chosen) {
        places.push_back(std::ranges::find(tracks, track) - tracks.begin());
        GRUNDY_CHECK(places.back() < tracks.size());
    }
    std::vector<Letter> letters;
    for (const Digits& column : columns_of(system, tracks.size())) {
        Letter letter = 0;
        for (const std::size_t place : places) letter = letter * system.radix() + column[place];
        letters.push_back(letter);
    }
    return letters;
}

Automaton build(const Numeration& system, Tracks tracks, const Blueprint& blueprint, Meter& meter) {
    using Key = Blueprint::Key;
    constexpr Key kDead = Blueprint::kDead, kOwnBits = (Key{1} << kKeyBits) - 1;
    // Above the blueprint's own bits, a key marks the tracks whose last digit was p, which limits their next one.
    const std::vector<Digits> columns = columns_of(system, tracks.size());
    const std::vector<Key> limiting = tracks_from(columns, system.p), limited = tracks_from(columns, system.q);
    const bool may_end_in_p = system.second_place() > system.p;
    meter.spend(columns.size() * kWordsPerState);

    std::vector<Key> keys, row(columns.size());
    std::unordered_map<Key, State> states;
    const auto state_of = [&](Key key) {
        meter.spend(kStepsPerLookUp);
        const auto [entry, is_new] = states.try_emplace(key, keys.size());
        if (is_new) keys.push_back(key);
        return entry->second;
    };
    state_of(blueprint.start);
    State dead = Automaton::kNoState;
    Automaton result{system, std::move(tracks), {}, {}};
    while (result.states() < keys.size()) {
        meter.require(keys.size() * (row.size() + kWordsPerState));
        meter.spend(row.size());
        const Key key = keys[result.states()];
        const bool may_end = key != kDead && (may_end_in_p || key <= kOwnBits);
        result.outputs.push_back(may_end ? blueprint.output(key & kOwnBits) : 0);
        key == kDead ? std::fill(row.begin(), row.end(), kDead) : blueprint.step(key & kOwnBits, row);
        for (std::size_t letter = 0; letter < row.size(); ++letter) {
            const bool dies = row[letter] == kDead || (key & limited[letter]) != 0;
            if (dies && dead == Automaton::kNoState) dead = state_of(kDead);
            result.next.push_back(dies ? dead : state_of(row[letter] | limiting[letter]));
        }
    }
    result = minimal(result, meter);
    GRUNDY_CHECK(result.next[0] == 0);
    return result;
}

}  // namespace grundy::automata
