// The engine in plain C++, for any processor.

#define TRICKWISE_BUILD portable

#include "questions.h"

std::unique_ptr<trickwise::Solver> trickwise::make_portable_solver() {
    return std::make_unique<portable::SearchingSolver<>>();
}
