// The log's findings, as the user sees them: with source lines, folded, and less the suppressed.
#ifndef ANYWARP_CHECK_REPORT_REPORT_H
#define ANYWARP_CHECK_REPORT_REPORT_H

#include "base/map.h"
#include "cc/text.h"
#include "check/log.h"

typedef struct Place {
    const Site *site;          // null if the finding has none in this role
    const char *file, *source; // null if unknown; the second is the line's text
    uint32_t line;
} Place;

typedef struct Entry {
    Kind kind;
    const char *message, *memory;
    uint64_t count;
    Place places[ROLE_COUNT];
} Entry;

typedef struct Suppression {
    const char *kind, *pattern;
} Suppression;

typedef struct Report {
    Arena *arena;
    VEC(Suppression) suppressions;
    VEC(Entry *) entries;
    uint32_t suppressed;
    bool is_cut_short; // the log was full
    Map sources;       // the text of files
} Report;

extern const char *const kind_names[KIND_COUNT];

void report_read_log(Report *report, const Log *log);
Place locate(Report *report, const Site *site);

void read_suppressions(Report *report, const char *path);
bool is_suppressed(const Report *report, const Entry *entry);

typedef void ReportFormat(const Report *report, Text *text);
ReportFormat findings_as_text, findings_as_json, findings_as_sarif;

#endif
