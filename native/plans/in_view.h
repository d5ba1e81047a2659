// Declarer's tricks on one layout, double dummy.
#pragma once

#include "view.h"

namespace trickwise::TRICKWISE_BUILD {

// As the solver and Python count cards.
inline int number_of(int card) { return 13 * suit_of(card) + card % 16; }

class InView {
public:
    InView(Solver& solver, int strain) : solver_(solver), strain_(strain) { solver.start_afresh(); }

    std::int64_t nodes() const { return static_cast<std::int64_t>(solver_.nodes()); }

    // The position that the next questions are about.
    void show(const View& view, Cards wests) {
        Cards hands[4] = {view.ours[0], view.missing ^ wests, view.ours[1], wests};
        moment_ = {{}, static_cast<std::uint16_t>(view.leader), {}};
        for (int place = 0; place < view.played; ++place) {
            hands[(view.leader + place) % 4] |= bit(view.trick[place]);
            moment_.played[place] = static_cast<std::uint16_t>(1 + number_of(view.trick[place]));
        }
        for (int seat = 0; seat < 4; ++seat)
            for (int suit = 0; suit < 4; ++suit)
                moment_.deal.holdings[seat][suit] =
                    static_cast<std::uint16_t>(hands[seat] >> 16 * suit);
    }

    // After this card, or with -1 after the best.
    bool takes(int card, int number) {
        return solver_.takes(moment_, strain_, card < 0 ? -1 : number_of(card), number);
    }

    int tricks(int guess) {
        if (takes(-1, guess))
            while (takes(-1, guess + 1)) ++guess;
        else
            while (!takes(-1, --guess)) continue;
        return guess;
    }

private:
    Solver& solver_;
    int strain_;
    Moment moment_{};
};

}  // namespace trickwise::TRICKWISE_BUILD
