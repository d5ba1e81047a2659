// The engine as a WebAssembly module. It imports nothing, and serves one worker.

#define TRICKWISE_BUILD wasm
#define _LIBCPP_VERBOSE_ABORT(...) __builtin_trap()

#include "plans/tasks.h"
#include "questions.h"

using namespace trickwise::wasm;

namespace {

// As `trickwise/solving/queries.py` lays them out.
struct Problem {
    enum Kind { contract, leads, outcome, cards };

    trickwise::Deal deal;
    std::uint8_t strain;
    std::uint8_t kind : 2, first : 6;
    std::uint8_t seat : 2, second : 6;  // the declarer, or in the play the leader
    std::uint8_t third;
};
using Answer = std::int8_t[4 * 13];

constexpr int most_problems = 64;
constexpr std::uint32_t table_size = 1 << 20;  // 27 MB at most

Problem problems[most_problems];
Answer answers[most_problems];

// Nothing is ever destroyed, since nothing here could run at an exit.
SearchingSolver<>& shared_solver() {
    static auto& solver = *new SearchingSolver<>(table_size);
    return solver;
}

List<int>& numbers() {
    static auto& task_or_answer = *new List<int>;
    return task_or_answer;
}

bool differ_only_in_declarer(const Problem& one, const Problem& other) {
    for (int seat = 0; seat < 4; ++seat)
        for (int suit = 0; suit < 4; ++suit)
            if (one.deal.holdings[seat][suit] != other.deal.holdings[seat][suit]) return false;
    return one.strain == other.strain && one.kind == other.kind;
}

}  // namespace

#define EXPORT(name) extern "C" __attribute__((export_name(#name)))

EXPORT(problems) Problem* problems_address() { return problems; }
EXPORT(answers) Answer* answers_address() { return answers; }

// Answers the first `count` problems. The declarers of a strain go together, which is quicker.
EXPORT(solve) void solve(int count) {
    auto& solver = shared_solver();
    std::memset(answers, 0, count * sizeof(Answer));
    for (int first = 0, size = 1; first < count; first += size, size = 1) {
        const Problem& problem = problems[first];
        const trickwise::Moment moment{
            problem.deal, problem.seat, {problem.first, problem.second, problem.third}};
        std::int8_t* const answer = answers[first];
        if (problem.kind == Problem::leads)
            solver.leads(problem.deal, problem.strain, problem.seat, answer);
        if (problem.kind == Problem::outcome)
            *answer = static_cast<std::int8_t>(solver.outcome(moment, problem.strain));
        if (problem.kind == Problem::cards) solver.cards(moment, problem.strain, answer);
        if (problem.kind != Problem::contract) continue;

        std::uint8_t declarers[4] = {problem.seat};
        std::int8_t tricks[4];
        for (; size < 4 && first + size < count; ++size) {
            if (!differ_only_in_declarer(problem, problems[first + size])) break;
            declarers[size] = problems[first + size].seat;
        }
        solver.tricks(problem.deal, problem.strain, declarers, size, tricks);
        for (int index = 0; index < size; ++index) answers[first + index][0] = tricks[index];
    }
}

// Where so many numbers of a task go, or those of its answer are.
EXPORT(numbers) int* numbers_address(int count) {
    numbers().resize(static_cast<std::size_t>(count));
    return numbers().data();
}

// Puts its answer in the task's place, and gives how many numbers that has.
EXPORT(perform) int perform() {
    numbers() = Task(numbers().data()).perform(shared_solver());
    return numbers().length();
}

// These stand in for the C and C++ libraries, which would take minutes to build. Sizes are rounded
// up to powers of two, and each has a list of free blocks.
namespace {

struct Block {
    Block* next;
};

Block* free_blocks[32];

int class_of(std::size_t size) { return highest_index(std::max<std::size_t>(size, 16) * 2 - 1); }

void* claim(std::size_t size) {
    constexpr std::size_t page = 1 << 16, refused = ~std::size_t{0};
    static std::size_t next = 0, end = 0;
    if (size > end - next) {
        const std::size_t pages = (size + page - 1) / page,
                          start = __builtin_wasm_memory_grow(0, pages);
        if (start == refused) __builtin_trap();
        if (!next) next = start * page;
        end = (start + pages) * page;
    }
    return reinterpret_cast<void*>(std::exchange(next, next + size));
}

}  // namespace

void* operator new(std::size_t size) {
    if (Block*& first = free_blocks[class_of(size)]) return std::exchange(first, first->next);
    return claim(std::size_t{1} << class_of(size));
}

void operator delete(void* memory, std::size_t size) noexcept {
    Block*& first = free_blocks[class_of(size)];
    first = new (memory) Block{first};
}

void* operator new[](std::size_t size) { return claim((size + 15) / 16 * 16); }
void operator delete[](void*) noexcept {}
