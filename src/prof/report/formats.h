// The forms in which a profile is written. Names and source text stay text in each.
#ifndef ANYWARP_PROF_REPORT_FORMATS_H
#define ANYWARP_PROF_REPORT_FORMATS_H

#include "prof/report/profile.h"

typedef void Format(Profile *profile, Text *out);
Format format_text, format_json, format_csv, format_trace, format_html;

// What the terminal's report and the page both say.

// Whose times these are.
const char *times_heading(const Profile *profile);
const char *duration_text(Arena *arena, uint64_t ns);
const char *place_text(Arena *arena, const Line *line);

enum { TABLE_COLUMNS = 8 };
extern const char *const table_headings[TABLE_COLUMNS];
void table_row(const Profile *profile, const Summary *summary, const char *cells[TABLE_COLUMNS]);

#endif
