// --json, and --trace, which is JSON in the Trace Event Format that Perfetto opens.
#include "inspect/json.h"

#include "prof/report/formats.h"

enum { JSON_VERSION = 1 };

// A launch that was not counted has none.
static void write_counters(Json *json, const Counters *counters) {
    json_open(json, "counters", '{');
#define COUNTER(name, meaning)                                                                     \
    if (counters) json_count(json, #name, (int64_t)counters->name);
#include "prof/counters.def"
    json_close(json, '}');
}

static void write_extent(Json *json, const char *key, const uint32_t *extent) {
    json_open(json, key, '[');
    for (unsigned axis = 0; axis < 3; axis++) json_count(json, NULL, extent[axis]);
    json_close(json, ']');
}

static void write_time(Json *json, const Profile *profile, const char *key, uint64_t ns) {
    json_count(json, key, profile->has_times ? (int64_t)ns : -1);
}

static void write_details(Json *json, const Profile *profile, const Activity *activity) {
    const Record *record = activity->record;
    if (record->kind == RECORD_COPY) json_count(json, "bytes", (int64_t)record->bytes);
    if (record->kind != RECORD_LAUNCH) return;
    json_string(json, "symbol", activity->summary->symbol);
    write_extent(json, "grid", record->shape.grid);
    write_extent(json, "block", record->shape.block);
    json_count(json, "shared_bytes", record->shape.shared_bytes);
    json_count(json, "local_bytes", record->shape.local_bytes);
    json_count(json, "occupancy_percent", occupancy_percent(profile, &record->shape));
    write_counters(json, activity->counters);
}

static void write_activities(Json *json, const Profile *profile, const char *key, RecordKind kind) {
    json_open(json, key, '[');
    vec_each (activity, &profile->activities) {
        if (activity.record->kind != kind) continue;
        json_open(json, NULL, '{');
        json_string(json, kind == RECORD_LAUNCH ? "kernel" : "name", activity.name);
        json_count(json, "process", activity.track->process);
        if (activity.summary) {
            json_count(json, "device", activity.track->device);
            json_count(json, "stream", activity.track->stream);
        }
        write_time(json, profile, "start_ns", activity.start_ns);
        write_time(json, profile, "duration_ns", activity.duration_ns);
        write_details(json, profile, &activity);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_place(Json *json, const Line *line) {
    json_string(json, "file", line ? line->file : NULL);
    json_count(json, "line", line && line->file ? (int64_t)line->number : -1);
    if (line && !line->file) json_count(json, "ptx_line", line->number);
}

static void write_kernel(Json *json, const Profile *profile, const Summary *kernel) {
    json_open(json, NULL, '{');
    json_string(json, "kernel", kernel->name);
    json_string(json, "symbol", kernel->symbol);
    json_count(json, "calls", (int64_t)kernel->calls);
    write_time(json, profile, "duration_ns", kernel->total_ns);
    write_counters(json, kernel->counters.warps_launched ? &kernel->counters : NULL);
    json_open(json, "advice", '[');
    vec_each (advice, &kernel->advice) {
        json_open(json, NULL, '{');
        json_string(json, "kind", advice.kind);
        write_place(json, advice.line);
        json_string(json, "message", advice.finding);
        json_string(json, "remedy", advice.remedy);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "lines", '[');
    vec_each (line, &kernel->lines) {
        json_open(json, NULL, '{');
        write_place(json, line);
        write_counters(json, &line->counters);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void format_json(Profile *profile, Text *out) {
    Json *json = &(Json){profile->arena, out};
    json_open(json, NULL, '{');
    json_count(json, "version", JSON_VERSION);
    json_string(json, "timed_on", profile->has_times ? profile_device(profile) : NULL);
    json_string(json, "gpu", profile->gpu);
    json_string(json, "arch",
                profile->gpu ? NULL : arena_format(profile->arena, "sm_%u", profile->arch->number));
    write_activities(json, profile, "launches", RECORD_LAUNCH);
    write_activities(json, profile, "copies", RECORD_COPY);
    write_activities(json, profile, "calls", RECORD_HOST_CALL);
    write_activities(json, profile, "ranges", RECORD_RANGE);
    write_activities(json, profile, "marks", RECORD_MARK);
    json_open(json, "kernels", '[');
    vec_each (summary, &profile->summaries)
        if (summary->kind == RECORD_LAUNCH) write_kernel(json, profile, summary);
    json_close(json, ']');
    json_close(json, '}');
}

static void open_event(Json *json, const char *phase, const char *name, const Track *track) {
    json_open(json, NULL, '{');
    json_string(json, "ph", phase);
    json_string(json, "name", name);
    json_count(json, "pid", track->process);
    json_count(json, "tid", track->index + 1);
}

static void write_label(Json *json, const char *what, const char *label, const Track *track) {
    open_event(json, "M", what, track);
    json_open(json, "args", '{');
    json_string(json, "name", label);
    json_close(json, '}');
    json_close(json, '}');
}

static void write_event(Json *json, const Profile *profile, const Activity *activity) {
    const RecordKind kind = activity->record->kind;
    open_event(json, kind == RECORD_MARK ? "i" : "X", activity->name, activity->track);
    json_string(json, "cat", kind_name(kind));
    json_thousandths(json, "ts", activity->start_ns);
    if (kind != RECORD_MARK) json_thousandths(json, "dur", activity->duration_ns);
    json_open(json, "args", '{');
    write_details(json, profile, activity);
    json_close(json, '}');
    json_close(json, '}');
}

void format_trace(Profile *profile, Text *out) {
    Json *json = &(Json){profile->arena, out};
    const char *process = arena_format(profile->arena, "%s, on the %s", profile->command,
                                       profile->gpu ? profile->gpu : "CPU");
    json_open(json, NULL, '{');
    json_string(json, "displayTimeUnit", "ns");
    json_open(json, "traceEvents", '[');
    vec_each (track, &profile->tracks) {
        write_label(json, "process_name", process, track);
        write_label(json, "thread_name", track->name, track);
    }
    vec_each (activity, &profile->activities) write_event(json, profile, &activity);
    json_close(json, ']');
    json_close(json, '}');
}
