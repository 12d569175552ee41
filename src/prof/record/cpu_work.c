// Times the CPU device's work, from when a thread takes it up until the last one leaves it.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "cpu/watcher.h"
#include "exec/host.h"
#include "prof/record/counting.h"
#include "prof/record/recorder.h"
#include "prof/segments.h"

typedef struct Work {
    ExecObserver observer;
    Record record;
    const char *name; // a kernel's module outlives its launches
    Count *count;
} Work;

static bool is_counting;

static void finish(ExecObserver *observer) {
    Work *work = (Work *)observer;
    Counters counters;
    work->record.start_ns = observer->start_ns;
    work->record.end_ns = monotonic_ns();
    const bool is_counted = work->count && count_finish(work->count, &counters);
    if (observer->start_ns)
        record_write(&work->record, is_counted ? &counters : NULL, work->name, NULL);
    free(work);
}

static Work *expect(RecordKind kind, CUstream stream, const char *name) {
    Work *work = recorder_is_on() ? malloc(sizeof *work) : NULL;
    if (!work) return NULL;
    *work = (Work){{finish}, record_begin(kind), name};
    work->record.device = (uint32_t)stream->object.context->device;
    work->record.track = stream->kind == EXEC_QUEUE_LEGACY ? 0 : stream->object.id;
    exec_observe_next_work(&work->observer);
    return work;
}

static void expect_launch(CUstream stream, CUfunction function, ExecLaunch *launch) {
    Work *work = expect(RECORD_LAUNCH, stream, launch->kernel->name);
    if (!work) return;
    LaunchShape *shape = &work->record.shape;
    memcpy(shape->grid, launch->grid, sizeof shape->grid);
    memcpy(shape->block, launch->block, sizeof shape->block);
    shape->shared_bytes = launch->kernel->shared_bytes + launch->dynamic_shared_bytes;
    shape->local_bytes = launch->kernel->local_bytes;
    shape->resident_blocks = (uint32_t)function_blocks_per_multiprocessor(
        function, (int)block_threads(shape), launch->dynamic_shared_bytes);
    if (!is_counting || !(work->count = count_begin(launch->kernel, &work->record))) return;
    launch->probes = PROBES_COUNT;
    launch->probe = count_probe();
    launch->probe_state = work->count;
}

static void expect_transfer(CUstream stream, const Transfer *transfer) {
    const char *name =
        copy_name(transfer->from_kind >= MEMORY_MANAGED, transfer->to_kind >= MEMORY_MANAGED);
    Work *work = expect(RECORD_COPY, stream, transfer->value_bytes ? FILL_NAME : name);
    const ExecExtent extent = transfer->extent;
    if (work) work->record.bytes = extent.width * extent.height * extent.depth;
}

static void expect_host_call(CUstream stream, CUhostFn function) {
    static const char *const libraries[][2] = {
        {"libanywarp-cublas", "[cuBLAS]"},
        {"libanywarp-cufft", "[cuFFT]"},
        {"libanywarp-curand", "[cuRAND]"},
    };
    const char *name = "[host function]";
    Dl_info place;
    const bool is_placed = dladdr((void *)function, &place);
    for (size_t i = 0; is_placed && i < sizeof libraries / sizeof *libraries; i++)
        if (strstr(place.dli_fname, libraries[i][0])) name = libraries[i][1];
    expect(RECORD_HOST_CALL, stream, name);
}

void watch_cpu_device(bool counts) {
    static const Watcher profiler = {expect_launch, expect_transfer, expect_host_call};
    is_counting = counts;
    watcher = &profiler;
}
