#include "check/report/report.h"

const char *const kind_names[KIND_COUNT] = {
    [KIND_OUT_OF_BOUNDS] = "out-of-bounds",
    [KIND_MISALIGNED] = "misaligned",
    [KIND_USE_AFTER_FREE] = "use-after-free",
    [KIND_UNINITIALIZED] = "uninitialized",
    [KIND_SHARED_RACE] = "shared-race",
    [KIND_GLOBAL_RACE] = "global-race",
    [KIND_BARRIER_DIVERGENCE] = "barrier-divergence",
    [KIND_DEADLOCK] = "deadlock",
    [KIND_LEAK] = "leak",
};

static bool is_same_place(Place a, Place b) {
    if (!a.site || !b.site) return a.site == b.site;
    if (strcmp(a.site->kernel, b.site->kernel) != 0) return false;
    if (a.file && b.file) return a.line == b.line && !strcmp(a.file, b.file);
    return a.site->ptx_line == b.site->ptx_line &&
           a.site->frames[0].address == b.site->frames[0].address;
}

// Unrolling and inlining make many instructions of one line.
static bool is_repeat(const Entry *a, const Entry *b) {
    const Place *mine = a->places, *theirs = b->places;
    if (a->kind != b->kind) return false;
    for (unsigned swap = 0; swap < 2; swap++)
        if (is_same_place(mine[ROLE_MAIN], theirs[swap ? ROLE_OTHER : ROLE_MAIN]) &&
            is_same_place(mine[ROLE_OTHER], theirs[swap ? ROLE_MAIN : ROLE_OTHER]))
            return true;
    return false;
}

static void add_entry(Report *report, Entry *entry) {
    if (is_suppressed(report, entry)) {
        report->suppressed++;
        return;
    }
    vec_each (earlier, &report->entries)
        if (is_repeat(earlier, entry)) {
            earlier->count += entry->count;
            return;
        }
    vec_push(report->arena, &report->entries, entry);
}

void report_read_log(Report *report, const Log *log) {
    report->is_cut_short = log->count > MOST_FINDINGS;
    for (uint32_t i = 0; i < log->count && i < MOST_FINDINGS; i++) {
        const Finding *finding = &log->findings[i];
        if (finding->kind == KIND_NONE || finding->kind >= KIND_COUNT) continue;
        Entry *entry = arena_new(report->arena, Entry);
        *entry = (Entry){finding->kind, finding->message, finding->memory, finding->count};
        for (Role role = ROLE_MAIN; role < ROLE_COUNT; role++)
            entry->places[role] = locate(report, &finding->sites[role]);
        add_entry(report, entry);
    }
}
