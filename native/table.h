// The transposition table: verdicts on positions at the start of a trick.
//
// Positions are filed by shape, which is the sixteen suit lengths. Under each shape is a list of
// patterns, and a pattern gives the owners of only the top cards that its verdict relied on. Cards
// have been promoted, so it does not matter which ones have been played.
#pragma once

#include "position.h"

namespace trickwise::TRICKWISE_BUILD {

// A position as the table compares it: the owners of the cards, and one bit for the target.
struct Layout {
    // A suit's 16 bits have three to spare. That makes twelve, so a first trick has no layout.

    Word odd, late;

    explicit Layout(const Position& position)
        : odd(position.odd | target_bits[position.target]), late(position.late) {}

    static constexpr Word target_bits[13] = {0,       bit(13), bit(14), bit(15), bit(29),
                                             bit(30), bit(31), bit(45), bit(46), bit(47),
                                             bit(61), bit(62), bit(63)};
};

// A verdict, and the layouts that it holds for.
class Pattern {
public:
    Pattern() = default;

    Pattern(const Position& position, Verdict verdict) {
        const Word target = Layout::target_bits[position.target];
        const Word undecided = (verdict.made ? 0 - 2 * target : target - 1) & ~whole_pack;
        mask_ = from_lowest_up(verdict.relied_on) | undecided;
        odd_ = position.odd;
        late_ = position.late | (verdict.made ? made : 0);
    }

    // The mask takes in the targets that the verdict does not decide, and `odd_` has none of them,
    // so one test covers the cards and the target.
    bool matches(const Layout& layout) const {
        return !(((odd_ ^ layout.odd) | (late_ ^ layout.late)) & mask_);
    }

    Verdict verdict() const { return {(late_ & made) != 0, mask_ & whole_pack}; }

private:
    static constexpr Word made = Layout::target_bits[1];  // which a made verdict always decides

    Word mask_, odd_, late_;
};

class Table {
public:
    static constexpr int no_lead = -1;

    // Unproven verdicts are filed apart, under a shape that no position has.
    static Word unproven(Word shape) { return ~shape; }

    // What is known about one shape. Its patterns lie just before it in the pool, with the most
    // useful nearest, so one trip to memory often fetches all that is needed.
    struct Shelf {
        Word shape;
        std::uint32_t size, capacity;
        int lead;  // that last succeeded
    };

    // A place in the pool takes 24 bytes, and up to 3 more in the index while that is being
    // doubled. The system supplies the pool's pages only as they are first used.
    explicit Table(std::uint32_t pool_size)
        : pool_(new Place[pool_size]), pool_size_(pool_size), longest_list_(pool_size / 1024) {
        pool_[0].shelf = {0, 0, 0, no_lead};
        clear();
    }

    void clear() {
        index_.assign(first_entries, 0);
        shift_ = 64 - lowest_index(first_entries);
        shapes_ = 0;
        pool_used_ = 1;
    }

    // A pattern that matches, or null. It will be the first to be tried next time.
    TRICKWISE_INLINE const Pattern* match(Word shape, const Layout& layout, int& lead) {
        Place* const end = &pool_[entry_for(shape) & place_bits];
        lead = end->shelf.lead;
        for (Place *place = end, *first = end - end->shelf.size; place != first;) {
            if (!(--place)->pattern.matches(layout)) continue;
            std::swap(place->pattern, end[-1].pattern);
            return &end[-1].pattern;
        }
        return nullptr;
    }

    void store(Word shape, const Pattern& pattern, int lead) {
        if (pool_used_ + longest_list_ + 1 >= pool_size_ || shapes_ == pool_size_ / places_a_shape)
            make_room();
        if (4 * shapes_ == index_.size()) widen_index();

        std::uint32_t& entry = entry_for(shape);
        std::uint32_t end = entry & place_bits;
        Shelf shelf = pool_[end].shelf;
        shapes_ += shelf.shape == 0;
        if (shelf.size == longest_list_) {  // forget the less useful half
            shelf.size /= 2;
            end -= shelf.size;
            std::copy_n(&pool_[end], shelf.size, &pool_[end - shelf.size]);
        } else if (shelf.size == shelf.capacity) {
            std::copy_n(&pool_[end - shelf.size], shelf.size, &pool_[pool_used_]);
            end = pool_used_ + shelf.size;
            shelf.capacity = std::max(2u, 2 * shelf.capacity);
            pool_used_ += shelf.capacity + 1;
        }
        pool_[end].pattern = pattern;
        pool_[end + 1].shelf = {shape, shelf.size + 1, shelf.capacity,
                                lead == no_lead ? shelf.lead : lead};
        entry = tag_of(shape) | (end + 1);
    }

private:
    union Place {
        Pattern pattern;
        Shelf shelf;
    };

    // An entry of the index is a shelf's place, under a few bits of its hash. A free entry is 0,
    // and that place has an empty shelf.
    static constexpr std::uint32_t place_bits = (1 << 25) - 1, first_entries = 1 << 14;
    static constexpr std::uint32_t places_a_shape = 8;  // at least, which limits the index

    static Word hash_of(Word shape) { return shape * 0x9e3779b97f4a7c15; }
    static std::uint32_t tag_of(Word shape) {
        return static_cast<std::uint32_t>(hash_of(shape) >> 8) & ~place_bits;
    }

    // The shape's entry, or a free one. Each `min` makes one branch, easy to predict, out of two.
    TRICKWISE_INLINE std::uint32_t& entry_for(Word shape) {
        for (auto slot = static_cast<std::size_t>(hash_of(shape) >> shift_);; ++slot) {
            std::uint32_t& entry = index_[slot & (index_.size() - 1)];
            if (std::min(entry, (entry ^ tag_of(shape)) & ~place_bits)) continue;
            const Word found = pool_[entry & place_bits].shelf.shape;
            if (std::min(found, found ^ shape) == 0) return entry;
        }
    }

    // None, where the verdicts are unproven.
    static std::size_t cards_in(Word shape) {
        constexpr Word low_nibbles = 0x0f0f0f0f0f0f0f0f;
        const Word pairs = (shape & low_nibbles) + (shape >> 4 & low_nibbles);
        const auto cards = static_cast<std::size_t>(pairs * 0x0101010101010101 >> 56);
        return cards <= 52 ? cards : 0;
    }

    // The shelves with the most cards, which cost the most to search, up to half of the pool.
    std::vector<std::uint32_t> worth_keeping() const {
        std::uint32_t places[53] = {};  // by the cards in a shape
        for (const std::uint32_t entry : index_) {
            const Shelf& shelf = pool_[entry & place_bits].shelf;
            places[cards_in(shelf.shape)] += std::max(shelf.capacity + 1, places_a_shape);
        }
        std::size_t too_few = 52;
        for (std::uint32_t taken = 0; too_few && (taken += places[too_few]) <= pool_size_ / 2;)
            --too_few;

        std::vector<std::uint32_t> ends;
        for (const std::uint32_t entry : index_)
            if (cards_in(pool_[entry & place_bits].shelf.shape) > too_few)
                ends.push_back(entry & place_bits);
        // The plain sort of numbers is in a library that the site's build lacks.
        std::sort(ends.begin(), ends.end(), [](auto one, auto other) { return one < other; });
        return ends;
    }

    // Moves those to the start of the pool, and forgets the rest. Only a freak deal comes to this.
    TRICKWISE_APART void make_room() {
        const std::vector<std::uint32_t> ends = worth_keeping();
        std::fill(index_.begin(), index_.end(), 0);
        shapes_ = static_cast<std::uint32_t>(ends.size());
        pool_used_ = 1;
        for (const std::uint32_t end : ends) {
            const Shelf shelf = pool_[end].shelf;
            std::memmove(&pool_[pool_used_], &pool_[end - shelf.size],
                         (shelf.size + 1) * sizeof(Place));
            entry_for(shelf.shape) = tag_of(shelf.shape) | (pool_used_ + shelf.size);
            pool_used_ += shelf.capacity + 1;
        }
    }

    void widen_index() {
        std::vector<std::uint32_t> old(2 * index_.size());
        old.swap(index_);
        --shift_;
        for (const std::uint32_t entry : old)
            if (entry) entry_for(pool_[entry & place_bits].shelf.shape) = entry;
    }

    std::unique_ptr<Place[]> pool_;
    std::uint32_t pool_size_, longest_list_;
    std::vector<std::uint32_t> index_;  // open addressing, a quarter full at most
    int shift_;                         // that leaves as many bits of a hash as a slot has
    std::uint32_t shapes_, pool_used_;
};

}  // namespace trickwise::TRICKWISE_BUILD
