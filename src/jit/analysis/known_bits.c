// Which bits of a value may be 1, in any lane. It proves that an OR is an addition, that an address
// is aligned, and that an index is too small to wrap around.
#include "jit/analysis/shape.h"

// All the bits up to the highest of `bound`.
static uint64_t up_to(uint64_t bound) {
    return bound ? low_bits(64 - (unsigned)__builtin_clzll(bound)) : 0;
}

// All the bits from the lowest of `bits` on.
static uint64_t from_lowest(uint64_t bits) { return bits | -bits; }

static uint64_t ones_of_special(Special special, const JitVariant *variant) {
    const uint32_t *block = variant->block;
    if (special <= SPECIAL_TID_Z && block[0]) {
        uint64_t ones = 0;
        for (uint32_t i = 0; i < align_up((uint64_t)block[0] * block[1] * block[2], WARP_SIZE); i++)
            ones |= thread_index(block, i, special);
        return ones;
    }
    if (special <= SPECIAL_NTID_Z) return 2047;
    const uint64_t most_blocks =
        variant->is_wary || !block[0] ? INT32_MAX : USUAL_GRID_WIDTH / block[0];
    if (special == SPECIAL_CTAID_X) return up_to(most_blocks - 1);
    if (special == SPECIAL_NCTAID_X) return up_to(most_blocks);
    if (special <= SPECIAL_NCTAID_Z) return UINT16_MAX;
    return special == SPECIAL_LANE || special == SPECIAL_WARP ? WARP_SIZE - 1 : UINT32_MAX;
}

static uint64_t ones_of_leaf(const Inst *leaf, const JitVariant *variant) {
    if (leaf->op == OP_CONST || leaf->op == OP_UNDEF) return leaf->imm;
    if (leaf->op == OP_SPECIAL) return ones_of_special((Special)leaf->imm, variant);
    return type_mask(leaf->type);
}

static uint64_t ones_of_arithmetic(const Inst *inst, uint64_t x, uint64_t y) {
    const Inst *right = ir_arg(inst, inst->args.count - 1);
    const bool is_counted = ir_is_const(right) && right->imm < 64;
    const bool is_positive = x <= type_mask(ir_arg(inst, 0)->type) / 2;
    uint64_t bound;
    switch (inst->op) {
    case OP_ADD:
        if (!(x & y)) return x | y;
        return from_lowest(x | y) &
               (__builtin_add_overflow(x, y, &bound) ? UINT64_MAX : up_to(bound));
    case OP_SUB: return from_lowest(x | y);
    case OP_MUL:
        return from_lowest((x & -x) * (y & -y)) &
               (__builtin_mul_overflow(x, y, &bound) ? UINT64_MAX : up_to(bound));
    case OP_AND: return x & y;
    case OP_UMIN: return (x | y) & up_to(x < y ? x : y);
    case OP_OR:
    case OP_XOR:
    case OP_UMAX:
    case OP_SMIN:
    case OP_SMAX: return x | y;
    case OP_SHL: return is_counted ? x << y : from_lowest(x);
    case OP_ASHR:
    case OP_LSHR:
        if (inst->op == OP_ASHR && !is_positive) return UINT64_MAX;
        return is_counted ? x >> y : up_to(x);
    case OP_UDIV: return ir_is_const(right) && y ? up_to(x / y) : UINT64_MAX;
    case OP_UREM: return ir_is_const(right) && y ? up_to(y - 1) : UINT64_MAX;
    case OP_SEXT: return is_positive ? x : x | ~type_mask(ir_arg(inst, 0)->type);
    case OP_ZEXT:
    case OP_TRUNC: return x;
    case OP_POPCOUNT:
    case OP_CLZ: return 127;
    default: return UINT64_MAX;
    }
}

static uint64_t ones_of(const Inst *inst) {
    if (inst->op == OP_PHI || inst->op == OP_SELECT) {
        uint64_t ones = 0;
        for (unsigned i = inst->op == OP_SELECT; i < inst->args.count; i++)
            ones |= ir_arg(inst, i)->ones;
        return ones;
    }
    if (!op_is(inst->op, TRAIT_PURE)) return UINT64_MAX;
    return ones_of_arithmetic(inst, ir_arg(inst, 0)->ones,
                              ir_arg(inst, inst->args.count - 1)->ones);
}

void analyse_known_bits(Function *function, const JitVariant *variant) {
    vec_each (block, &function->blocks)
        each_inst (inst, block) {
            inst->ones = 0;
            vec_each (arg, &inst->args)
                if (!arg->block && !arg->ones) arg->ones = ones_of_leaf(arg, variant);
        }
    for (unsigned sweep = 0, changed = true; changed; sweep++) {
        changed = false;
        vec_each (block, &function->blocks)
            each_inst (inst, block) {
                uint64_t ones = (inst->ones | ones_of(inst)) & type_mask(inst->type);
                if (ones == inst->ones) continue;
                // A counter would otherwise take a sweep for each bit.
                if (sweep > 1 && inst->op == OP_PHI)
                    ones = from_lowest(ones) & type_mask(inst->type);
                inst->ones = ones;
                changed = true;
            }
    }
    vec_each (block, &function->blocks)
        each_inst (inst, block)
            if (inst->op == OP_OR && !(ir_arg(inst, 0)->ones & ir_arg(inst, 1)->ones))
                inst->flags |= INST_DISJOINT;
}
