// The searches that cannot see the defenders' cards, for any processor.

#define TRICKWISE_BUILD plans

#include "plans/tasks.h"

std::vector<std::int32_t> trickwise::perform(Solver& solver, const std::int32_t* task) {
    return plans::Task(task).perform(solver);
}
