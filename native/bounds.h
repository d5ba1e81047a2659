// Tricks that can be counted without a search.
//
// Each bound names the cards that it relies on, and as few as it can, since every card left out
// lets the verdict cover more positions.
#pragma once

#include "position.h"

namespace trickwise::TRICKWISE_BUILD {

// The tricks that one hand's trumps must take, however the play goes. Its trumps fall on different
// tricks, and each is lost only to a higher trump, which the opponents can play only once. Counting
// stops at `wanted`.
struct SureTrumps {
    int tricks = 0;
    Cards relied_on = 0;

    SureTrumps() = default;

    SureTrumps(Cards holding, Cards opposing, int wanted) {
        tricks = std::max(0, count(holding) - count(opposing));
        for (int held = 1; holding && tricks < wanted; ++held) {
            const Cards card = highest(holding);
            holding ^= card;
            const int winners = held - count(opposing & (0 - card));
            relied_on = winners > tricks ? card : relied_on;
            tricks = std::max(tricks, winners);
        }
    }
};

// Whether either hand of `seat`'s side has `wanted` sure trump tricks.
TRICKWISE_INLINE bool has_sure_trumps(const Position& position, int seat, int wanted,
                                      Cards& relied_on) {
    const Cards opposing =
        (position.hands[left_of(seat)] | position.hands[right_of(seat)]) & position.trumps;
    for (const int holder : {seat, partner_of(seat)}) {
        const Cards holding = position.hands[holder] & position.trumps;
        if (count(holding) < wanted) continue;
        const SureTrumps sure(holding, opposing, wanted);
        relied_on = sure.relied_on;
        if (sure.tricks >= wanted) return true;
    }
    return false;
}

// Whether the side on lead can take its target from the top. One hand draws trumps while it has the
// top ones and cashes its winners, then crosses to its partner's. Sure trump tricks come last.
class QuickTricks {
public:
    TRICKWISE_INLINE QuickTricks(const Position& position)
        : position_(position), trick_(position), live_(position.live) {}

    TRICKWISE_INLINE bool reach_target(Cards& relied_on) {
        constexpr int leader = 0, left = 1, partner = 2, right = 3;
        const Cards* hands = position_.hands;
        const Cards trumps = position_.trumps & live_;
        int wanted = trick_.target;
        relied_on = 0;

        // 1. Draw trumps.
        int first = leader;
        bool left_ruffs = false, right_ruffs = false;
        if (trumps) {
            const Cards ours = hands[leader] & trumps, partners = hands[partner] & trumps;
            const Cards opposing = trumps ^ ours ^ partners;
            const int longest = std::max(count(ours), count(partners));
            const int left_trumps = count(hands[left] & trumps);
            const int right_trumps = count(hands[right] & trumps);
            const Cards drawer = partners > ours && ours ? partners : ours;
            const int rounds = std::min(count(drawer & above(trumps ^ drawer)),
                                        std::max(left_trumps, right_trumps));
            if (rounds && drawer != ours) first = partner;
            left_ruffs = left_trumps > rounds;
            right_ruffs = right_trumps > rounds;
            const int outstanding =
                std::max(0, left_trumps - rounds) + std::max(0, right_trumps - rounds);
            int tricks = std::max(rounds, longest - outstanding);
            relied_on = top_cards(drawer, rounds);
            if (outstanding) {
                const Cards holding = rounds ? drawer : std::max(ours, partners);
                const SureTrumps sure(holding, opposing, wanted);
                if (sure.tricks > tricks) {
                    tricks = sure.tricks;
                    relied_on |= sure.relied_on;
                }
            }
            wanted -= tricks;
            if (wanted <= 0) return true;
            // Any more, and the hand with the long trumps would have to ruff a winner.
            if (wanted > trick_.tricks_left - longest) return false;
        }

        // 2. Count the winners in each side suit, for the hand with its top card.
        const int second = partner_of(first);
        int winners[4], rounds[4];
        int total[2] = {0, 0};
        Cards entries = 0;
        for (int suit = 0; suit < 4; ++suit) {
            const Cards cards = live_ & suit_cards(suit) & ~trumps;
            const Cards near = hands[first] & cards, far = hands[second] & cards;
            const Cards holding = std::max(near, far);
            const int left_length = position_.length(left, suit);
            const int right_length = position_.length(right, suit);
            const Cards rest = cards ^ holding;
            const int tops = rest ? count(holding & above(rest)) : count(holding);
            rounds[suit] = std::max(std::max(left_length, right_length), count(std::min(near, far)));
            int tricks = tops >= rounds[suit] ? count(holding) : tops;
            tricks = std::min(tricks, left_ruffs ? left_length : 13);
            tricks = std::min(tricks, right_ruffs ? right_length : 13);
            winners[suit] = tricks;
            total[far > near] += tricks;
            entries |= (far > near) & (near != 0) & (tricks != 0) ? far : 0;
        }
        if (total[0] + (entries ? total[1] : 0) < wanted) return false;

        // 3. Rely on no more of them than the target needs.
        auto cash = [&](int seat, int suit) {
            const Cards holding = hands[seat] & suit_cards(suit);
            if (holding < (hands[partner_of(seat)] & suit_cards(suit))) return;
            const int tricks = std::min(winners[suit], wanted);
            relied_on |= top_cards(holding, std::min(tricks, rounds[suit]));
            wanted -= tricks;
            winners[suit] = 0;
        };
        if (total[0] < wanted) {
            cash(second, suit_of(lowest_index(entries)));
            for (int suit = 0; suit < 4; ++suit) cash(second, suit);
        }
        for (int suit = 0; suit < 4; ++suit) cash(first, suit);
        return true;
    }

private:
    const Position& position_;
    const Position& trick_;
    Cards live_;
};

}  // namespace trickwise::TRICKWISE_BUILD
