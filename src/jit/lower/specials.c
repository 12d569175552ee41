// Special registers. Each block is a cluster of its own.
#include "jit/lower/parts.h"

enum { WARPS_PER_PROCESSOR = 64, RESERVED_FIRST_PART_BYTES = 64 };

Inst *shared_size(Lowering *l) {
    return i_add_k(l->b, ir_special(l->b, SPECIAL_DYNAMIC_SHARED_BYTES),
                   l->kernel->dynamic_shared_offset);
}

static Inst *read_axis(Builder *b, Special x_axis, int64_t axis) {
    return axis < 3 ? ir_special(b, (Special)(x_axis + axis)) : ir_const(b, I32, 0);
}

// `pattern` is the mask of lane 0.
static Inst *lane_mask(Builder *b, uint32_t pattern) {
    return i_shl(b, ir_const(b, I32, pattern), ir_special(b, SPECIAL_LANE));
}

Inst *read_special(Lowering *l, const PtxOperand *operand) {
    Builder *b = l->b;
    uint32_t reserved = l->kernel->reserved_shared_offset;
    switch (operand->special) {
    case PTX_SPECIAL_TID: return read_axis(b, SPECIAL_TID_X, operand->offset);
    case PTX_SPECIAL_NTID: return read_axis(b, SPECIAL_NTID_X, operand->offset);
    case PTX_SPECIAL_CLUSTERID:
    case PTX_SPECIAL_CTAID: return read_axis(b, SPECIAL_CTAID_X, operand->offset);
    case PTX_SPECIAL_NCLUSTERID:
    case PTX_SPECIAL_NCTAID: return read_axis(b, SPECIAL_NCTAID_X, operand->offset);
    case PTX_SPECIAL_LANEID: return ir_special(b, SPECIAL_LANE);
    case PTX_SPECIAL_WARPID: return ir_special(b, SPECIAL_WARP);
    case PTX_SPECIAL_NWARPID: return ir_const(b, I32, WARPS_PER_PROCESSOR);
    case PTX_SPECIAL_SMID: return ir_special(b, SPECIAL_PROCESSOR);
    case PTX_SPECIAL_NSMID: return ir_special(b, SPECIAL_PROCESSOR_COUNT);
    case PTX_SPECIAL_GRIDID: return ir_special(b, SPECIAL_GRID_ID);
    case PTX_SPECIAL_LANEMASK_EQ: return lane_mask(b, 1);
    case PTX_SPECIAL_LANEMASK_GE: return lane_mask(b, ALL_LANES);
    case PTX_SPECIAL_LANEMASK_GT: return lane_mask(b, ALL_LANES - 1);
    case PTX_SPECIAL_LANEMASK_LT: return ir_not(b, lane_mask(b, ALL_LANES));
    case PTX_SPECIAL_LANEMASK_LE: return ir_not(b, lane_mask(b, ALL_LANES - 1));
    case PTX_SPECIAL_CLOCK: return u_resize(b, I32, ir_service(b, SERVICE_CLOCK, 0, NULL));
    case PTX_SPECIAL_CLOCK64: return ir_service(b, SERVICE_CLOCK, 0, NULL);
    case PTX_SPECIAL_CLOCK_HI: return u_shr_k(b, ir_service(b, SERVICE_CLOCK, 0, NULL), 32);
    case PTX_SPECIAL_GLOBALTIMER_LO: return u_resize(b, I32, ir_service(b, SERVICE_TIME, 0, NULL));
    case PTX_SPECIAL_GLOBALTIMER: return ir_service(b, SERVICE_TIME, 0, NULL);
    case PTX_SPECIAL_GLOBALTIMER_HI: return u_shr_k(b, ir_service(b, SERVICE_TIME, 0, NULL), 32);
    case PTX_SPECIAL_DYNAMIC_SMEM_SIZE: return ir_special(b, SPECIAL_DYNAMIC_SHARED_BYTES);
    case PTX_SPECIAL_AGGR_SMEM_SIZE:
    case PTX_SPECIAL_TOTAL_SMEM_SIZE: return shared_size(l);
    case PTX_SPECIAL_ENVREG: // the driver's way to hand a cooperative launch its barrier
        if (operand->offset != 1 && operand->offset != 2) return ir_const(b, I32, 0);
        return ir_special(b, operand->offset == 1 ? SPECIAL_WORKSPACE_HIGH : SPECIAL_WORKSPACE_LOW);
    case PTX_SPECIAL_CLUSTER_NCTAID: return ir_const(b, I32, operand->offset < 3);
    case PTX_SPECIAL_CLUSTER_NCTARANK: return ir_const(b, I32, 1);
    case PTX_SPECIAL_IS_EXPLICIT_CLUSTER:
        return ir_const(b, I1, l->kernel->required_cluster[0] != 0);
    case PTX_SPECIAL_RESERVED_SMEM_OFFSET_BEGIN:
    case PTX_SPECIAL_RESERVED_SMEM_OFFSET:
        return ir_const(b, I32, reserved + operand->offset * RESERVED_FIRST_PART_BYTES);
    case PTX_SPECIAL_RESERVED_SMEM_OFFSET_END:
        return ir_const(b, I32, reserved + PTX_RESERVED_SHARED_BYTES);
    case PTX_SPECIAL_RESERVED_SMEM_OFFSET_CAP: return ir_const(b, I32, PTX_RESERVED_SHARED_BYTES);
    case PTX_SPECIAL_CLUSTER_CTAID:
    case PTX_SPECIAL_CLUSTER_CTARANK:
    case PTX_SPECIAL_CURRENT_GRAPH_EXEC:
    case PTX_SPECIAL_PM: return ir_const(b, I32, 0);
    default: lower_fail(l, "the CPU device lacks this special register");
    }
}
