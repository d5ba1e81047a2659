// Which card to try first: the one most likely to succeed, and with the smallest proof.
//
// A network with one small hidden layer scores each card from its traits. The layer is the sum of
// one row of weights for each trait, and fits in a vector register.
#pragma once

#include "fitted.h"
#include "lanes.h"

namespace trickwise::TRICKWISE_BUILD {

class HiddenLayer {
public:
    TRICKWISE_INLINE HiddenLayer() {
        for (lanes::Lanes& part : parts_) part = lanes::zero();
    }

    TRICKWISE_INLINE void add(Fact row) {
        const std::int16_t* weights = fitted::weights + row * fitted::hidden_units;
        for (unsigned part = 0; part < parts; ++part)
            parts_[part] = lanes::add(parts_[part], lanes::load(weights + part * lanes::width));
    }

    // The sum of the units that are positive, with every other one counting against.
    TRICKWISE_INLINE int score() const {
        lanes::Lanes sum = lanes::positive(parts_[0]);
        for (unsigned part = 1; part < parts; ++part)
            sum = lanes::add(sum, lanes::positive(parts_[part]));
        return lanes::alternating_total(sum);
    }

private:
    static constexpr unsigned parts = fitted::hidden_units / lanes::width;

    lanes::Lanes parts_[parts];
};

// The choices that are worth scoring. A card that cannot win is nearly always the lowest of its
// suit, and so is a ruff in fourth seat.
template <int turn>
TRICKWISE_INLINE Cards shortlist(const Position& position, const Trick& trick, Cards choices) {
    if (turn == 0) return choices;
    const Cards winners = choices & trick.beaters;
    if (choices & trick.led) return lowest(choices) | winners;
    const Cards discards = lowest_of_each_suit(choices & ~position.trumps);
    return (discards ? discards : lowest(choices)) | (turn == 3 ? lowest(winners) : winners);
}

// Hands out a player's choices, the most promising first.
template <int turn>
class CardPicker {
public:
    TRICKWISE_INLINE CardPicker(const Outline& outline, const Trick& trick, Cards choices,
                                const Experience& experience)
        : scored_(shortlist<turn>(outline.position, trick, choices)) {
        if (several(scored_)) {
            score(outline, trick, experience);
        } else {
            first_ = lowest_index(scored_);
            scored_ = 0;
        }
    }

    int first() const { return first_; }

    // `untried` is not empty, and lacks the first card.
    int next(Cards untried) const {
        return untried & scored_ ? best_of(untried) & 63 : lowest_index(untried);
    }

    // Whether one of them scores nearly as well as the first card.
    bool any_is_promising(Cards untried) const {
        return untried & scored_ && best_of(untried) > scores_[first_] - 64 * margin;
    }

    // A card has succeeded. Those that are no longer `untried` failed.
    TRICKWISE_INLINE void record(History& history, int card, Cards untried) const {
        if (scored_ >> card & 1) history.succeeded(keys_[card], card == first_);
        for (Cards rest = scored_ & ~untried; rest; rest &= rest - 1)
            history.failed(keys_[lowest_index(rest)]);
    }

private:
    static constexpr int worst = -(1 << 30);
    static constexpr int margin = 64;  // which stands for odds of about 7 to 1

    TRICKWISE_APART void score(const Outline& outline, const Trick& trick,
                               const Experience& experience) {
        int best = worst;
        auto note = [&](int card, const HiddenLayer& layer, Keys keys) {
            keys_[card] = keys;
            scores_[card] = layer.score() * 64 + card;
            best = std::max(best, scores_[card]);
        };
        Traits<turn>(outline, trick, experience).template describe<HiddenLayer>(scored_, note);
        first_ = best & 63;
    }

    int best_of(Cards cards) const {
        int best = worst;
        for (Cards rest = cards & scored_; rest; rest &= rest - 1)
            best = std::max(best, scores_[lowest_index(rest)]);
        return best;
    }

    Cards scored_;
    int first_;
    int scores_[64];  // by card, with the card in the low six bits
    Keys keys_[64];
};

}  // namespace trickwise::TRICKWISE_BUILD
