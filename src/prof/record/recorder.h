// The profiler's half inside a program. It sleeps unless `anywarp prof` started that program.
#ifndef ANYWARP_PROF_RECORD_RECORDER_H
#define ANYWARP_PROF_RECORD_RECORDER_H

#include "driver/backend.h"
#include "prof/log.h"

// Called once, when the back end has been initialised.
void recorder_attach(Backend *backend, bool is_gpu);

// The rest is for this folder.

// Opens the log on first use. False if there is none, or while the program has stopped profiling.
bool recorder_is_on(void);
// With its process and its times set to the present.
Record record_begin(RecordKind kind);
// `counters` and `file` may be null.
void record_write(const Record *record, const Counters *counters, const char *name,
                  const char *file);

const char *copy_name(bool from_device, bool to_device);
#define FILL_NAME "[memset]"

void watch_cpu_device(bool counts);
void watch_with_events(Backend *backend, bool is_gpu);

#endif
