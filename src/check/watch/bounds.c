// Finds what an access lies in, and reports it if that is nothing. This needs no lock.
#include <stdio.h>

#include "check/watch/launch.h"
#include "check/watch/placement.h"

enum { CACHED_REGIONS = 64, HARMLESS_LOCAL_BYTES = 256 };

static const char *const space_names[] = {[SPACE_GLOBAL] = "global",
                                          [SPACE_SHARED] = "shared",
                                          [SPACE_LOCAL] = "local",
                                          [SPACE_CONST] = "constant",
                                          [SPACE_PARAM] = "parameter"};

static const PtxVariable *variable_at(const Kernel *kernel, Space space, uint64_t offset,
                                      uint64_t *start) {
    if (space == SPACE_SHARED)
        vec_each (placement, &kernel->function->shared) {
            *start = placement.offset;
            if (offset - *start < placement.variable->size) return placement.variable;
        }
    if (space == SPACE_CONST)
        vec_each (variable, &kernel->module->ptx->variables) {
            *start = variable->offset;
            if (variable->space == PTX_SPACE_CONST && offset - *start < variable->size)
                return variable;
        }
    return NULL;
}

static bool is_near(uint64_t address, uint64_t start, uint64_t size, uint64_t margin) {
    return start && address - (start - margin) < size + 2 * margin;
}

// The space of a generic address, and that space's window.
static Target resolve(const Event *event, uint32_t lane) {
    const Grid *grid = event->run->grid;
    const Kernel *kernel = event->run->work.kernel;
    const uint64_t address = event->arguments[0][lane], local_bytes = grid->layout->local_bytes;
    const uint64_t windows[] = {[SPACE_SHARED] = (uintptr_t)event->warp->block->shared,
                                [SPACE_LOCAL] = (uintptr_t)event->warp->local + lane * local_bytes,
                                [SPACE_CONST] = (uintptr_t)grid->launch.constants};
    const Space origin = event->code.origin_space;
    if (origin && is_near(address, windows[origin], 0,
                          WINDOW_PADDING + event->code.origin_start + (uint64_t)grid->shared_bytes))
        return (Target){origin, windows[origin]};
    if (is_near(address, windows[SPACE_SHARED], grid->shared_bytes, 0))
        return (Target){SPACE_SHARED, windows[SPACE_SHARED]};
    if (is_near(address, (uintptr_t)event->warp->local, WARP_SIZE * local_bytes, 0))
        return (Target){SPACE_LOCAL, windows[SPACE_LOCAL]};
    if (is_near(address, windows[SPACE_SHARED], grid->shared_bytes, WINDOW_PADDING))
        return (Target){SPACE_SHARED, windows[SPACE_SHARED]};
    if (is_near(address, (uintptr_t)grid->launch.params, kernel->description.parameter_bytes, 0))
        return (Target){SPACE_PARAM, (uintptr_t)grid->launch.params};
    return (Target){SPACE_GLOBAL};
}

static Region *usable_region(const Event *event, uint64_t address) {
    static _Thread_local struct {
        uint64_t user;
        Region *region;
    } cache[CACHED_REGIONS];
    const uint64_t user = event->run->number;
    __typeof__(&*cache) entry = &cache[event->line % CACHED_REGIONS];
    Region *region = entry->user == user ? entry->region : NULL;
    if (!region || address - region->start >= region->size || region->last_user < user) {
        entry->user = user;
        region = entry->region = region_at(address);
    }
    return region && region->last_user >= user ? region : NULL;
}

static Span global_bounds(const Event *event, uint64_t address, Region **region) {
    const uint32_t *halves = event->run->grid->launch.grid_workspace;
    *region = usable_region(event, address);
    if (*region) return (Span){(*region)->start, (*region)->size};
    const uint64_t workspace = (uint64_t)halves[0] << 32 | halves[1];
    return (Span){workspace, workspace ? sizeof(uint64_t) : 0};
}

static Span window_bounds(const Event *event, Space space, uint64_t offset) {
    const Grid *grid = event->run->grid;
    const Kernel *kernel = event->run->work.kernel;
    const PtxFunction *function = kernel->function;
    const CheckCode code = event->code;
    const Span dynamic = {function->dynamic_shared_offset, grid->launch.dynamic_shared_bytes};
    if (code.origin_space == space)
        return code.origin_size ? (Span){code.origin_start, code.origin_size} : dynamic;
    if (space == SPACE_PARAM) return (Span){0, kernel->description.parameter_bytes};
    const uint64_t local_bytes = grid->layout->local_bytes;
    if (space == SPACE_LOCAL)
        return (Span){0, code.origin_size > local_bytes ? code.origin_size : local_bytes};
    uint64_t start;
    const PtxVariable *variable = variable_at(kernel, space, offset, &start);
    if (variable) return (Span){start, variable->size};
    if (space == SPACE_CONST) return (Span){0};
    vec_each (callee, &function->reach)
        if (callee->uses_reserved_shared &&
            offset - function->reserved_shared_offset < PTX_RESERVED_SHARED_BYTES)
            return (Span){function->reserved_shared_offset, PTX_RESERVED_SHARED_BYTES};
    return dynamic;
}

void describe_target(Finding *finding, const Event *event, const Target *target, uint64_t *offset) {
    *offset -= target->start;
    if (target->region) {
        describe_region(finding, target->region);
        return;
    }
    const Kernel *kernel = event->run->work.kernel;
    const char *space = space_names[target->space];
    uint64_t start;
    const PtxVariable *variable = variable_at(kernel, target->space, target->start, &start);
    const unsigned long long size = target->size;
    if (variable && size == variable->size)
        describe_variable(finding->memory, space, variable->name, size);
    else if (target->space == SPACE_SHARED)
        snprintf(finding->memory, TEXT_BYTES, "the %llu bytes of dynamic shared memory", size);
    else
        snprintf(finding->memory, TEXT_BYTES, "%llu bytes of %s memory", size, space);
}

static void report_stray(const Event *event, uint32_t lane, const Target *target, Error *fault) {
    const uint64_t address = event->arguments[0][lane];
    const bool is_global = target->space == SPACE_GLOBAL;
    uint64_t offset = is_global ? address : (uint64_t)(int32_t)(address - target->base);
    // A GPU would end the launch at some of these. Where it does no harm, it goes on to find more.
    const bool is_harmless =
        is_global ? placement_covers(address)
        : target->space == SPACE_SHARED
            ? offset + WINDOW_PADDING / 2 < WINDOW_PADDING && event->run->grid->shared_bytes
            : offset < target->start + target->size + HARMLESS_LOCAL_BYTES;
    if (!is_harmless) error_set(fault, ERROR_ILLEGAL_ADDRESS, "was ended at an invalid access");

    const Region *region = is_global && !target->region ? region_at(address) : NULL;
    const Kind kind = region ? KIND_USE_AFTER_FREE : KIND_OUT_OF_BOUNDS;
    Finding *finding = event_finding(event, lane, kind, event_deed(event), 0);
    if (!finding) return;
    char access[64];
    snprintf(access, sizeof access, "%s %u-byte %s", article_for(event_bytes(event)),
             event_bytes(event), event_deed(event));
    if (is_global) {
        publish_stray(finding, kind, access, address);
        return;
    }
    describe_target(finding, event, target, &offset);
    publish_overrun(finding, access, (int64_t)offset, target->size);
}

// Whether all 32 addresses, of active lanes or not, are at most `limit` above `low`.
static bool all_within(const uint64_t *addresses, uint64_t low, uint64_t limit) {
    uint64_t signs = 0;
    for (uint32_t i = 0; i < WARP_SIZE; i++)
        signs |= (addresses[i] - low) | (low + limit - addresses[i]);
    return !(signs >> 63);
}

Target find_target(const Event *event, uint32_t lanes, Error *fault) {
    const uint32_t lane = (uint32_t)__builtin_ctz(lanes), bytes = event_bytes(event);
    const uint64_t *addresses = event->arguments[0];
    const bool is_generic = event->code.space == SPACE_GENERIC;
    Target target = is_generic ? resolve(event, lane) : (Target){event->code.space};
    const uint64_t offset = addresses[lane] - target.base;
    const Span bounds = target.space == SPACE_GLOBAL ? global_bounds(event, offset, &target.region)
                                                     : window_bounds(event, target.space, offset);
    target.start = bounds.start;
    target.size = bounds.size;
    if (bounds.size < bytes || offset - bounds.start > bounds.size - bytes) {
        report_stray(event, lane, &target, fault);
        return target;
    }
    // Each lane has its own window on local memory.
    const uint64_t stride =
        is_generic && target.space == SPACE_LOCAL ? event->run->grid->layout->local_bytes : 0;
    uint64_t low = target.base + bounds.start - lane * stride;
    if (!stride && all_within(addresses, low, bounds.size - bytes)) {
        target.lanes = lanes;
        return target;
    }
    for (uint32_t i = 0; i < WARP_SIZE; i++, low += stride)
        target.lanes |= (uint32_t)(addresses[i] - low <= bounds.size - bytes) << i;
    target.lanes &= lanes;
    return target;
}

bool is_aligned(const Event *event, Error *fault) {
    const uint32_t bytes = event_bytes(event);
    uint64_t any = 0;
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++) any |= event->arguments[0][lane];
    each_lane (lane, any & (bytes - 1) ? event->lanes : 0) {
        const uint64_t excess = event->arguments[0][lane] & (bytes - 1);
        if (!excess) continue;
        Finding *finding = event_finding(event, lane, KIND_MISALIGNED, event_deed(event), 0);
        if (finding) {
            const Region *region = region_at(event->arguments[0][lane]);
            if (region) describe_region(finding, region);
            finding_publish(finding, KIND_MISALIGNED,
                            "%s %u-byte %s lies %u bytes past a multiple of %u%s%s",
                            article_for(bytes), bytes, event_deed(event), (unsigned)excess, bytes,
                            region ? ", in " : "", finding->memory);
        }
        return error_set(fault, ERROR_MISALIGNED_ADDRESS, "was ended at a misaligned access");
    }
    return true;
}
