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

// A first guess at declarer's tricks, usually within one. The terms are hundredths of a trick.
inline int estimate_tricks(const Position& opening) {
    const Cards side = opening.hands[1] | opening.hands[3];
    auto worth = [&](Cards suits, std::initializer_list<int> ten_to_ace) {
        int total = 0;
        Cards rank = 0x0100010001000100;
        for (const int value : ten_to_ace)
            total += value * count(side & suits & std::exchange(rank, rank << 1));
        return total;
    };
    auto longer = [&](int turn, int suit) {
        return std::max(opening.length(turn, suit), opening.length(turn + 2, suit));
    };
    auto shortage = [&](int turn, int suit) {
        const int shorter = std::min(opening.length(turn, suit), opening.length(turn + 2, suit));
        return std::max(0, 3 - shorter);
    };

    constexpr int defending = 0, declaring = 1;
    int total = opening.trumps ? -577 : -222;
    for (int suit = 0; suit < 4; ++suit) {
        const Cards cards = suit_cards(suit);
        if (!opening.trumps) {
            const int honours = worth(cards, {18, 30, 65, 111, 205});
            const int long_cards = std::max(0, longer(defending, suit) - longer(declaring, suit));
            const bool poorly_stopped = honours < 160;
            total += honours - (poorly_stopped ? 35 * long_cards : 0);
        } else if (opening.trumps & cards) {
            total += worth(cards, {8, 42, 84, 126, 168});
            total += 71 * count(side & cards) + 20 * longer(declaring, suit);
        } else {
            total += worth(cards, {8, 21, 41, 79, 151});
            total += 16 * shortage(declaring, suit) - 19 * shortage(defending, suit);
        }
    }
    return (total * opening.tricks_left / 13 + 100) / 100;  // one too many costs no extra search
}

template <class Hooks = NoHooks>
class SearchingSolver final : public Solver {
public:
    explicit SearchingSolver(std::uint32_t table_size = Table::usual_size) : search(table_size) {}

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
        const Cards upper_equals = touching_lower(opening.hands[0], opening.live);
        int answer = least;
        for (Cards rest = opening.hands[0]; rest; rest &= rest - 1) {
            const int card = lowest_index(rest);
            if (!(upper_equals >> card & 1))
                answer = step_to_answer(answer, least, opening.tricks_left, [&](int contract) {
                    const Position position = defending(opening, contract);
                    return !search.template play<0>(Outline(position), Trick{}, card).made;
                });
            tricks[13 * suit_of(card) + card % 16] = static_cast<std::int8_t>(answer);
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
