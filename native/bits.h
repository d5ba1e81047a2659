// Operations on the bits of a word, by single instructions where the build allows.
//
// The engine is compiled once for each instruction set, in a namespace named by TRICKWISE_BUILD, so
// that the linker cannot mix the two.
#pragma once

#include "system_headers.h"

namespace trickwise::TRICKWISE_BUILD {

using Word = std::uint64_t;

constexpr Word bit(int index) { return Word{1} << index; }

inline Word lowest(Word word) { return word & (0 - word); }

inline Word rotate_right(Word word, int places) { return word >> places | word << (-places & 63); }

// `word` must not be zero.
inline int lowest_index(Word word) {
#ifdef _MSC_VER
    unsigned long index;
    _BitScanForward64(&index, word);
    return static_cast<int>(index);
#else
    return __builtin_ctzll(word);
#endif
}

// `word` must not be zero.
inline int highest_index(Word word) {
#ifdef _MSC_VER
    unsigned long index;
    _BitScanReverse64(&index, word);
    return static_cast<int>(index);
#else
    return 63 ^ __builtin_clzll(word);
#endif
}

inline Word highest(Word word) { return bit(highest_index(word)); }

// A mask, for a choice that the processor could not predict.
inline Word all_if(bool condition) { return 0 - Word{condition}; }

inline bool several(Word word) { return (word & (word - 1)) != 0; }

inline int count(Word word) {
#if defined(TRICKWISE_AVX2)
    return static_cast<int>(_mm_popcnt_u64(word));
#elif defined(__wasm__) || defined(__aarch64__)
    return __builtin_popcountll(word);
#else
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return static_cast<int>(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
#endif
}

}  // namespace trickwise::TRICKWISE_BUILD
