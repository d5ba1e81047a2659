// Containers for the searches that cannot see the defenders' cards. They need no library but the
// headers, since the site has none.
#pragma once

#include "../cards.h"

namespace trickwise::TRICKWISE_BUILD {

// A vector that counts in `int`.
template <class T>
class List : public std::vector<T> {
    using Base = std::vector<T>;

public:
    List() = default;
    explicit List(int length, const T& value = T())
        : Base(static_cast<std::size_t>(length), value) {}

    int length() const { return static_cast<int>(this->size()); }
    T& operator[](int index) { return this->data()[index]; }
    const T& operator[](int index) const { return this->data()[index]; }
};

inline Word mixed(Word word) {
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

inline Word hash_of(std::initializer_list<Word> words) {
    Word hash = 0;
    for (const Word word : words) hash = mixed(hash + 0x9e3779b97f4a7c15) ^ word;
    return mixed(hash);
}

// Values that are worked out once. They stay where they are as more are added.
template <class T>
class Memo {
public:
    // `key` is not 0.
    template <class Work>
    const T& get(Word key, Work work) {
        if (const Slot& slot = slot_for(key); slot.key) return *slot.value;
        values_.push_back(std::make_unique<T>(work()));
        if (2 * values_.length() > slots_.length()) widen();
        return *(slot_for(key) = {key, values_.back().get()}).value;
    }

private:
    struct Slot {
        Word key;
        const T* value;
    };

    Slot& slot_for(Word key) {
        for (Word place = mixed(key);; ++place) {
            Slot& slot = slots_[static_cast<int>(place & (slots_.size() - 1))];
            if (!slot.key || slot.key == key) return slot;
        }
    }

    void widen() {
        List<Slot> old(2 * slots_.length());
        old.swap(slots_);
        for (const Slot& slot : old)
            if (slot.key) slot_for(slot.key) = slot;
    }

    List<Slot> slots_ = List<Slot>(256);
    List<std::unique_ptr<T>> values_;
};

// The same numbers on every platform.
class Chance {
public:
    explicit Chance(Word seed) : state_(mixed(seed)) {}

    int below(int limit) {
        state_ += 0x9e3779b97f4a7c15;
        return static_cast<int>((mixed(state_) >> 32) * static_cast<Word>(limit) >> 32);
    }

    // `cards` is not empty.
    Cards one_of(Cards cards) {
        for (int skipped = below(count(cards)); skipped; --skipped) cards &= cards - 1;
        return lowest(cards);
    }

private:
    Word state_;
};

// The lowest of each sequence in `hand`. Only `others` can come between two of its cards.
inline Cards distinct(Cards hand, Cards others) {
    return hand ^ touching_lower(hand, hand | others);
}

}  // namespace trickwise::TRICKWISE_BUILD
