// A build's command has a key. KEY.d lists the files that its last build read, and the program is
// KEY-CONTENT, named after what they hold. Both appear by renaming, so processes need no locks.
#include "cli/program_cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/cache_folder.h"
#include "cc/cc.h"
#include "cc/dependencies.h"
#include "cc/toolkit.h"
#include "image/elf.h"

enum { SECONDS_KEPT = 30 * 24 * 60 * 60 };

static const char *digest(Arena *arena, const void *data, size_t size) {
    XXH128_hash_t hash = XXH3_128bits(data, size);
    return arena_format(arena, "%016llx%016llx", (unsigned long long)hash.high64,
                        (unsigned long long)hash.low64);
}

static const char *command_key(Arena *arena, const char *source, Words flags) {
    static const char *const variables[] = {"ANYWARP_ARCH",
                                            "ANYWARP_DEVICE",
                                            "CUDA_VISIBLE_DEVICES",
                                            "NVCC_PREPEND_FLAGS",
                                            "NVCC_APPEND_FLAGS",
                                            "NVCC_CCBIN",
                                            "CPATH",
                                            "CPLUS_INCLUDE_PATH",
                                            "LIBRARY_PATH"};
    static const char *const tools[] = {"bin/anywarp", "libexec/anywarp-backend",
                                        "lib/libcudart_static.a"};
    char folder[PATH_MAX];
    Text all = {0};
    text_format(arena, &all, "%s\n%s\n%s\n%s\n", toolkit_root(arena),
                getcwd(folder, sizeof folder) ? folder : "", source, words_quoted(arena, flags));
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        text_format(arena, &all, "%s\n", value ? value : "");
    }
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        struct stat status = {0};
        stat(toolkit_path(arena, tools[i]), &status);
        text_append(arena, &all, (const char *)&status.st_mtim, sizeof status.st_mtim);
    }
    return digest(arena, all.at, all.count);
}

static Words listed_files(Arena *arena, const char *rule) {
    Words files = {0};
    add_dependencies(arena, &files, read_file(arena, rule, NULL));
    return files;
}

static const char *program_path(Arena *arena, const char *stem, Words files) {
    Text all = {0};
    vec_each (path, &files) {
        MappedFile file;
        Error error;
        bool readable = mapped_file_open(&file, path, &error);
        text_format(arena, &all, "%s %s\n", path,
                    readable ? digest(arena, file.data, file.size) : "");
        if (readable) mapped_file_close(&file);
    }
    return arena_format(arena, "%s-%s", stem, digest(arena, text_string(all), all.count));
}

static bool changed_since(Words files, struct timespec start) {
    vec_each (path, &files) {
        struct stat status;
        if (stat(path, &status) || status.st_ctim.tv_sec > start.tv_sec ||
            (status.st_ctim.tv_sec == start.tv_sec && status.st_ctim.tv_nsec > start.tv_nsec))
            return true;
    }
    return false;
}

// Removes the programs that `key` built before, and whatever has long gone unused.
static void prune(const char *folder, const char *key) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    int descriptor = dirfd(listing);
    for (const struct dirent *entry; descriptor >= 0 && (entry = readdir(listing));) {
        struct stat status;
        bool is_ours = strspn(entry->d_name, "0123456789abcdef") == strlen(key);
        if (!is_ours || fstatat(descriptor, entry->d_name, &status, AT_SYMLINK_NOFOLLOW)) continue;
        if ((starts_with(entry->d_name, key) && entry->d_name[strlen(key)] == '-') ||
            status.st_atime < time(NULL) - SECONDS_KEPT)
            unlinkat(descriptor, entry->d_name, 0);
    }
    closedir(listing);
}

// With a `rule`, also lists there the files that it read.
static void compile(Arena *arena, const char *source, Words flags, const char *program,
                    const char *rule) {
    Words arguments = {0};
    words_add(arena, &arguments, source, "-o", program);
    if (rule) words_add(arena, &arguments, "-MD", "-MT", "program", "-MF", rule);
    words_extend(arena, &arguments, flags);
    vec_push(arena, &arguments, NULL);
    if (cc_main((char **)arguments.at) == 0) return;
    unlink(program);
    if (rule) unlink(rule);
    arena_fail(arena, ERROR_NONE, "%s", "");
}

// Removes the file, and returns a path by which this process can still execute it.
static const char *hold_and_remove(Arena *arena, const char *program) {
    int held = open(program, O_RDONLY);
    unlink(program);
    if (held < 0) arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot open %s: %m", program);
    return arena_format(arena, "/proc/self/fd/%d", held);
}

static const char *uncached_program(Arena *arena, const char *source, Words flags) {
    char *program = arena_format(arena, "%s/anywarp-XXXXXX", temporary_folder());
    int file = mkstemp(program);
    if (file < 0) arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot write %s: %m", program);
    close(file);
    compile(arena, source, flags, program, NULL);
    return hold_and_remove(arena, program);
}

const char *cached_program(Arena *arena, const char *source, Words flags) {
    char folder[PATH_MAX];
    int opened = cache_folder_open("programs", true, folder);
    if (opened < 0) return uncached_program(arena, source, flags);
    close(opened);
    const char *key = command_key(arena, source, flags);
    const char *stem = arena_format(arena, "%s/%s", folder, key),
               *rule = arena_format(arena, "%s.d", stem);
    if (!access(rule, R_OK)) {
        const char *program = program_path(arena, stem, listed_files(arena, rule));
        if (!access(program, X_OK)) return program;
    }
    if (access(folder, W_OK)) return uncached_program(arena, source, flags);

    const char *draft = arena_format(arena, "%s.%d", stem, getpid());
    const char *draft_rule = arena_format(arena, "%s.d", draft);
    struct timespec start;
    clock_gettime(CLOCK_REALTIME, &start);
    compile(arena, source, flags, draft, draft_rule);
    Words files = listed_files(arena, draft_rule);
    const char *program = program_path(arena, stem, files);
    if (access(program, X_OK)) prune(folder, key);
    // A file saved during the build may no longer hold what the compiler read.
    if (rename(draft_rule, rule) || changed_since(files, start) || rename(draft, program))
        return hold_and_remove(arena, draft);
    return program;
}
