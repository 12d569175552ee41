// One run of the compiler: its options, its intermediate files and the programs it starts.
#ifndef ANYWARP_CC_BUILD_H
#define ANYWARP_CC_BUILD_H

#include <sys/types.h>

#include "base/map.h"
#include "cc/options.h"

typedef struct Build {
    Arena *arena;
    Options options;
    const char *scratch; // a folder, made on first use
    Map stems;           // of intermediate files
    Map printed;         // diagnostics
    const char *host_compiler;
} Build;

// Ends a build whose failure has already been explained.
_Noreturn void build_abandon(Build *build);

// A path, without extension, that no other call returns. It is named after `source`.
const char *build_scratch_stem(Build *build, const char *source);
void build_remove_scratch(Build *build);

// Makes an interrupt fail the build, so that it cleans up. build_resume_interrupt then dies of it.
void build_catch_interrupts(void);
void build_resume_interrupt(void);

// Runs a program, with its standard error in the file `log` unless that is null.
bool build_try(Build *build, Words command, const char *log);
void build_run(Build *build, Words command);
// Starts job(context) in a copy of this process. It succeeds unless it calls arena_fail.
pid_t build_fork(Build *build, void (*job)(void *context), void *context);
bool build_wait(Build *build, pid_t process, const char *name);

// What a program wrote. Empty in a dry run.
const char *build_read(Build *build, const char *path, size_t *size);
void build_write(Build *build, const char *path, const void *data, size_t size);

// Prints clang's diagnostics, but for those printed before: both sides of a source draw most.
void build_print_diagnostics(Build *build, const char *log);
// Prints "where: warning: message" once. Returns false if warnings are errors.
bool build_warn(Build *build, const char *where, const char *message);

#endif
