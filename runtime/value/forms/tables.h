#pragma once

// The two tables in which a Store looks things up by a word.

#include <bit>
#include <cstdint>
#include <optional>

#include "base/buffer.h"
#include "base/prefetch.h"
#include "runtime/value/forms/form.h"

namespace grundy::forms {

/// Every bit of the word has a say in the high bits of the result.
constexpr std::uint64_t stirred(std::uint64_t word) { return (word ^ word >> 29) * 0x9E3779B97F4A7C15; }

constexpr std::uint64_t key_of_pair(Form g, Form h) {
    return std::uint64_t{static_cast<std::uint32_t>(g)} << 32 | static_cast<std::uint32_t>(h);
}

/// Among a power of two of slots.
constexpr std::size_t home_among(std::size_t slots, std::uint64_t key) {
    return stirred(key) >> (std::countl_zero(std::uint64_t{slots}) + 1);
}

/// A form for each key, by linear probing. No key is 0.
class FormTable {
public:
    [[nodiscard]] std::optional<Form> find(std::uint64_t key) const {
        const Slot& slot = slot_in(slots_, key);
        return slot.key == key ? std::optional(slot.form) : std::nullopt;
    }

    void prefetch(std::uint64_t key) const { grundy::prefetch(&slots_[home_among(slots_.size(), key)]); }

    void put(std::uint64_t key, Form form) {
        if (8 * size_ >= 5 * slots_.size()) grow();
        slot_in(slots_, key) = {key, form};
        ++size_;
    }

private:
    struct Slot {
        std::uint64_t key;
        Form form;
    };

    static Slot& slot_in(const Buffer<Slot>& slots, std::uint64_t key) {
        std::size_t place = home_among(slots.size(), key);
        while (slots[place].key != key && slots[place].key != 0) place = (place + 1) & (slots.size() - 1);
        return slots[place];
    }

    void grow() {
        Buffer<Slot> larger(2 * slots_.size());
        for (const Slot& slot : slots_) {
            if (slot.key != 0) slot_in(larger, slot.key) = slot;
        }
        slots_ = std::move(larger);
    }

    Buffer<Slot> slots_{64};
    std::size_t size_ = 0;
};

/// Recent answers of yes or no, for keys from 1 below 2^63. A new one overwrites whichever had its slot.
class AnswerCache {
public:
    [[nodiscard]] std::optional<bool> find(std::uint64_t key) const {
        const std::uint64_t slot = slots_[home_among(slots_.size(), key)];
        return slot >> 1 == key ? std::optional((slot & 1) != 0) : std::nullopt;
    }

    void put(std::uint64_t key, bool answer) {
        slots_[home_among(slots_.size(), key)] = key << 1 | (answer ? 1 : 0);
        ++writes_;
    }

    /// How many answers have ever been put.
    [[nodiscard]] std::size_t writes() const { return writes_; }

    void make_room_for(std::size_t answers) {
        if (answers <= slots_.size()) return;
        Buffer<std::uint64_t> larger(std::bit_ceil(answers));
        for (const std::uint64_t slot : slots_) {
            if (slot != 0) larger[home_among(larger.size(), slot >> 1)] = slot;
        }
        slots_ = std::move(larger);
    }

private:
    Buffer<std::uint64_t> slots_{1024};
    std::size_t writes_ = 0;
};

}  // namespace grundy::forms
