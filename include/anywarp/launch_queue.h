// Work that kernels have asked for: a variable of each module that launches from the device.
//
// A parent cannot wait for its children, so they may all run after it. The runtime empties the
// queue when a kernel ends, and runs what it finds. This needs nothing special of a back end.
#ifndef __ANYWARP_LAUNCH_QUEUE_H__
#define __ANYWARP_LAUNCH_QUEUE_H__

// Compiled programs hold these layouts, so a change needs a new name for the variable.
#define __ANYWARP_LAUNCH_QUEUE __anywarp_launch_queue_v1
#define __ANYWARP_LAUNCH_QUEUE_NAME "__anywarp_launch_queue_v1"

enum {
    __ANYWARP_QUEUE_BYTES = 16 << 20,
    __ANYWARP_REQUEST_ALIGNMENT = 64,
    // Kinds of request. One that is still 0 was never completed, and is skipped.
    __ANYWARP_LAUNCH = 1,
    __ANYWARP_COPY,
    __ANYWARP_FILL,
};

// A launch's parameters follow it, and then the next request, aligned.
typedef struct __attribute__((aligned(__ANYWARP_REQUEST_ALIGNMENT))) __anywarp_request {
    unsigned kind;
    unsigned is_tail; // runs after all else that its parent asked for
    unsigned parameter_bytes;
    unsigned shared_bytes;
    union {
        struct {
            unsigned long long kernel; // the address of a 32-bit length, then its name
            unsigned grid[3], block[3];
        } launch;
        struct {
            unsigned long long to, from, size; // `from` is the byte, for a fill
        } memory;
    } of;
} __anywarp_request;

typedef struct __anywarp_launch_queue {
    unsigned long long used; // exceeds the capacity if a request was refused
    unsigned last_error;
    __attribute__((aligned(__ANYWARP_REQUEST_ALIGNMENT))) char requests[__ANYWARP_QUEUE_BYTES];
} __anywarp_launch_queue;

#endif
