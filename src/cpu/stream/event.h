// Events: each is the marker of its latest recording.
#ifndef ANYWARP_CPU_STREAM_EVENT_H
#define ANYWARP_CPU_STREAM_EVENT_H

#include "cpu/memory/range.h"
#include "cpu/stream/stream.h"

struct CUevent_st {
    Object object;
    unsigned flags;
    ExecMarker *marker; // null until it is recorded
    // If it was last recorded in a capturing stream: that capture, and the stream's frontier then.
    uint64_t capture_id;
    List capture_frontier;
    // If it is shared with other processes; the block only in the one that made it.
    struct EventCounts *counts;
    Range counts_block;
};

CUresult event_check(CUevent event);
// These two take no notice of captures.
CUresult event_record(CUevent event, CUstream stream);
CUresult event_await(CUevent event, CUstream stream);

void events_destroy_all(CUcontext context);

CUresult shared_event_record(CUevent event, CUstream stream);
// A new marker for its latest recording in any process, or null if that has been reached.
ExecMarker *shared_event_marker(CUevent event);
void shared_event_close(CUevent event);

#endif
