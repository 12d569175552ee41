// Stream capture. A call that a capture forbids also invalidates it.
#ifndef ANYWARP_CPU_GRAPH_CAPTURE_H
#define ANYWARP_CPU_GRAPH_CAPTURE_H

#include "cpu/graph/graph.h"

// Lets the common case skip the rest.
extern _Atomic int captures_in_progress;

// These take a capturing stream. The first fills in the outputs among `params`.
CUresult capture_node(CUstream stream, CUgraphNodeParams *params, const NodeExtras *extras);
CUresult capture_record_event(CUstream stream, CUevent event);
// The stream is being destroyed.
void capture_abandon(CUstream stream);
// The stream or the event is captured. This is how a second stream joins a capture.
CUresult capture_await_event(CUstream stream, CUevent event);

// Fails if the stream's capture is invalid, or it is the legacy stream and would wait for a
// capture.
CUresult capture_admit(CUstream stream);
// These fail if the stream is capturing, the event is captured, or any stream of the context is.
CUresult capture_forbid(CUstream stream);
CUresult capture_forbid_event(CUevent event);
CUresult capture_forbid_context_wait(CUcontext context);
// For calls such as cuMemAlloc, which a graph would not repeat. The capture modes decide.
CUresult capture_forbid_unsafe_call(void);

#endif
