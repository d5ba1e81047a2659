// The engine for any processor, with the vector instructions that all of its kind have.

#define TRICKWISE_BUILD portable

#include "questions.h"

std::unique_ptr<trickwise::Solver> trickwise::make_portable_solver(std::uint32_t table_size) {
    return std::make_unique<portable::SearchingSolver<>>(table_size);
}
