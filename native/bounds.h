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

// The tricks that one hand's trumps must take, however the play goes. Its trumps fall on different
// tricks, and each is lost only to a higher trump, which the opponents can play only once. Counting
// stops at `wanted`.
inline Claim sure_trumps(Cards holding, Cards opposing, int wanted) {
    Claim claim{std::max(0, count(holding) - count(opposing)), 0};
    for (int held = 1; holding && claim.tricks < wanted; ++held) {
        const Cards card = highest(holding);
        holding ^= card;
        const int winners = held - count(opposing & (0 - card));
        claim.relied_on = winners > claim.tricks ? card : claim.relied_on;
        claim.tricks = std::max(claim.tricks, winners);
    }
    return claim;
}

// Whether either hand of the side not on lead has enough sure trump tricks to defeat the target.
TRICKWISE_INLINE bool trumps_defeat_target(const Position& position, Cards& relied_on) {
    const int wanted = position.setting_tricks();
    const Cards opposing = (position.hands[0] | position.hands[2]) & position.trumps;
    for (const int turn : {1, 3}) {
        const Cards holding = position.hands[turn] & position.trumps;
        if (count(holding) < wanted) continue;
        const Claim claim = sure_trumps(holding, opposing, wanted);
        relied_on = claim.relied_on;
        if (claim.tricks >= wanted) return true;
    }
    return false;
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
        const Cards leaders = position.hands[0] & trumps, partners = position.hands[2] & trumps;
        const int left = count(position.hands[1] & trumps),
                  right = count(position.hands[3] & trumps);
        const Cards drawer = partners > leaders && leaders ? partners : leaders;
        const int rounds = std::min(count(drawer & above(trumps ^ drawer)), std::max(left, right));
        const int outstanding = std::max(0, left - rounds) + std::max(0, right - rounds);

        longest = std::max(count(leaders), count(partners));
        on_lead = rounds && drawer != leaders ? 2 : 0;
        ruffs[0] = left > rounds;
        ruffs[1] = right > rounds;
        claim = {std::max(rounds, longest - outstanding), top_cards(drawer, rounds)};
        if (!outstanding) return;

        const Cards holding = rounds ? drawer : std::max(leaders, partners);
        const Claim sure = sure_trumps(holding, trumps ^ leaders ^ partners, position.target);
        if (sure.tricks > claim.tricks) claim = {sure.tricks, claim.relied_on | sure.relied_on};
    }
};

// The tricks that the leading side can cash in one side suit.
struct Run {
    Cards winners = 0;  // that have to win by rank; any further tricks are long cards
    int tricks = 0;
    std::uint8_t hand = 0;  // that wins the last of them: turn 0 or 2
    bool shared = false;    // whether the other hand wins the first few

    Run() = default;

    // `safe_rounds` go by before an opponent can ruff.
    TRICKWISE_INLINE Run(const Position& position, int suit, int safe_rounds) {
        const Cards cards = position.live & suit_cards(suit);
        const Cards leaders = position.hands[0] & cards, partners = position.hands[2] & cards;
        const Cards ours = leaders | partners,
                    tops = ours & (cards == ours ? ours : above(cards ^ ours));
        if (!tops) return;

        // Once everyone else is out of the suit, the longer hand's small cards win too.
        const Cards longer = count(partners) > count(leaders) ? partners : leaders,
                    shorter = ours ^ longer;
        const int rounds =
            std::max({position.length(1, suit), position.length(3, suit), count(shorter)});
        const int by_rank = std::min({count(tops), rounds, count(longer), safe_rounds});
        winners = top_cards(tops, by_rank);

        // The shorter hand cashes its winners first, and needs a small card to cross with.
        shared = (winners & shorter) && (winners & longer) && (shorter & ~winners);
        Cards holding = longer;
        if (!shared && (winners & shorter)) {
            holding = std::max(longer, shorter);
            winners &= above(ours ^ holding);
        }
        const bool runs = count(winners) == rounds;
        tricks = std::min(runs ? count(holding) : count(winners), safe_rounds);
        hand = holding == leaders ? 0 : 2;
    }
};

// Whether the side on lead can take its target from the top. It draws trumps, cashes the suits that
// end in the hand then on lead, and crosses to cash the others. Other trump tricks come last.
TRICKWISE_INLINE bool quick_tricks_reach_target(const Position& position, Cards& relied_on) {
    const TrumpPlan plan = position.trumps ? TrumpPlan(position) : TrumpPlan();
    int wanted = position.target - plan.claim.tricks;
    relied_on = plan.claim.relied_on;
    if (wanted <= 0) return true;
    // Any more, and the hand with the long trumps would have to ruff a winner. Up to this many,
    // each hand always has a card that it can spare.
    if (wanted > position.tricks_left - plan.longest) return false;

    Run runs[4];
    int near = 0, far = 0, entry = -1;
    for (int suit = 0; suit < 4; ++suit) {
        if (position.trumps & suit_cards(suit)) continue;
        const int safe_rounds = std::min(plan.ruffs[0] ? position.length(1, suit) : 13,
                                         plan.ruffs[1] ? position.length(3, suit) : 13);
        const Run& run = runs[suit] = Run(position, suit, safe_rounds);
        const bool is_far = run.hand != plan.on_lead;
        near += is_far ? 0 : run.tricks;
        far += is_far ? run.tricks : 0;
        // A shared run visits the far hand, whose other suits can be cashed on the way.
        const bool enters =
            run.shared | (is_far & (run.tricks > 0) & (position.length(plan.on_lead, suit) > 0));
        entry = enters ? suit : entry;
    }
    if (near + (entry >= 0 ? far : 0) < wanted) return false;

    // Rely on no more winners than the target needs.
    auto cash = [&](Run& run) {
        if (wanted <= 0) return;
        relied_on |=
            run.shared ? run.winners : top_cards(run.winners, std::min(wanted, count(run.winners)));
        wanted -= std::exchange(run.tricks, 0);
    };
    if (near < wanted) cash(runs[entry]);
    for (Run& run : runs)
        if (run.hand == plan.on_lead) cash(run);
    for (Run& run : runs) cash(run);
    return true;
}

}  // namespace trickwise::TRICKWISE_BUILD
