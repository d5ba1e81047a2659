// Numbers of tricks, from the search's yes and no.
//
// Nearly all the work goes into proving the answer and disproving one trick more, so each number is
// found by stepping from a guess, with the verdicts of earlier steps still in the table.
#pragma once

#include "search.h"

namespace trickwise::TRICKWISE_BUILD {

// A first guess at declarer's tricks, usually within one.
inline int estimate_tricks(const Position& opening) {
    const Assets assets(opening);
    int hundredths = 0;
    for (std::size_t kind = 0; kind < Assets::kinds; ++kind)
        hundredths += fitted::worth[kind] * assets.counts[kind];
    return (hundredths * opening.tricks_left / 13 + 75) / 100;  // one too many costs no more
}

template <class Hooks = NoHooks>
class SearchingSolver final : public Solver {
public:
    explicit SearchingSolver(std::uint32_t table_size) : search(table_size) {}

    void tricks(const Deal& deal, int strain, const std::uint8_t* declarers, int number,
                std::int8_t* tricks) override {
        start_afresh();
        int by_side[2] = {-1, -1};  // the latest answers
        for (int index = 0; index < number; ++index) {
            const int declarer = declarers[index], side = declarer % 2;
            const Position opening = Position::opening(deal, strain, left_of(declarer));
            int guess = by_side[side];
            if (guess < 0 && index > 0) guess = opening.tricks_left - by_side[1 - side];
            if (guess < 0) guess = estimate_tricks(opening);
            by_side[side] = solve(opening, {}, guess);
            tricks[index] = static_cast<std::int8_t>(by_side[side]);
        }
    }

    void leads(const Deal& deal, int strain, int declarer, std::int8_t* tricks) override {
        start_afresh();
        const Position opening = Position::opening(deal, strain, left_of(declarer));
        const int best = solve(opening, {}, estimate_tricks(opening));
        score_cards(deal, opening, {}, best, tricks);
    }

    int outcome(const Moment& moment, int strain) override {
        const Position position = Position::opening(moment.deal, strain, moment.leader);
        int guess = estimate_tricks(position);
        if (is_same_deal(moment.deal, strain)) {
            // A trick that has just ended went to the side on lead.
            const int won = latest_.tricks_left - position.tricks_left;
            guess = switched(position, latest_.outcome - (position.leader % 2 ? 0 : won));
        } else {
            start_afresh();
        }
        const int best = solve(position, trick_at(moment, position), guess);
        latest_ = {moment.deal, strain, position.tricks_left, switched(position, best)};
        return latest_.outcome;
    }

    void cards(const Moment& moment, int strain, std::int8_t* tricks) override {
        const Position position = Position::opening(moment.deal, strain, moment.leader);
        const int best = switched(position, outcome(moment, strain));
        score_cards(moment.deal, position, trick_at(moment, position), best, tricks);
        for (std::int8_t* one = tricks; one != tricks + 4 * 13; ++one)
            if (*one != not_held) *one = static_cast<std::int8_t>(switched(position, *one));
    }

    bool takes(const Moment& moment, int strain, int card, int tricks) override {
        if (strain != latest_.strain) start_afresh();
        latest_.strain = strain;
        const Position position = Position::opening(moment.deal, strain, moment.leader);
        Trick trick = trick_at(moment, position);
        if (card >= 0)
            trick = trick.after(count(trick.played), promoted(moment.deal, card), position.trumps);
        if (position.leader % 2) return reaches(position, trick, tricks);
        return !reaches(position, trick, position.tricks_left - tricks + 1);
    }

    void start_afresh() override {
        search.forget();
        latest_ = {};
    }

    std::uint64_t nodes() const override { return search.nodes; }

    Search<Hooks> search;

private:
    struct {
        Deal deal;
        int strain = -1, tricks_left, outcome;
    } latest_{};

    // Verdicts hold for any deal in their strain, but are worth keeping only if no card has moved.
    bool is_same_deal(const Deal& deal, int strain) const {
        for (int seat = 0; seat < 4; ++seat)
            for (int suit = 0; suit < 4; ++suit)
                for (const int other : {left_of(seat), partner_of(seat), right_of(seat)})
                    if (deal.holdings[seat][suit] & latest_.deal.holdings[other][suit])
                        return false;
        return strain == latest_.strain;
    }

    // From the tricks of the side not on lead to North-South's, or back.
    static int switched(const Position& position, int tricks) {
        return position.leader % 2 ? tricks : position.tricks_left - tricks;
    }

    static Trick trick_at(const Moment& moment, const Position& position) {
        Trick trick;
        for (int turn = 0; turn < 3 && moment.played[turn]; ++turn)
            trick =
                trick.after(turn, promoted(moment.deal, moment.played[turn] - 1), position.trumps);
        return trick;
    }

    // Whether the side not on lead can take so many tricks.
    bool reaches(Position position, const Trick& trick, int tricks) {
        if (tricks <= 0 || tricks > position.tricks_left) return tricks <= 0;
        position.target = position.tricks_left - tricks + 1;
        return !search.decide(position, trick).made;
    }

    // The most that it can take.
    int solve(const Position& position, const Trick& trick, int guess) {
        int least = 0, most = position.tricks_left;
        while (least < most) {
            guess = std::clamp(guess, least + 1, most);
            if (reaches(position, trick, guess))
                least = guess;
            else
                most = guess - 1;
        }
        return least;
    }

    // The same after each legal card, given the answer after the `best`. All the cards are asked
    // one question before the next, since like searches help each other most.
    void score_cards(const Deal& deal, const Position& position, const Trick& trick, int best,
                     std::int8_t* tricks) {
        const int turn = count(trick.played), seat = (position.leader + turn) % 4;
        const Cards hand = position.hand(turn), legal = hand & trick.led ? hand & trick.led : hand;
        const Cards tops = legal & ~(legal >> 1);  // of the sequences
        int answers[64];
        Cards open = tops;
        for (int answer = best; open; answer += turn % 2 ? -1 : 1)
            for (Cards rest = open; rest; rest ^= highest(rest)) {
                const int card = highest_index(rest);
                const Trick next = trick.after(turn, card, position.trumps);
                if (turn % 2 ? reaches(position, next, answer)
                             : !reaches(position, next, answer + 1))
                    open ^= bit(card);
                answers[card] = answer;
            }

        for (int index = 0; index < 4 * 13; ++index) {
            const bool is_held = deal.holdings[seat][index / 13] >> index % 13 & 1;
            const int card = is_held ? promoted(deal, index) : 0;
            tricks[index] =
                is_held && legal >> card & 1
                    ? static_cast<std::int8_t>(answers[lowest_index(tops >> card << card)])
                    : not_held;
        }
    }
};

}  // namespace trickwise::TRICKWISE_BUILD
