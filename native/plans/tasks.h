// The searches that cannot see the defenders' cards, as lists of numbers in and out.
// `trickwise/solving/tasks.py` has the other end.
#pragma once

#include "describing.h"
#include "playing_out.h"

namespace trickwise::TRICKWISE_BUILD {

class Task {
public:
    explicit Task(const std::int32_t* numbers) : next_(numbers) {}

    List<int> perform(Solver& solver) { return number() ? play_out(solver) : play_suit(); }

private:
    int number() { return *next_++; }

    Cards cards() {
        Cards all = 0;
        for (int suit = 0; suit < 4; ++suit) all |= Word(number()) << 16 * suit;
        return all;
    }

    int card() {
        const int given = number();
        return given / 13 * 16 + given % 13;
    }

    List<Cards> hands() {
        List<Cards> all(number());
        for (Cards& hand : all) hand = cards();
        return all;
    }

    // For the most tricks and then for each goal: a line that is as good as any with the given
    // first lead, and its tricks on each layout.
    List<int> play_suit() {
        const Cards norths = Word(number()), souths = Word(number());
        const int entries[2] = {number(), number()};
        const Combination suit = Combination::of(norths, souths, entries[0], entries[1]);
        const Round lead{number(), number()};
        List<int> weights(suit.layouts()), out;
        for (int& weight : weights) weight = number();
        SuitSearch search;
        Describer describer(search);
        for (int goal = 0; goal <= suit.rounds(); ++goal) {
            Row wanted = search.best(suit, lead, {&weights, goal, goal > 0, goal == 0, goal > 0});
            for (int layout = 0; layout < wanted.length(); ++layout) {
                if (goal) wanted[layout] = static_cast<Tricks>(wanted[layout] < goal ? 0 : goal);
                if (!weights[layout]) wanted[layout] = 0;
            }
            const Line line = describer.line_for(suit, wanted, weights);
            List<Round> history;
            for (const Tricks tricks : tricks_of(search, line, suit, history))
                out.push_back(tricks);
            line.write(out);
        }
        return out;
    }

    // The tricks on each layout after the given first card, and then the cards of the first few.
    List<int> play_out(Solver& solver) {
        const int strain = number(), seed = number(), effort = number();
        View view{{cards(), cards()},
                  cards(),
                  strain == notrump ? 0 : suit_cards(strain),
                  {cards(), cards()},
                  number(),
                  number(),
                  number()};
        for (int place = 0; place < view.played; ++place) view.trick[place] = card();
        if (view.played && view.leader % 2 == 0) view.begun = view.led();
        const int first = card();
        const List<Cards> layouts = hands(), pool = hands();
        const List<Playout> all =
            Player(solver, strain, view, pool, Word(seed), effort).play_out(first, layouts);
        List<int> out;
        for (const Playout& one : all) out.push_back(one.result);
        for (int index = 0; index < std::min(all.length(), Player::traced); ++index)
            for (const int played : all[index].cards) out.push_back(number_of(played));
        return out;
    }

    const std::int32_t* next_;
};

}  // namespace trickwise::TRICKWISE_BUILD
