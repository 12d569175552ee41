// A kernel launch as a task.
#include <stdlib.h>
#include <string.h>

#include "base/demangle.h"
#include "exec/checker.h"
#include "exec/code/variant.h"
#include "exec/context_state.h"
#include "exec/device/output.h"
#include "exec/device/runner.h"
#include "exec/host.h"
#include "exec/texture.h"
#include "exec/work/order.h"

// The parameters follow it. For a kernel that uses texture or surface references, so do its own
// table of variables and copies of the references, which the host is then free to bind again.
typedef struct LaunchTask {
    Task task;
    const Kernel *kernel;
    Variant *variant;
    _Atomic uint64_t busy_ns;
    _Atomic bool timed_out;
    Grid grid;
    uint64_t workspace; // where the blocks of a cooperative launch meet
    _Alignas(16) char parameters[];
} LaunchTask;

static void cancel(Task *task) { atomic_store(&((LaunchTask *)task)->grid.launch.cancelled, 1); }

static void time_out(Task *task) {
    ((LaunchTask *)task)->timed_out = true;
    cancel(task);
}

// Only a context's first fault is reported, since the others are likely to be its echoes. The
// message comes before the error, at which the program may exit.
static void fail(ExecContext *context, const Kernel *kernel, const Error *fault) {
    pthread_mutex_lock(&context->failing);
    if (!exec_context_fault(context)) {
        output_flush();
        char *readable = demangle(kernel->function->name);
        tell_user("kernel %s %s", readable ? readable : kernel->function->name, fault->message);
        free(readable);
        exec_context_cancel(context, fault->code);
    }
    pthread_mutex_unlock(&context->failing);
}

static bool is_small(const Grid *grid) {
    enum { MOST_THREADS = 1 << 16 };
    const uint32_t *block = grid->launch.block;
    return grid->unit_count > 1 &&
           grid->block_count <= MOST_THREADS / (block[0] * block[1] * block[2]) &&
           !grid->layout->may_spin;
}

// Calling in a worker costs more than a few microseconds of work. The last launches tell how much
// a small grid has; one long launch is remembered for a while.
static void limit_workers(Task *task) {
    enum { NS_PER_WORKER = 6000 };
    LaunchTask *launch = (LaunchTask *)task;
    Variant *variant = launch->variant;
    if (!is_small(&launch->grid)) return;
    const uint64_t useful = variant->block_ns * launch->grid.block_count / NS_PER_WORKER + 1;
    if (variant->block_ns && useful < task->vacancies)
        task->vacancies = launch->grid.worker_count = (uint32_t)useful;
    variant->block_ns -= variant->block_ns / 4;
}

static void note_time(LaunchTask *launch, uint64_t ns) {
    Variant *variant = launch->variant;
    variant->spent_ns += ns;
    const uint64_t block_ns = (launch->busy_ns += ns) / launch->grid.block_count + 1;
    if (block_ns > variant->block_ns) variant->block_ns = block_ns;
}

static void run(Task *task) {
    LaunchTask *launch = (LaunchTask *)task;
    Error fault;
    uint64_t start_ns =
        launch->grid.layout->optimising_ms || is_small(&launch->grid) ? monotonic_ns() : 0;
    if (runner_run(&launch->grid, launch->kernel, &fault) && launch->timed_out)
        error_set(&fault, ERROR_LAUNCH_TIMEOUT,
                  "ran past the limit of %g seconds (ANYWARP_TIMEOUT)", host()->timeout_seconds);
    if (start_ns) note_time(launch, monotonic_ns() - start_ns);
    if (fault.code) fail(task->queue->context, launch->kernel, &fault);
}

static void release(Task *task) {
    if (checker) checker->launched(&((LaunchTask *)task)->grid);
    free(task);
}

static const TaskKind launch_kind = {.run = run,
                                     .prepare = limit_workers,
                                     .cancel = cancel,
                                     .time_out = time_out,
                                     .release = release};

static void copy_parameters(char *to, const ExecLaunch *launch) {
    const ExecKernel *kernel = launch->kernel;
    if (!launch->arguments) {
        if (kernel->parameter_bytes) memcpy(to, launch->parameters, kernel->parameter_bytes);
        return;
    }
    for (uint32_t i = 0; i < kernel->parameter_count; i++)
        memcpy(to + kernel->parameters[i].offset, launch->arguments[i], kernel->parameters[i].size);
}

static size_t snapshot_bytes(const Kernel *kernel) {
    if (!kernel->references.count) return 0;
    return kernel->module->ptx->variables.count * sizeof(uint64_t) +
           kernel->references.count * sizeof(Texture);
}

// Returns the table of variables, or null. An unbound reference has a null handle.
static const uint64_t *snapshot_references(const Kernel *kernel, void *room, Error *error) {
    const ExecModule *module = kernel->module;
    if (!kernel->references.count) return module->addresses;
    uint32_t count = module->ptx->variables.count;
    uint64_t *addresses = memcpy(room, module->addresses, count * sizeof *addresses);
    Texture *copies = (Texture *)(addresses + count);
    vec_each (index, &kernel->references) {
        Texture *copy = copies++;
        *copy = *(const Texture *)(uintptr_t)addresses[index];
        addresses[index] = copy->channels ? (uintptr_t)copy : 0;
        bool is_texture = module->ptx->variables.at[index]->type != PTX_TYPE_SURFREF;
        if (is_texture && copy->channels && !exec_texture_prepare(copy, error)) return NULL;
    }
    return addresses;
}

bool exec_queue_launch(ExecQueue *queue, const ExecLaunch *launch, Error *error) {
    Kernel *kernel = (Kernel *)launch->kernel;
    size_t parameter_bytes = align_up(launch->kernel->parameter_bytes, 16);
    LaunchTask *task =
        task_new(&launch_kind, sizeof *task + parameter_bytes + snapshot_bytes(kernel), error);
    if (!task) return false;
    copy_parameters(task->parameters, launch);
    const uint64_t *variables =
        snapshot_references(kernel, task->parameters + parameter_bytes, error);
    Variant *variant = variables ? kernel_variant(launch, task->parameters, error) : NULL;
    if (!variant) {
        release_task(&task->task);
        return false;
    }

    task->kernel = kernel;
    task->variant = variant;
    task->grid = (Grid){
        .launch = {.params = task->parameters,
                   .variables = variables,
                   .constants = kernel->module->constants,
                   .probe = launch->probe,
                   .probe_state = launch->probe_state,
                   .grid = {launch->grid[0], launch->grid[1], launch->grid[2]},
                   .block = {launch->block[0], launch->block[1], launch->block[2]},
                   .dynamic_shared_bytes = launch->dynamic_shared_bytes,
                   .grid_id = ++queue->context->launches,
                   .processor_count = host()->threads},
        .step = variant->step,
        .layout = variant->layout,
        .shared_bytes = kernel->function->dynamic_shared_offset + launch->dynamic_shared_bytes,
    };
    if (launch->cooperative) {
        task->grid.launch.grid_workspace[0] = (uintptr_t)&task->workspace >> 32;
        task->grid.launch.grid_workspace[1] = (uint32_t)(uintptr_t)&task->workspace;
    }
    grid_plan(&task->grid, host()->threads);
    if (checker && !checker->launching(&task->grid, launch->kernel, error)) {
        release_task(&task->task);
        return false;
    }
    task->task.vacancies = task->grid.worker_count;
    return queue_submit(queue, &task->task, false, error);
}
