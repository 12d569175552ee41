// Finds launches that spin for ever. One is stuck once, for a good while, no work has stored
// anything, and its threads have only read values that they had read before.
#include <string.h>

#include "check/watch/launch.h"
#include "exec/host.h"

enum { SEEN_BITS = 1 << 20, POLLS_A_TICK = 4096 };
#define PATIENCE_NS (UINT64_C(2) * NS_PER_SECOND)
#define LONGEST_TICK_NS (NS_PER_SECOND / 20) // so that time spent not running does not count

typedef struct Spins {
    uint64_t seen[SEEN_BITS / 64]; // a Bloom filter of addresses with their values
    uint32_t seen_count, polls;
    uint64_t last_tick_ns, stuck_ns;
} Spins;

_Atomic uint64_t last_progress_ns;

void end_deadlock(const Event *event, uint32_t lane, const char *message) {
    Finding *finding = event_finding(event, lane, KIND_DEADLOCK, "wait", 0);
    if (finding) finding_publish(finding, KIND_DEADLOCK, "%s", message);
    arena_fail(&event->run->arena, ERROR_LAUNCH_FAILED, "was ended in a deadlock");
}

static bool is_new(Spins *spins, const void *address, size_t size) {
    uint64_t value = 0;
    memcpy(&value, address, size < sizeof value ? size : sizeof value);
    const uint64_t mixer = UINT64_C(0x9e3779b97f4a7c15);
    const uint64_t bit =
        (((uintptr_t)address * mixer >> 7) + value) * mixer / (UINT64_MAX / SEEN_BITS + 1);
    if (spins->seen[bit / 64] >> bit % 64 & 1) return false;
    if (++spins->seen_count > SEEN_BITS / 4) {
        memset(spins->seen, 0, sizeof spins->seen);
        spins->seen_count = 0;
    }
    spins->seen[bit / 64] |= UINT64_C(1) << bit % 64;
    return true;
}

void note_poll(const Event *event, uint32_t lane, const void *address, bool host_can_write) {
    Run *run = event->run;
    if (!run->grid->layout->may_split) return;
    if (!run->spins) run->spins = arena_new(&run->arena, Spins);
    Spins *spins = run->spins;
    run->has_progressed |= host_can_write || is_new(spins, address, event_bytes(event));
    if (++spins->polls % POLLS_A_TICK) return;
    const uint64_t now = monotonic_ns(), elapsed = now - spins->last_tick_ns;
    if (run->has_progressed || last_progress_ns > spins->last_tick_ns)
        spins->stuck_ns = 0;
    else
        spins->stuck_ns += elapsed < LONGEST_TICK_NS ? elapsed : LONGEST_TICK_NS;
    if (run->has_progressed) last_progress_ns = now;
    spins->last_tick_ns = now;
    run->has_progressed = false;
    if (spins->stuck_ns > PATIENCE_NS)
        end_deadlock(event, lane,
                     "all threads that are left wait for a value that none will write");
}
