#include "prof/record/counting.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "exec/module_state.h"
#include "exec/scheduler.h"
#include "prof/record/access_cost.h"
#include "prof/record/meters.h"
#include "prof/record/recorder.h"

// The lines' counters gather here between writes to the log. It outlives the kernel's module.
typedef struct CountedKernel {
    KernelMeters plan;
    const char *name;
    Record record;
    uint64_t launches;
} CountedKernel;

// A meter mostly sees its lanes' addresses lie just as they did the last time, only further on.
typedef struct Pattern {
    uint64_t distances[WARP_SIZE]; // from lane 0
    uint64_t traits;               // all else that the cost depends on
    unsigned cost;
} Pattern;
enum { PATTERN_COUNT = 64 };

typedef struct Sheet {
    struct Sheet *next;
    const void *thread;
    Pattern patterns[PATTERN_COUNT];
    Reading readings[];
} Sheet;

struct Count {
    uint64_t id;
    const Kernel *kernel;
    const Record *launch;
    CountedKernel *counted;
    Sheet *_Atomic sheets;
    _Atomic bool is_incomplete;
};

static struct {
    pthread_mutex_t lock;
    Arena arena;
    Map by_identity;
    VEC(CountedKernel *) all;
    uint64_t last_id;
    pid_t process;
} kernels = {PTHREAD_MUTEX_INITIALIZER};

// The sheet that this thread used last.
static _Thread_local struct {
    uint64_t id;
    Sheet *sheet;
} recent __attribute__((tls_model("initial-exec")));

static void write_lines(CountedKernel *counted) {
    vec_each (line, &counted->plan.lines) {
        if (!line->counters.inst_executed) continue;
        counted->record.line = line->number;
        record_write(&counted->record, &line->counters, counted->name, line->file);
        line->counters = (Counters){0};
    }
}

// It runs after the program's own exit handlers, which may still launch kernels.
__attribute__((destructor)) static void write_all_lines(void) {
    if (!kernels.process || kernels.process != getpid()) return;
    pthread_mutex_lock(&kernels.lock);
    vec_each (counted, &kernels.all) write_lines(counted);
    pthread_mutex_unlock(&kernels.lock);
}

static void find_counted_kernel(void *context) {
    Count *count = context;
    const Kernel *kernel = count->kernel;
    Arena *arena = &kernels.arena;
    const uint64_t identity[] = {kernel->module->serial, kernel->function->index,
                                 count->launch->is_after_start};
    void **known = map_slot(arena, &kernels.by_identity, identity, sizeof identity);
    if (!*known) {
        CountedKernel *counted = arena_new(arena, CountedKernel);
        meters_plan(&counted->plan, arena, kernel->module->ptx, kernel->function);
        counted->name = arena_format(arena, "%s", kernel->function->name);
        counted->record = *count->launch;
        counted->record.kind = RECORD_LINE;
        vec_push(arena, &kernels.all, counted);
        kernels.process = getpid();
        *known = counted;
    }
    count->counted = *known;
    count->id = ++kernels.last_id;
}

Count *count_begin(const ExecKernel *kernel, const Record *launch) {
    Count *count = malloc(sizeof *count);
    if (!count) return NULL;
    *count = (Count){.kernel = (const Kernel *)kernel, .launch = launch};
    Error error;
    pthread_mutex_lock(&kernels.lock);
    const bool is_planned = arena_try(&kernels.arena, &error, find_counted_kernel, count);
    pthread_mutex_unlock(&kernels.lock);
    if (is_planned) return count;
    free(count);
    return NULL;
}

__attribute__((noinline)) static bool take_sheet(Count *count) {
    Sheet *sheet = count->sheets;
    while (sheet && sheet->thread != &recent) sheet = sheet->next;
    if (!sheet) {
        sheet = calloc(1, sizeof *sheet + count->counted->plan.meters.count * sizeof(Reading));
        if (!sheet) return !(count->is_incomplete = true);
        sheet->thread = &recent;
        while (!atomic_compare_exchange_weak(&count->sheets, &sheet->next, sheet)) {
        }
    }
    recent.id = count->id;
    recent.sheet = sheet;
    return true;
}

// The lanes whose value lies in [start, start + size).
static inline uint32_t lanes_within(const uint64_t *values, uint64_t start, uint64_t size) {
    uint64_t lanes = 0;
    for (uint64_t lane = 0; lane < WARP_SIZE; lane++)
        lanes |= (uint64_t)(values[lane] - start < size) << lane;
    return (uint32_t)lanes;
}

// Sectors or conflicts.
__attribute__((always_inline)) static inline unsigned
access_cost(Pattern *restrict last, Meter meter, uint32_t lanes, const uint64_t *restrict bases) {
    const uint64_t origin = bases[0];
    const uint64_t period = meter.kind == METER_GLOBAL ? SECTOR_BYTES : BANK_BYTES;
    const uint64_t traits = (uint64_t)lanes << 32 | meter.kind << 16 | meter.bytes << 8 |
                            ((origin + meter.offset) & (period - 1));
    uint64_t difference = 0;
#pragma GCC unroll 8
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        difference |= (bases[lane] - origin) ^ last->distances[lane];
    if (!difference && traits == last->traits) return last->cost;
    last->traits = traits;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) last->distances[lane] = bases[lane] - origin;
    return last->cost = meter.kind == METER_GLOBAL
                            ? distinct_sectors(bases, meter.offset, lanes)
                            : bank_conflicts(bases, meter.offset, meter.bytes, lanes);
}

// Of the lanes `reached`, the guard lets `lanes` through. Without `values`, they all have the same.
__attribute__((always_inline)) static inline void measure(Sheet *sheet, uint32_t index, Meter meter,
                                                          uint32_t reached, uint32_t lanes,
                                                          const uint64_t *values) {
    if (!lanes) return;
    const unsigned threads = (unsigned)__builtin_popcount(lanes);
    Reading *reading = &sheet->readings[index];
    Pattern *last = &sheet->patterns[index % PATTERN_COUNT];
    reading->warps++;
    reading->threads += threads;
    if (meter.kind == METER_BRANCH || meter.kind == METER_INDEXED_BRANCH) {
        if (values) lanes &= lanes_within(values, values[__builtin_ctz(lanes)], 1);
        reading->cost += lanes != reached;
    } else if (meter.kind == METER_GLOBAL) {
        const unsigned sectors = values ? access_cost(last, meter, lanes, values) : 1;
        const unsigned packed = (threads * meter.bytes + SECTOR_BYTES - 1) / SECTOR_BYTES;
        reading->cost += sectors;
        reading->ideal += packed < sectors ? packed : sectors;
    } else if (meter.kind == METER_SHARED && values) {
        reading->cost += access_cost(last, meter, lanes, values);
    }
}

// The lanes whose generic addresses are in global, shared and local memory.
WIDE_VECTORS static void sort_by_space(uint32_t *sorted, const Launch *launch, const Warp *warp,
                                       const uint64_t *addresses) {
    const Grid *grid = (const Grid *)launch;
    const ExecKernel *kernel = &((const Count *)launch->probe_state)->kernel->description;
    sorted[1] = lanes_within(addresses, (uintptr_t)warp->block->shared, grid->shared_bytes);
    sorted[2] = lanes_within(addresses, (uintptr_t)warp->local,
                             (uint64_t)grid->layout->local_bytes * WARP_SIZE);
    sorted[0] = ~(sorted[1] | sorted[2] |
                  lanes_within(addresses, (uintptr_t)launch->constants, kernel->constant_bytes) |
                  lanes_within(addresses, (uintptr_t)launch->params, kernel->parameter_bytes));
}

__attribute__((nonnull)) WIDE_VECTORS static void
read_meters(const Launch *launch, const Warp *warp, uint32_t reached, uint64_t code, uint32_t line,
            const uint64_t (*arguments)[WARP_SIZE]) {
    (void)line;
    Count *count = launch->probe_state;
    if (recent.id != count->id && !take_sheet(count)) return;
    const KernelMeters *plan = &count->counted->plan;
    const MeterRange range = plan->segments[code >> 32][(uint32_t)code];
    Sheet *sheet = recent.sheet;
    measure(sheet, range.first, (Meter){METER_LANES}, reached, reached, NULL);
    for (uint32_t i = range.first + 1; i < range.end; i++) {
        const Meter meter = plan->meters.at[i];
        const uint64_t *values = meter.value == NO_ARGUMENT ? NULL : arguments[meter.value];
        const uint32_t lanes =
            meter.guard == NO_ARGUMENT ? reached : reached & (uint32_t)*arguments[meter.guard];
        if (meter.kind != METER_GENERIC || meter.value == NO_ARGUMENT) {
            measure(sheet, i, meter, reached, lanes, values);
            continue;
        }
        uint32_t sorted[METER_GENERIC - METER_GLOBAL];
        sort_by_space(sorted, launch, warp, values);
        for (unsigned space = 0; space < COUNT_OF(sorted); space++) {
            i++;
            measure(sheet, i, plan->meters.at[i], reached, lanes & sorted[space], values);
        }
    }
}

Probe *count_probe(void) { return read_meters; }

bool count_finish(Count *count, Counters *total) {
    CountedKernel *counted = count->counted;
    const LaunchShape *shape = &count->launch->shape;
    *total = (Counters){.warps_launched = grid_blocks(shape) * block_warps(shape)};
    pthread_mutex_lock(&kernels.lock);
    for (Sheet *sheet = count->sheets, *next; sheet; sheet = next) {
        meters_settle(&counted->plan, sheet->readings, total);
        next = sheet->next;
        free(sheet);
    }
    // Ever more rarely: the log stays small, and a program that crashes still leaves most lines.
    counted->launches++;
    if (!(counted->launches & (counted->launches - 1)) || counted->launches % 256 == 0)
        write_lines(counted);
    pthread_mutex_unlock(&kernels.lock);
    const bool is_complete = !count->is_incomplete;
    free(count);
    return is_complete;
}
