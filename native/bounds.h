// Tricks that can be counted without a search.
//
// Each bound names the cards that it relies on, and as few as it can, since every card left out
// lets the verdict cover more positions.
#pragma once

#include "position.h"

namespace trickwise::TRICKWISE_BUILD {

// A number of tricks that cannot be stopped.
struct Claim {
    int tricks = 0;
    Cards relied_on = 0;
};

// The tricks that a side's trumps must take, however the play goes. It can play as many of them as
// its `longest` holding on different tricks, and each is lost only to a higher trump, which the
// opponents can play only once. Counting stops at `wanted`.
inline Claim sure_trumps(Cards trumps, int longest, Cards opposing, int wanted) {
    Claim claim{std::max(0, longest - count(opposing)), 0};
    for (int held = 1; held <= longest && claim.tricks < wanted; ++held) {
        const Cards card = highest(trumps);
        trumps ^= card;
        const int winners = held - count(opposing & (0 - card));
        claim.relied_on = winners > claim.tricks ? card : claim.relied_on;
        claim.tricks = std::max(claim.tricks, winners);
    }
    return claim;
}

// When only the side not on lead has trumps, the hand with more of them need never discard. So it
// also makes its side's top cards, for as many rounds as it follows suit.
inline bool winners_defeat_target(const Position& position, const Lengths& lengths, int wanted,
                                  Cards& relied_on) {
    const Rounds following = lengths[3] & ~lengths[1] & position.trumps ? lengths[3] : lengths[1];
    const Cards holders = position.odd & ~(suits_of(position.late & aces) ^ position.late);
    const Rounds winners = above_all(position.live ^ holders) & following & ~position.trumps;
    if (count(winners) < wanted) return false;
    for (relied_on = 0; wanted > 0; --wanted) relied_on |= highest(winners ^ relied_on);
    return true;
}

// Whether the side not on lead has enough sure tricks to defeat the target, with trumps in play.
TRICKWISE_INLINE bool trumps_defeat_target(const Position& position, const Lengths& lengths,
                                           Cards& relied_on) {
    const int wanted = position.setting_tricks();
    const int longest = count((lengths[1] | lengths[3]) & position.trumps);
    const Cards theirs = position.trumps & position.odd, opposing = position.trumps ^ theirs;
    if (longest < wanted)
        return !opposing && winners_defeat_target(position, lengths, wanted - longest, relied_on);
    const Claim claim = sure_trumps(theirs, longest, opposing, wanted);
    relied_on = claim.relied_on;
    return claim.tricks >= wanted;
}

// The leading side's trump tricks, if it starts by drawing trumps for as long as one hand has the
// top ones.
struct TrumpPlan {
    Claim claim;
    int longest = 0;     // of the side's two holdings
    int on_lead = 0;     // afterwards: turn 0 or 2
    bool ruffs[2] = {};  // whether each opponent has a trump left

    TrumpPlan() = default;

    TRICKWISE_INLINE explicit TrumpPlan(const Position& position) {
        const Cards trumps = position.trumps;
        const int suit = suit_of(lowest_index(trumps));
        const Cards leaders = position.hand(0) & trumps, partners = position.hand(2) & trumps;
        const int left = position.length(1, suit), right = position.length(3, suit);
        const Cards drawer = partners > leaders && leaders ? partners : leaders;
        const int rounds = std::min(ranks_above(trumps ^ drawer, suit), std::max(left, right));
        const int outstanding = std::max(0, left - rounds) + std::max(0, right - rounds);

        longest = std::max(position.length(0, suit), position.length(2, suit));
        on_lead = rounds && drawer != leaders ? 2 : 0;
        ruffs[0] = left > rounds;
        ruffs[1] = right > rounds;
        claim = {std::max(rounds, longest - outstanding), last_of_top(suit, rounds)};
        if (!outstanding) return;

        // Partner's high trumps may fall under the drawer's.
        const Cards holding = rounds ? drawer : leaders | partners;
        const Claim sure = sure_trumps(holding, rounds ? count(drawer) : longest,
                                       trumps & position.odd, position.target);
        if (sure.tricks > claim.tricks) claim = {sure.tricks, claim.relied_on | sure.relied_on};
    }
};

// The tricks that the leading side can cash in each suit.
struct Runs {
    Rounds by_rank;  // the top cards that have to win by rank; any further are long cards
    Rounds tricks;
    Cards partners;  // the suits in which partner wins the last of them
    Cards shared;    // and those in which the other hand wins the first few

    // `safe` rounds go by before an opponent can ruff.
    TRICKWISE_INLINE Runs(const Position& position, const Lengths& lengths, Rounds safe) {
        const Cards ours = position.live ^ position.odd;
        const Cards partner_is_long = suits_of(lengths[2] & ~lengths[0]);
        const Cards longer = ours & ~(partner_is_long ^ position.late), shorter = ours ^ longer;

        // Once everyone else is out of a suit, the longer hand's small cards win too.
        const Rounds contested = lengths[1] | lengths[3] | (lengths[0] & lengths[2]);
        by_rank = above_all(position.odd) & contested & (lengths[0] | lengths[2]) & safe;

        // The shorter hand cashes its winners first, and needs a small card to cross with. If it
        // has none, only the hand with the ace cashes.
        const Cards short_winners = suits_of(by_rank & shorter);
        shared = short_winners & suits_of(by_rank & longer) & suits_of(shorter & ~by_rank);
        const Cards blocked = short_winners ^ shared, short_ace = suits_of(shorter & aces);
        by_rank &= above_all(blocked & either(short_ace, longer, shorter));
        partners = partner_is_long ^ (blocked & short_ace);
        const Rounds whole_holding = either(partners, lengths[2], lengths[0]) & safe;
        tricks = either(suits_of(contested ^ by_rank), by_rank, whole_holding);
    }
};

// Whether the side on lead can take its target from the top. It draws trumps, cashes the suits that
// end in the hand then on lead, and crosses to cash the others. Other trump tricks come last.
TRICKWISE_INLINE bool quick_tricks_reach_target(const Position& position, const Lengths& lengths,
                                                Cards& relied_on) {
    const TrumpPlan plan = position.trumps ? TrumpPlan(position) : TrumpPlan();
    int wanted = position.target - plan.claim.tricks;
    relied_on = plan.claim.relied_on;
    if (wanted <= 0) return true;
    // Any more, and the hand with the long trumps would have to ruff a winner. Up to this many,
    // each hand always has a card that it can spare.
    if (wanted > position.tricks_left - plan.longest) return false;

    const Rounds safe = ~suits_of(position.trumps) & (plan.ruffs[0] ? lengths[1] : whole_pack) &
                        (plan.ruffs[1] ? lengths[3] : whole_pack);
    const Runs runs(position, lengths, safe);
    const Rounds far = runs.tricks & (plan.on_lead ? ~runs.partners : runs.partners);
    const Rounds near = runs.tricks ^ far;
    // A shared run visits the far hand, whose other suits can be cashed on the way.
    const Cards entries = runs.shared | (far & (plan.on_lead ? lengths[2] : lengths[0]));
    if (count(entries ? runs.tricks : near) < wanted) return false;

    // Rely on no more winners than the target needs.
    Rounds uncashed = runs.tricks;
    auto cash = [&](Cards suit) {
        const Cards used = runs.shared | ~(suit >> wanted);
        relied_on |= lowest(runs.by_rank & suit & used);
        wanted -= count(uncashed & suit);
        uncashed &= ~suit;
    };
    if (count(near) < wanted) cash(suit_cards(suit_of(highest_index(entries))));
    while (wanted > 0) cash(first_suit(uncashed & near ? uncashed & near : uncashed));
    return true;
}

}  // namespace trickwise::TRICKWISE_BUILD
