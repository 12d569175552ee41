#include "prof/record/event_clock.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "exec/host.h"

// Events give differences as floats, which lose a microsecond over some seconds.
enum { ANCHOR_LIFE_NS = NS_PER_SECOND };

// An event whose time on the host's clock is known.
typedef struct Anchor {
    struct Anchor *next;
    CUcontext context;
    CUdevice device;
    CUevent event;
    uint64_t ns;
} Anchor;

struct TimedWork {
    TimedWork *next;
    const Anchor *anchor;
    CUstream stream;
    CUevent before, after;
    Record record;
    char name[];
};

Backend unwatched;

static struct {
    pthread_mutex_t lock;
    Anchor *anchors;
    TimedWork *oldest, **end;
    _Atomic pid_t process;
} pending = {PTHREAD_MUTEX_INITIALIZER, .end = &pending.oldest};

// A stream of its own waits for none of the program's work.
static Anchor *add_anchor(CUcontext context) {
    Anchor *anchor = calloc(1, sizeof *anchor);
    CUstream stream = NULL;
    const bool is_set = anchor && !unwatched.cuCtxGetDevice(&anchor->device) &&
                        !unwatched.cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING) &&
                        !unwatched.cuEventCreate(&anchor->event, CU_EVENT_DEFAULT) &&
                        !unwatched.cuEventRecord(anchor->event, stream) &&
                        !unwatched.cuEventSynchronize(anchor->event);
    const uint64_t now = monotonic_ns();
    if (stream) unwatched.cuStreamDestroy(stream);
    if (!is_set) {
        free(anchor);
        return NULL;
    }
    anchor->ns = now;
    anchor->context = context;
    anchor->next = pending.anchors;
    return pending.anchors = anchor;
}

static const Anchor *current_anchor(void) {
    CUcontext context;
    if (unwatched.cuCtxGetCurrent(&context) || !context) return NULL;
    pthread_mutex_lock(&pending.lock);
    Anchor *anchor = pending.anchors;
    while (anchor && anchor->context != context) anchor = anchor->next;
    if (!anchor || monotonic_ns() - anchor->ns > ANCHOR_LIFE_NS) anchor = add_anchor(context);
    pthread_mutex_unlock(&pending.lock);
    return anchor;
}

static void discard(TimedWork *work) {
    if (work->before) unwatched.cuEventDestroy(work->before);
    if (work->after) unwatched.cuEventDestroy(work->after);
    free(work);
}

TimedWork *timed_work_begin(CUstream stream, const Record *record, const char *name) {
    CUstreamCaptureStatus capture;
    if (unwatched.cuStreamIsCapturing(stream, &capture) || capture) return NULL;
    const Anchor *anchor = current_anchor();
    const size_t name_size = strlen(name) + 1;
    TimedWork *work = anchor ? malloc(sizeof *work + name_size) : NULL;
    if (!work) return NULL;
    *work = (TimedWork){.anchor = anchor, .stream = stream, .record = *record};
    memcpy(work->name, name, name_size);
    work->record.device = (uint32_t)anchor->device;
    work->record.track = stream == CU_STREAM_PER_THREAD ? (uint64_t)gettid()
                         : stream == CU_STREAM_LEGACY   ? 0
                                                        : (uintptr_t)stream;
    if (!unwatched.cuEventCreate(&work->before, CU_EVENT_DEFAULT) &&
        !unwatched.cuEventCreate(&work->after, CU_EVENT_DEFAULT) &&
        !unwatched.cuEventRecord(work->before, stream))
        return work;
    discard(work);
    return NULL;
}

static void log_oldest(void) {
    TimedWork *work = pending.oldest;
    if (!(pending.oldest = work->next)) pending.end = &pending.oldest;
    float start_ms, duration_ms;
    if (!unwatched.cuEventSynchronize(work->after) &&
        !unwatched.cuEventElapsedTime(&start_ms, work->anchor->event, work->before) &&
        !unwatched.cuEventElapsedTime(&duration_ms, work->before, work->after)) {
        work->record.start_ns = work->anchor->ns + (uint64_t)(int64_t)(start_ms * 1e6);
        work->record.end_ns = work->record.start_ns + (uint64_t)(duration_ms * 1e6);
        record_write(&work->record, NULL, work->name, NULL);
    }
    discard(work);
}

CUresult timed_work_end(TimedWork *work, CUresult status) {
    if (!work) return status;
    if (status || unwatched.cuEventRecord(work->after, work->stream)) {
        discard(work);
        return status;
    }
    pthread_mutex_lock(&pending.lock);
    pending.process = (pid_t)work->record.process;
    *pending.end = work;
    pending.end = &work->next;
    while (pending.oldest && unwatched.cuEventQuery(pending.oldest->after) != CUDA_ERROR_NOT_READY)
        log_oldest();
    pthread_mutex_unlock(&pending.lock);
    return status;
}

// Anchors are retired and not freed, since another thread may be between its two events.
void timed_work_settle(void) {
    if (pending.process != getpid()) return;
    pthread_mutex_lock(&pending.lock);
    while (pending.oldest) log_oldest();
    for (Anchor *anchor = pending.anchors; anchor; anchor = anchor->next) anchor->context = NULL;
    pthread_mutex_unlock(&pending.lock);
}
