#include "check/watch/findings.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/demangle.h"

enum { SLOTS = 4 * MOST_FINDINGS };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Log *shared_log;
static struct {
    FindingKey key;
    Finding *finding;
} seen[SLOTS];

const Log *findings_open(const char *path) {
    const int file = open(path, O_RDWR | O_CLOEXEC);
    struct stat status;
    void *mapping = MAP_FAILED;
    if (file >= 0 && fstat(file, &status) == 0 && status.st_size == sizeof(Log))
        mapping = mmap(NULL, sizeof(Log), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (file >= 0) close(file);
    if (mapping == MAP_FAILED) {
        tell_user("ignoring " LOG_VARIABLE ", which only this build's `anywarp check` can set");
        return NULL;
    }
    shared_log = mapping;
    shared_log->processes++;
    return shared_log;
}

Finding *finding_begin(FindingKey key) {
    size_t slot = (key.kind + key.place / 16 + key.line * 31 + key.other_line * 1021) % SLOTS;
    Finding *fresh = NULL;
    pthread_mutex_lock(&lock);
    while (seen[slot].finding && memcmp(&seen[slot].key, &key, sizeof key) != 0)
        slot = (slot + 1) % SLOTS;
    if (!seen[slot].finding && shared_log->count <= MOST_FINDINGS) {
        const uint32_t index = shared_log->count++;
        seen[slot].key = key;
        if (index < MOST_FINDINGS) fresh = seen[slot].finding = &shared_log->findings[index];
    }
    if (seen[slot].finding) seen[slot].finding->count++;
    pthread_mutex_unlock(&lock);
    return fresh;
}

void finding_publish(Finding *finding, Kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->message, sizeof finding->message, format, arguments);
    va_end(arguments);
    finding->kind = kind;
}

Trace trace_here(void) {
    Trace trace = {0};
    backtrace(trace.frames, TRACE_FRAMES);
    return trace;
}

uint64_t trace_hash(const Trace *trace) {
    return digest_add((Digest){0}, trace, sizeof *trace).low;
}

bool is_our_code(const void *address) {
    Dl_info object;
    if (!dladdr(address, &object)) return false;
    // The libraries also go by NVIDIA's names, which are links.
    char *path = realpath(object.dli_fname, NULL);
    const char *name = path ? strrchr(path, '/') : "";
    const bool is_ours =
        strstr(name, "/libanywarp") || strstr(name, "/libopenblas") || strstr(name, "/libfftw");
    free(path);
    return is_ours;
}

void describe_call(Site *site, const char *deed, const Trace *trace) {
    snprintf(site->deed, sizeof site->deed, "%s", deed);
    Frame *frame = site->frames;
    for (unsigned i = 0; i < TRACE_FRAMES && frame < site->frames + SITE_FRAMES; i++) {
        Dl_info symbol;
        struct link_map *object;
        void *address = trace->frames[i];
        if (!dladdr1(address, &symbol, (void **)&object, RTLD_DL_LINKMAP) || is_our_code(address))
            continue;
        char *path = realpath(*object->l_name ? object->l_name : "/proc/self/exe", NULL);
        if (!path) continue;
        snprintf(frame->object, sizeof frame->object, "%s", path);
        frame++->address = (uintptr_t)address - object->l_addr - 1; // within the call
        free(path);
    }
}

const PtxInstruction *instruction_at(const Kernel *kernel, uint32_t line) {
    vec_each (function, &kernel->function->reach)
        for (uint32_t i = 0; i < function->instructions.count; i++)
            if (function->instructions.at[i].line == line) return &function->instructions.at[i];
    return NULL;
}

// Optimisers give line 0 to what they merge or move, and then the line before is the best guess.
static const PtxLocation *source_at(const Kernel *kernel, uint32_t line) {
    const PtxLocation *latest = NULL;
    vec_each (function, &kernel->function->reach)
        for (uint32_t i = 0; i < function->instructions.count; i++) {
            const PtxInstruction *in = &function->instructions.at[i];
            if (!i) latest = NULL;
            if (in->location && in->location->file && in->location->line) latest = in->location;
            if (in->line == line) return latest;
        }
    return NULL;
}

static void split_index(uint32_t *index, uint64_t number, const uint32_t *sizes) {
    for (unsigned axis = 0; axis < 3; number /= sizes[axis++])
        index[axis] = (uint32_t)(number % sizes[axis]);
}

void describe_actor(Site *site, const char *deed, Actor actor) {
    const char *name = actor.kernel->function->name;
    char *readable = demangle(name);
    snprintf(site->deed, sizeof site->deed, "%s", deed);
    snprintf(site->kernel, sizeof site->kernel, "%s", readable ? readable : name);
    free(readable);
    split_index(site->block, actor.block_number, actor.grid);
    split_index(site->thread, actor.thread, actor.block);
    site->ptx_line = actor.line;
    const PtxLocation *source = source_at(actor.kernel, actor.line);
    if (!source) return;
    snprintf(site->file, sizeof site->file, "%s", source->file);
    site->line = source->line;
}

const char *article_for(uint64_t number) {
    while (number >= 1000) number /= 1000;
    const bool has_vowel =
        number == 8 || number == 11 || number == 18 || number / 10 == 8 || number / 100 == 8;
    return has_vowel ? "an" : "a";
}

void describe_variable(char text[TEXT_BYTES], const char *space, const char *name, uint64_t size) {
    char *readable = demangle(name);
    const char *scope = readable ? strrchr(readable, ':') : NULL;
    if (readable) name = scope ? scope + 1 : readable;
    snprintf(text, TEXT_BYTES, "the %llu-byte %s variable `%.400s`", (unsigned long long)size,
             space, name);
    free(readable);
}
