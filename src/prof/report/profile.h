// A program's profile: what the timed run did, joined with what the counting run found.
#ifndef ANYWARP_PROF_REPORT_PROFILE_H
#define ANYWARP_PROF_REPORT_PROFILE_H

#include "base/map.h"
#include "cc/text.h"
#include "image/arch.h"
#include "prof/log.h"

typedef struct Line {
    const char *file; // null for a line of PTX
    uint32_t number;
    Counters counters;
} Line;

typedef struct Advice {
    const char *kind, *finding, *remedy;
    const Line *line; // null if it is about the whole kernel
    uint64_t waste;   // its weight among the kernel's advice
} Advice;

// All the launches of one kernel, or all the copies in one direction.
typedef struct Summary {
    RecordKind kind;
    const char *name, *symbol;
    uint64_t calls, total_ns, least_ns, most_ns, bytes;
    const LaunchShape *emptiest; // the launch that keeps the fewest warps resident
    Counters counters;
    VEC(Line *) lines;  // by file and number
    VEC(Advice) advice; // the weightiest first
} Summary;

// A row of the timeline: a stream, or a thread's annotations.
typedef struct Track {
    const char *name;
    uint32_t index, process, device, stream; // streams count from 1; the default one is 0
} Track;

typedef struct Activity {
    const Record *record;
    const char *name;
    uint64_t start_ns, duration_ns; // from the profile's start
    const Track *track;
    const Summary *summary;   // null for an annotation
    const Counters *counters; // null unless it was counted
} Activity;

typedef struct Profile {
    Arena *arena;
    const char *command;
    const char *gpu;  // null for the CPU device
    const Arch *arch; // the card that the advice is for
    bool has_times, has_counters;
    uint64_t span_ns, launch_count, uncounted_launches;
    VEC(Activity) activities; // in the order that the program asked for them
    VEC(Summary *) summaries; // the longest first
    VEC(Track *) tracks;
    Map summary_by_symbol, source_by_file;
} Profile;

// These take the contents of a log. The counting run's may be the same one.
void profile_read_activities(Profile *profile, const char *log, size_t size);
void profile_read_counters(Profile *profile, const char *log, size_t size);

// The lines of a source file; none if it cannot be read.
const Words *profile_source(Profile *profile, const char *file);

static inline const char *profile_device(const Profile *profile) {
    return profile->gpu ? "gpu" : "cpu";
}
const char *kind_name(RecordKind kind);

// advice.c
void advise(const Profile *profile, Summary *kernel);
// The share of a multiprocessor's warps that the launch keeps resident; -1 if unknown.
int occupancy_percent(const Profile *profile, const LaunchShape *shape);
// Instructions issued, and one more for each needless sector.
uint64_t line_cost(const Line *line);

#endif
