// What compiled kernels ask of the executor: aw_fault and aw_service.
#include <stdio.h>

#include "exec/checker.h"
#include "exec/context_state.h"
#include "exec/device/output.h"
#include "exec/device/runner.h"
#include "exec/host.h"

// The codes are those that a GPU gives, where it notices at all.
static const struct {
    ErrorCode code;
    const char *deed;
} faults[] = {
    [FAULT_TRAP] = {ERROR_LAUNCH_FAILED, "trapped"},
    [FAULT_BREAKPOINT] = {ERROR_LAUNCH_FAILED, "hit a breakpoint, with no debugger"},
    [FAULT_MISALIGNED] = {ERROR_MISALIGNED_ADDRESS, "used a misaligned address"},
    [FAULT_BAD_FUNCTION_POINTER] = {ERROR_INVALID_PC,
                                    "called through a pointer to no device function of that type"},
    [FAULT_BAD_BRANCH_INDEX] = {ERROR_INVALID_PC, "branched past the end of a list of targets"},
    [FAULT_BAD_TEXTURE] = {ERROR_ILLEGAL_ADDRESS, "used an unbound or invalid texture or surface"},
    [FAULT_SURFACE_BOUNDS] = {ERROR_ILLEGAL_ADDRESS,
                              "went outside a surface whose boundary mode is to trap"},
    [FAULT_BAD_BARRIER] = {ERROR_ILLEGAL_INSTRUCTION,
                           "named a barrier above 15, or a count that is no multiple of 32"},
    [FAULT_STACK_OVERFLOW] = {ERROR_ILLEGAL_ADDRESS,
                              "overflowed its stack (cudaLimitStackSize sets the size)"},
    [FAULT_WAIT_IN_CALL] = {ERROR_NOT_SUPPORTED,
                            "waited for other threads inside a recursive function, which the CPU "
                            "device does not support"},
    [FAULT_DEADLOCK] = {ERROR_LAUNCH_FAILED, "is deadlocked: all its threads wait for each other"},
    [FAULT_OUT_OF_MEMORY] = {ERROR_OUT_OF_MEMORY, "found no host memory for its blocks"},
    [FAULT_CANCELLED] = {ERROR_NONE, "was cancelled"},
};

typedef struct Place {
    char text[128];
} Place;

static Place place_of(const Warp *warp, uint32_t lane) {
    Place place;
    const uint32_t *block = warp->block->index;
    snprintf(place.text, sizeof place.text, "block: [%u,%u,%u], thread: [%u,%u,%u]", block[0],
             block[1], block[2], warp->tids[0][lane], warp->tids[1][lane], warp->tids[2][lane]);
    return place;
}

// Null unless the module was built with line information.
static const PtxLocation *source_of(uint32_t line) {
    vec_each (function, &runner_kernel()->function->reach)
        for (uint32_t i = 0; i < function->instructions.count; i++)
            if (function->instructions.at[i].line == line)
                return function->instructions.at[i].location;
    return NULL;
}

void aw_fault(const Warp *warp, uint32_t lanes, Fault fault, uint32_t line) {
    if (checker) checker->faulting(warp, lanes, fault, line);
    ErrorCode code = faults[fault].code;
    const PtxLocation *source = line ? source_of(line) : NULL;
    char where[512] = "";
    if (source && source->file && source->line)
        snprintf(where, sizeof where, " at %s:%u", source->file, source->line);
    else if (line)
        snprintf(where, sizeof where, " at line %u of its PTX", line);
    if (!warp) runner_fail(code, "%s%s", faults[fault].deed, where);
    runner_fail(code, "%s%s (%s)", faults[fault].deed, where,
                place_of(warp, lanes ? __builtin_ctz(lanes) : 0).text);
}

static void *pointer(uint64_t argument) { return (void *)(uintptr_t)argument; }

static int print(const uint64_t *arguments) {
    Text *text = runner_text();
    int result = format_text(text, pointer(arguments[0]), pointer(arguments[1]));
    if (text->size) output_append(text->bytes, text->size);
    return result;
}

static _Noreturn void fail_assertion(const Warp *warp, uint32_t lane, const uint64_t *arguments) {
    const char *expression = pointer(arguments[0]), *file = pointer(arguments[1]);
    const char *function = pointer(arguments[3]);
    runner_fail(ERROR_ASSERT, "failed an assertion\n%s:%u: %s: %s Assertion `%s` failed.",
                file ? file : "?", (uint32_t)arguments[2], function ? function : "?",
                place_of(warp, lane).text, expression ? expression : "?");
}

static uint64_t allocate(ExecContext *context, size_t size) {
    const size_t limit = exec_context_limit(context, EXEC_LIMIT_HEAP_BYTES);
    const uint64_t start = (uintptr_t)heap_allocate(&context->heap, size, limit);
    if (start && checker) checker->allocated(start, size, CHECKED_HEAP);
    return start;
}

uint64_t aw_service(const Warp *warp, uint32_t lane, Service service, const uint64_t *arguments) {
    ExecContext *context = runner_kernel()->module->context;
    switch (service) {
    case SERVICE_PRINTF: return (uint32_t)print(arguments);
    case SERVICE_MALLOC: return allocate(context, arguments[0]);
    case SERVICE_FREE:
        if (checker) checker->freed(arguments[0]);
        if (heap_free(&context->heap, pointer(arguments[0]))) return 0;
        runner_fail(ERROR_LAUNCH_FAILED,
                    "freed %p, which is freed already or did not come from device malloc (%s)",
                    pointer(arguments[0]), place_of(warp, lane).text);
    case SERVICE_ASSERT: fail_assertion(warp, lane, arguments);
    case SERVICE_CLOCK: // EXEC_CLOCK_KHZ makes a cycle one nanosecond
    case SERVICE_TIME: return monotonic_ns();
    }
    return 0;
}
