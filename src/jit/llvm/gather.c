// Accesses whose addresses are not known to follow a pattern.
#include "jit/llvm/emitter.h"

static void check_alignment(Emitter *e, const Inst *access, const Index *index) {
    const Code *c = e->code;
    const uint64_t bytes = ir_access_alignment(access);
    if (check_root_alignment(e, access)) return;
    Value base = LLVMBuildPtrToInt(c->builder, index->base, code_type(c, I32, 0), "");
    if (index->scale % bytes == 0) {
        fault_unless(e, compare_imm(c, LLVMIntEQ, low_address_bits(e, access, base), 0),
                     FAULT_MISALIGNED, e->mask);
        return;
    }
    Value scaled = binary_imm(c, LLVMMul, resize(c, index->vector, I32, false), index->scale);
    Value low = low_address_bits(e, access, binary(c, LLVMAdd, scaled, splat(c, base, WARP_SIZE)));
    Value guilty =
        binary(c, LLVMAnd, compare_to_mask(c, LLVMIntNE, low, constant_like(low, 0)), e->mask);
    fault_unless(e, compare_imm(c, LLVMIntEQ, guilty, 0), FAULT_MISALIGNED, guilty);
}

Index index_of(Emitter *e, const Inst *access) {
    const Code *c = e->code;
    const Inst *term = ir_arg(access, 0);
    Index index = {.scale = 1, .is_signed = true};
    Value sum = constant(c, I64, 0);
    for (const Inst *rest; term->block == e->block && (rest = gather_operand(term)); term = rest) {
        const Inst *other = ir_arg(term, term->args.count > 1 && ir_arg(term, 0) == rest);
        if (term->op == OP_SHL)
            index.scale <<= other->imm;
        else if (term->op == OP_MUL)
            index.scale *= other->imm;
        else if (rest->type == I32)
            index.is_signed = term->op == OP_SEXT || rest->ones <= INT32_MAX;
        else
            sum = binary(c, LLVMAdd, binary_imm(c, LLVMMul, scalar_of(e, other), index.scale), sum);
    }
    index.base = space_is_flat(access->space) ? LLVMBuildIntToPtr(c->builder, sum, c->pointer, "")
                                              : window_base(e, access->space);
    index.type = term->type;
    index.vector = vector_of(e, term);
    check_alignment(e, access, &index);
    return index;
}

static Value pointer_at(const Code *c, const Index *index, Value position) {
    Value wide = resize(c, position, I64, index->is_signed);
    if (index->scale > INT32_MAX)
        return offset_by(c, index->base, binary_imm(c, LLVMMul, wide, index->scale));
    return LLVMBuildGEP2(c->builder, LLVMArrayType2(code_type(c, I8, 0), index->scale), index->base,
                         &wide, 1, "");
}

Value lane_pointer(Emitter *e, const Index *index, Value spilled, Value lane) {
    return pointer_at(e->code, index, load_lane(e, index->type, spilled, lane));
}

// How many rows of the block a warp holds, since a contiguous index starts afresh on each.
static unsigned block_rows(const Emitter *e) {
    const uint32_t *block = e->plan->shapes->variant->block;
    if (block[1] * block[2] == 1) return 1;
    return block[0] % 32 == 0 ? 1 : block[0] % 16 == 0 ? 2 : 4;
}

// An index that lost its shape to a clamp, a remainder or a divergent loop mostly still has it.
static void try_contiguous(const Transfer *t, const Index *index, Label after) {
    Emitter *e = t->e;
    const Code *c = e->code;
    const uint64_t bytes = (uint64_t)t->size * t->count;
    if (ir_arg(t->access, 0)->shape->is_scattered || c->target->tier != TIER_FULL) return;
    if (!index->scale || bytes % index->scale) return;
    const unsigned rows = block_rows(e), lanes = WARP_SIZE / rows;
    unsigned starts[WARP_SIZE];
    uint64_t rises[WARP_SIZE];
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        starts[lane] = row_start(rows, lane);
        rises[lane] = lane % lanes * bytes / index->scale;
    }
    Value expected = binary(c, LLVMAdd, permute(c, index->vector, WARP_SIZE, starts),
                            constant_vector(c, index->type, WARP_SIZE, rises));
    // Inactive lanes have mostly computed their index too, and cost least if they are not excused.
    Value agree = compare_to_mask(c, LLVMIntEQ, index->vector, expected), pointers[MOST_ROWS];
    Label otherwise = continue_if(c, compare_imm(c, LLVMIntEQ, agree, ALL_LANES), ODDS_EVEN);
    const uint64_t limit = (type_mask(index->type) >> index->is_signed) - rises[lanes - 1];
    for (unsigned row = 0; row < rows; row++) {
        Value first = lane_of(c, index->vector, row * lanes);
        require(c, compare_imm(c, index->is_signed ? LLVMIntSLE : LLVMIntULE, first, limit),
                otherwise, ODDS_ALMOST_SURE);
        pointers[row] = pointer_at(c, index, first);
    }
    Label unable = move_dense(t, rows, pointers);
    jump(c, after);
    if (unable) {
        place_label(c, unable);
        jump(c, otherwise);
    }
    place_label(c, otherwise);
}

static Value gather_piece_avx2(const Transfer *t, const Index *index, unsigned first) {
    const Code *c = t->e->code;
    Value function = declare_intrinsic(c, "llvm.x86.avx2.gather.d.d.256", 0, NULL);
    Value active = resize(c, mask_lanes(c, t->e->mask, first, 8), I32, true);
    Value args[] = {LLVMConstNull(LLVMTypeOf(active)), index->base,
                    slice(c, index->vector, first, 8), active, constant(c, I8, index->scale)};
    return reinterpret(c, call(c, function, 5, args), t->type);
}

static void gather_in_hardware(const Transfer *t, const Index *index) {
    const Code *c = t->e->code;
    const unsigned width = c->target->piece_lanes;
    Value pieces[MOST_PIECES];
    for (unsigned first = 0; first < WARP_SIZE; first += width)
        pieces[first / width] =
            !c->target->has_avx512
                ? gather_piece_avx2(t, index, first)
                : masked_move(c, code_type(c, t->type, width),
                              pointer_at(c, index, slice(c, index->vector, first, width)),
                              mask_lanes(c, t->e->mask, first, width), NULL);
    store_slot(c, concatenate(c, WARP_SIZE / width, pieces), t->data[0]);
}

static bool suits_hardware(const Transfer *t, const Index *index) {
    const Target *target = t->e->code->target;
    if (!target->has_fast_gather || t->count > 1 || t->size < 4) return false;
    const bool is_plain = index->type == I32 && index->is_signed && index->scale <= 8 &&
                          __builtin_popcountll(index->scale) == 1;
    return target->has_avx512 || (t->size == 4 && is_plain);
}

// Inactive lanes repeat an active one's address, so that no lane needs a branch.
static Value spill_safe_index(Emitter *e, const Index *index) {
    const Code *c = e->code;
    Value spilled = spill(e, BUFFER_INDEX, 0, index->vector);
    if (is_always(is_full(e))) return spilled;
    Label after = continue_unless(c, is_full(e), ODDS_EVEN);
    Value lane = intrinsic(c, "llvm.cttz", 2, (Value[]){e->mask, constant(c, I1, 1)});
    Value safe = splat(c, load_lane(e, index->type, spilled, lane), WARP_SIZE);
    spill(e, BUFFER_INDEX, 0, blend(c, e->mask, index->vector, safe));
    fall_into(c, after);
    return spilled;
}

static void gather_unrolled(const Transfer *t, const Index *index) {
    enum { GROUP = 8 };
    Emitter *e = t->e;
    const Code *c = e->code;
    Value spilled = spill_safe_index(e, index), results[MOST_ELEMENTS][WARP_SIZE / GROUP];
    for (unsigned first = 0; first < WARP_SIZE; first += GROUP) {
        Value items[GROUP];
        for (unsigned i = 0; i < GROUP; i++)
            items[i] = load_memory(e, t->access, code_type(c, t->type, t->count > 1 ? t->count : 0),
                                   lane_pointer(e, index, spilled, word(c, first + i)));
        Value all = t->count > 1 ? concatenate(c, GROUP, items)
                                 : LLVMGetPoison(code_type(c, t->type, GROUP));
        for (unsigned i = 0; t->count == 1 && i < GROUP; i++)
            all = LLVMBuildInsertElement(c->builder, all, items[i], word(c, i), "");
        Value quads[4];
        if (moves_quads(t)) items_to_elements(c, items, quads);
        for (unsigned element = 0; element < t->count; element++) {
            unsigned sources[GROUP];
            for (unsigned i = 0; i < GROUP; i++) sources[i] = i * t->count + element;
            results[element][first / GROUP] =
                moves_quads(t) ? quads[element] : permute(c, all, GROUP, sources);
        }
    }
    for (unsigned i = 0; i < t->count; i++)
        store_slot(c, concatenate(c, WARP_SIZE / GROUP, results[i]), t->data[i]);
}

typedef struct LaneMove {
    const Transfer *t;
    const Index *index;
    Value spilled;
} LaneMove;

static void move_lane(void *context, Value lane) {
    const LaneMove *move = context;
    const Transfer *t = move->t;
    const Code *c = t->e->code;
    LLVMTypeRef type = code_type(c, t->type, 0);
    Value pointer = lane_pointer(t->e, move->index, move->spilled, lane);
    Value cells = element_at(c, t->type, buffer(t->e, BUFFER_DATA), lane);
    for (int64_t i = 0; i < t->count; i++) {
        Value place = offset_imm(c, pointer, i * t->size),
              cell = offset_imm(c, cells, i * t->size * WARP_SIZE);
        if (t->access->op == OP_STORE)
            store_memory(t->e, t->access, load(c, type, cell, t->size), place);
        else
            store(c, load_memory(t->e, t->access, type, place), cell, t->size);
    }
}

void emit_gather_or_scatter(const Transfer *t) {
    Emitter *e = t->e;
    const Code *c = e->code;
    const Index index = index_of(e, t->access);
    const bool is_load = t->access->op == OP_LOAD;
    Label after = new_label(c);
    try_contiguous(t, &index, after);
    if (is_load && suits_hardware(t, &index)) {
        gather_in_hardware(t, &index);
    } else if (is_load && c->target->tier == TIER_FULL) {
        gather_unrolled(t, &index);
    } else {
        LaneMove move = {t, &index, spill(e, BUFFER_INDEX, 0, index.vector)};
        transfer_to_buffer(t);
        for_each_lane_quickly(c, e->mask, move_lane, &move);
        transfer_from_buffer(t);
    }
    fall_into(c, after);
}
