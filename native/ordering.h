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

    TRICKWISE_INLINE void add(unsigned row) {
        const std::int16_t* weights = fitted::weights + std::size_t{row} * fitted::hidden_units;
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
    if (choices & trick.led) return lowest(choices) | (choices & all_if(winners));
    const Cards discards = lowest_of_each_suit(choices & ~position.trumps);
    return (discards ? discards : lowest(choices)) | (turn == 3 ? lowest(winners) : winners);
}

// Hands out a player's choices, the most promising first.
template <int turn>
class CardPicker {
public:
    TRICKWISE_INLINE CardPicker(const Outline& outline, const Trick& trick, Cards choices,
                                Hints hints)
        : scored_(shortlist<turn>(outline.position, trick, choices)) {
        if (!several(scored_)) {
            first_ = lowest_index(scored_);
            scored_ = 0;
            return;
        }
        int best = worst;
        Traits<turn>(outline, trick, hints)
            .template describe<HiddenLayer>(scored_, [&](int card, const HiddenLayer& layer) {
                scores_[card] = layer.score() * 64 + card;
                best = std::max(best, scores_[card]);
            });
        first_ = best & 63;
    }

    int first() const { return first_; }

    // `untried` is not empty, and lacks the first card.
    int next(Cards untried) const {
        if (!(untried & scored_)) return lowest_index(untried);
        int best = worst;
        for (Cards rest = untried & scored_; rest; rest &= rest - 1)
            best = std::max(best, scores_[lowest_index(rest)]);
        return best & 63;
    }

private:
    static constexpr int worst = -(1 << 30);

    Cards scored_;
    int first_;
    int scores_[64];  // by card, with the card in the low six bits
};

}  // namespace trickwise::TRICKWISE_BUILD
