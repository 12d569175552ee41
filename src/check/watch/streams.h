// The order between launches and transfers, as the program stated it with streams, events and
// waits: a vector clock for each queue, and one for the host.
#ifndef ANYWARP_CHECK_WATCH_STREAMS_H
#define ANYWARP_CHECK_WATCH_STREAMS_H

#include "check/watch/findings.h"
#include "exec/checker.h"

// Queues that share a track seem more ordered than they are, which can only hide a race.
enum { TRACKS = 32 };

typedef struct Clock {
    uint64_t tickets[TRACKS]; // of the last work on each track that comes before
} Clock;

typedef struct Span {
    uint64_t start, size;
} Span;

typedef struct Work {
    Clock clock;
    uint64_t ticket;
    uint32_t track;
    bool is_ordered; // it may have waited in a way that clocks do not show
    // A launch. Blocks are numbered through all launches, from 1.
    const Kernel *kernel;
    uint32_t grid[3], block[3];
    uint64_t first_block, block_count;
    // A transfer.
    Span to, from;
    Trace call;
} Work;

// The next task that this thread queues is `work`. Null to withdraw that.
void streams_expect(Work *work);
void streams_queuing(const ExecQueue *queue, const struct Task *task, uint64_t ticket);
void streams_following(const ExecQueue *queue, uint64_t marker_ticket);
void streams_drained(const ExecQueue *queue);

static inline bool work_follows(const Work *work, const Work *earlier) {
    return work->is_ordered || work->clock.tickets[earlier->track] >= earlier->ticket;
}

// The work that started last. All of this needs the lock on order.
enum { HISTORY_LENGTH = 256 };
typedef struct History {
    Work works[HISTORY_LENGTH];
    uint64_t count;
} History;
extern History history;

void history_add(Work *work); // numbers its blocks
const Work *history_launch_of(uint64_t block);
void history_forget(const ExecModule *module);

#endif
