// Every header that the engine takes from the system.
//
// The AVX2 build includes these before it turns its instructions on. Otherwise the linker could
// hand an AVX2 copy of a standard function to the portable build.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <utility>
#include <vector>

#ifdef _MSC_VER
#include <intrin.h>
#endif
#ifdef TRICKWISE_AVX2
#include <immintrin.h>
#endif
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#ifdef _MSC_VER
#define TRICKWISE_INLINE __forceinline
#else
#define TRICKWISE_INLINE inline __attribute__((always_inline))
#endif
