// Finds in the counters what would slow a kernel on a GPU.
#include <stdlib.h>

#include "jit/abi.h"
#include "prof/report/profile.h"

// In percent. Below these, the usual edges of an array would draw advice.
enum { LEAST_EXTRA_SECTORS = 50, LEAST_CONFLICTS = 25, LEAST_DIVERGENCE = 25 };
enum { LOW_OCCUPANCY = 50 };

typedef struct Adviser {
    Arena *arena;
    Summary *kernel;
    const Line *line;
} Adviser;

#define GIVE(a, kind, waste, remedy, ...)                                                          \
    vec_push((a)->arena, &(a)->kernel->advice,                                                     \
             (Advice){kind, arena_format((a)->arena, __VA_ARGS__), remedy, (a)->line, waste})

static bool reaches(uint64_t part, uint64_t whole, unsigned percent) {
    return part && part * 100 >= whole * percent;
}

static double ratio(uint64_t part, uint64_t whole) { return (double)part / (double)whole; }

static void judge_sectors(Adviser *a, const char *access, uint64_t requests, uint64_t sectors,
                          uint64_t ideal) {
    if (!reaches(sectors - ideal, ideal, LEAST_EXTRA_SECTORS)) return;
    GIVE(a, "uncoalesced-access", sectors - ideal,
         "Let neighbouring threads touch neighbouring addresses, or go through shared memory.",
         "uncoalesced global %s: %.1f sectors a request, where %.1f would do", access,
         ratio(sectors, requests), ratio(ideal, requests));
}

static void judge_banks(Adviser *a, const char *access, uint64_t requests, uint64_t conflicts) {
    if (!reaches(conflicts, requests, LEAST_CONFLICTS)) return;
    GIVE(a, "bank-conflicts", conflicts,
         "Pad the array's rows by one element, or let neighbouring threads use neighbouring words.",
         "bank conflicts in a shared %s: %.1f a request", access, ratio(conflicts, requests));
}

static void judge_line(Adviser *a) {
    const Counters *c = &a->line->counters;
    judge_sectors(a, "load", c->gld_requests, c->gld_sectors, c->gld_ideal_sectors);
    judge_sectors(a, "store", c->gst_requests, c->gst_sectors, c->gst_ideal_sectors);
    judge_banks(a, "load", c->shared_ld_requests, c->shared_ld_conflicts);
    judge_banks(a, "store", c->shared_st_requests, c->shared_st_conflicts);
    if (reaches(c->divergent_branches, c->branches, LEAST_DIVERGENCE))
        GIVE(a, "divergence", c->divergent_branches,
             "Arrange the work so that the 32 threads of a warp take the same path.",
             "divergence: a warp's threads part at %.0f%% of these branches",
             100 * ratio(c->divergent_branches, c->branches));
    if (c->local_ld_requests || c->local_st_requests)
        GIVE(a, "local-memory", c->local_ld_requests + c->local_st_requests,
             "An array stays in registers only if every index is a constant, as after unrolling.",
             "local memory: %llu loads and %llu stores", (unsigned long long)c->local_ld_requests,
             (unsigned long long)c->local_st_requests);
}

int occupancy_percent(const Profile *profile, const LaunchShape *shape) {
    if (!shape->resident_blocks) return -1;
    return (int)(100 * shape->resident_blocks * block_warps(shape) * WARP_SIZE) /
           profile->arch->limits.threads_per_multiprocessor;
}

static void judge_occupancy(Adviser *a, const Profile *profile, const LaunchShape *shape) {
    const int percent = occupancy_percent(profile, shape);
    if (percent < 0 || percent > LOW_OCCUPANCY) return;
    const bool has_most_blocks =
        shape->resident_blocks == (uint32_t)profile->arch->limits.blocks_per_multiprocessor;
    const bool lacks_shared = !has_most_blocks && shape->shared_bytes;
    GIVE(a, "low-occupancy", UINT64_MAX,
         lacks_shared ? "Use less shared memory in a block, or share it among more threads."
                      : "Use blocks of 128 or 256 threads.",
         "low occupancy on sm_%u: at most %d%%, with blocks of %u thread%s%s",
         profile->arch->number, percent, block_threads(shape), block_threads(shape) == 1 ? "" : "s",
         lacks_shared
             ? arena_format(a->arena, " and %u bytes of shared memory", shape->shared_bytes)
             : "");
}

static int by_waste(const void *first, const void *second) {
    const Advice *a = first, *b = second;
    if (a->waste != b->waste) return a->waste < b->waste ? 1 : -1;
    const int order = (int)a->line->number - (int)b->line->number;
    return order ? order : strcmp(a->finding, b->finding);
}

void advise(const Profile *profile, Summary *kernel) {
    Adviser adviser = {profile->arena, kernel};
    if (kernel->emptiest) judge_occupancy(&adviser, profile, kernel->emptiest);
    vec_each (line, &kernel->lines) {
        adviser.line = line;
        judge_line(&adviser);
    }
    if (kernel->advice.count)
        qsort(kernel->advice.at, kernel->advice.count, sizeof(Advice), by_waste);
}

uint64_t line_cost(const Line *line) {
    const Counters *c = &line->counters;
    return c->inst_issued + (c->gld_sectors - c->gld_ideal_sectors) +
           (c->gst_sectors - c->gst_ideal_sectors);
}
