// The search. It answers one kind of question: can the side on lead take so many tricks?
//
// Every verdict names the cards whose ranks it relied on (Ginsberg's partition search). All lower
// cards are interchangeable, which is what lets one verdict stand for many positions and many
// plays.
#pragma once

#include "bounds.h"
#include "ordering.h"
#include "table.h"

namespace trickwise::TRICKWISE_BUILD {

// Where the fitting tool joins the search. These do nothing, and cost the engine nothing.
struct NoHooks {
    // A player is about to choose among `choices`.
    template <int turn>
    void choosing(const Outline&, const Trick&, Cards /*choices*/, Hints) {}

    // A verdict from elsewhere than the search's own table.
    const Pattern* recall(const Position&, const Layout&, int& /*lead*/) { return nullptr; }
};

// The card that last succeeded, or -1, by tricks left, turn and leader's seat.
struct Successes {
    std::int8_t cards[14][4][4];

    Successes() { std::memset(cards, -1, sizeof cards); }

    std::int8_t& at(const Position& position, int turn) {
        return cards[position.tricks_left][turn][position.leader];
    }
};

template <class Hooks = NoHooks>
class Search {
public:
    explicit Search(std::uint32_t table_size = Table::usual_size) : table(table_size) {}

    Table table;
    Successes successes;
    std::uint64_t nodes = 0;
    Hooks hooks;

    // Verdicts are kept until this is called, which it must be whenever the strain changes.
    void forget() {
        table.clear();
        successes = {};
    }

    // The verdict on a position whose target is from 1 to the tricks left.
    Verdict opening_trick(const Position& position) {
        ++nodes;
        int lead = Table::no_lead;
        return work_out(position, lead);
    }

    // The verdict once the player at `turn` has played `card`.
    template <int turn>
    TRICKWISE_INLINE Verdict play(const Outline& outline, const Trick& trick, int card) {
        const Trick next = trick.after<turn>(card, outline.position.trumps);
        if constexpr (turn < 3)
            return choose<turn + 1>(outline, next, Table::no_lead);
        else
            return finish_trick(outline.position, next);
    }

private:
    // Two times in three the table has the verdict, so it is asked before anything else.
    TRICKWISE_INLINE Verdict later_trick(const Position& position) {
        ++nodes;
        const Layout layout(position);
        const Table::Shelf& shelf = table.shelf(position.lengths);
        if (const Pattern* known = table.match(shelf, layout)) return known->verdict(position);
        int lead = shelf.lead;
        if (const Pattern* known = hooks.recall(position, layout, lead))
            return known->verdict(position);
        const Verdict verdict = work_out(position, lead);
        table.store(position.lengths, Pattern(position, layout, verdict), lead);
        return verdict;
    }

    // `lead` comes in as a hint, and goes out as the lead that succeeded, if one did.
    Verdict work_out(const Position& position, int& lead) {
        const int hint = std::exchange(lead, Table::no_lead);
        Cards relied_on;
        if (trumps_defeat_target(position, relied_on)) return {false, relied_on};
        if (quick_tricks_reach_target(position, relied_on)) return {true, relied_on};
        const Verdict verdict = choose<0>(Outline(position), Trick{}, hint);
        if (verdict.made) lead = successes.at(position, 0);
        return verdict;
    }

    // The verdict with best play from the player at `turn`.
    template <int turn>
    TRICKWISE_INLINE Verdict choose(const Outline& outline, const Trick& trick,
                                    int same_shape_lead) {
        constexpr bool wants_made = turn % 2 == 0;
        const Position& position = outline.position;
        const Cards following = position.hands[turn] & trick.led;
        const Cards legal = following ? following : position.hands[turn];

        // 1. Touching cards are equals, so only the lowest of each sequence is a choice. Of the
        //    cards on the table, only the one that is winning can still separate two others.
        const Cards live = position.live ^ trick.played ^ trick.winner;
        const Cards upper_equals = touching_lower(legal, live);
        Cards untried = legal ^ upper_equals, relied_on = 0;

        const Hints hints{same_shape_lead, successes.at(position, turn)};
        hooks.template choosing<turn>(outline, trick, untried, hints);
        const CardPicker<turn> picker(outline, trick, untried, hints);
        for (int card = picker.first();; card = picker.next(untried)) {
            const Verdict verdict = play<turn>(outline, trick, card);
            const Cards suit = suit_cards(suit_of(card));
            const Cards lowest_relied_on = lowest(verdict.relied_on & suit);

            // 2. One success settles it.
            if (verdict.made == wants_made) {
                successes.at(position, turn) = static_cast<std::int8_t>(card);
                if (lowest_relied_on != bit(card)) return verdict;
                return {wants_made, promote(verdict.relied_on, card, upper_equals, live)};
            }

            // 3. A failure relies on all that any of the cards failed by.
            relied_on |= verdict.relied_on;
            untried ^= bit(card);

            // 4. If this card's rank did not matter, the other small cards of its suit fail too.
            const Cards small = (lowest_relied_on - 1) & suit;
            if (small >> card & 1) {
                untried &= ~small;
                // That may dismiss a sequence whose upper cards are not small, which is right only
                // in positions where they do touch a small one.
                if (lowest_relied_on & upper_equals) relied_on |= highest(legal & small);
            }
            if (!untried) return {!wants_made, relied_on};
        }
    }

    // The lowest card of a sequence succeeded, and is the lowest that mattered in its suit. The top
    // of the sequence would have done as well, so rely on its highest spare card instead.
    static Cards promote(Cards relied_on, int card, Cards upper_equals, Cards live) {
        relied_on ^= bit(card);
        const Cards higher = ~Cards{1} << card;
        const Cards stop = lowest(((live & ~upper_equals) | relied_on | ~whole_pack) & higher);
        return relied_on | highest(live & (stop - 1));
    }

    // The winning card is relied on if it had to beat another of its suit, with two exceptions.
    TRICKWISE_INLINE Verdict finish_trick(const Position& position, const Trick& trick) {
        const bool kept_lead = trick.winning_turn % 2 == 0;
        const Position next = next_position(position, trick);
        const Cards winning_suit = suit_cards(suit_of(lowest_index(trick.winner)));
        const Cards beaten = trick.played & winning_suit & ~trick.winner;
        const Cards partners = position.hands[partner_of(trick.winning_turn)];

        // When a trick settles the question, it does not matter which partner wins it.
        if (next.target == 0) return {kept_lead, beaten & ~partners ? trick.winner : 0};

        // When the losers need one trick and get it later, they would not mind winning this one.
        // Then all that matters is which of their opponents is on lead.
        const Verdict rest = later_trick(next);
        const bool only_lead_matters = !rest.made && next.setting_tricks() == 1;
        const bool by_rank = (only_lead_matters ? beaten & partners : beaten) != 0;
        return {rest.made == kept_lead, rest.relied_on | (by_rank ? trick.winner : 0)};
    }
};

}  // namespace trickwise::TRICKWISE_BUILD
