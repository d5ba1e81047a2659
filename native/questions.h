// Numbers of tricks, from the search's yes and no.
//
// Nearly all the work goes into proving the answer and disproving one trick more, so each number is
// found by stepping from a guess, with the verdicts of earlier steps still in the table.
#pragma once

#include "search.h"

namespace trickwise::TRICKWISE_BUILD {

// The largest number from `least` to `most` for which `makes` is true. It is true for `least`.
template <class Makes>
int step_to_answer(int guess, int least, int most, Makes makes) {
    while (least < most) {
        guess = std::clamp(guess, least + 1, most);
        if (makes(guess))
            least = guess;
        else
            most = guess - 1;
    }
    return least;
}

// A first guess at declarer's tricks, usually within one.
inline int estimate_tricks(const Position& opening) {
    const Assets assets(opening);
    int hundredths = 0;
    for (std::size_t kind = 0; kind < Assets::kinds; ++kind)
        hundredths += fitted::worth[kind] * assets.counts[kind];
    return (hundredths * opening.tricks_left / 13 + 100) / 100;  // one too many costs no more
}

template <class Hooks = NoHooks>
class SearchingSolver final : public Solver {
public:
    explicit SearchingSolver(std::uint32_t table_size) : search(table_size) {}

    void tricks(const Deal& deal, int strain, const std::uint8_t* declarers, int number,
                std::int8_t* tricks) override {
        search.forget();
        int by_side[2] = {-1, -1};  // the latest answers
        for (int index = 0; index < number; ++index) {
            const int declarer = declarers[index], side = declarer % 2;
            const Position opening = Position::opening(deal, strain, left_of(declarer));
            int guess = by_side[side];
            if (guess < 0 && index > 0) guess = opening.tricks_left - by_side[1 - side];
            if (guess < 0) guess = estimate_tricks(opening);
            by_side[side] = solve(opening, guess);
            tricks[index] = static_cast<std::int8_t>(by_side[side]);
        }
    }

    void leads(const Deal& deal, int strain, int declarer, std::int8_t* tricks) override {
        search.forget();
        const Position opening = Position::opening(deal, strain, left_of(declarer));
        const int least = solve(opening, estimate_tricks(opening));

        std::fill_n(tricks, 4 * 13, not_held);
        const Cards upper_equals = touching_lower(opening.hand(0), opening.live);
        int answer = least;
        for (int index = 0; index < 4 * 13; ++index) {
            if (!(deal.holdings[opening.leader][index / 13] >> index % 13 & 1)) continue;
            const int card = promoted(deal, index / 13, index % 13);
            if (!(upper_equals >> card & 1))
                answer = step_to_answer(answer, least, opening.tricks_left, [&](int contract) {
                    const Position position = defending(opening, contract);
                    return !search.template play<0>(Outline(position), Trick{}, card).made;
                });
            tricks[index] = static_cast<std::int8_t>(answer);
        }
    }

    std::uint64_t nodes() const override { return search.nodes; }

    Search<Hooks> search;

private:
    // The defenders are on lead, so their target is to stop declarer taking `contract` tricks.
    static Position defending(Position opening, int contract) {
        opening.target = opening.tricks_left - contract + 1;
        return opening;
    }

    int solve(const Position& opening, int guess) {
        return step_to_answer(guess, 0, opening.tricks_left, [&](int contract) {
            return !search.opening_trick(defending(opening, contract)).made;
        });
    }
};

}  // namespace trickwise::TRICKWISE_BUILD
