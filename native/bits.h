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

// Every bit above the highest one of `word`, or above bit 0 if there is none.
inline Word above(Word word) { return ~Word{1} << highest_index(word | 1); }

#ifdef TRICKWISE_AVX2

inline int count(Word word) { return static_cast<int>(_mm_popcnt_u64(word)); }

// The bits of `word` at the places in `mask`, packed together.
inline Word extract(Word word, Word mask) { return _pext_u64(word, mask); }

// The low bits of `word`, spread over the places in `mask`.
inline Word deposit(Word word, Word mask) { return _pdep_u64(word, mask); }

#else

inline int count(Word word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return static_cast<int>(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

// `extract` and `deposit` on one byte, by mask and then word.
struct ByteTables {
    std::uint8_t extracted[256][256] = {}, deposited[256][256] = {}, counts[256] = {};

    // Each entry follows from the one for the mask without its lowest place.
    ByteTables() {
        for (unsigned mask = 1; mask < 256; ++mask) {
            const unsigned rest = mask & (mask - 1), place = mask ^ rest;
            counts[mask] = static_cast<std::uint8_t>(counts[rest] + 1);
            for (unsigned word = 0; word < 256; ++word) {
                extracted[mask][word] =
                    static_cast<std::uint8_t>(2 * extracted[rest][word] + ((word & place) != 0));
                deposited[mask][word] =
                    static_cast<std::uint8_t>(deposited[rest][word / 2] + place * (word & 1));
            }
        }
    }
};

inline const ByteTables byte_tables;

inline Word extract(Word word, Word mask) {
    Word packed = 0;
    for (int shift = 56; shift >= 0; shift -= 8) {
        const Word places = mask >> shift & 255;
        packed = packed << byte_tables.counts[places] |
                 byte_tables.extracted[places][word >> shift & places];
    }
    return packed;
}

inline Word deposit(Word word, Word mask) {
    Word spread = 0;
    for (int shift = 0; shift < 64; shift += 8) {
        const Word places = mask >> shift & 255;
        spread |= Word{byte_tables.deposited[places][word & 255]} << shift;
        word >>= byte_tables.counts[places];
    }
    return spread;
}

#endif

}  // namespace trickwise::TRICKWISE_BUILD
