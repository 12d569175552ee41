#include "prof/report/profile.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/demangle.h"

typedef VEC(const Record *) Records;

#define sort(vec, compare)                                                                         \
    if ((vec)->count) qsort((void *)(vec)->at, (vec)->count, sizeof *(vec)->at, compare)
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static const Counters *counters_of(const Record *record) {
    return record->has_counters ? (const Counters *)(record + 1) : NULL;
}

static const char *name_of(const Record *record) {
    return (const char *)(record + 1) + (record->has_counters ? sizeof(Counters) : 0);
}

static const char *file_of(const Record *record) { return strchr(name_of(record), 0) + 1; }

static int by_time_asked(const void *first, const void *second) {
    const Record *a = *(const Record *const *)first, *b = *(const Record *const *)second;
    return a->asked_ns == b->asked_ns ? ORDER(a, b) : ORDER(a->asked_ns, b->asked_ns);
}

// Stops at a record that was cut short.
static Records read_records(Arena *arena, const char *log, size_t size) {
    Records all = {0}, wanted = {0};
    bool has_start = false;
    for (size_t at = 0; size - at > sizeof(Record);) {
        const Record *record = (const Record *)(log + at);
        if (record->size <= sizeof *record || record->size > size - at) break;
        has_start |= record->kind == RECORD_START;
        vec_push(arena, &all, record);
        at += record->size;
    }
    vec_each (record, &all)
        if (!has_start || record->is_after_start || record->kind == RECORD_GPU)
            vec_push(arena, &wanted, record);
    sort(&wanted, by_time_asked);
    return wanted;
}

const char *kind_name(RecordKind kind) {
    static const char *const names[] = {[RECORD_LAUNCH] = "kernel",
                                        [RECORD_COPY] = "copy",
                                        [RECORD_HOST_CALL] = "call",
                                        [RECORD_RANGE] = "range",
                                        [RECORD_MARK] = "mark"};
    return names[kind];
}

static uint32_t resident_warps(const LaunchShape *shape) {
    return shape->resident_blocks * block_warps(shape);
}

static const Summary *summarise(Profile *profile, const Record *record) {
    Arena *arena = profile->arena;
    const char *symbol = name_of(record);
    void **slot = map_slot(arena, &profile->summary_by_symbol, symbol, strlen(symbol));
    if (!*slot) {
        char *readable = demangle(symbol);
        Summary *added = *slot = arena_new(arena, Summary);
        *added = (Summary){record->kind, readable ? arena_format(arena, "%s", readable) : symbol,
                           symbol, .least_ns = UINT64_MAX};
        free(readable);
        vec_push(arena, &profile->summaries, added);
    }
    Summary *summary = *slot;
    const uint64_t duration = record->end_ns - record->start_ns;
    summary->calls++;
    summary->total_ns += duration;
    if (duration < summary->least_ns) summary->least_ns = duration;
    if (duration > summary->most_ns) summary->most_ns = duration;
    if (record->kind == RECORD_COPY) summary->bytes += record->bytes;
    if (record->kind == RECORD_LAUNCH &&
        (!summary->emptiest || resident_warps(&record->shape) < resident_warps(summary->emptiest)))
        summary->emptiest = &record->shape;
    return summary;
}

typedef struct Tracks {
    Map by_identity;
    uint32_t streams;
    VEC(uint64_t) busy_until; // for each row of the ranges that belong to no thread
} Tracks;

// Such ranges need not nest, which viewers expect of those on one track.
static uint32_t free_row(Arena *arena, Tracks *known, const Record *range) {
    uint32_t row = 0;
    while (row < known->busy_until.count && known->busy_until.at[row] > range->start_ns) row++;
    if (row == known->busy_until.count) vec_push(arena, &known->busy_until, 0);
    known->busy_until.at[row] = range->end_ns;
    return row;
}

static const Track *track_of(Profile *profile, Tracks *known, const Record *record) {
    Arena *arena = profile->arena;
    const bool is_stream = record->kind < RECORD_RANGE;
    const uint32_t row = is_stream || record->track ? 0 : free_row(arena, known, record);
    const uint64_t identity[] = {is_stream, record->process, record->device, record->track, row};
    void **slot = map_slot(arena, &known->by_identity, identity, sizeof identity);
    if (*slot) return *slot;
    Track *track = *slot = arena_new(arena, Track);
    *track = (Track){"Default stream", profile->tracks.count, record->process, record->device};
    if (is_stream && record->track) {
        track->stream = ++known->streams;
        track->name = arena_format(arena, "Stream %u", track->stream);
    }
    if (record->device)
        track->name = arena_format(arena, "%s, device %u", track->name, record->device);
    if (!is_stream)
        track->name = record->track
                          ? arena_format(arena, "NVTX, thread %u", (unsigned)record->track)
                          : "NVTX";
    vec_push(arena, &profile->tracks, track);
    return track;
}

static int by_total_time(const void *first, const void *second) {
    const Summary *a = *(Summary *const *)first, *b = *(Summary *const *)second;
    return ORDER(b->total_ns, a->total_ns);
}

void profile_read_activities(Profile *profile, const char *log, size_t size) {
    const Records records = read_records(profile->arena, log, size);
    Tracks tracks = {0};
    uint64_t origin = UINT64_MAX;
    vec_each (record, &records)
        if (record->kind <= RECORD_MARK && record->start_ns < origin) origin = record->start_ns;
    vec_each (record, &records) {
        if (record->kind == RECORD_GPU) profile->gpu = name_of(record);
        if (record->kind > RECORD_MARK) continue;
        const Summary *summary = record->kind < RECORD_RANGE ? summarise(profile, record) : NULL;
        vec_push(profile->arena, &profile->activities,
                 (Activity){record, summary ? summary->name : name_of(record),
                            record->start_ns - origin, record->end_ns - record->start_ns,
                            track_of(profile, &tracks, record), summary});
        profile->launch_count += record->kind == RECORD_LAUNCH;
        if (record->end_ns - origin > profile->span_ns) profile->span_ns = record->end_ns - origin;
    }
    if (profile->has_times) sort(&profile->summaries, by_total_time);
}

static Summary *summary_of(const Profile *profile, const Record *record) {
    return map_get(&profile->summary_by_symbol, name_of(record), strlen(name_of(record)));
}

static void add_line(Profile *profile, Map *lines, const Record *record) {
    Arena *arena = profile->arena;
    Summary *kernel = summary_of(profile, record);
    if (!kernel) return;
    const char *file = file_of(record);
    const char *key = arena_format(arena, "%p %u %s", (void *)kernel, record->line, file);
    Line **line = (Line **)map_slot(arena, lines, key, strlen(key));
    if (!*line) {
        *line = arena_new(arena, Line);
        **line = (Line){*file ? file : NULL, record->line};
        vec_push(arena, &kernel->lines, *line);
    }
    counters_add(&(*line)->counters, counters_of(record));
}

static int by_place(const void *first, const void *second) {
    const Line *a = *(Line *const *)first, *b = *(Line *const *)second;
    const int order = strcmp(a->file ? a->file : "", b->file ? b->file : "");
    return order ? order : ORDER(a->number, b->number);
}

// The counted launches of one kernel in one shape. The timed run's take them in turn.
typedef struct Alike {
    Records launches;
    uint32_t taken;
} Alike;

static Alike *alike(Profile *profile, Map *groups, const Record *launch) {
    uintptr_t key[1 + sizeof(LaunchShape) / sizeof(uintptr_t) + 1] = {
        (uintptr_t)summary_of(profile, launch)};
    memcpy(key + 1, &launch->shape, sizeof launch->shape);
    void **slot = map_slot(profile->arena, groups, key, sizeof key);
    return *slot ? *slot : (*slot = arena_new(profile->arena, Alike));
}

void profile_read_counters(Profile *profile, const char *log, size_t size) {
    const Records records = read_records(profile->arena, log, size);
    Map lines = {0}, groups = {0};
    profile->has_counters = true;
    vec_each (record, &records) {
        if (!record->has_counters) continue;
        if (record->kind == RECORD_LINE) {
            add_line(profile, &lines, record);
        } else {
            Alike *group = alike(profile, &groups, record);
            vec_push(profile->arena, &group->launches, record);
        }
    }
    for (uint32_t i = 0; i < profile->activities.count; i++) {
        Activity *activity = &profile->activities.at[i];
        if (activity->record->kind != RECORD_LAUNCH) continue;
        Alike *group = alike(profile, &groups, activity->record);
        if (group->taken == group->launches.count) {
            profile->uncounted_launches++;
            continue;
        }
        activity->counters = counters_of(group->launches.at[group->taken++]);
        counters_add(&summary_of(profile, activity->record)->counters, activity->counters);
    }
    vec_each (summary, &profile->summaries) sort(&summary->lines, by_place);
}

typedef struct SourceJob {
    Arena *arena;
    const char *file;
    Words *lines;
} SourceJob;

static void read_source(void *context) {
    const SourceJob *job = context;
    const char *cursor = read_file(job->arena, job->file, NULL);
    for (const char *line; (line = next_line(job->arena, &cursor));)
        vec_push(job->arena, job->lines, line);
}

const Words *profile_source(Profile *profile, const char *file) {
    void **slot = map_slot(profile->arena, &profile->source_by_file, file, strlen(file));
    if (*slot) return *slot;
    SourceJob job = {profile->arena, file, *slot = arena_new(profile->arena, Words)};
    struct stat status;
    Error error;
    if (!stat(file, &status) && S_ISREG(status.st_mode))
        arena_try(profile->arena, &error, read_source, &job);
    return job.lines;
}
