#include "cc/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cc/text.h"

enum { SIGNALLED = 128 };

int temporary_file(Arena *arena) {
    char *path = arena_format(arena, "%s/anywarp-XXXXXX", temporary_folder());
    const int file = mkostemp(path, O_CLOEXEC);
    if (file < 0) arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot create %s: %m", path);
    unlink(path);
    return file;
}

const char *inherited_path(Arena *arena, int file) {
    return arena_format(arena, "/proc/%d/fd/%d", getpid(), file);
}

pid_t fork_child(Arena *arena) {
    const pid_t child = fork();
    if (child < 0) arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot start a process: %m");
    if (!child) prctl(PR_SET_PDEATHSIG, SIGKILL);
    return child;
}

int wait_for(pid_t child) {
    void (*earlier)(int) = signal(SIGINT, SIG_IGN);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    signal(SIGINT, earlier);
    return status;
}

int shell_status(int status, const char *name) {
    if (!WIFSIGNALED(status)) return WEXITSTATUS(status);
    tell_user("%s was ended by a signal: %s", name, strsignal(WTERMSIG(status)));
    return SIGNALLED + WTERMSIG(status);
}
