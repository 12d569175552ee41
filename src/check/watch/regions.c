#include "check/watch/regions.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

#include "check/watch/placement.h"
#include "cpu/lock.h"

enum { FREED_KEPT = 4096, NULL_PAGE_BYTES = 1 << 16, NEAR_BYTES = 4096 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static Region *oldest_freed, **freed_end = &oldest_freed, *first_with_shadows;
static size_t freed_count;
static uint64_t users_so_far, users;

// Regions that overlap are equal.
static int compare(const void *first, const void *second) {
    const Region *a = first, *b = second;
    return a->start < b->start ? -(b->start - a->start >= a->size) : a->start - b->start >= b->size;
}

static Region *find(uint64_t start, size_t size) {
    Region *const *node = tfind(&(Region){start, size}, &tree, compare);
    return node ? *node : NULL;
}

static void tidy(void) {
    if (users) return;
    for (; first_with_shadows; first_with_shadows = first_with_shadows->next_freed) {
        free(first_with_shadows->written);
        free(first_with_shadows->cells);
    }
    for (; freed_count > FREED_KEPT; freed_count--) {
        Region *region = oldest_freed;
        oldest_freed = region->next_freed;
        if (find(region->start, 1) == region) tdelete(region, &tree, compare);
        free(region);
    }
}

uint64_t regions_enter(void) {
    HOLD(&lock);
    users++;
    return ++users_so_far;
}

void regions_leave(void) {
    HOLD(&lock);
    users--;
    tidy();
}

static void retire(Region *region) {
    region->last_user = region->kind == CHECKED_HEAP ? 0 : users_so_far;
    region->variable = NULL;
    *freed_end = region;
    freed_end = &region->next_freed;
    freed_count++;
    if (!first_with_shadows) first_with_shadows = region;
}

static void add(const Region *model) {
    if (!model->size) return;
    HOLD(&lock);
    for (Region *old; (old = find(model->start, model->size));) {
        if (region_is_live(old)) retire(old);
        tdelete(old, &tree, compare);
    }
    Region *region = malloc(sizeof *region);
    if (region) *region = *model;
    if (region && tsearch(region, &tree, compare)) return;
    free(region);
    tell_user("the checker has no memory to record an allocation, and will take it for invalid");
}

void region_add(uint64_t start, size_t size, CheckedMemory kind) {
    Region region = {start, size, kind, .last_user = UINT64_MAX};
    if (kind != CHECKED_HEAP) region.made = trace_here();
    region.tracks_writes = kind != CHECKED_SHAREABLE && kind != CHECKED_FOREIGN;
    add(&region);
}

void region_free(uint64_t start) {
    HOLD(&lock);
    Region *region = find(start, 1);
    if (!region || !region_is_live(region)) return;
    if (region->kind != CHECKED_HEAP && !region->variable) region->freed = trace_here();
    retire(region);
    tidy();
}

static uint64_t address_of_variable(const ExecModule *module, const PtxVariable *variable) {
    const bool is_constant = variable->space == PTX_SPACE_CONST;
    if (!variable->size || (!is_constant && variable->space != PTX_SPACE_GLOBAL)) return 0;
    return module->addresses[variable->index] + (is_constant ? (uintptr_t)module->constants : 0);
}

void regions_add_variables(const ExecModule *module) {
    vec_each (variable, &module->ptx->variables) {
        const uint64_t start = address_of_variable(module, variable);
        if (start) add(&(Region){start, variable->size, CHECKED_VARIABLE, variable, UINT64_MAX});
    }
}

void regions_free_variables(const ExecModule *module) {
    if (!module->constants) return;
    vec_each (variable, &module->ptx->variables) region_free(address_of_variable(module, variable));
}

Region *region_at(uint64_t address) {
    HOLD(&lock);
    return find(address, 1);
}

// Looks ever further to both sides.
static const Region *nearest(uint64_t address, uint64_t reach) {
    HOLD(&lock);
    const Region *region = find(address, 1);
    for (uint64_t step = 1; !region && step <= reach && step <= address; step *= 2) {
        region = find(address - step, step);
        if (!region) region = find(address, step + 1);
    }
    return region;
}

void describe_region(Finding *finding, const Region *region) {
    static const char *const names[] = {[CHECKED_DEVICE] = "device allocation",
                                        [CHECKED_SHAREABLE] = "managed or pinned allocation",
                                        [CHECKED_GRAPH] = "graph allocation",
                                        [CHECKED_HEAP] = "block of the device heap",
                                        [CHECKED_FOREIGN] = "registered or mapped range",
                                        [CHECKED_VARIABLE] = "variable of an unloaded module"};
    if (region->variable)
        describe_variable(finding->memory,
                          region->variable->space == PTX_SPACE_CONST ? "constant" : "device",
                          region->variable->name, region->size);
    else
        snprintf(finding->memory, sizeof finding->memory, "%s %llu-byte %s",
                 article_for(region->size), (unsigned long long)region->size, names[region->kind]);
    if (region->made.frames[0])
        describe_call(&finding->sites[ROLE_ALLOCATION], "allocated", &region->made);
    if (region->freed.frames[0]) describe_call(&finding->sites[ROLE_FREE], "freed", &region->freed);
}

void publish_overrun(Finding *finding, const char *access, int64_t offset, uint64_t limit) {
    const char *relation = offset < 0                 ? "lies before the start of"
                           : (uint64_t)offset < limit ? "runs past the end of"
                                                      : "lies past the end of";
    finding_publish(finding, KIND_OUT_OF_BOUNDS, "%s at offset %lld %s %s", access,
                    (long long)offset, relation, finding->memory);
}

void publish_stray(Finding *finding, Kind kind, const char *access, uint64_t address) {
    const bool is_placed = placement_covers(address);
    const Region *region = nearest(address, is_placed ? UINT64_C(1) << 40 : NEAR_BYTES);
    if (region && !is_placed && kind == KIND_OUT_OF_BOUNDS && !region_is_live(region))
        region = NULL;
    if (!region) {
        finding_publish(finding, kind, "%s at 0x%llx %s", access, (unsigned long long)address,
                        address < NULL_PAGE_BYTES
                            ? "goes through a null pointer"
                            : "is not in device memory: this is a host pointer, or a wild one");
        return;
    }
    describe_region(finding, region);
    const int64_t offset = (int64_t)(address - region->start);
    if (kind == KIND_OUT_OF_BOUNDS)
        publish_overrun(finding, access, offset, region->size);
    else
        finding_publish(finding, kind, "%s at offset %lld of %s that was freed", access,
                        (long long)offset, finding->memory);
}

void report_refusal(uint64_t start, size_t size) {
    regions_enter();
    const Region *region = region_at(start);
    const Kind kind = region && !region_is_live(region) ? KIND_USE_AFTER_FREE : KIND_OUT_OF_BOUNDS;
    const Trace trace = trace_here();
    const bool matters = size || kind == KIND_USE_AFTER_FREE;
    Finding *finding = matters ? finding_begin((FindingKey){kind, trace_hash(&trace)}) : NULL;
    if (finding) {
        char access[64] = "a second free";
        if (size)
            snprintf(access, sizeof access, "%s %zu-byte copy or fill", article_for(size), size);
        describe_call(&finding->sites[ROLE_MAIN], size ? "transfer" : "free", &trace);
        publish_stray(finding, kind, access, start);
    }
    regions_leave();
}

static void report_if_leaked(const void *node, VISIT visit, int depth) {
    (void)depth;
    const Region *region = *(Region *const *)node;
    if (visit == preorder || visit == endorder) return;
    if (!region_is_live(region) || region->kind > CHECKED_SHAREABLE) return;
    Finding *finding = finding_begin((FindingKey){KIND_LEAK, trace_hash(&region->made)});
    if (!finding) return;
    describe_region(finding, region);
    finding->sites[ROLE_MAIN] = finding->sites[ROLE_ALLOCATION];
    finding->sites[ROLE_ALLOCATION] = (Site){0};
    finding_publish(finding, KIND_LEAK, "%s was never freed", finding->memory);
}

void report_leaks(void) {
    HOLD(&lock);
    twalk(tree, report_if_leaked);
}
