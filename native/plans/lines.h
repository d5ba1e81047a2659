// A plan for a suit as a player would give it: some steps, with a few exceptions.
//
// `trickwise/suits/words.py` puts these into words, and states the rules that they take for
// granted.
#pragma once

#include "suit_search.h"

namespace trickwise::TRICKWISE_BUILD {

constexpr int low = -2, duck = -3;  // in place of a rank: the lowest card; that, and never cover

// A card that has gone is replaced by the next lower in its hand.
inline int card_for(int named, Cards hand) {
    const Cards within = named < 0 ? 0 : hand & (bit(named + 1) - 1);
    return !hand ? nothing : within ? highest_index(within) : lowest_index(hand);
}

struct Step {
    int hand = nothing;  // to lead from. With none, the line ends by playing from the top
    int lead = low, third = low;
    int replies[most_runs] = {nothing, nothing, nothing, nothing, nothing, nothing, nothing};

    // Its hand is `nothing` if no lead is left.
    Round opened(const Combination& suit) const {
        if (hand != nothing && suit.can_lead(hand)) return {hand, card_for(lead, suit.hands[hand])};
        const Cards north = suit.can_lead(0) ? suit.hands[0] : 0;
        const Cards south = suit.can_lead(1) ? suit.hands[1] : 0;
        if (!(north | south)) return {nothing, nothing};
        return {south > north, highest_index(north | south)};
    }

    int reply(const Combination& suit, const Round& round) const {
        const Cards cards = suit.hands[1 - round.hand];
        if (round.hand != hand) return card_for(low, cards);
        if (replies[round.second] != nothing) return card_for(replies[round.second], cards);
        const int named = card_for(third, cards), theirs = suit.rank[round.second];
        if (third == duck || theirs < std::max(named, round.lead)) return named;
        const Cards higher = cards >> theirs << theirs;
        return card_for(low, higher ? higher : cards);
    }
};

// That a defender has played from some runs, or has not.
struct Sign {
    enum Who { west = 1, east = 2, either = 3 };

    int who, round, first_run, last_run;  // the round is from 0, or `nothing` for any
    bool is_denied;

    bool holds(const List<Round>& history) const {
        bool is_seen = false;
        for (int index = 0; index < history.length(); ++index)
            for (const int seat : {west, east}) {
                const int run = seat == west ? history[index].west() : history[index].east();
                is_seen |= (who & seat) && (round == nothing || round == index) &&
                           first_run <= run && run <= last_run;
            }
        return is_seen != is_denied;
    }
};

// The first exception whose signs all hold takes the place of the step, and of all that follows.
struct Line {
    List<Sign> signs;  // if it is an exception
    List<Line> exceptions;
    Step step;
    List<Line> rest;  // one, unless the step is the last

    bool applies(const List<Round>& history) const {
        for (const Sign& sign : signs)
            if (!sign.holds(history)) return false;
        return true;
    }

    void write(List<int>& out) const {
        out.push_back(signs.length());
        for (const Sign& sign : signs)
            out.insert(out.end(),
                       {sign.who, sign.round, sign.first_run, sign.last_run, sign.is_denied});
        out.push_back(exceptions.length());
        for (const Line& exception : exceptions) exception.write(out);
        out.insert(out.end(), {step.hand, step.lead, step.third});
        out.insert(out.end(), std::begin(step.replies), std::end(step.replies));
        for (const Line& next : rest) next.write(out);
    }
};

// What a line takes on each layout, against the best defence to it.
inline Row tricks_of(SuitSearch& search, const Line& line, const Combination& suit,
                     List<Round>& history) {
    for (const Line& exception : line.exceptions)
        if (exception.applies(history)) return tricks_of(search, exception, suit, history);
    Round round = line.step.opened(suit);
    if (round.hand == nothing) return Row(suit.layouts());
    Row row =
        search.after_second(suit, round, Row(suit.layouts(), static_cast<Tricks>(suit.rounds())));
    const Line from_the_top;
    for (const int second : suit.plays()) {
        if (second == nothing) break;
        round.second = second;
        round.third = line.step.reply(suit, round);
        for (const int fourth : suit.plays(second)) {
            round.fourth = fourth;
            const Combination next = suit.after(round);
            history.push_back(round);
            const Line& rest = line.rest.empty() ? from_the_top : line.rest[0];
            const Row later =
                fourth == nothing ? search.in_view(next) : tricks_of(search, rest, next, history);
            history.pop_back();
            row = before_trick(Front(later), suit.links(round), suit.is_won(round), row).row(0);
        }
    }
    return row;
}

}  // namespace trickwise::TRICKWISE_BUILD
