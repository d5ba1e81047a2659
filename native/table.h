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

    // What is known about one shape.
    struct Shelf {
        Word shape = 0;           // or 0 while the shelf is free
        std::uint32_t start = 0;  // of its patterns in the pool, with the most useful last
        std::uint16_t size = 0;
        std::uint8_t log_capacity = 0;
        std::int8_t lead = no_lead;  // that last succeeded
    };

    // A place in the pool takes 24 bytes, and up to 12 more in shelves while they are being
    // doubled. The system supplies the pool's pages only as they are first used.
    explicit Table(std::uint32_t pool_size)
        : pool_(new Pattern[pool_size]), pool_size_(pool_size), longest_list_(pool_size / 1024) {
        clear();
    }

    void clear() {
        shelves_.assign(first_shelves, Shelf{});
        index_mask_ = first_shelves - 1;
        shift_ = 64 - count(index_mask_);
        shapes_ = pool_used_ = 0;
    }

    // The shape's shelf, or an empty one. It is good until the next `store` or `clear`.
    TRICKWISE_INLINE Shelf& shelf(Word shape) {
        std::size_t index = static_cast<std::size_t>(shape * 0x9e3779b97f4a7c15 >> shift_);
        for (;; ++index) {
            Shelf& found = shelves_[index & index_mask_];
            if (found.shape == shape || found.shape == 0) return found;
        }
    }

    // A pattern that matches, or null. It will be the first to be tried next time.
    TRICKWISE_INLINE const Pattern* match(const Shelf& shelf, const Layout& layout) {
        Pattern* const first = &pool_[shelf.start];
        Pattern* const end = first + shelf.size;
        for (Pattern* pattern = end; pattern != first;) {
            if (!(--pattern)->matches(layout)) continue;
            if (pattern + 1 == end) return pattern;
            std::swap(*pattern, end[-1]);
            return end - 1;
        }
        return nullptr;
    }

    void store(Word shape, const Pattern& pattern, int lead) {
        // Starting afresh is slow, but only a freak deal comes to it, and memory stays bounded.
        if (pool_used_ + longest_list_ >= pool_size_ || shapes_ + 1 == pool_size_ / 8) clear();
        if (3 * shapes_ > index_mask_) add_shelves();

        Shelf& target = shelf(shape);
        if (target.shape == 0) {
            target.shape = shape;
            ++shapes_;
            enlarge(target);
        }
        if (lead != no_lead) target.lead = static_cast<std::int8_t>(lead);

        if (target.size == longest_list_) {  // forget the less useful half
            target.size /= 2;
            std::copy_n(&pool_[target.start + target.size], target.size, &pool_[target.start]);
        }
        if (target.size == 1u << target.log_capacity) enlarge(target);
        pool_[target.start + target.size++] = pattern;
    }

private:
    static constexpr std::size_t first_shelves = 1 << 12;

    void enlarge(Shelf& shelf) {
        std::copy_n(&pool_[shelf.start], shelf.size, &pool_[pool_used_]);
        shelf.start = pool_used_;
        pool_used_ += 1u << ++shelf.log_capacity;
    }

    void add_shelves() {
        std::vector<Shelf> old(2 * shelves_.size());
        old.swap(shelves_);
        index_mask_ = shelves_.size() - 1;
        --shift_;
        for (const Shelf& moved : old)
            if (moved.shape) shelf(moved.shape) = moved;
    }

    std::unique_ptr<Pattern[]> pool_;
    std::uint32_t pool_size_, longest_list_;
    std::vector<Shelf> shelves_;  // open addressing, about a third full at most
    std::size_t index_mask_;
    int shift_;  // that leaves as many bits of a hash as an index has
    std::uint32_t shapes_, pool_used_;
};

}  // namespace trickwise::TRICKWISE_BUILD
