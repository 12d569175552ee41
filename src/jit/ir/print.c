// Prints IR, for ANYWARP_DUMP.
#include <inttypes.h>

#include "jit/analysis/flow.h"
#include "jit/analysis/shape.h"

static const char *const type_names[] = {"void", "i1", "i8", "i16", "i32", "i64", "f32", "f64"};
static const char *const space_names[] = {"", ".global", ".shared", ".local", ".const", ".param"};

static void print_operand(const Inst *value, FILE *out) {
    if (ir_is_const(value))
        fprintf(out, " %#" PRIx64, value->imm);
    else if (!value->block)
        fprintf(out, " %s(%" PRIu64 ")", op_names[value->op], value->imm);
    else
        fprintf(out, " %%%u", value->id);
}

static void print_shape(const Shape *shape, FILE *out) {
    if (shape_is_varying(shape)) {
        fputs(shape->is_scattered ? "  ; scattered" : "  ; varying", out);
        return;
    }
    fprintf(out, "  ; rows %u, align %u%s", shape->rows, shape->align,
            shape->wrap_scale ? ", may wrap" : "");
    for (unsigned lane = 0; !shape_is_uniform(shape) && lane < WARP_SIZE; lane = lane * 2 + !lane)
        fprintf(out, " [%u]=%" PRId64, lane, sign_extend(shape->offsets[lane], shape->type));
}

static void print_inst(const Inst *inst, FILE *out) {
    fputs("    ", out);
    if (inst->type != VOID) fprintf(out, "%%%u:%s = ", inst->id, type_names[inst->type]);
    fprintf(out, "%s%s", op_names[inst->op], space_names[inst->space]);
    if (inst->op == OP_CALL)
        fprintf(out, " %s", inst->callee->name);
    else if (inst->op == OP_GET || inst->op == OP_SET)
        fprintf(out, " var%u", inst->var->index);
    else if (inst->imm)
        fprintf(out, "[%" PRIu64 "]", inst->imm);
    vec_each (arg, &inst->args) print_operand(arg, out);
    for (unsigned i = 0; !inst->next && i < inst->block->successor_count; i++)
        fprintf(out, " -> b%u", inst->block->successors[i]->index);
    if (inst->shape && inst->type != VOID) print_shape(inst->shape, out);
    fputc('\n', out);
}

void ir_print(const Function *function, FILE *out) {
    fprintf(out, "function %s\n", function->name);
    vec_each (block, &function->blocks) {
        fprintf(out, "b%u:", block->index);
        vec_each (predecessor, &block->predecessors) fprintf(out, " <- b%u", predecessor->index);
        if (block->flow) {
            if (block->flow->is_full) fputs(", full", out);
            if (block->flow->diverges) fputs(", diverges", out);
            if (block->flow->point) fputs(", resumes", out);
            if (block->flow->lane_range) fputs(", by lane", out);
            vec_each (other, &block->flow->waiting) fprintf(out, ", b%u waits", other->index);
        }
        fputc('\n', out);
        each_inst (inst, block) print_inst(inst, out);
    }
}
