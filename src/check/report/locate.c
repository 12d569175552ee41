// Finds a site's line and its text. Host calls are looked up with binutils' addr2line.
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cc/process.h"
#include "cc/toolkit.h"
#include "check/report/report.h"

// "FILE:LINE" for the frame, and then for each function that it was inlined into.
static const char *lines_of(Report *report, const Frame *frame) {
    Arena *arena = report->arena;
    void **slot = map_slot(arena, &report->sources, frame, sizeof *frame);
    const char *tool = *slot ? NULL : find_program(arena, "addr2line");
    if (!tool) return *slot ? *slot : "";
    const char *address = arena_format(arena, "%llx", (unsigned long long)frame->address);
    const int output = temporary_file(arena);
    const pid_t child = fork_child(arena);
    if (!child) {
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        execl(tool, tool, "-i", "-e", frame->object, address, (char *)NULL);
        _exit(1);
    }
    wait_for(child);
    *slot = read_file(arena, inherited_path(arena, output), NULL);
    close(output);
    return *slot;
}

static bool is_users_file(Arena *arena, const char *file) {
    char real[PATH_MAX], headers[PATH_MAX];
    if (!realpath(file, real)) return *file == '/' && !starts_with(file, "/usr/");
    if (starts_with(real, "/usr/include/")) return false;
    return !realpath(toolkit_path(arena, "include"), headers) ||
           !starts_with(real, arena_format(arena, "%s/", headers));
}

// The innermost line that is the user's own.
static void locate_call(Report *report, Place *place) {
    const Frame *frames = place->site->frames;
    for (const Frame *frame = frames; frame < frames + SITE_FRAMES && *frame->object; frame++) {
        if (starts_with(path_name(frame->object), "libc.so")) continue;
        const char *cursor = lines_of(report, frame);
        for (const char *line; (line = next_line(report->arena, &cursor));) {
            const char *colon = strrchr(line, ':');
            const unsigned long number = colon ? strtoul(colon + 1, NULL, 10) : 0;
            if (!number) continue;
            const char *file = arena_string(report->arena, line, (size_t)(colon - line));
            if (!is_users_file(report->arena, file)) continue;
            *place = (Place){place->site, file, .line = (uint32_t)number};
            return;
        }
    }
}

static const char *source_line(Report *report, const char *file, uint32_t number) {
    struct stat status;
    if (stat(file, &status) || !S_ISREG(status.st_mode) || access(file, R_OK)) return NULL;
    void **slot = map_slot(report->arena, &report->sources, file, strlen(file));
    if (!*slot) *slot = read_file(report->arena, file, NULL);
    const char *cursor = *slot;
    for (uint32_t line = 1; line < number; line++, cursor++)
        if (!(cursor = strchr(cursor, '\n'))) return NULL;
    cursor += strspn(cursor, " \t");
    return arena_string(report->arena, cursor, strcspn(cursor, "\r\n"));
}

Place locate(Report *report, const Site *site) {
    if (!*site->deed) return (Place){0};
    Place place = {site, *site->file ? site->file : NULL, .line = site->line};
    if (!*site->kernel) locate_call(report, &place);
    if (place.file) place.source = source_line(report, place.file, place.line);
    return place;
}
