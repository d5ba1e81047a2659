// Which card to try first: the one most likely to succeed, and with the smallest proof.
//
// A network with one small hidden layer scores each card from its traits. The layer is the sum of
// one row of weights for each trait, and fits in a vector register.
#pragma once

#include "traits.h"

namespace trickwise::TRICKWISE_BUILD {

constexpr int hidden_units = 16;

alignas(64) constexpr std::int16_t weights[rows::total][hidden_units] = {
#include "weights.inc"
};

// The score is the sum of the units that are positive, with the second half counting against.
#ifdef TRICKWISE_AVX2

class HiddenLayer {
public:
    HiddenLayer() : units_(_mm256_setzero_si256()) {}

    void add(unsigned row) {
        units_ = _mm256_add_epi16(units_, *reinterpret_cast<const __m256i*>(weights[row]));
    }

    int score() const {
        const __m256i active = _mm256_max_epi16(units_, _mm256_setzero_si256());
        __m128i sum =
            _mm_sub_epi16(_mm256_castsi256_si128(active), _mm256_extracti128_si256(active, 1));
        sum = _mm_madd_epi16(sum, _mm_set1_epi16(1));
        sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0b01001110));
        sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0b10110001));
        return _mm_cvtsi128_si32(sum);
    }

private:
    __m256i units_;
};

#elif defined(__wasm_simd128__)

class HiddenLayer {
public:
    void add(unsigned row) {
        for_ = wasm_i16x8_add(for_, wasm_v128_load(weights[row]));
        against_ = wasm_i16x8_add(against_, wasm_v128_load(weights[row] + hidden_units / 2));
    }

    int score() const {
        const v128_t zero = wasm_i16x8_splat(0);
        v128_t sum = wasm_i16x8_sub(wasm_i16x8_max(for_, zero), wasm_i16x8_max(against_, zero));
        sum = wasm_i32x4_extadd_pairwise_i16x8(sum);
        sum = wasm_i32x4_add(sum, wasm_i32x4_shuffle(sum, sum, 2, 3, 0, 1));
        return wasm_i32x4_extract_lane(sum, 0) + wasm_i32x4_extract_lane(sum, 1);
    }

private:
    v128_t for_ = wasm_i16x8_splat(0), against_ = for_;
};

#else

class HiddenLayer {
public:
    void add(unsigned row) {
        for (int unit = 0; unit < hidden_units; ++unit)
            units_[unit] = static_cast<std::int16_t>(units_[unit] + weights[row][unit]);
    }

    int score() const {
        constexpr std::int16_t zero = 0;
        int sum = 0;
        for (int unit = 0; unit < hidden_units / 2; ++unit)
            sum += std::max(units_[unit], zero) - std::max(units_[unit + hidden_units / 2], zero);
        return sum;
    }

private:
    std::int16_t units_[hidden_units] = {};
};

#endif

// The choices that are worth scoring. A discard is nearly always the lowest card of its suit.
template <int turn>
TRICKWISE_INLINE Cards shortlist(const Position& position, const Trick& trick, Cards choices) {
    if (turn == 0 || choices & trick.led) return choices;
    return lowest_of_each_suit(choices) | (choices & position.trumps);
}

// Hands out a player's choices, the most promising first.
template <int turn>
class CardPicker {
public:
    TRICKWISE_INLINE CardPicker(const Outline& outline, const Trick& trick, Cards choices,
                                Hints hints)
        : scored_(shortlist<turn>(outline.position, trick, choices)) {
        if ((scored_ & (scored_ - 1)) == 0) {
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
