// cmocka with what it needs before it, and a scratch folder.
#ifndef ANYWARP_TESTS_EXEC_TESTING_H
#define ANYWARP_TESTS_EXEC_TESTING_H

#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static inline int remove_entry(const char *path, const struct stat *status, int kind,
                               struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

// A fixture: makes an empty folder the current one.
static inline int enter_scratch(void **state) {
    char folder[] = "/tmp/anywarp-test-XXXXXX";
    if (!mkdtemp(folder)) return -1;
    *state = strdup(folder);
    return chdir(folder);
}

static inline int leave_scratch(void **state) {
    int status = chdir("/") | nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return status;
}

#define scratch_test(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)
#define TEST(name) static void name(__attribute__((unused)) void **state)

static inline void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0) fail_msg("cannot write %s", path);
}

// The start of the file, in a buffer that the next call reuses.
static inline const char *read_file(const char *path) {
    static char text[4096];
    FILE *file = fopen(path, "r");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = 0;
    if (file) fclose(file);
    return text;
}

// The exit status, or minus the signal.
static inline int outcome_of(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

#endif
