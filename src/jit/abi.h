// The contract between compiled kernels and the executor. It is private to one build: the build ID
// is part of the cache key.
//
// A kernel's object exports KERNEL_ENTRY and KERNEL_LAYOUT. It imports the aw_* functions declared
// here, and may import memcpy, memmove, memset and, on a CPU without the instructions, libm's fma,
// floor, ceil, trunc, rint and roundeven, in both precisions.
#ifndef ANYWARP_JIT_ABI_H
#define ANYWARP_JIT_ABI_H

#include <stdbool.h>
#include <stdint.h>

#define KERNEL_ENTRY "aw_step"
#define KERNEL_LAYOUT "aw_layout"

enum { WARP_SIZE = 32 };
#define ALL_LANES UINT32_MAX

#define each_lane(lane, lanes)                                                                     \
    for (uint32_t lane##s_left = (lanes), lane;                                                    \
         lane##s_left && ((lane) = (uint32_t)__builtin_ctz(lane##s_left), true);                   \
         lane##s_left &= lane##s_left - 1)

// A thread's index along an axis. The lanes that fill up the last warp count on along the last
// axis that is longer than 1, which keeps their pattern regular.
static inline uint32_t thread_index(const uint32_t *block, uint32_t thread, unsigned axis) {
    const unsigned last = block[2] > 1 ? 2 : block[1] > 1;
    for (unsigned i = 0; i < axis; i++) thread /= block[i];
    return axis > last ? 0 : axis == last ? thread : thread % block[axis];
}

// Inactive lanes may touch this much before and after shared and local memory.
enum { WINDOW_PADDING = 64 << 10, WINDOW_ALIGNMENT = 64 };

struct Launch;
struct Warp;

// Instrumented code calls this once for the warp, with a vector for each argument.
enum { PROBE_MAX_ARGUMENTS = 8 };
typedef void Probe(const struct Launch *launch, const struct Warp *warp, uint32_t lanes,
                   uint64_t code, uint32_t line, const uint64_t (*arguments)[WARP_SIZE]);

// What all the threads of a launch share.
typedef struct Launch {
    const void *params; // aligned to 16
    // By the variable's index in the module: the address of a .global variable, the offset from
    // `constants` of a .const one, and the handle of a texture, sampler or surface reference.
    const uint64_t *variables;
    const void *constants;
    Probe *probe;
    void *probe_state; // the tool's own
    uint32_t grid[3], block[3];
    uint32_t dynamic_shared_bytes;
    uint32_t grid_id;
    uint32_t processor_count;
    uint32_t grid_workspace[2]; // the address, high half first, of a cooperative launch's barrier
    _Atomic uint32_t streams;   // its output overflows the caches, so stores may bypass them
    _Atomic uint32_t cancelled; // polled in loops, which then report FAULT_CANCELLED
} Launch;

typedef struct ThreadBlock {
    char *shared;
    uint32_t index[3];
    uint32_t processor;
} ThreadBlock;

// Where a warp goes on from. Yields are numbered last, so that one threshold picks them out.
enum { POINT_NONE, POINT_START, POINT_FIRST_PARK, POINT_FIRST_YIELD = 1 << 20 };

// One warp's state. The kernel's frame follows it: scalars first, then vectors.
typedef struct Warp {
    uint32_t point;
    uint32_t lanes;    // those that go on from `point`
    uint32_t parked;   // those that wait in the scheduler's groups
    uint32_t patience; // turns of a spin loop before it parks
    uint32_t tid[3];   // of lane 0
    uint32_t index;    // in its block
    ThreadBlock *block;
    char *local;
    const uint32_t (*tids)[WARP_SIZE]; // each lane's tid.x, tid.y and tid.z
    struct Meeting *meeting;
} Warp;

// What lanes hand to each other through the scheduler, when they meet from different places.
typedef struct Meeting {
    uint64_t values[WARP_SIZE];  // in: each lane's operand. Out: those of all who came
    uint32_t members[WARP_SIZE]; // in: each lane's member mask
    uint32_t result;             // out: the lanes that came, or a barrier's count of votes
} Meeting;

enum { MOST_POINTER_PARAMS = 64 };

typedef struct KernelLayout {
    uint32_t warp_bytes;   // a Warp with its frame; a multiple of 64
    uint32_t scalar_bytes; // of the frame
    uint32_t local_bytes;  // for each thread
    uint32_t may_split;    // whether it calls aw_park
    uint32_t may_spin;     // whether it may wait for another block
    uint32_t has_points;   // whether a warp can stop before its end
    uint32_t has_yields;
    uint32_t flushes_subnormals; // whether it must run in the processor's mode that does so
    uint32_t has_barriers, repeats_barriers;
    uint32_t streamed_bytes; // that a thread writes, or does for each yield, and never reads
    uint32_t optimising_ms;  // if not 0, the code is rough, and good code takes this long to make
    // For each 8 bytes of the parameters, the low bits that the code assumes to be 0.
    uint8_t assumed_zeros[MOST_POINTER_PARAMS];
} KernelLayout;

// What a step leaves to do.
enum { STEP_AT_BARRIER = 1, STEP_YIELDED = 2, STEP_PARKED = 4 };

// Runs each warp of [first, end) whose point is at least `threshold`, up to its next stop: the end,
// a yield, or the block's plain barrier when all its lanes are there. Lanes that stop in any other
// way go through aw_park. Returns the STEP flags of all those warps.
typedef uint32_t KernelStep(const Launch *launch, Warp *first, Warp *end, uint32_t threshold);

typedef enum BarrierKind { BARRIER_WAIT, BARRIER_ARRIVE, BARRIER_COUNT } BarrierKind;

typedef enum ParkKind { PARK_SPIN, PARK_COLLECTIVE, PARK_BARRIER } ParkKind;

typedef struct Park {
    uint64_t live_scalars; // a bit for each 8 bytes of the frame; the last stands for all the rest
    uint32_t lanes, point, line;
    uint32_t kind;    // a ParkKind
    uint32_t variant; // a BarrierKind, or what a collective's partners must share
    uint32_t barrier, threads, votes;
} Park;

void aw_park(Warp *warp, const Park *park);

// A load or store whose addresses follow a pattern. See Shape in the compiler.
typedef struct LanePattern {
    int64_t steps[WARP_SIZE];
    int32_t wrap_steps[WARP_SIZE];
    uint64_t wrap_scale;
    uint32_t row_lanes, wrap_row_lanes;
    uint32_t element_bytes, element_count, alignment, is_store;
} LanePattern;

// The slow way to do such an access. `rows` has each row's address and, from WRAP_ROWS on, the
// indices that may wrap. `vectors` has 32 lanes of each element in turn.
enum { WRAP_ROWS = 8 };
void aw_move_lanes(const Warp *warp, const LanePattern *pattern, const uint64_t *rows,
                   uint32_t lanes, char *vectors, uint32_t line);

// The first vector becomes the first times the second, plus the third.
void aw_fuse_floats(float (*vectors)[2 * WARP_SIZE]);
void aw_fuse_doubles(double (*vectors)[WARP_SIZE]);

typedef enum Fault {
    FAULT_TRAP,
    FAULT_BREAKPOINT,
    FAULT_MISALIGNED,
    FAULT_BAD_FUNCTION_POINTER,
    FAULT_BAD_BRANCH_INDEX,
    FAULT_BAD_TEXTURE,    // an unbound reference, or a handle of the wrong kind
    FAULT_SURFACE_BOUNDS, // outside a surface, in .trap mode
    FAULT_BAD_BARRIER,    // an id above 15, or a count that is no multiple of 32
    FAULT_STACK_OVERFLOW,
    FAULT_WAIT_IN_CALL, // at a collective or in a spin loop, inside a recursive function
    FAULT_DEADLOCK,
    FAULT_OUT_OF_MEMORY, // the host has none for the block's state
    FAULT_CANCELLED,
} Fault;

// Ends the launch. `lanes` are the guilty ones, `line` is in the PTX, and `warp` may be null.
_Noreturn void aw_fault(const Warp *warp, uint32_t lanes, Fault fault, uint32_t line);

typedef enum Service {
    SERVICE_PRINTF, // (format, arguments)
    SERVICE_MALLOC, // (size)
    SERVICE_FREE,   // (pointer)
    SERVICE_ASSERT, // (expression, file, line, function)
    SERVICE_CLOCK,  // cycles, at the clock rate that the device reports
    SERVICE_TIME,   // nanoseconds
} Service;

enum { SERVICE_MAX_ARGUMENTS = 6 };

// Called for each active lane in ascending order; for the two clocks, once for the warp.
uint64_t aw_service(const Warp *warp, uint32_t lane, Service service, const uint64_t *arguments);

#endif
