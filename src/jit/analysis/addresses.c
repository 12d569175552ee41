// Takes addresses apart into what an access can fold in: a base, a scale and a displacement.
#include "jit/analysis/flow.h"
#include "jit/passes/passes.h"

enum { LONGEST_CHAIN = 8 };

Inst *gather_operand(const Inst *address) {
    if (address->type != I64 || !address->block) return NULL;
    if (address->op == OP_ZEXT || address->op == OP_SEXT)
        return ir_arg(address, 0)->type == I32 ? ir_arg(address, 0) : NULL;
    if (address->op == OP_SHL || address->op == OP_MUL)
        return ir_is_const(ir_arg(address, 1)) ? ir_arg(address, 0) : NULL;
    if (address->op != OP_ADD && !(address->flags & INST_DISJOINT)) return NULL;
    for (unsigned i = 0; i < 2; i++)
        if (shape_is_uniform(ir_arg(address, i)->shape)) return ir_arg(address, 1 - i);
    return NULL;
}

static Inst *bring_near(Inst *user, unsigned position) {
    Inst *link = ir_arg(user, position);
    if (link->block == user->block) return link;
    Builder b = ir_builder_before(user);
    Inst *copy = ir_emit(&b, link->op, link->type, link->args.count, link->args.at);
    copy->flags = link->flags;
    copy->ones = link->ones;
    copy->shape = link->shape;
    return user->args.at[position] = copy;
}

// With the chain in the access's own block, only its 32-bit index lives on from elsewhere.
static void copy_chain(Inst *user, unsigned position, unsigned depth) {
    const Inst *operand = gather_operand(ir_arg(user, position));
    if (!operand || depth == LONGEST_CHAIN) return;
    Inst *link = bring_near(user, position);
    copy_chain(link, ir_arg(link, 0) != operand, depth + 1);
}

bool has_displacement(const Inst *address) {
    enum { LARGEST = 1 << 24 };
    if (address->op != OP_ADD && !(address->flags & INST_DISJOINT)) return false;
    const int64_t bytes = sign_extend(ir_arg(address, 1)->imm, address->type);
    return ir_is_const(ir_arg(address, 1)) && bytes < LARGEST && bytes > -LARGEST;
}

// Only a leaf, or an operand from the access's own block, is sure to be at hand.
const Inst *alignment_root(const Inst *access) {
    const uint64_t low = ir_access_alignment(access) - 1;
    const Inst *root = ir_arg(access, 0);
    bool is_at_hand = true;
    for (const Inst *sum = root; sum->op == OP_ADD;) {
        const unsigned side = !(ir_arg(sum, 0)->ones & low);
        if (ir_arg(sum, 1 - side)->ones & low) break;
        is_at_hand &= sum->block == access->block;
        sum = ir_arg(sum, side);
        if (is_at_hand || !sum->block) root = sum;
    }
    return root;
}

void plan_addresses(Plan *plan) {
    vec_each (block, &plan->function->blocks)
        each_inst_safe (inst, block) {
            if (inst->op == OP_PREFETCH) {
                if (block->flow->lane_range || shape_is_varying(ir_arg(inst, 0)->shape) ||
                    !shape_is_uniform(ir_arg(inst, 1)->shape))
                    ir_remove(inst);
            } else if (ir_is_access(inst)) {
                if (shape_is_varying(ir_arg(inst, 0)->shape))
                    copy_chain(inst, 0, 0);
                else if (has_displacement(ir_arg(inst, 0)))
                    bring_near(inst, 0);
            }
        }
    remove_dead_code(plan->function);
}
