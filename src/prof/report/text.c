// The report on the terminal.
#include "inspect/command.h"
#include "prof/report/formats.h"

enum { MOST_ADVICE = 10 }; // for one kernel

#define print(...) text_format(profile->arena, out, __VA_ARGS__)

const char *times_heading(const Profile *profile) {
    if (!profile->has_times) return "Kernels and copies, not timed";
    return profile->gpu ? arena_format(profile->arena, "Times on the GPU (%s)", profile->gpu)
                        : "Times on the CPU, which a GPU's will differ from";
}

static const char *scaled(Arena *arena, uint64_t amount, const char *const units[4]) {
    double value = (double)amount;
    unsigned unit = 0;
    for (; unit < 3 && value >= 1000; unit++) value /= 1000;
    return arena_format(arena, "%.*f %s",
                        !unit || value >= 100 ? 0
                        : value >= 10         ? 1
                                              : 2,
                        value, units[unit]);
}

const char *duration_text(Arena *arena, uint64_t ns) {
    return scaled(arena, ns, (const char *[]){"ns", "us", "ms", "s"});
}

const char *place_text(Arena *arena, const Line *line) {
    return line->file ? arena_format(arena, "%s:%u", line->file, line->number)
                      : arena_format(arena, "PTX line %u", line->number);
}

const char *const table_headings[] = {"Share", "Total", "Calls", "Mean",
                                      "Least", "Most",  "Bytes", "Name"};

void table_row(const Profile *profile, const Summary *summary, const char *cells[TABLE_COLUMNS]) {
    Arena *arena = profile->arena;
    uint64_t all_ns = 0;
    vec_each (other, &profile->summaries) all_ns += other->total_ns;
    for (unsigned i = 0; i < TABLE_COLUMNS; i++) cells[i] = "-";
    if (profile->has_times && all_ns) {
        cells[0] = arena_format(arena, "%.1f%%", 100 * (double)summary->total_ns / (double)all_ns);
        cells[1] = duration_text(arena, summary->total_ns);
        cells[3] = duration_text(arena, summary->total_ns / summary->calls);
        cells[4] = duration_text(arena, summary->least_ns);
        cells[5] = duration_text(arena, summary->most_ns);
    }
    cells[2] = arena_format(arena, "%llu", (unsigned long long)summary->calls);
    if (summary->bytes)
        cells[6] = scaled(arena, summary->bytes, (const char *[]){"B", "kB", "MB", "GB"});
    cells[7] = summary->name;
}

static void print_row(const Profile *profile, Text *out, const char *const *cells) {
    for (unsigned i = 0; i + 1 < TABLE_COLUMNS; i++) print("%*s", i ? 9 : 8, cells[i]);
    print("  %s\n", printable(profile->arena, cells[TABLE_COLUMNS - 1]));
}

static void print_source(Profile *profile, Text *out, const Line *line) {
    const Words *source = line->file ? profile_source(profile, line->file) : NULL;
    if (!source || line->number - 1 >= source->count) return;
    char *text = arena_format(profile->arena, "%.160s", source->at[line->number - 1]);
    for (char *blank = text; (blank = strpbrk(blank, "\t\r"));) *blank = ' ';
    print("      | %s\n", printable(profile->arena, text + strspn(text, " ")));
}

// Returns whether any of it lacks a source line.
static bool print_advice(Profile *profile, Text *out, const Summary *kernel, Words *remedies) {
    Arena *arena = profile->arena;
    bool lacks_source = false;
    print("\n  %s\n", printable(arena, kernel->name));
    vec_each (advice, &kernel->advice) {
        if (advice_index == MOST_ADVICE) {
            print("    and %u more, which --html and --json list\n",
                  kernel->advice.count - MOST_ADVICE);
            break;
        }
        if (advice.line) {
            print("    %s: %s\n", printable(arena, place_text(arena, advice.line)), advice.finding);
            print_source(profile, out, advice.line);
            lacks_source |= !advice.line->file;
        } else {
            print("    %s\n", advice.finding);
        }
        if (words_contain(*remedies, advice.remedy)) continue;
        print("      %s\n", advice.remedy);
        words_add(arena, remedies, advice.remedy);
    }
    return lacks_source;
}

void format_text(Profile *profile, Text *out) {
    if (!profile->summaries.count) {
        print("anywarp: no kernel or copy was profiled\n");
        return;
    }
    print("\n%s:\n", printable(profile->arena, times_heading(profile)));
    print_row(profile, out, table_headings);
    vec_each (summary, &profile->summaries) {
        const char *cells[TABLE_COLUMNS];
        table_row(profile, summary, cells);
        print_row(profile, out, cells);
    }

    Words remedies = {0};
    bool lacks_source = false;
    vec_each (summary, &profile->summaries) {
        if (!summary->advice.count) continue;
        if (!remedies.count)
            print("\nWhat would slow these kernels on a GPU (sm_%u):\n", profile->arch->number);
        lacks_source |= print_advice(profile, out, summary, &remedies);
    }
    if (lacks_source) print("\nBuild with -lineinfo to see source lines.\n");
    if (profile->uncounted_launches)
        print("\n%llu of %llu launches have no counters: the counting run did not repeat them.\n",
              (unsigned long long)profile->uncounted_launches,
              (unsigned long long)profile->launch_count);
    else if (profile->has_counters && profile->launch_count && !remedies.count)
        print("\nNothing was found that would slow these kernels on a GPU (sm_%u).\n",
              profile->arch->number);
    if (profile->gpu) print("\nCounters and advice need the CPU device: add --device cpu.\n");
}
