// Times work by a pair of events around it in its stream, as a GPU requires.
#ifndef ANYWARP_PROF_RECORD_EVENT_CLOCK_H
#define ANYWARP_PROF_RECORD_EVENT_CLOCK_H

#include "prof/record/recorder.h"

// The back end's own calls.
extern Backend unwatched;

typedef struct TimedWork TimedWork;

// Null if the work is not to be timed, as when it goes into a graph.
TimedWork *timed_work_begin(CUstream stream, const Record *record, const char *name);
// Accepts null, and returns `status`, which is that of queueing the work.
CUresult timed_work_end(TimedWork *work, CUresult status);
// Waits for all timed work and logs it. Call it before a context, and so its events, may end.
void timed_work_settle(void);

#endif
