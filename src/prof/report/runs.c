#include "prof/report/runs.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "anywarp/annotations.h"
#include "cc/cc.h"
#include "cc/process.h"
#include "cc/toolkit.h"

enum { COUNTING_SLOWDOWN = 20 };

typedef struct Run {
    const char *program;
    char **arguments;
    LogMode mode;
    int input;
    bool is_repeat; // so its output is dropped

    int status; // as wait gives it
    const char *log;
    size_t log_size;
} Run;

static void run_program(Arena *arena, Run *run) {
    const int log = temporary_file(arena);
    const char *path = inherited_path(arena, log);
    setenv(LOG_VARIABLE, arena_format(arena, "%c%s", run->mode, path), true);
    const pid_t child = fork_child(arena);
    if (!child) {
        if (run->input != STDIN_FILENO) dup2(run->input, STDIN_FILENO);
        const int nowhere = run->is_repeat ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
        if (nowhere >= 0) dup2(nowhere, STDOUT_FILENO), dup2(nowhere, STDERR_FILENO);
        execv(run->program, run->arguments);
        tell_user("error: cannot run %s: %m", *run->arguments);
        _exit(STATUS_BAD_USAGE);
    }
    run->status = wait_for(child);
    run->log = read_file(arena, path, &run->log_size);
    close(log);
}

static bool write_all(int file, const char *bytes, ssize_t size) {
    for (ssize_t written; size > 0; bytes += written, size -= written)
        if ((written = write(file, bytes, (size_t)size)) < 0) return false;
    return true;
}

// Gives the run our input through a pipe, and returns a copy of all that it was given.
static int run_keeping_input(Arena *arena, Run *run) {
    const int copy = temporary_file(arena);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC)) arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot make a pipe: %m");
    const pid_t relay = fork_child(arena);
    if (!relay) {
        char bytes[1 << 16];
        for (ssize_t size; (size = read(STDIN_FILENO, bytes, sizeof bytes)) > 0;) {
            write_all(copy, bytes, size);
            if (!write_all(ends[1], bytes, size)) break;
        }
        _exit(0);
    }
    close(ends[1]);
    run->input = ends[0];
    run_program(arena, run);
    kill(relay, SIGKILL);
    wait_for(relay);
    close(ends[0]);
    lseek(copy, 0, SEEK_SET);
    return copy;
}

// Returns the input for a second run: the same again, unless it was typed.
static int run_repeatably(Arena *arena, Run *run) {
    struct stat input = {0};
    fstat(STDIN_FILENO, &input);
    if (S_ISFIFO(input.st_mode) || S_ISSOCK(input.st_mode)) return run_keeping_input(arena, run);
    const off_t start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    run_program(arena, run);
    const int again =
        open(S_ISREG(input.st_mode) ? "/proc/self/fd/0" : "/dev/null", O_RDONLY | O_CLOEXEC);
    if (again >= 0) lseek(again, start, SEEK_SET);
    return again;
}

static bool was_stopped_from_outside(int status) {
    return WIFSIGNALED(status) && WTERMSIG(status) != SIGABRT && WTERMSIG(status) != SIGSEGV;
}

static void allow_for_counting(Arena *arena) {
    const char *limit = getenv("ANYWARP_TIMEOUT");
    const double seconds = limit ? strtod(limit, NULL) : 0;
    if (seconds > 0)
        setenv("ANYWARP_TIMEOUT", arena_format(arena, "%f", seconds * COUNTING_SLOWDOWN), true);
}

int profile_program(Profile *profile, const char *program, char **arguments, bool counts) {
    Arena *arena = profile->arena;
    const bool repeats = counts && profile->has_times;
    const LogMode timing = getenv("ANYWARP_PROF_EVENTS") ? LOG_EVENT_TIMES : LOG_TIMES;
    Run first = {program, arguments, profile->has_times ? timing : LOG_COUNTS, STDIN_FILENO};
    Run second = {program, arguments, LOG_COUNTS, .is_repeat = true};
    setenv(__AW_PROFILER_VARIABLE, toolkit_path(arena, "lib/libanywarp.so"), true);
    if (!profile->has_times) allow_for_counting(arena);
    if (repeats)
        second.input = run_repeatably(arena, &first);
    else
        run_program(arena, &first);
    profile_read_activities(profile, first.log, first.log_size);

    if (repeats && profile->launch_count && !profile->gpu &&
        !was_stopped_from_outside(first.status)) {
        tell_user("running %s again, silently, to count (--no-counters skips this)", *arguments);
        allow_for_counting(arena);
        run_program(arena, &second);
        profile_read_counters(profile, second.log, second.log_size);
    } else if (!profile->has_times && !profile->gpu) {
        profile_read_counters(profile, first.log, first.log_size);
    }
    vec_each (summary, &profile->summaries) advise(profile, summary);
    return shell_status(first.status, *arguments);
}
