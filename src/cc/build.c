#include "cc/build.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t interruption;

static void note_interruption(int signal) { interruption = signal; }

void build_catch_interrupts(void) {
    signal(SIGCHLD, SIG_DFL); // were it ignored, exit statuses would be lost
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction before, action = {.sa_handler = note_interruption};
        if (!sigaction(signals[i], NULL, &before) && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
}

void build_resume_interrupt(void) {
    if (!interruption) return;
    signal(interruption, SIG_DFL);
    raise(interruption);
}

void build_abandon(Build *build) { arena_fail(build->arena, ERROR_NONE, "%s", ""); }

// Whether `key` is new to the set.
static bool remember(Build *build, Map *set, const char *key) {
    void **slot = map_slot(build->arena, set, key, strlen(key));
    bool is_new = !*slot;
    *slot = build;
    return is_new;
}

const char *build_scratch_stem(Build *build, const char *source) {
    Arena *arena = build->arena;
    if (!build->scratch && build->options.keep) {
        build->scratch = build->options.keep_folder ? build->options.keep_folder : ".";
    } else if (!build->scratch) {
        char *folder = arena_format(arena, "%s/anywarp-XXXXXX", temporary_folder());
        if (!mkdtemp(folder))
            arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot make the folder %s: %m", folder);
        build->scratch = folder;
    }
    const char *first = arena_format(arena, "%s/%s", build->scratch, path_stem(arena, source));
    const char *stem = first;
    for (int copy = 2; !remember(build, &build->stems, stem); copy++)
        stem = arena_format(arena, "%s-%d", first, copy);
    return stem;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void build_remove_scratch(Build *build) {
    if (build->scratch && !build->options.keep)
        nftw(build->scratch, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    build->scratch = NULL;
}

bool build_wait(Build *build, pid_t process, const char *name) {
    int status = 0;
    do {
        if (interruption) kill(process, interruption);
    } while (waitpid(process, &status, 0) < 0 && errno == EINTR);
    if (interruption) build_abandon(build);
    if (WIFSIGNALED(status)) tell_user("%s died: %s", name, strsignal(WTERMSIG(status)));
    return status == 0;
}

bool build_try(Build *build, Words command, const char *log) {
    if (build->options.verbose || build->options.dry_run)
        fprintf(stderr, "#$ %s\n", words_quoted(build->arena, command));
    if (build->options.dry_run) return true;

    Words arguments = {0};
    words_extend(build->arena, &arguments, command);
    vec_push(build->arena, &arguments, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (log)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                         0666);
    pid_t process;
    int failure =
        posix_spawnp(&process, command.at[0], &actions, NULL, (char **)arguments.at, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        arena_fail(build->arena, ERROR_OPERATING_SYSTEM, "cannot run %s: %s", command.at[0],
                   strerror(failure));
    return build_wait(build, process, command.at[0]);
}

void build_run(Build *build, Words command) {
    if (!build_try(build, command, NULL)) build_abandon(build);
}

pid_t build_fork(Build *build, void (*job)(void *context), void *context) {
    fflush(NULL);
    pid_t process = fork();
    if (process < 0) arena_fail(build->arena, ERROR_OPERATING_SYSTEM, "cannot fork: %m");
    if (process) return process;
    Error error;
    bool succeeded = arena_try(build->arena, &error, job, context);
    if (!succeeded && *error.message) tell_user("%s", error.message);
    _exit(!succeeded);
}

const char *build_read(Build *build, const char *path, size_t *size) {
    return read_file(build->arena, build->options.dry_run ? "/dev/null" : path, size);
}

void build_write(Build *build, const char *path, const void *data, size_t size) {
    if (!build->options.dry_run) write_file(build->arena, path, data, size);
}

void build_print_diagnostics(Build *build, const char *log) {
    Text includes = {0};
    bool is_new = true;
    for (const char *line; (line = next_line(build->arena, &log));) {
        if (starts_with(line, "In file included from ")) {
            text_format(build->arena, &includes, "%s\n", line);
            continue;
        }
        if (*line != ' ' && strstr(line, " generated when compiling for ")) continue;
        if (*line != ' ' && (strstr(line, "error: ") || strstr(line, "warning: ")))
            is_new = remember(build, &build->printed, line);
        if (is_new) fprintf(stderr, "%s%s\n", text_string(includes), line);
        includes = (Text){0};
    }
}

bool build_warn(Build *build, const char *where, const char *message) {
    if (build->options.no_warnings) return true;
    bool is_error = build->options.warnings_are_errors;
    build_print_diagnostics(build, arena_format(build->arena, "%s: %s: %s", where,
                                                is_error ? "error" : "warning", message));
    return !is_error;
}
