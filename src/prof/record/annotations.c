// NVTX's marks and ranges.
#include "anywarp/annotations.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "prof/record/recorder.h"

typedef struct OpenRange {
    struct OpenRange *next;
    uint64_t id; // a pushed range's is its depth
    bool is_wanted;
    Record record;
    char *name;
} OpenRange;

static _Thread_local OpenRange *pushed;
static struct {
    pthread_mutex_t lock;
    OpenRange *newest;
    uint64_t last_id;
} started = {PTHREAD_MUTEX_INITIALIZER};

// In UTF-8, whatever the program's locale. Null if memory is exhausted.
static char *copy_text(const void *text, bool is_wide) {
    if (!text || !is_wide) return strdup(text ? text : "");
    char *copy = malloc(4 * wcslen(text) + 1), *at = copy;
    if (!copy) return NULL;
    for (const wchar_t *wide = text; *wide; wide++) {
        const uint32_t code = (uint32_t)*wide & 0x1FFFFF;
        unsigned rest = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        *at++ = (char)((rest ? 0xFF80 >> rest : 0) | code >> 6 * rest);
        while (rest--) *at++ = (char)(0x80 | (code >> 6 * rest & 0x3F));
    }
    *at = 0;
    return copy;
}

static OpenRange *open_range(RecordKind kind, const void *text, bool is_wide) {
    OpenRange *range = malloc(sizeof *range);
    if (!range) return NULL;
    *range = (OpenRange){.is_wanted = recorder_is_on(), .name = copy_text(text, is_wide)};
    range->record = record_begin(kind);
    range->record.track = (uint64_t)gettid();
    return range;
}

// It is kept if the profiler was on at either end.
static void finish_range(OpenRange *range) {
    if (!range) return;
    const Record now = record_begin(RECORD_RANGE);
    if (range->record.kind == RECORD_RANGE) range->record.end_ns = now.end_ns;
    range->record.is_after_start = now.is_after_start;
    if (range->name && (range->is_wanted || recorder_is_on()))
        record_write(&range->record, NULL, range->name, NULL);
    free(range->name);
    free(range);
}

static int64_t push(OpenRange *range) {
    if (!range) return -1;
    range->id = pushed ? pushed->id + 1 : 0;
    range->next = pushed;
    pushed = range;
    return (int64_t)range->id;
}

static int64_t pop(void) {
    OpenRange *range = pushed;
    if (!range) return -1;
    const int64_t depth = (int64_t)range->id;
    pushed = range->next;
    finish_range(range);
    return depth;
}

// Such ranges belong to no thread, and may overlap.
static int64_t start(OpenRange *range) {
    if (!range) return 0;
    range->record.track = 0;
    pthread_mutex_lock(&started.lock);
    const uint64_t id = range->id = ++started.last_id;
    range->next = started.newest;
    started.newest = range;
    pthread_mutex_unlock(&started.lock);
    return (int64_t)id;
}

static void end(uint64_t id) {
    pthread_mutex_lock(&started.lock);
    OpenRange **link = &started.newest;
    while (*link && (*link)->id != id) link = &(*link)->next;
    OpenRange *range = *link;
    if (range) *link = range->next;
    pthread_mutex_unlock(&started.lock);
    finish_range(range);
}

__attribute__((visibility("default"))) __aw_annotator anywarp_annotate;

int64_t anywarp_annotate(int action, const void *text, int is_wide, uint64_t range) {
    switch (action) {
    case __AW_PUSH_RANGE: return push(open_range(RECORD_RANGE, text, is_wide));
    case __AW_POP_RANGE: return pop();
    case __AW_START_RANGE: return start(open_range(RECORD_RANGE, text, is_wide));
    case __AW_KEEP_TEXT: return (intptr_t)copy_text(text, is_wide);
    case __AW_END_RANGE: end(range); break;
    case __AW_MARK: finish_range(open_range(RECORD_MARK, text, is_wide)); break;
    }
    return 0;
}
