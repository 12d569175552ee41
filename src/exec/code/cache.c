#include "exec/code/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/cache_folder.h"
#include "exec/host.h"

// An entry is the object, then a digest of it and its key.
enum {
    KEY_DIGITS = 32,
    STALE_SECONDS = 3600, // an entry's time of last use is kept this coarsely
    TRIMS_A_FILLING = 16,
    DISK_BLOCK_BYTES = 4096,
};

typedef struct EntryName {
    char text[KEY_DIGITS + 1];
} EntryName;

static EntryName name_of(Digest key) {
    EntryName name;
    snprintf(name.text, sizeof name.text, "%016" PRIx64 "%016" PRIx64, key.high, key.low);
    return name;
}

static int open_folder(bool create) {
    return cache_folder_open("kernels", create, (char[PATH_MAX]){0});
}

static bool read_entry(int file, Digest key, JitObject *object) {
    struct stat status;
    if (fstat(file, &status) != 0 || status.st_size <= (off_t)sizeof key) return false;
    size_t size = (size_t)status.st_size - sizeof key;
    char *bytes = malloc((size_t)status.st_size);
    bool sound = bytes && read(file, bytes, (size_t)status.st_size) == status.st_size;
    if (sound) {
        Digest sum = digest_add(key, bytes, size);
        sound = memcmp(&sum, bytes + size, sizeof sum) == 0;
    }
    if (!sound) {
        free(bytes);
        return false;
    }
    if (time(NULL) - status.st_mtime > STALE_SECONDS) futimens(file, NULL);
    *object = (JitObject){bytes, size};
    return true;
}

bool cache_fetch(Digest key, JitObject *object) {
    int folder = open_folder(false);
    if (folder < 0) return false;
    int file = openat(folder, name_of(key).text, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    close(folder);
    if (file < 0) return false;
    bool found = read_entry(file, key, object);
    close(file);
    return found;
}

typedef struct Entry {
    const char *name;
    uint64_t bytes, used_ns;
} Entry;

typedef struct Trim {
    Arena arena;
    DIR *listing;
    int folder;
    uint64_t limit_bytes;
} Trim;

static int newest_first(const void *left, const void *right) {
    uint64_t a = ((const Entry *)left)->used_ns, b = ((const Entry *)right)->used_ns;
    return (a < b) - (a > b);
}

// Only files named as ours are, which takes in what a killed writer left behind.
static void remove_oldest(void *argument) {
    Trim *trim = argument;
    int folder = trim->folder;
    VEC(Entry) entries = {0};
    for (const struct dirent *item; (item = readdir(trim->listing));) {
        struct stat status;
        if (strspn(item->d_name, "0123456789abcdef") != KEY_DIGITS ||
            fstatat(folder, item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        vec_push(&trim->arena, &entries,
                 {arena_string(&trim->arena, item->d_name, strlen(item->d_name)),
                  align_up((uint64_t)status.st_size, DISK_BLOCK_BYTES),
                  (uint64_t)status.st_mtime * NS_PER_SECOND + (uint64_t)status.st_mtim.tv_nsec});
    }
    if (entries.count) qsort(entries.at, entries.count, sizeof *entries.at, newest_first);
    uint64_t total = 0;
    vec_each (entry, &entries) {
        total += entry.bytes;
        if (total > trim->limit_bytes) unlinkat(folder, entry.name, 0);
    }
}

// Listing the folder is slow, and no process knows what the others wrote. So the key serves as a
// die: over all writers, there is one listing for each small share of the limit that they write.
static bool is_trim_due(Digest key, size_t size, uint64_t limit_bytes) {
    return key.low % (limit_bytes / TRIMS_A_FILLING + 1) < align_up(size, DISK_BLOCK_BYTES);
}

// A write past this limit would kill the host program.
static bool may_write(size_t size) {
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
}

static void write_entry(int folder, Digest key, JitObject object) {
    Digest sum = digest_add(key, object.bytes, object.size);
    size_t size = object.size + sizeof sum;
    if (!may_write(size)) return;
    char draft[2 * sizeof(EntryName)];
    snprintf(draft, sizeof draft, "%s.%d.%" PRIx64, name_of(key).text, gettid(), monotonic_ns());
    int file = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) return;
    const struct iovec parts[] = {{object.bytes, object.size}, {&sum, sizeof sum}};
    bool written = writev(file, parts, COUNT_OF(parts)) == (ssize_t)size;
    if (close(file) != 0 || !written || renameat(folder, draft, folder, name_of(key).text) != 0)
        unlinkat(folder, draft, 0);
}

void cache_store(Digest key, JitObject object, uint64_t limit_bytes) {
    int folder = object.size < limit_bytes ? open_folder(true) : -1;
    if (folder < 0) return;
    write_entry(folder, key, object);
    Trim trim = {.folder = folder, .limit_bytes = limit_bytes};
    if (is_trim_due(key, object.size, limit_bytes)) trim.listing = fdopendir(folder);
    if (!trim.listing) {
        close(folder);
        return;
    }
    arena_try(&trim.arena, &(Error){0}, remove_oldest, &trim);
    arena_free(&trim.arena);
    closedir(trim.listing);
}
