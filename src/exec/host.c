#include "exec/host.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "exec/context.h"

enum { DEFAULT_CACHE_MIB = 512 };

// Reads up to two numbers from a file. Those that are absent, or spelt "max", are 0.
static void read_numbers(const char *folder, const char *name, double numbers[2]) {
    char path[PATH_MAX + 32], text[64] = "", *rest;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file) {
        if (!fgets(text, sizeof text, file)) text[0] = 0;
        fclose(file);
    }
    numbers[0] = strtod(text, &rest);
    numbers[1] = strtod(rest, NULL);
}

static double folder_quota(const char *folder, bool unified) {
    double quota[2];
    read_numbers(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", quota);
    if (!unified) {
        double period[2];
        read_numbers(folder, "cpu.cfs_period_us", period);
        quota[1] = period[0];
    }
    return quota[0] > 0 && quota[1] > 0 ? quota[0] / quota[1] : INFINITY;
}

static bool lists_cpu(char *controllers) {
    for (const char *name; (name = strsep(&controllers, ","));)
        if (strcmp(name, "cpu") == 0) return true;
    return false;
}

uint32_t cgroup_cores(const char *membership, const char *mount) {
    FILE *file = fopen(membership, "re");
    if (!file) return 0;
    double least = INFINITY;
    char line[PATH_MAX], folder[PATH_MAX];
    while (fgets(line, sizeof line, file)) { // number:controllers:path
        char *path = line;
        strsep(&path, ":");
        char *controllers = strsep(&path, ":");
        if (!path) continue;
        bool unified = !*controllers;
        if (!unified && !lists_cpu(controllers)) continue;
        path[strcspn(path, "\n")] = 0;
        for (char *slash = path; slash;) {
            snprintf(folder, sizeof folder, "%s%s%s", mount, unified ? "" : "/cpu", path);
            least = fmin(least, folder_quota(folder, unified));
            slash = strrchr(path, '/');
            if (slash) *slash = 0;
        }
    }
    fclose(file);
    return least < MAX_THREADS ? (uint32_t)ceil(least) : 0;
}

static uint32_t usable_cores(void) {
    cpu_set_t mask[MAX_THREADS / CPU_SETSIZE];
    uint32_t cores = sched_getaffinity(0, sizeof mask, mask) ? 1 : CPU_COUNT_S(sizeof mask, mask);
    uint32_t quota = cgroup_cores("/proc/self/cgroup", "/sys/fs/cgroup");
    return quota && quota < cores ? quota : cores;
}

// Not strtod, which would follow the host program's locale. Negative if `text` is no number.
static double decimal(const char *text) {
    double value = 0, scale = 0;
    for (; *text; text++) {
        if (*text == '.' && scale == 0) {
            scale = 1;
        } else if (*text >= '0' && *text <= '9') {
            value = value * 10 + (*text - '0');
            scale *= 10;
        } else {
            return -1;
        }
    }
    return scale > 0 ? value / scale : value;
}

static double number_setting(const char *name, double least, double most, double fallback) {
    const char *text = getenv(name);
    if (!text || !*text) return fallback;
    double value = decimal(text);
    if (value >= least && value <= most) return value;
    tell_user("ignoring %s=%s: it must be a number from %.0f to %.0f", name, text, least, most);
    return fallback;
}

static JitIsa isa_setting(void) {
    const char *text = getenv("ANYWARP_ISA");
    if (!text || !*text || strcmp(text, "host") == 0) return JIT_ISA_HOST;
    if (strcmp(text, "sse2") == 0) return JIT_ISA_SSE2;
    if (strcmp(text, "avx2") == 0) return JIT_ISA_AVX2;
    tell_user("ignoring ANYWARP_ISA=%s: it must be host, avx2 or sse2", text);
    return JIT_ISA_HOST;
}

static Host the_host;

static void examine_host(void) {
    uint32_t cores = usable_cores();
    double cache_mib = number_setting("ANYWARP_CACHE_MIB", 0, 1e9, DEFAULT_CACHE_MIB);
    the_host = (Host){
        .cores = cores,
        .threads = (uint32_t)number_setting("ANYWARP_THREADS", 1, MAX_THREADS, cores),
        .timeout_seconds = number_setting("ANYWARP_TIMEOUT", 0, 1e9, 0),
        .cache_bytes = (uint64_t)(cache_mib * (1 << 20)),
        .isa = isa_setting(),
        .perf_map = number_setting("ANYWARP_PERF_MAP", 0, 1, 0) > 0,
    };
}

const Host *host(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, examine_host);
    return &the_host;
}

uint32_t exec_thread_count(void) { return host()->threads; }

double exec_timeout_seconds(void) { return host()->timeout_seconds; }

uint64_t monotonic_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}
