// What the executor and the CPU device tell `anywarp check`. `checker` is null in a plain run, and
// is set before main if at all.
#ifndef ANYWARP_EXEC_CHECKER_H
#define ANYWARP_EXEC_CHECKER_H

#include "exec/queue.h"
#include "jit/abi.h"

struct Grid;
struct Task;

typedef enum CheckedMemory {
    CHECKED_DEVICE,    // uninitialised at first, and out of the host's reach
    CHECKED_SHAREABLE, // managed or pinned
    CHECKED_GRAPH,     // device memory that the program need not free
    CHECKED_HEAP,      // from device malloc
    CHECKED_FOREIGN,   // registered, mapped or imported
    CHECKED_VARIABLE,
} CheckedMemory;

typedef struct Checker {
    uint32_t probes; // for JitVariant

    // Chooses where in the `stretch_bytes` at `stretch` a block lies. Returns 0 if there is no
    // room.
    uint64_t (*place)(uint64_t stretch, size_t stretch_bytes, size_t size, bool is_device);
    void (*vacate)(uint64_t start, size_t size);
    void (*allocated)(uint64_t start, size_t size, CheckedMemory kind);
    void (*freed)(uint64_t start);
    void (*exported)(uint64_t start); // to another process
    void (*loaded)(const ExecModule *module);
    void (*unloading)(const ExecModule *module);
    // The driver refused a copy or a fill of this range; or, if `size` is 0, to free it.
    void (*refused)(uint64_t start, size_t size);

    // These three come just before the work is queued, on the same thread. A fill has no `from`.
    bool (*launching)(struct Grid *grid, const ExecKernel *kernel, Error *error);
    void (*transferring)(ExecQueue *queue, ExecRegion to, ExecRegion from, ExecExtent extent);
    void (*calling)(ExecQueue *queue, const void *arguments, size_t size);
    void (*launched)(struct Grid *grid); // it has ended, or will never run

    // The order of work. These hold the pool's lock.
    void (*queuing)(const ExecQueue *queue, const struct Task *task, uint64_t ticket);
    void (*following)(const ExecQueue *queue, uint64_t marker_ticket); // a null queue is the host
    void (*drained)(const ExecQueue *queue); // the host saw it finish; null for all queues
    void (*idle)(void);

    // From a running kernel, which the checker may then end.
    void (*faulting)(const Warp *warp, uint32_t lanes, Fault fault, uint32_t line);
    void (*abandoned)(const Warp *warp, uint32_t lanes, uint32_t line); // by their partners
} Checker;

extern const Checker *checker;

#endif
