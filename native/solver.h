// What the engine answers, whichever instructions it was compiled for.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define TRICKWISE_X86_64
#elif defined(__aarch64__) || defined(_M_ARM64)
#define TRICKWISE_ARM_64
#endif

namespace trickwise {

constexpr int notrump = 4;
constexpr std::int8_t not_held = -1;

// Holdings by seat (N E S W) and suit, with the two in bit 0. The hands are of one size, from 1 to
// 13, and share no card.
struct Deal {
    std::uint16_t holdings[4][4];
};

// A point in the play. The cards of the trick in progress are still in their hands, and were legal.
struct Moment {
    Deal deal;
    std::uint16_t leader;
    std::uint16_t played[3];  // each 1 + 13 * suit + rank, or 0
};

// One thread at a time may ask.
class Solver {
public:
    virtual ~Solver() = default;

    // Fills `tricks[count]` with the tricks of each of `declarers[count]`.
    virtual void tricks(const Deal& deal, int strain, const std::uint8_t* declarers, int count,
                        std::int8_t* tricks) = 0;

    // Fills `tricks[4 * 13]` with declarer's tricks by the suit and rank of the opening lead.
    virtual void leads(const Deal& deal, int strain, int declarer, std::int8_t* tricks) = 0;

    // North-South's tricks from a moment on. While these two are asked about the moments of one
    // deal, each goes on from what the last found.
    virtual int outcome(const Moment& moment, int strain) = 0;

    // Fills `tricks[4 * 13]` with the outcome after each legal card.
    virtual void cards(const Moment& moment, int strain, std::int8_t* tricks) = 0;

    // Whether North-South can take so many tricks from a moment on, after any `card`, given as
    // 13 * suit + rank or -1. Verdicts are kept from deal to deal, which pays if the deals are
    // alike.
    virtual bool takes(const Moment& moment, int strain, int card, int tricks) = 0;

    // Drops the verdicts that are kept.
    virtual void start_afresh() = 0;

    // The positions visited so far at the start of a trick.
    virtual std::uint64_t nodes() const = 0;
};

// `table_size` is the most verdicts that are kept: a power of two, from 2^15 to 2^25. Each can take
// 27 bytes, which are claimed only as they are needed.
std::unique_ptr<Solver> make_portable_solver(std::uint32_t table_size);

// One of `plans/tasks.h`.
std::vector<std::int32_t> perform(Solver& solver, const std::int32_t* task);

// Null unless this processor has AVX2.
std::unique_ptr<Solver> make_avx2_solver(std::uint32_t table_size);

}  // namespace trickwise
