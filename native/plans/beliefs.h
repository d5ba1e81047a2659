// Where declarer takes the missing cards to be.
//
// The layouts come from a pool that was dealt to fit all that was known at the start. Later cards
// rule some out. A small card counts only as a small card, so that one layout stands for many, and
// no spot can give a layout away.
#pragma once

#include "view.h"

namespace trickwise::TRICKWISE_BUILD {

// All that declarer has seen since the start.
struct Seen {
    View view;
    Cards shown[2];  // East's cards and West's
};

struct Guess {
    Cards wests;
    int weight;
};

class Beliefs {
public:
    static constexpr int full_weight = 720;

    // The pool has West's cards.
    Beliefs(const View& start, const List<Cards>& pool) : missing_(start.missing) {
        const Cards ours = start.ours[0] | start.ours[1];
        for (int suit = 0; suit < 4; ++suit) {
            const Cards all = suit_cards(suit);
            const int rounds = std::max(count(start.ours[0] & all), count(start.ours[1] & all));
            Cards rest = missing_ & all;
            for (int place = 0; rest && place < 3; ++place, rest ^= highest(rest)) {
                const int above = count(ours & all & (0 - highest(rest)));
                if (above < rounds || highest(rest) & queens_and_up) telling_ |= highest(rest);
            }
        }
        touching_ = touching_lower(missing_, missing_ | ours);
        for (const Cards wests : pool) pool_.push_back({wests, small_lengths(wests)});
    }

    // The cards that are told apart.
    Cards telling() const { return telling_; }

    // The same for two histories that allow the same layouts, and leave the same winners.
    Word key_of(const Seen& seen) const {
        const View& view = seen.view;
        Cards above = 0, beating = 0;
        for (Cards rest = view.missing, round = 0; round < 3; ++round) {
            const Cards higher = above_all(rest);
            above = mixed(above + (higher & (view.ours[0] | view.ours[1])));
            rest &= ~(((higher | aces << 1) >> 1) & ~higher);
        }
        for (Cards rest = view.played ? view.ours[view.turn() / 2] : 0; rest; rest &= rest - 1)
            if (view.beats(lowest_index(rest), view.trick[view.winning()])) beating |= lowest(rest);
        const int place = view.leader + 4 * (view.played + 4 * (view.winning() + 4 * view.needed));
        return hash_of({view.ours[0], view.ours[1], seen.shown[0] & telling_,
                        seen.shown[1] & telling_, small_lengths(seen.shown[0]),
                        small_lengths(seen.shown[1]), view.voids[0], view.voids[1], view.led(),
                        view.begun, above, beating, Word(place)});
    }

    // Up to `most` from the pool. If it has under `fewest`, others make up the number, and weigh as
    // much in all as one of its own. Each gives the cards that West still holds.
    List<Guess> guesses(const Seen& seen, int fewest, int most, Chance& chance,
                        bool is_backwards = false) const {
        List<Guess> found;
        const View& view = seen.view;
        const Word wests = small_lengths(seen.shown[1]), hidden = small_lengths(view.missing);
        const Word least = wests + small_lengths(view.missing & view.voids[0]);
        const Word greatest = wests + hidden - small_lengths(view.missing & view.voids[1]);
        const Cards placed = seen.shown[0] | seen.shown[1] | view.voids[0] | view.voids[1];
        const Cards sure = seen.shown[1] | (view.missing & view.voids[0]);
        for (int index = 0; index < pool_.length(); ++index) {
            const Entry& entry = pool_[is_backwards ? pool_.length() - 1 - index : index];
            if ((entry.wests ^ sure) & placed & telling_) continue;
            if (((entry.small - least) | (greatest - entry.small)) & 0x8000 * each_suit) continue;
            found.push_back({with_spots(entry.wests, entry.small - wests, view.missing, chance),
                             weight_of(entry.wests, seen)});
            if (found.length() == most) break;
        }
        for (int lacking = fewest - found.length(); found.length() < fewest;)
            found.push_back({any_layout(view, chance), full_weight / lacking});
        return found;
    }

private:
    static constexpr Cards queens_and_up = aces | aces >> 1 | aces >> 2;

    struct Entry {
        Cards wests;
        Word small;
    };

    // How many small cards there are, in 16 bits for each suit.
    Word small_lengths(Cards cards) const {
        cards &= ~telling_;
        cards -= cards >> 1 & 0x5555 * each_suit;
        cards = (cards & 0x3333 * each_suit) + (cards >> 2 & 0x3333 * each_suit);
        cards = (cards + (cards >> 4)) & 0x0f0f * each_suit;
        return (cards + (cards >> 8)) & 0xff * each_suit;
    }

    // Of the cards that are still missing, with so many small ones in each suit.
    Cards with_spots(Cards wests, Word lengths, Cards missing, Chance& chance) const {
        wests &= missing;
        for (int suit = 0; suit < 4; ++suit) {
            const Cards small = missing & ~telling_ & suit_cards(suit);
            int spare = count(wests & small) - static_cast<int>(lengths >> 16 * suit & 15);
            for (; spare > 0; --spare) wests ^= chance.one_of(wests & small);
            for (; spare < 0; ++spare) wests ^= chance.one_of(~wests & small);
        }
        return wests;
    }

    // Restricted choice: a defender who held equals might have played another of them.
    int weight_of(Cards wests, const Seen& seen) const {
        int weight = full_weight;
        for (const int side : {0, 1}) {
            const Cards held = (side ? wests : missing_ & ~wests) & telling_ & ~seen.shown[side];
            for (Cards rest = seen.shown[side] & telling_; rest; rest &= rest - 1) {
                const Cards card = lowest(rest), higher = lowest(missing_ & (0 - 2 * card));
                const Cards lower = card & touching_ ? highest(missing_ & (card - 1)) : 0;
                weight /= 1 + count(held & ((higher & touching_) | lower));
            }
        }
        return std::max(weight, 1);
    }

    static Cards any_layout(const View& view, Chance& chance) {
        Cards wests = view.missing & view.voids[0];
        for (int lacking = view.wests_cards() - count(wests); lacking > 0; --lacking)
            wests |= chance.one_of(view.missing & ~wests & ~view.voids[1]);
        return wests;
    }

    Cards missing_, telling_ = 0, touching_;
    List<Entry> pool_;
};

}  // namespace trickwise::TRICKWISE_BUILD
