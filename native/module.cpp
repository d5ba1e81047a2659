// The extension module `trickwise.solving._search`. It keeps to Python's limited API.
//
// It checks only that each buffer is of the right size. `native.py` checks what is in them, and
// lets one thread at a time ask a solver.

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <cstring>
#include <new>

#include "solver.h"

namespace {

using trickwise::Deal;
using trickwise::Moment;
using trickwise::Solver;

constexpr const char* capsule_name = "trickwise.solving._search.Solver";

struct Buffer : Py_buffer {
    Buffer() : Py_buffer{} {}
    Buffer(const Buffer&) = delete;
    ~Buffer() { PyBuffer_Release(this); }

    Py_buffer* view() { return this; }
};

Solver* solver_in(PyObject* capsule) {
    return static_cast<Solver*>(PyCapsule_GetPointer(capsule, capsule_name));
}

// Calls `solve(solver, problem, answer)` for each deal or moment, without the GIL.
template <class Problem, class Solve>
PyObject* solve_each(PyObject* capsule, const Buffer& problems, const Buffer& answers,
                     Py_ssize_t answer_size, Solve solve) {
    constexpr Py_ssize_t problem_size = sizeof(Problem);
    Solver* solver = solver_in(capsule);
    if (!solver) return nullptr;
    const Py_ssize_t count = problems.len / problem_size;
    if (problems.len != count * problem_size || answers.len != count * answer_size) {
        PyErr_SetString(PyExc_ValueError, "The problems and answers do not match in size.");
        return nullptr;
    }

    bool out_of_memory = false;
    PyThreadState* thread = PyEval_SaveThread();
    try {
        for (Py_ssize_t index = 0; index < count; ++index) {
            Problem problem;
            std::memcpy(&problem, static_cast<const char*>(problems.buf) + index * problem_size,
                        sizeof problem);
            solve(*solver, problem, static_cast<std::int8_t*>(answers.buf) + index * answer_size);
        }
    } catch (const std::bad_alloc&) {
        out_of_memory = true;
    }
    PyEval_RestoreThread(thread);
    return out_of_memory ? PyErr_NoMemory() : Py_BuildValue("");
}

PyObject* new_solver(PyObject*, PyObject* arguments) {
    int portable;
    unsigned table_size;
    if (!PyArg_ParseTuple(arguments, "pI", &portable, &table_size)) return nullptr;
    try {
        std::unique_ptr<Solver> solver =
            portable ? nullptr : trickwise::make_avx2_solver(table_size);
        const char* instructions = solver ? "avx2" : "portable";
        if (!solver) solver = trickwise::make_portable_solver(table_size);
        PyObject* capsule = PyCapsule_New(solver.get(), capsule_name,
                                          [](PyObject* unused) { delete solver_in(unused); });
        if (!capsule) return nullptr;
        solver.release();
        return Py_BuildValue("Ns", capsule, instructions);
    } catch (const std::bad_alloc&) {
        return PyErr_NoMemory();
    }
}

PyObject* tricks(PyObject*, PyObject* arguments) {
    PyObject* capsule;
    Buffer deals, declarers, answers;
    int strain;
    if (!PyArg_ParseTuple(arguments, "Oy*iy*w*", &capsule, deals.view(), &strain, declarers.view(),
                          answers.view()))
        return nullptr;
    return solve_each<Deal>(capsule, deals, answers, declarers.len,
                            [&](Solver& solver, const Deal& deal, std::int8_t* answer) {
                                solver.tricks(deal, strain,
                                              static_cast<std::uint8_t*>(declarers.buf),
                                              static_cast<int>(declarers.len), answer);
                            });
}

PyObject* leads(PyObject*, PyObject* arguments) {
    PyObject* capsule;
    Buffer deals, answers;
    int strain, declarer;
    if (!PyArg_ParseTuple(arguments, "Oy*iiw*", &capsule, deals.view(), &strain, &declarer,
                          answers.view()))
        return nullptr;
    return solve_each<Deal>(capsule, deals, answers, 4 * 13,
                            [&](Solver& solver, const Deal& deal, std::int8_t* answer) {
                                solver.leads(deal, strain, declarer, answer);
                            });
}

PyObject* play(PyObject*, PyObject* arguments) {
    PyObject* capsule;
    Buffer moments, answers;
    int strain, each_card;
    if (!PyArg_ParseTuple(arguments, "Oy*ipw*", &capsule, moments.view(), &strain, &each_card,
                          answers.view()))
        return nullptr;
    return solve_each<Moment>(capsule, moments, answers, each_card ? 4 * 13 : 1,
                              [&](Solver& solver, const Moment& moment, std::int8_t* answer) {
                                  if (each_card) return solver.cards(moment, strain, answer);
                                  *answer =
                                      static_cast<std::int8_t>(solver.outcome(moment, strain));
                              });
}

PyObject* perform(PyObject*, PyObject* arguments) {
    PyObject* capsule;
    Buffer task;
    if (!PyArg_ParseTuple(arguments, "Oy*", &capsule, task.view())) return nullptr;
    Solver* solver = solver_in(capsule);
    if (!solver) return nullptr;
    std::vector<std::int32_t> answer;  // which stays empty only if memory runs out
    PyThreadState* thread = PyEval_SaveThread();
    try {
        answer = trickwise::perform(*solver, static_cast<const std::int32_t*>(task.buf));
    } catch (const std::bad_alloc&) {
    }
    PyEval_RestoreThread(thread);
    if (answer.empty()) return PyErr_NoMemory();
    return PyBytes_FromStringAndSize(reinterpret_cast<const char*>(answer.data()),
                                     static_cast<Py_ssize_t>(sizeof answer[0] * answer.size()));
}

PyObject* nodes(PyObject*, PyObject* capsule) {
    const Solver* solver = solver_in(capsule);
    return solver ? PyLong_FromUnsignedLongLong(solver->nodes()) : nullptr;
}

PyMethodDef functions[] = {
    {"new_solver", new_solver, METH_VARARGS, nullptr},
    {"tricks", tricks, METH_VARARGS, nullptr},
    {"leads", leads, METH_VARARGS, nullptr},
    {"play", play, METH_VARARGS, nullptr},
    {"perform", perform, METH_VARARGS, nullptr},
    {"nodes", nodes, METH_O, nullptr},
    {nullptr, nullptr, 0, nullptr},
};

PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, nullptr},
};

PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "_search", nullptr, 0, functions, slots, nullptr, nullptr, nullptr,
};

}  // namespace

PyMODINIT_FUNC PyInit__search() { return PyModuleDef_Init(&definition); }
