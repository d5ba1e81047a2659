// A bound for when no trumps are left: the side on lead runs out of tricks, and the others cash.
//
// The leaders can take only so many tricks in a suit before its stopper wins. So they can take only
// so many in all, and if the opponents then still have room for enough winners, the target fails.
// Without this the search tries the leaders' winners in every order.
#pragma once

#include "position.h"

namespace trickwise::TRICKWISE_BUILD {

// In each suit, the card of the side not on lead that is sure to win a round if it is guarded.
class Stoppers {
public:
    TRICKWISE_INLINE explicit Stoppers(const Position& position) {
        const Word owners = position.top_owners<depth>();
        for (int shift = 0; shift < 64; shift += 16)
            packed_ |= Word{by_owners[owners >> shift & 0xffff]} << shift;
    }

    Cards cards() const { return (packed_ & 0x1f * each_suit) << 8; }

    // That the leaders can win first.
    Rounds rounds() const { return packed_ & 0x1f00 * each_suit; }

    // The suits in which the side's best card, and so its stopper, is at turn 3.
    Cards at_last_turn() const { return suits_of(packed_ & 0x20 * each_suit); }

private:
    static constexpr int depth = 5;  // of the cards that are looked at

    // A stopper needs a higher card of its own for each that the next player could cover with. It
    // does not count below one of partner's cards, which might have to overtake it.
    static constexpr auto by_owners = [] {
        std::array<std::uint16_t, 1 << 2 * depth> all{};
        for (unsigned owners = 0; owners < all.size(); ++owners) {
            int held[4] = {}, holder = 0;
            for (int card = depth - 1; card >= 0 && !all[owners]; --card) {
                const int turn =
                    static_cast<int>(owners >> card & 1) + (owners >> (depth + card) & 1 ? 2 : 0);
                if (!holder && turn % 2) holder = turn;
                if (turn % 2 && turn != holder) break;
                if (++held[turn] > held[left_of(turn)] && turn % 2)
                    all[owners] = static_cast<std::uint16_t>(
                        1 << card | holder / 2 << 5 | (0x1fff ^ 0x1fff >> (held[0] + held[2])));
            }
        }
        return all;
    }();

    Word packed_ = 0;
};

TRICKWISE_INLINE bool stoppers_defeat_target(const Position& position, const Lengths& lengths,
                                             Cards& relied_on) {
    const int needed = position.setting_tricks();

    // 1. The tricks that are left when the leaders have taken all that they can.
    const Stoppers stoppers(position);
    const Cards last = stoppers.at_last_turn();
    const Rounds longest = lengths[0] | lengths[2], holders = either(last, lengths[3], lengths[1]);
    const Cards stopped =
        suits_of(stoppers.cards()) & suits_of(longest & holders & ~stoppers.rounds());
    const int room = position.tricks_left - count(either(stopped, stoppers.rounds(), longest));
    if (room < needed || !stopped) return false;

    // 2. What the holder of each ace can cash. Small cards win too, once all others are out.
    const Cards their_aces = position.odd & aces;
    const Rounds partners = either(last, lengths[1], lengths[3]), contested = longest | partners;
    const Rounds tops = above_all(position.live ^ (position.odd & ~(last ^ position.late)));
    const Rounds winners =
        either(suits_of(contested & ~tops), tops, holders) & suits_of(their_aces);

    // 3. Whoever has a stopper may be given the lead, and must keep all of them and the winners.
    int to_cash[2] = {};
    for (const int holder : {0, 1}) {
        const Cards suits = holder ? last : ~last, stops = stopped & aces & suits;
        if (!stops) continue;
        const int wanted = needed - !(stops & their_aces);  // any other stopper is itself a trick
        const int own = count(winners & suits);
        const bool reaches_partner = (their_aces & partners & ~suits) != 0;
        if (count(stops & ~their_aces) + std::max(count(their_aces & suits), wanted) > room ||
            (reaches_partner ? count(winners) : own) < wanted)
            return false;
        to_cash[holder] = std::max(to_cash[holder], wanted);
        to_cash[1 - holder] = std::max(to_cash[1 - holder], wanted - own);
    }

    // 4. Beyond the aces, rely on no more winners than that takes.
    Rounds cashed = their_aces;
    for (const int holder : {0, 1}) {
        const Cards suits = holder ? last : ~last;
        Rounds spare = winners & suits & ~aces;
        for (int more = to_cash[holder] - count(their_aces & suits); more > 0 && spare; --more) {
            cashed |= highest(spare);
            spare &= ~cashed;
        }
    }
    relied_on = their_aces | (stoppers.cards() & stopped) | (cashed & tops & contested);
    return true;
}

}  // namespace trickwise::TRICKWISE_BUILD
