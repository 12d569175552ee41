// --csv: a row for each launch, copy and call.
#include "prof/report/formats.h"

#define print(...) text_format(profile->arena, out, __VA_ARGS__)

// An apostrophe keeps a spreadsheet from taking the text for a formula.
static void print_quoted(const Profile *profile, Text *out, const char *text) {
    print("\"%s", *text && strchr("=+-@\t\r", *text) ? "'" : "");
    for (; *text; text++)
        text_append(profile->arena, out, *text == '"' ? "\"\"" : text, 1 + (*text == '"'));
    print("\"");
}

static void print_cell(const Profile *profile, Text *out, bool is_known, uint64_t value) {
    print(",");
    if (is_known) print("%llu", (unsigned long long)value);
}

static void print_row(const Profile *profile, Text *out, const Activity *activity) {
    const Record *record = activity->record;
    const Counters *counters = activity->counters;
    const bool is_launch = record->kind == RECORD_LAUNCH;
    print("%s,", kind_name(record->kind));
    print_quoted(profile, out, activity->name);
    print(",%u,%u,%s", activity->track->device, activity->track->stream,
          profile->has_times ? profile_device(profile) : "");
    print_cell(profile, out, profile->has_times, activity->start_ns);
    print_cell(profile, out, profile->has_times, activity->duration_ns);
    print_cell(profile, out, record->kind == RECORD_COPY, record->bytes);
    for (unsigned i = 0; i < 3; i++) print_cell(profile, out, is_launch, record->shape.grid[i]);
    for (unsigned i = 0; i < 3; i++) print_cell(profile, out, is_launch, record->shape.block[i]);
#define COUNTER(name, meaning) print_cell(profile, out, counters, counters ? counters->name : 0);
#include "prof/counters.def"
    print("\n");
}

void format_csv(Profile *profile, Text *out) {
    print("kind,name,device,stream,timed_on,start_ns,duration_ns,bytes,"
          "grid_x,grid_y,grid_z,block_x,block_y,block_z");
#define COUNTER(name, meaning) print("," #name);
#include "prof/counters.def"
    print("\n");
    vec_each (activity, &profile->activities)
        if (activity.summary) print_row(profile, out, &activity);
}
