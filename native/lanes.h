// A vector register of 16-bit numbers, with the few operations that the network needs. They wrap
// round alike on every processor, so every build scores a card the same.
#pragma once

#include "system_headers.h"

namespace trickwise::TRICKWISE_BUILD::lanes {

// The low half of a word, less the high half.
inline std::int16_t difference(std::int32_t pair) {
    return static_cast<std::int16_t>((pair & 0xffff) - (pair >> 16));
}

#ifdef TRICKWISE_X86_64

inline std::int16_t alternating_total(__m128i lanes) {
    lanes = _mm_add_epi16(lanes, _mm_shuffle_epi32(lanes, 0b01001110));
    lanes = _mm_add_epi16(lanes, _mm_shuffle_epi32(lanes, 0b10110001));
    return difference(_mm_cvtsi128_si32(lanes));
}

#endif

#if defined(TRICKWISE_AVX2)

using Lanes = __m256i;
inline Lanes load(const std::int16_t* from) {
    return _mm256_load_si256(reinterpret_cast<const Lanes*>(from));
}
inline Lanes zero() { return _mm256_setzero_si256(); }
inline Lanes add(Lanes one, Lanes other) { return _mm256_add_epi16(one, other); }
inline Lanes positive(Lanes lanes) { return _mm256_max_epi16(lanes, zero()); }
inline std::int16_t alternating_total(Lanes lanes) {
    return alternating_total(
        _mm_add_epi16(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1)));
}

#elif defined(TRICKWISE_X86_64)  // which always has SSE2

using Lanes = __m128i;
inline Lanes load(const std::int16_t* from) {
    return _mm_load_si128(reinterpret_cast<const Lanes*>(from));
}
inline Lanes zero() { return _mm_setzero_si128(); }
inline Lanes add(Lanes one, Lanes other) { return _mm_add_epi16(one, other); }
inline Lanes positive(Lanes lanes) { return _mm_max_epi16(lanes, zero()); }

#elif defined(TRICKWISE_ARM_64)  // which always has NEON

using Lanes = int16x8_t;
inline Lanes load(const std::int16_t* from) { return vld1q_s16(from); }
inline Lanes zero() { return vdupq_n_s16(0); }
inline Lanes add(Lanes one, Lanes other) { return vaddq_s16(one, other); }
inline Lanes positive(Lanes lanes) { return vmaxq_s16(lanes, zero()); }
inline std::int16_t alternating_total(Lanes lanes) {
    const int16x8_t odd = vreinterpretq_s16_u32(vshrq_n_u32(vreinterpretq_u32_s16(lanes), 16));
    return static_cast<std::int16_t>(vaddvq_s32(vreinterpretq_s32_s16(vsubq_s16(lanes, odd))));
}

#elif defined(__wasm_simd128__)

using Lanes = v128_t;
inline Lanes load(const std::int16_t* from) { return wasm_v128_load(from); }
inline Lanes zero() { return wasm_i16x8_splat(0); }
inline Lanes add(Lanes one, Lanes other) { return wasm_i16x8_add(one, other); }
inline Lanes positive(Lanes lanes) { return wasm_i16x8_max(lanes, zero()); }
inline std::int16_t alternating_total(Lanes lanes) {
    lanes = add(lanes, wasm_i32x4_shuffle(lanes, lanes, 2, 3, 0, 1));
    lanes = add(lanes, wasm_i32x4_shuffle(lanes, lanes, 1, 0, 3, 2));
    return difference(wasm_i32x4_extract_lane(lanes, 0));
}

#else  // any other processor has two lanes, in plain arithmetic

using Lanes = std::array<std::int16_t, 2>;
inline Lanes load(const std::int16_t* from) { return {from[0], from[1]}; }
inline Lanes zero() { return {}; }
inline Lanes add(Lanes one, Lanes other) {
    return {static_cast<std::int16_t>(one[0] + other[0]),
            static_cast<std::int16_t>(one[1] + other[1])};
}
inline Lanes positive(Lanes lanes) { return {std::max(lanes[0], {}), std::max(lanes[1], {})}; }
inline std::int16_t alternating_total(Lanes lanes) {
    return static_cast<std::int16_t>(lanes[0] - lanes[1]);
}

#endif

constexpr unsigned width = sizeof(Lanes) / sizeof(std::int16_t);

}  // namespace trickwise::TRICKWISE_BUILD::lanes
