// The file through which a profiled program's processes report to `anywarp prof`. Each record is
// appended by one write, so a crash loses only the work in flight. It is private to one build.
#ifndef ANYWARP_PROF_LOG_H
#define ANYWARP_PROF_LOG_H

#include "prof/counters.h"

// A mode's letter, then the file's path.
#define LOG_VARIABLE "ANYWARP_PROF"

typedef enum LogMode {
    LOG_TIMES = 't',
    LOG_COUNTS = 'c',
    LOG_EVENT_TIMES = 'e', // as on a GPU, whatever the device: tests reach that code through it
} LogMode;

typedef enum RecordKind {
    RECORD_LAUNCH,
    RECORD_COPY,      // and fills
    RECORD_HOST_CALL, // a library's work, or the program's own function in a stream
    RECORD_RANGE,
    RECORD_MARK,
    RECORD_LINE,  // `name` is the kernel, and the counters add to earlier ones
    RECORD_START, // the program's first call of cuProfilerStart came before any cuProfilerStop
    RECORD_GPU,   // the times are of the GPU `name`
} RecordKind;

typedef struct LaunchShape {
    uint32_t grid[3], block[3];
    uint32_t shared_bytes;    // static and dynamic
    uint32_t local_bytes;     // of a thread
    uint32_t resident_blocks; // on one multiprocessor of the imitated card; 0 if unknown
} LaunchShape;

static inline uint32_t block_threads(const LaunchShape *shape) {
    return shape->block[0] * shape->block[1] * shape->block[2];
}
static inline uint32_t block_warps(const LaunchShape *shape) {
    return (block_threads(shape) + 31) / 32;
}
static inline uint64_t grid_blocks(const LaunchShape *shape) {
    return (uint64_t)shape->grid[0] * shape->grid[1] * shape->grid[2];
}

// Followed by Counters if it has them, by a name and a file, each ending in a zero byte, and by
// padding to a multiple of 8 bytes.
typedef struct Record {
    uint32_t size;
    uint8_t kind, has_counters;
    uint8_t is_after_start; // it was asked for after a RECORD_START
    uint32_t process, device;
    uint64_t track;            // a stream, where 0 is the default one; or an annotation's thread
    uint64_t asked_ns;         // when the program made the call
    uint64_t start_ns, end_ns; // of CLOCK_MONOTONIC
    union {
        LaunchShape shape;
        uint64_t bytes;
        uint32_t line; // in the file; in the PTX if the file's name is empty
    };
} Record;

#endif
