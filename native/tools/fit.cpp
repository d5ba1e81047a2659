// Fits the engine's numbers from nothing. `fit.py` builds this, and gives it the deals.
//
//   fit SEED < rounds > numbers
//
// A round is a count, and then that many problems. It solves them with the numbers so far, samples
// the choices that the search meets, and moves the numbers to suit the latest samples.

#define TRICKWISE_BUILD fitting
#define TRICKWISE_FITTING

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "guessing.h"
#include "training.h"

using namespace trickwise;
using namespace trickwise::fitting;

namespace {

constexpr std::size_t kept_rounds = 6;  // and so the times that a sample is studied

struct Problem {
    Deal deal;
    std::uint16_t strain, declarer;
    enum : std::uint16_t { contract, both_partners, every_lead } question;
};

struct Solution {
    std::int8_t tricks;
    std::uint64_t nodes;
    std::vector<Lesson> lessons;
};

std::vector<std::vector<Problem>> read_rounds() {
    std::vector<std::vector<Problem>> rounds;
    for (std::uint32_t size; std::fread(&size, sizeof size, 1, stdin) == 1;)
        if (std::fread(rounds.emplace_back(size).data(), sizeof(Problem), size, stdin) != size)
            std::exit(1);
    return rounds;
}

// Declarer's tricks. The later searches of a deal have more of a history, so they are sampled too.
std::int8_t ask(Solver& solver, const Problem& problem) {
    std::int8_t tricks[4 * 13];
    if (problem.question == Problem::every_lead) {
        solver.leads(problem.deal, problem.strain, problem.declarer, tricks);
        std::replace(tricks, std::end(tricks), not_held, std::int8_t{13});
        return *std::min_element(tricks, std::end(tricks));
    }
    const std::uint8_t declarers[] = {static_cast<std::uint8_t>(problem.declarer),
                                      static_cast<std::uint8_t>(partner_of(problem.declarer))};
    solver.tricks(problem.deal, problem.strain, declarers,
                  problem.question == Problem::contract ? 1 : 2, tricks);
    return tricks[0];
}

// Each problem has a seed of its own, so the number of threads changes nothing.
std::vector<Solution> solve(const std::vector<Problem>& problems, std::uint64_t first_seed) {
    std::vector<Solution> solutions(problems.size());
    std::atomic<std::size_t> next{0};
    auto work = [&] {
        SearchingSolver<Sampler> solver(table_size);
        for (std::size_t index; (index = next++) < problems.size();) {
            solver.search.nodes = 0;
            solver.search.hooks.start_deal(solver.search, first_seed + index);
            solutions[index].tricks = ask(solver, problems[index]);
            solutions[index].nodes = solver.nodes();
            for (const Sample& sample : solver.search.hooks.samples)
                solutions[index].lessons.push_back(lesson_from(sample));
        }
    };
    std::vector<std::thread> threads(std::max(1u, std::thread::hardware_concurrency()));
    for (std::thread& thread : threads) thread = std::thread(work);
    for (std::thread& thread : threads) thread.join();
    return solutions;
}

// The network has not yet studied these lessons, so its regret shows whether a trait really helps.
void report(const std::vector<Solution>& solutions, const Network& network) {
    double nodes = 0, regret = 0, lessons = 0;
    for (const Solution& solution : solutions) {
        nodes += static_cast<double>(solution.nodes);
        for (const Lesson& lesson : solution.lessons) regret += network.regret(lesson), ++lessons;
    }
    std::fprintf(stderr, "%.0f nodes a deal, %.0f samples, regret %.4f\n",
                 nodes / static_cast<double>(solutions.size()), lessons, regret / lessons);
}

template <class Number, std::size_t size>
void print(const char* declaration, const Number (&numbers)[size], std::size_t in_a_line) {
    std::printf("%s = {\n", declaration);
    for (std::size_t index = 0; index < size; ++index)
        std::printf((index + 1) % in_a_line ? "%d," : "%d,\n", numbers[index]);
    std::printf("};\n");
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: fit SEED < rounds > numbers\n", stderr);
        return 2;
    }
    std::uint64_t seed = std::strtoull(argv[1], nullptr, 10) << 32;
    Chance chance(seed);
    Network network(chance);
    GuessFitter guess;
    const std::vector<std::vector<Problem>> rounds = read_rounds();
    std::vector<std::vector<Solution>> latest;
    for (std::size_t round = 0; round < rounds.size(); ++round) {
        const std::vector<Problem>& problems = rounds[round];
        if (latest.size() == kept_rounds) latest.erase(latest.begin());
        latest.push_back(solve(problems, seed += problems.size()));
        std::fprintf(stderr, "Round %zu of %zu: ", round + 1, rounds.size());
        report(latest.back(), network);

        for (std::size_t index = 0; index < problems.size(); ++index) {
            const auto& [deal, strain, declarer, question] = problems[index];
            const Position opening = Position::opening(deal, strain, left_of(declarer));
            if (opening.tricks_left == 13) guess.add(opening, latest.back()[index].tricks);
        }
        guess.install();

        std::vector<const Lesson*> lessons;
        for (const std::vector<Solution>& solutions : latest)
            for (const Solution& solution : solutions)
                for (const Lesson& lesson : solution.lessons) lessons.push_back(&lesson);
        chance.shuffle(lessons);
        network.learn(lessons, 1 - static_cast<float>(round) / static_cast<float>(rounds.size()));
        network.install();
    }
    print("inline constexpr int worth[]", fitted::worth, Assets::kinds);
    print("alignas(64) inline constexpr std::int16_t weights[]", fitted::weights, units);
}
