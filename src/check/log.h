// The file through which checked processes hand their findings to `anywarp check`. Each maps it, so
// what it found survives a crash. It is private to one build.
#ifndef ANYWARP_CHECK_LOG_H
#define ANYWARP_CHECK_LOG_H

#include <stdbool.h>
#include <stdint.h>

#define LOG_VARIABLE "ANYWARP_CHECK"

typedef enum Kind {
    KIND_NONE,
    KIND_OUT_OF_BOUNDS,
    KIND_MISALIGNED,
    KIND_USE_AFTER_FREE,
    KIND_UNINITIALIZED,
    KIND_SHARED_RACE,
    KIND_GLOBAL_RACE,
    KIND_BARRIER_DIVERGENCE,
    KIND_DEADLOCK,
    KIND_LEAK,
    KIND_COUNT,
} Kind;

enum { TEXT_BYTES = 512, SITE_FRAMES = 6, MOST_FINDINGS = 1024 };

typedef struct Frame {
    char object[TEXT_BYTES];
    uint64_t address; // as linked
} Frame;

// A thread at a line of a kernel, or a host call.
typedef struct Site {
    char deed[32]; // empty if there is no such site
    char kernel[TEXT_BYTES], file[TEXT_BYTES];
    uint32_t line, ptx_line;
    uint32_t block[3], thread[3];
    Frame frames[SITE_FRAMES];
} Site;

typedef enum Role { ROLE_MAIN, ROLE_OTHER, ROLE_ALLOCATION, ROLE_FREE, ROLE_COUNT } Role;

typedef struct Finding {
    _Atomic uint32_t kind; // set last
    _Atomic uint64_t count;
    char message[TEXT_BYTES];
    char memory[TEXT_BYTES]; // "a 600-byte device allocation"
    Site sites[ROLE_COUNT];
} Finding;

typedef struct Log {
    bool only_memory;
    _Atomic uint32_t processes; // that joined
    _Atomic uint32_t count;     // may exceed the room
    Finding findings[MOST_FINDINGS];
} Log;

#endif
