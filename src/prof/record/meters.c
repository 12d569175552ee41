#include "prof/record/meters.h"

#include <string.h>

#include "prof/record/access_cost.h"

typedef struct Planner {
    KernelMeters *plan;
    Arena *arena;
    Map lines; // by "number:file"
} Planner;

static Meter access_meter(const PtxInstruction *in, const PtxOperand *address, Meter meter) {
    const PtxOperand *base = address->elements;
    meter.bytes = ptx_bits(in->types[0]) / 8 * in->vector;
    meter.offset = (uint64_t)address->offset % SECTOR_BYTES;
    switch (base->kind == PTX_OPERAND_VARIABLE ? base->variable->space : in->space) {
    case PTX_SPACE_GENERIC:
        meter.kind = meter.value == NO_ARGUMENT ? METER_GLOBAL : METER_GENERIC;
        return meter;
    case PTX_SPACE_GLOBAL: meter.kind = METER_GLOBAL; return meter;
    case PTX_SPACE_SHARED:
        // Moving every lane on by whole elements changes no conflict.
        meter.kind = METER_SHARED;
        meter.offset %= meter.bytes > BANK_BYTES ? meter.bytes : BANK_BYTES;
        return meter;
    case PTX_SPACE_LOCAL: return (Meter){METER_LOCAL, meter.guard, NO_ARGUMENT};
    default: return (Meter){METER_LANES, meter.guard, NO_ARGUMENT};
    }
}

static Meter meter_of(const PtxInstruction *in, const SegmentStep *step) {
    Meter meter = {METER_LANES, step->guard, step->value};
    if (in->opcode == PTX_OP_BRA && in->guard) meter.kind = METER_BRANCH;
    if (in->opcode == PTX_OP_BRX) meter.kind = METER_INDEXED_BRANCH;
    return counted_address(in) ? access_meter(in, counted_address(in), meter) : meter;
}

static uint32_t find_meter(Planner *p, uint32_t first, Meter meter) {
    KernelMeters *plan = p->plan;
    for (uint32_t i = first; i < plan->meters.count; i++) {
        if (memcmp(&plan->meters.at[i], &meter, sizeof meter) == 0) return i;
        if (plan->meters.at[i].kind == METER_GENERIC) i += METER_GENERIC - METER_GLOBAL;
    }
    const uint32_t index = plan->meters.count;
    vec_push(p->arena, &plan->meters, meter);
    if (meter.kind == METER_GENERIC)
        for (MeterKind kind = METER_GLOBAL; kind < METER_GENERIC; kind++) {
            meter.kind = kind;
            vec_push(p->arena, &plan->meters, meter);
        }
    return index;
}

// Code inlined from an installed header is charged to the line that called it.
static SourceLine *find_line(Planner *p, const PtxInstruction *in, const PtxLocation *at) {
    while (at && at->inlined_at && (!at->file || strstr(at->file, "/include/")))
        at = at->inlined_at;
    const bool is_known = at && at->file;
    const uint32_t number = is_known ? at->line : in->line;
    const char *key = arena_format(p->arena, "%u:%s", number, is_known ? at->file : "");
    SourceLine **line = (SourceLine **)map_slot(p->arena, &p->lines, key, strlen(key));
    if (*line) return *line;
    *line = arena_new(p->arena, SourceLine);
    **line = (SourceLine){strchr(key, ':') + 1, number};
    vec_push(p->arena, &p->plan->lines, *line);
    return *line;
}

static void plan_function(Planner *p, const PtxFunction *function) {
    KernelMeters *plan = p->plan;
    const SegmentStep *steps = plan_segments(p->arena, function);
    MeterRange *segments = arena_array(p->arena, MeterRange, function->instructions.count);
    plan->segments[function->index] = segments;
    const PtxLocation *location = NULL;
    uint32_t first = plan->meters.count;
    for (uint32_t i = 0; i < function->instructions.count; i++) {
        const PtxInstruction *in = &function->instructions.at[i];
        if (in->location && in->location->line) location = in->location;
        Site site = {in, find_meter(p, first, (Meter){METER_LANES, NO_ARGUMENT, NO_ARGUMENT})};
        site.meter = find_meter(p, first, meter_of(in, &steps[i]));
        site.line = find_line(p, in, location);
        vec_push(p->arena, &plan->sites, site);
        if (!steps[i].is_last) continue;
        segments[i] = (MeterRange){first, plan->meters.count};
        first = plan->meters.count;
    }
}

void meters_plan(KernelMeters *plan, Arena *arena, const PtxModule *module,
                 const PtxFunction *kernel) {
    Planner planner = {plan, arena};
    plan->segments = arena_array(arena, MeterRange *, module->functions.count);
    vec_each (function, &kernel->reach) plan_function(&planner, function);
}

static void settle_access(Counters *c, bool is_store, MeterKind kind, const Reading *reading) {
    if (kind == METER_GLOBAL) {
        *(is_store ? &c->gst_requests : &c->gld_requests) += reading->warps;
        *(is_store ? &c->gst_sectors : &c->gld_sectors) += reading->cost;
        *(is_store ? &c->gst_ideal_sectors : &c->gld_ideal_sectors) += reading->ideal;
    } else if (kind == METER_SHARED) {
        *(is_store ? &c->shared_st_requests : &c->shared_ld_requests) += reading->warps;
        *(is_store ? &c->shared_st_conflicts : &c->shared_ld_conflicts) += reading->cost;
        c->inst_issued += reading->cost;
    } else if (kind == METER_LOCAL) {
        *(is_store ? &c->local_st_requests : &c->local_ld_requests) += reading->warps;
    } else if (kind == METER_GENERIC) {
        for (kind = METER_GLOBAL; kind < METER_GENERIC; kind++)
            settle_access(c, is_store, kind, ++reading);
    }
}

static void settle_arithmetic(Counters *c, PtxType type, uint64_t operations) {
    if (type == PTX_TYPE_F64) c->flops_fp64 += operations;
    if (type == PTX_TYPE_F32) c->flops_fp32 += operations;
    if (type == PTX_TYPE_F16 || type == PTX_TYPE_BF16) c->flops_fp16 += operations;
    if (type == PTX_TYPE_F16X2 || type == PTX_TYPE_BF16X2) c->flops_fp16 += 2 * operations;
}

static void settle_site(Counters *c, const KernelMeters *plan, Site site, const Reading *readings) {
    const PtxInstruction *in = site.instruction;
    const Reading *reached = &readings[site.segment_meter], *done = &readings[site.meter];
    c->inst_executed += reached->warps;
    c->inst_issued += reached->warps;
    c->thread_inst_executed += reached->threads;
    switch (in->opcode) {
    case PTX_OP_LD:
    case PTX_OP_LDU:
    case PTX_OP_ST:
        settle_access(c, in->opcode == PTX_OP_ST, plan->meters.at[site.meter].kind, done);
        break;
    case PTX_OP_BRA:
    case PTX_OP_BRX:
        c->branches += reached->warps;
        c->divergent_branches += done->cost;
        break;
    case PTX_OP_BAR:
    case PTX_OP_BARRIER: c->barriers += done->warps; break;
    case PTX_OP_ATOM:
    case PTX_OP_RED: c->atomics += done->threads; break;
    case PTX_OP_ADD:
    case PTX_OP_SUB:
    case PTX_OP_MUL: settle_arithmetic(c, in->types[0], done->threads); break;
    case PTX_OP_FMA:
    case PTX_OP_MAD: settle_arithmetic(c, in->types[0], 2 * done->threads); break;
    default: break;
    }
}

void meters_settle(const KernelMeters *plan, const Reading *readings, Counters *total) {
    vec_each (site, &plan->sites) {
        if (!readings[site.segment_meter].warps) continue;
        settle_site(&site.line->counters, plan, site, readings);
        settle_site(total, plan, site, readings);
    }
}
