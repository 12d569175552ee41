// Makes a failing kernel small. `still_fails` turns down kernels that have lost their one right
// answer, so any change may be tried.
#include <stdlib.h>

#include "kernel.h"

typedef bool Test(const Kernel *kernel);

static bool is_live(const Step *step) { return !step->removed && step->op != OP_LABEL; }

// Tries to remove each run of `length` steps, last first, since results are used after they are
// made.
static bool remove_runs(Kernel *kernel, Routine *routine, uint32_t length, Test *still_fails) {
    Step **run = (Step **)calloc(length, sizeof *run);
    bool shrunk = false;
    for (uint32_t at = routine->steps.count; run && at > 0;) {
        uint32_t count = 0;
        while (at > 0 && count < length)
            if (is_live(&routine->steps.at[--at]))
                (run[count++] = &routine->steps.at[at])->removed = true;
        if (count && still_fails(kernel))
            shrunk = true;
        else
            while (count) run[--count]->removed = false;
    }
    free((void *)run);
    return shrunk;
}

static bool try_step(Kernel *kernel, Step *step, Step simpler, Test *still_fails) {
    Step original = *step;
    *step = simpler;
    if (still_fails(kernel)) return true;
    *step = original;
    return false;
}

// Tries each step without its guard, as a constant, and as a copy of its first operand.
static bool simplify_steps(Kernel *kernel, Routine *routine, Test *still_fails) {
    bool shrunk = false;
    for (Step *step = routine->steps.at + routine->steps.count; step-- > routine->steps.at;) {
        if (!is_live(step)) continue;
        Step bare = *step;
        bare.guard = (Value){0};
        if (step->guard.kind) shrunk |= try_step(kernel, step, bare, still_fails);
        if (step->to.kind != 'r' || step->op == OP_MOVE) continue;
        shrunk |= try_step(kernel, step, (Step){OP_MOVE, step->to, .a = {'i', 1}}, still_fails) ||
                  (step->a.kind == 'r' &&
                   try_step(kernel, step, (Step){OP_MOVE, step->to, .a = step->a}, still_fails));
    }
    return shrunk;
}

void shrink_kernel(Kernel *kernel, Test *still_fails) {
    for (unsigned axis = 0; axis < 3; axis++) {
        uint32_t extent = kernel->grid[axis];
        kernel->grid[axis] = 1;
        if (extent > 1 && !still_fails(kernel)) kernel->grid[axis] = extent;
    }
    for (uint32_t longest = 256, shrunk = true; shrunk; longest = 2) {
        shrunk = false;
        for (uint32_t length = longest; length; length /= 2)
            for (uint32_t i = kernel->routines.count; i-- > 0;)
                shrunk |= remove_runs(kernel, &kernel->routines.at[i], length, still_fails);
        for (uint32_t i = kernel->routines.count; i-- > 0;)
            shrunk |= simplify_steps(kernel, &kernel->routines.at[i], still_fails);
    }
}
