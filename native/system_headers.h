// Every header that the engine takes from the system.
//
// The AVX2 build includes these before it turns its instructions on. Otherwise the linker could
// hand an AVX2 copy of a standard function to the portable build.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "solver.h"

#ifdef _MSC_VER
#include <intrin.h>
#endif
#if defined(TRICKWISE_AVX2)
#include <immintrin.h>
#elif defined(TRICKWISE_X86_64)
#include <emmintrin.h>
#elif defined(TRICKWISE_ARM_64)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#ifdef _MSC_VER
#define TRICKWISE_INLINE __forceinline
#define TRICKWISE_APART __declspec(noinline)
#else
#define TRICKWISE_INLINE inline __attribute__((always_inline))
#define TRICKWISE_APART __attribute__((noinline))
#endif
