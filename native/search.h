// The search. It answers one kind of question: can the side on lead take so many tricks?
//
// Every verdict names the cards whose ranks it relied on (Ginsberg's partition search). All lower
// cards are interchangeable, which is what lets one verdict stand for many positions and many
// plays.
//
// Two shortcuts go by which side is expected to fail. Each can only help that side, so if it still
// fails the verdict is proven, and if not the search is made in full.
//
// - That side puts its discards off, and keeps the cards. One search then covers every discard.
// - The other side hurries: it tries only its promising cards. A wrong card is then soon dropped.
#pragma once

#include "bounds.h"
#include "ordering.h"
#include "stoppers.h"
#include "table.h"

namespace trickwise::TRICKWISE_BUILD {

// Where the fitting tool joins the search. These do nothing, and cost the engine nothing.
struct NoHooks {
    // A player is about to choose among `choices`.
    template <int turn>
    void choosing(const Outline&, const Trick&, Cards /*choices*/) {}

    // A verdict from elsewhere than the search's own table.
    const Pattern* recall(const Position&, int& /*lead*/) { return nullptr; }
};

template <class Hooks = NoHooks>
class Search {
public:
    explicit Search(std::uint32_t table_size) : table(table_size) {}

    Table table;
    Experience experience;
    std::uint64_t nodes = 0;
    Hooks hooks;

    // Verdicts are kept until this is called, which it must be whenever the strain changes.
    void forget() {
        table.clear();
        experience.clear();
    }

    // The verdict at any point of a trick. The target is from 1 to the tricks left.
    Verdict decide(const Position& position, const Trick& trick = {}) {
        // In case a search ran out of memory.
        experience.deferring_side = experience.hurrying_side = Experience::nobody;
        const int played = count(trick.played);
        if (played == 0 && position.tricks_left < 13) return later_trick(position);
        if (played == 0) return ++nodes, new_position(position, Table::no_lead);
        const Outline outline(position, Table::no_lead);
        if (played == 1) return go_on_apart<0>(outline, trick);
        if (played == 2) return go_on_apart<1>(outline, trick);
        if (played == 3) return go_on_apart<2>(outline, trick);
        return go_on_apart<3>(outline, trick);
    }

    // The verdict once the player at `turn` has played `card`.
    template <int turn>
    TRICKWISE_INLINE Verdict play(const Outline& outline, const Trick& trick, int card) {
        return go_on<turn>(outline, trick.after(turn, card, outline.position.trumps));
    }

private:
    // The fewest tricks left at which a side starts to hurry, and at which it still does.
    static constexpr int start_hurrying = 8, keep_hurrying = 6;

    bool is_hurrying(const Position& position) const {
        return position.tricks_left >= keep_hurrying &&
               experience.hurrying_side != Experience::nobody;
    }

    // The verdict once the player at `turn` has had a go.
    template <int turn>
    TRICKWISE_INLINE Verdict go_on(const Outline& outline, const Trick& trick) {
        if constexpr (turn < 3)
            return choose<turn + 1>(outline, trick);
        else
            return finish_trick(outline.position, trick);
    }

    // The same, kept out of line for the rarer plays.
    template <int turn>
    TRICKWISE_APART Verdict go_on_apart(const Outline& outline, const Trick& trick) {
        return go_on<turn>(outline, trick);
    }

    // More often than not the table has the verdict, so it is asked before anything else.
    TRICKWISE_INLINE Verdict later_trick(const Position& position) {
        ++nodes;
        int lead;
        if (const Pattern* known = table.match(position.lengths, Layout(position), lead))
            return known->verdict();
        return new_position(Position(position), lead);
    }

    // `hint` is the lead that last succeeded with this shape. What a bound decides is quicker to
    // count again than to store.
    TRICKWISE_APART Verdict new_position(const Position& position, int hint) {
        if (const Pattern* known = hooks.recall(position, hint)) return known->verdict();
        Cards relied_on;
        const Lengths lengths = position.rounds();
        if (quick_tricks_reach_target(position, lengths, relied_on)) return {true, relied_on};
        if (position.trumps ? trumps_defeat_target(position, lengths, relied_on)
                            : stoppers_defeat_target(position, lengths, relied_on))
            return {false, relied_on};

        if (position.tricks_left >= start_hurrying && experience.can_hurry()) {
            experience.hurrying_side = 1 - experience.losing_side;
            const Verdict verdict = search_leads(position, hint);
            experience.hurrying_side = Experience::nobody;
            if (verdict.is_proven()) return verdict;
        }
        return search_leads(position, hint);
    }

    TRICKWISE_APART Verdict search_leads(const Position& position, int hint) {
        if (const Pattern* known = failure_in_a_hurry(position))
            return {known->verdict().made, known->verdict().relied_on | Verdict::unproven};

        const Verdict verdict = choose<0>(Outline(position, hint), Trick{});
        const int lead = verdict.made ? experience.success(position, 0) : Table::no_lead;
        if (position.tricks_left < 13)
            table.store(verdict.is_proven() ? position.lengths : Table::unproven(position.lengths),
                        Pattern(position, verdict), lead);
        return verdict;
    }

    // That of the side which is hurrying now, if it has had one here.
    const Pattern* failure_in_a_hurry(const Position& position) {
        if (!is_hurrying(position) || position.tricks_left == 13) return nullptr;
        int lead;
        const Pattern* known =
            table.match(Table::unproven(position.lengths), Layout(position), lead);
        const bool leaders_hurry = experience.hurrying_side == (position.leader & 1);
        return known && known->verdict().made != leaders_hurry ? known : nullptr;
    }

    // The verdict with best play from the player at `turn`.
    template <int turn>
    TRICKWISE_INLINE Verdict choose(const Outline& outline, const Trick& trick) {
        constexpr bool wants_made = turn % 2 == 0;
        const Position& position = outline.position;
        const int side = (position.leader + turn) & 1;
        const Cards following = position.hand(turn) & trick.led;
        const Cards legal = following ? following : position.hand(turn);

        // 1. A side that is likely to fail puts off its discards.
        if (turn > 0 && !following && !(legal & position.trumps)) {
            if (experience.deferring_side == side) return go_on_apart<turn>(outline, trick);
            if (experience.deferring_side == Experience::nobody && experience.losing_side == side &&
                several(lowest_of_each_suit(legal))) {
                experience.deferring_side = side;
                const Verdict verdict = go_on_apart<turn>(outline, trick);
                experience.deferring_side = Experience::nobody;
                if (verdict.made != wants_made) return verdict;
            }
        }

        // 2. Touching cards are equals, so only the lowest of each sequence is a choice. Of the
        //    cards on the table, only the one that is winning can still separate two others.
        const Cards live = position.live ^ trick.played ^ trick.winner();
        const Cards upper_equals = touching_lower(legal, live);
        Cards untried = legal ^ upper_equals, relied_on = 0;

        hooks.template choosing<turn>(outline, trick, untried);
        const CardPicker<turn> picker(outline, trick, untried, experience);
        for (int card = picker.first();; card = picker.next(untried)) {
            const Verdict verdict = play<turn>(outline, trick, card);
            const Cards suit = suit_cards(suit_of(card));
            const Cards lowest_relied_on = lowest(verdict.relied_on & suit);

            // 3. One success settles it.
            if (verdict.made == wants_made) {
                if (!following) experience.note_success(position, turn, card);
                if (outline.has_history) picker.record(experience.history, card, untried);
                if (lowest_relied_on != bit(card)) return verdict;
                return {wants_made, top_of_sequence(verdict.relied_on, card, upper_equals, live)};
            }

            // 4. A failure relies on all that any of the cards failed by.
            relied_on |= verdict.relied_on;
            untried ^= bit(card);

            // 5. If this card's rank did not matter, the other small cards of its suit fail too.
            const Cards small = (lowest_relied_on - 1) & suit;
            if (small >> card & 1) {
                untried &= ~small;
                // That may dismiss a sequence whose upper cards are not small, which is right only
                // in positions where they do touch a small one.
                if (lowest_relied_on & upper_equals) relied_on |= highest(legal & small);
            }
            if (!untried) break;

            // 6. A side in a hurry stops at its last promising card. So does one that plays against
            //    discards that are put off, whose failures are never taken as proof.
            if (experience.deferring_side == 1 - side) {
                if (!picker.any_is_promising(untried)) break;
            } else if (experience.hurrying_side == side && is_hurrying(position) &&
                       !picker.any_is_promising(untried)) {
                relied_on |= Verdict::unproven;
                break;
            }
        }

        // 7. A player who owes enough discards might have thrown this whole suit, and so need not
        //    win with it.
        if (turn > 0 && experience.deferring_side == side && lowest(following) & trick.beaters &&
            count(following) <= position.owed(turn)) {
            const Verdict verdict =
                go_on_apart<turn>(outline, trick.after_throwing(turn, lowest_index(following)));
            if (verdict.made == wants_made) return verdict;
            relied_on |= verdict.relied_on;
        }
        return {!wants_made, relied_on};
    }

    // The lowest card of a sequence succeeded, and is the lowest that mattered in its suit. The top
    // of the sequence would have done as well, so rely on its highest spare card instead.
    static Cards top_of_sequence(Cards relied_on, int card, Cards upper_equals, Cards live) {
        relied_on ^= bit(card);
        const Cards higher = ~Cards{1} << card;
        const Cards stop = lowest(((live & ~upper_equals) | relied_on | ~whole_pack) & higher);
        return relied_on | highest(live & (stop - 1));
    }

    // The winning card is relied on if it had to beat another of its suit, with two exceptions.
    TRICKWISE_INLINE Verdict finish_trick(const Position& position, const Trick& trick) {
        const Cards winner = trick.winner(), beaten = trick.played & below(lowest_index(winner));
        const Cards losers = position.odd ^ all_if(winner & position.odd);
        const int winning_turn = position.turn_of(winner);
        const bool kept_lead = !(winner & position.odd);
        const Promotion promotion(trick.played);
        const Position next = next_position(position, trick, winning_turn, promotion);

        // When a trick settles the question, it does not matter which partner wins it.
        if (next.target == 0) {
            experience.losing_side = (next.leader + 1) & 1;
            return {kept_lead, beaten & losers ? winner : 0};
        }

        // When the losers need one trick and get it later, they would not mind winning this one.
        // Then all that matters is which of their opponents is on lead.
        const Verdict rest = later_trick(next);
        experience.losing_side = (next.leader + rest.made) & 1;
        const bool only_lead_matters = !rest.made & (next.setting_tricks() == 1);
        const bool by_rank = (beaten & ~(losers & all_if(only_lead_matters))) != 0;
        return {rest.made == kept_lead,
                promotion.undo(rest.relied_on) | (winner & all_if(by_rank))};
    }
};

}  // namespace trickwise::TRICKWISE_BUILD
