// The engine with the instructions of x86-64 processors since 2013: AVX2, BMI2 and POPCNT.
//
// They are turned on by a pragma and not by a compiler flag, so that the test for them, and all
// that comes from the standard library, still runs on any processor.

#include "solver.h"

#ifndef TRICKWISE_X86_64

std::unique_ptr<trickwise::Solver> trickwise::make_avx2_solver(std::uint32_t) { return nullptr; }

#else

#define TRICKWISE_BUILD avx2
#define TRICKWISE_AVX2

#include "system_headers.h"

#ifndef _MSC_VER
#include <cpuid.h>
#endif

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

#include "questions.h"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

namespace {

struct Registers {
    unsigned eax, ebx, ecx, edx;
};

Registers cpuid(int leaf) {
    Registers found;
#ifdef _MSC_VER
    __cpuidex(reinterpret_cast<int*>(&found), leaf, 0);
#else
    __cpuid_count(leaf, 0, found.eax, found.ebx, found.ecx, found.edx);
#endif
    return found;
}

bool system_saves_avx_registers() {
#ifdef _MSC_VER
    const auto saved = _xgetbv(0);
#else
    unsigned saved;
    __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
#endif
    return (saved & 6) == 6;
}

bool has_instructions() {
    constexpr unsigned popcnt_xsave_avx = 1u << 23 | 1u << 27 | 1u << 28;
    constexpr unsigned bmi_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8;
    if (cpuid(0).eax < 7 || (cpuid(1).ecx & popcnt_xsave_avx) != popcnt_xsave_avx) return false;
    if (!system_saves_avx_registers()) return false;
    return (cpuid(7).ebx & bmi_avx2_bmi2) == bmi_avx2_bmi2;
}

}  // namespace

std::unique_ptr<trickwise::Solver> trickwise::make_avx2_solver(std::uint32_t table_size) {
    if (!has_instructions()) return nullptr;
    return std::make_unique<avx2::SearchingSolver<> >(table_size);
}

#endif
