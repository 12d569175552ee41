#include "exec/code/compiler.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <time.h>
#include <unistd.h>
#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "base/demangle.h"
#include "exec/device/machine.h"
#include "exec/work/thread.h"
#include "image/elf.h"
#include "ptx/ptx.h"

#define LIBRARY_NAME "libanywarp-jit.so"

enum { COMPILER_STACK_BYTES = 64 << 20, QUIET_SECONDS = 2 };

static char library_path[PATH_MAX + sizeof LIBRARY_NAME] = BUILT_LIBRARY_FOLDER "/" LIBRARY_NAME;
static Digest identity;

// Runs at load time, since our own path may be relative to a folder that the program then leaves.
__attribute__((constructor)) static void find_library(void) {
    Dl_info self;
    char folder[PATH_MAX], beside[sizeof library_path];
    if (!dladdr(library_path, &self) || !realpath(self.dli_fname, folder)) return;
    char *slash = strrchr(folder, '/');
    if (slash) *slash = 0;
    snprintf(beside, sizeof beside, "%s/" LIBRARY_NAME, folder);
    if (access(beside, F_OK) == 0) memcpy(library_path, beside, sizeof beside);
}

// The compiler's build ID covers the contract in abi.h, and the front end that it shares with us.
static Digest add_build(Digest digest) {
    MappedFile file;
    ElfFile elf;
    ElfSection note;
    Error error;
    if (!mapped_file_open(&file, library_path, &error)) return digest;
    if (elf_open(&elf, file.data, file.size, &error) &&
        elf_find_section(&elf, ".note.gnu.build-id", &note) && note.data)
        digest = digest_add(digest, note.data, note.size);
    else
        digest = digest_add(digest, file.data, file.size);
    mapped_file_close(&file);
    return digest;
}

static Digest add_cpu(Digest digest) {
#if defined(__x86_64__)
    // The model, the features, and the registers that the system saves.
    static const unsigned leaves[][2] = {{1, 0}, {7, 0}, {7, 1}, {0x80000001, 0}};
    for (size_t i = 0; i < COUNT_OF(leaves); i++) {
        unsigned words[4] = {0};
        __get_cpuid_count(leaves[i][0], leaves[i][1], &words[0], &words[1], &words[2], &words[3]);
        if (leaves[i][0] == 1) {
            words[1] = 0; // says which core this is
            if (words[2] & bit_OSXSAVE)
                __asm__ volatile("xgetbv" : "=a"(words[1]) : "c"(0) : "edx");
        }
        digest = digest_add(digest, words, sizeof words);
    }
    return digest;
#else
    const uint64_t capabilities[] = {getauxval(AT_HWCAP), getauxval(AT_HWCAP2)};
    return digest_add(digest, capabilities, sizeof capabilities);
#endif
}

static void find_identity(void) { identity = add_cpu(add_build((Digest){0})); }

Digest compiler_identity(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_identity);
    return identity;
}

static JitCompile *open_library(Error *error) {
    static JitCompile *_Atomic opened;
    if (opened) return opened;
    void *library = dlopen(library_path, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    JitCompile *compile = library ? (JitCompile *)dlsym(library, JIT_COMPILE) : NULL;
    if (!compile) {
        error_set(error, ERROR_JIT_COMPILER_NOT_FOUND,
                  "cannot open the CPU device's compiler, which needs LLVM's library: %s",
                  dlerror());
        return NULL;
    }
    return opened = compile;
}

typedef struct Job {
    JitCompile *compile;
    const PtxModule *module;
    const PtxFunction *kernel;
    const JitVariant *variant;
    JitObject *object;
    Error *error;
    bool succeeded;
} Job;

static void *run_job(void *argument) {
    Job *job = argument;
    swap_float_mode(DEFAULT_FLOAT_MODE); // the host program's must not affect constant folding
    job->succeeded = job->compile(job->module, job->kernel, job->variant, job->object, job->error);
    return NULL;
}

static void explain_delay(const char *name) {
    char *readable = demangle(name);
    tell_user("still compiling kernel %.200s for this CPU; later runs use the cache",
              readable ? readable : name);
    free(readable);
}

// On a thread of its own, since the caller's stack may be small.
bool compiler_run(const PtxModule *module, const PtxFunction *kernel, const JitVariant *variant,
                  JitObject *object, Error *error) {
    Job job = {open_library(error), module, kernel, variant, object, error};
    if (!job.compile) return false;
    pthread_t thread;
    if (!thread_start(&thread, "anywarp-jit", COMPILER_STACK_BYTES, run_job, &job))
        return error_set(error, ERROR_OUT_OF_MEMORY, "cannot start a thread to compile on");

    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += QUIET_SECONDS;
    if (pthread_timedjoin_np(thread, NULL, &deadline) == ETIMEDOUT) {
        if (isatty(STDERR_FILENO)) explain_delay(kernel->name);
        pthread_join(thread, NULL);
    }
    return job.succeeded;
}
