#include "prof/record/recorder.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/arena.h"
#include "exec/host.h"

static struct {
    LogMode mode; // 0 without a log
    int file;
    _Atomic bool is_stopped, is_steered, is_after_start, has_lost_records;
} recorder;

static void open_log(void) {
    const char *setting = secure_getenv(LOG_VARIABLE);
    if (!setting || !*setting) return;
    recorder.file = open(setting + 1, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (recorder.file < 0)
        tell_user("this process is not profiled: cannot open %s: %m", setting + 1);
    else
        recorder.mode = (LogMode)*setting;
}

bool recorder_is_on(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_log);
    return recorder.mode && !recorder.is_stopped;
}

Record record_begin(RecordKind kind) {
    const uint64_t now = monotonic_ns();
    return (Record){.kind = kind,
                    .is_after_start = recorder.is_after_start,
                    .process = (uint32_t)getpid(),
                    .asked_ns = now,
                    .start_ns = now,
                    .end_ns = now};
}

void record_write(const Record *record, const Counters *counters, const char *name,
                  const char *file) {
    static const char padding[8];
    Record head = *record;
    if (!file) file = "";
    struct iovec parts[] = {{&head, sizeof head},
                            {(void *)counters, counters ? sizeof *counters : 0},
                            {(void *)name, strlen(name) + 1},
                            {(void *)file, strlen(file) + 1},
                            {(void *)padding, 0}};
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) size += parts[i].iov_len;
    head.size = (uint32_t)align_up(size, sizeof padding);
    head.has_counters = counters != NULL;
    parts[COUNT_OF(parts) - 1].iov_len = head.size - size;
    if (recorder.has_lost_records || writev(recorder.file, parts, COUNT_OF(parts)) == head.size)
        return;
    if (!atomic_exchange(&recorder.has_lost_records, true))
        tell_user("the profile ends early: its temporary file cannot be written");
}

const char *copy_name(bool from_device, bool to_device) {
    static const char *const names[2][2] = {{"[memcpy HtoH]", "[memcpy HtoD]"},
                                            {"[memcpy DtoH]", "[memcpy DtoD]"}};
    return names[from_device][to_device];
}

// A program whose first word on the matter is "start" does not want what came before.
static CUresult start_profiling(void) {
    if (!atomic_exchange(&recorder.is_steered, true)) {
        recorder.is_after_start = true;
        const Record record = record_begin(RECORD_START);
        record_write(&record, NULL, "", NULL);
    }
    recorder.is_stopped = false;
    return CUDA_SUCCESS;
}

static CUresult stop_profiling(void) {
    recorder.is_steered = recorder.is_stopped = true;
    return CUDA_SUCCESS;
}

void recorder_attach(Backend *backend, bool is_gpu) {
    if (!recorder_is_on()) return;
    backend->cuProfilerStart = start_profiling;
    backend->cuProfilerStop = stop_profiling;
    if (is_gpu || recorder.mode == LOG_EVENT_TIMES)
        watch_with_events(backend, is_gpu);
    else
        watch_cpu_device(recorder.mode == LOG_COUNTS);
}
