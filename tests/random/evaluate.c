// Runs a random kernel by the PTX manual's rules: each thread has its own program counter, and runs
// until it must wait for others.
#include <math.h>
#include <string.h>

#include "model_memory.h"

enum { MAX_STEPS = 20 * 1000 * 1000, WARP = 32 };

typedef struct Word {
    uint64_t bits;
    bool is_known;
    bool is_address; // or made from one, so that a device has other bits
} Word;

typedef struct Frame {
    const Routine *routine;
    const uint32_t *labels;
    uint32_t next;
    Word *registers;
} Frame;

typedef struct Thread {
    Frame frames[MAX_CALL_DEPTH], *frame;
    Moment now;
    bool has_exited;
    const Step *waiting_at;
} Thread;

typedef struct Machine {
    Arena arena;
    const Kernel *kernel;
    Memory *memory;
    uint32_t **labels; // by routine
    uint32_t most_registers, block, count;
    Thread *threads;
    uint32_t steps;
} Machine;

static Word known(uint64_t bits) { return (Word){bits, true}; }

static Word pointer(uint64_t bits) { return (Word){bits, true, true}; }

static uint32_t coordinate(uint32_t index, const uint32_t extents[3], uint64_t axis) {
    for (unsigned i = 0; i < axis; i++) index /= extents[i];
    return index % extents[axis];
}

static Word value_of(const Machine *m, const Thread *t, Value value) {
    const Kernel *kernel = m->kernel;
    uint64_t n = value.number;
    switch (value.kind) {
    case 0:
    case 'i': return known(n);
    case 'f': return pointer(n);
    case 'b': return known(kernel->block_bytes);
    case 'v':
        if (n == SPACE_LOCAL)
            return pointer(LOCAL_AT + (uint64_t)(t->frame - t->frames) * LOCAL_BYTES);
        return pointer(n == SPACE_SHARED ? SHARED_AT : CONST_AT);
    case 's':
        return known(n < NTID     ? coordinate(t->now.thread, kernel->block, n)
                     : n < CTAID  ? kernel->block[n - NTID]
                     : n < NCTAID ? coordinate(m->block, kernel->grid, n - CTAID)
                     : n < LANEID ? kernel->grid[n - NCTAID]
                                  : t->now.thread % WARP);
    default: return t->frame->registers[n];
    }
}

static uint64_t needed(Machine *m, const Thread *t, Value value) {
    Word word = value_of(m, t, value);
    if (!word.is_known || word.is_address) refuse(&m->arena, "an undefined value has an effect");
    return word.bits;
}

static uint64_t needed_address(Machine *m, const Thread *t, Value value) {
    Word word = value_of(m, t, value);
    if (!word.is_address) refuse(&m->arena, "a value that is no address is used as one");
    return word.bits;
}

static void set(Thread *t, Value to, Word word) {
    word.bits &= to.kind == 'p'   ? 1
                 : to.kind == 'h' ? UINT16_MAX
                 : to.kind == 'r' ? UINT32_MAX
                                  : UINT64_MAX;
    if (to.kind) t->frame->registers[to.number] = word;
}

typedef union Single {
    uint32_t bits;
    float value;
} Single;

static float real(uint64_t bits) { return (Single){(uint32_t)bits}.value; }
static uint64_t bits_of(float value) { return (Single){.value = value}.bits; }
#define S32(x) ((int64_t)(int32_t)(x))

static uint64_t apply(Op op, uint64_t a, uint64_t b, uint64_t c) {
    switch (op) {
#define PURE(id, ptx, kinds, meaning)                                                              \
    case OP_##id: return (uint64_t)(meaning);
#include "ops.def"
    default: return 0;
    }
}

static Word evaluate_pure(const Machine *m, const Thread *t, const Step *step) {
    Word a = value_of(m, t, step->a), b = value_of(m, t, step->b), c = value_of(m, t, step->c);
    if ((step->op == OP_SELECT || step->op == OP_SELECT64) && c.is_known && !c.is_address)
        return c.bits ? a : b;
    if (!a.is_known || !b.is_known || !c.is_known) return (Word){0};
    if (step->op >= OP_DIV_U && step->op <= OP_REM_S && S32(b.bits) <= 0) return (Word){0};
    uint64_t bits = apply(step->op, a.bits, b.bits, c.bits);
    return (Word){bits, (step->op != OP_FADD && step->op != OP_FMUL) || !isnan(real(bits)),
                  a.is_address || b.is_address || c.is_address};
}

static void enter(Machine *m, Thread *t, Frame *frame, uint64_t routine, const Word *fixed) {
    if (frame == t->frames + MAX_CALL_DEPTH) refuse(&m->arena, "calls nest too deep");
    if (!frame->registers) frame->registers = arena_array(&m->arena, Word, m->most_registers);
    *frame = (Frame){&m->kernel->routines.at[routine], m->labels[routine], 0, frame->registers};
    memset(frame->registers, 0, frame->routine->registers * sizeof(Word));
    memcpy(frame->registers, fixed, FIXED_REGISTERS * sizeof(Word));
    memset(&m->memory->local_is_set[t->now.thread][(frame - t->frames) * LOCAL_BYTES], 0,
           LOCAL_BYTES);
    t->frame = frame;
}

static void call(Machine *m, Thread *t, const Step *step) {
    Word fixed[FIXED_REGISTERS];
    memcpy(fixed, t->frame->registers, sizeof fixed);
    fixed[REG_DEPTH] = value_of(m, t, step->b);
    fixed[REG_WORD] = value_of(m, t, step->c);
    fixed[REG_LONG] = value_of(m, t, step->d);
    enter(m, t, t->frame + 1, needed_address(m, t, step->a), fixed);
}

static void leave(Thread *t) {
    t->has_exited = t->frame == t->frames;
    if (t->has_exited) return;
    const Word *results = t->frame--->registers;
    const Step *step = &t->frame->routine->steps.at[t->frame->next - 1];
    set(t, step->to, results[REG_WORD]);
    set(t, step->also, results[REG_LONG]);
}

// Returns false if the thread must try again later.
static bool access_memory(Machine *m, Thread *t, const Step *step) {
    Memory *memory = m->memory;
    uint64_t address = needed_address(m, t, step->a) + (uint64_t)step->offset, bits;
    if (address % ((uint64_t)step->bytes * step->count))
        refuse(&m->arena, "an access is misaligned");
    switch (step->op) {
    case OP_LOCKED_ADD:
        if (load(memory, t->now, address, 4, true)) refuse(&m->arena, "a lock starts taken");
        address += 4; // fallthrough
    case OP_ATOMIC:
        bits = apply((Op)step->number, load(memory, t->now, address, 4, true),
                     needed(m, t, step->b), 0);
        store(memory, t->now, address, 4, true, bits);
        return true;
    case OP_PUBLISH: store(memory, t->now, address, 4, true, needed(m, t, step->b)); return true;
    case OP_AWAIT:
        set(t, step->to, known(bits = load(memory, t->now, address, 4, true)));
        return bits;
    default:
        for (uint32_t i = 0; i < step->count; i++, address += step->bytes) {
            if (step->op == OP_STORE) {
                store(memory, t->now, address, step->bytes, false, needed(m, t, step->elements[i]));
                continue;
            }
            uint64_t sign = (uint64_t)step->is_signed << (8 * step->bytes - 1);
            set(t, step->elements[i],
                known((load(memory, t->now, address, step->bytes, false) ^ sign) - sign));
        }
        return true;
    }
}

// Returns whether the thread got any further.
static bool run_thread(Machine *m, Thread *t) {
    bool moved = false;
    for (; !t->has_exited && !t->waiting_at; moved = true) {
        Frame *frame = t->frame;
        if (++m->steps > MAX_STEPS) refuse(&m->arena, "it runs too long");
        if (frame->next == frame->routine->steps.count) {
            leave(t);
            continue;
        }
        const Step *step = &frame->routine->steps.at[frame->next++];
        if (step->removed || step->op == OP_LABEL) continue;
        if (step->guard.kind && needed(m, t, step->guard) == step->inverted) continue;
        if (step->op < OP_LABEL) {
            set(t, step->to, evaluate_pure(m, t, step));
        } else if (step->op == OP_BRANCH || step->op == OP_SWITCH) {
            uint64_t index = needed(m, t, step->a);
            if (index && index >= step->count) refuse(&m->arena, "a branch index is out of range");
            frame->next = frame->labels[step->number + index];
        } else if (step->op == OP_EXIT) {
            t->has_exited = true;
        } else if (step->op == OP_RETURN) {
            leave(t);
        } else if (step->op == OP_CALL) {
            call(m, t, step);
        } else if (step->op >= OP_BARRIER) {
            t->waiting_at = step;
        } else if (!access_memory(m, t, step)) {
            frame->next--;
            break;
        }
    }
    return moved;
}

static bool pass_barrier(Machine *m) {
    const Step *first = NULL;
    uint64_t votes = 0;
    for (Thread *t = m->threads; t < m->threads + m->count; t++) {
        if (t->has_exited) continue;
        if (!t->waiting_at || t->waiting_at->op > OP_BARRIER_COUNT) return false;
        if (!first) first = t->waiting_at;
        if (t->waiting_at != first &&
            (t->waiting_at->op != first->op || !t->waiting_at->number || !first->number))
            refuse(&m->arena, "threads wait at barriers that do not match");
        votes += needed(m, t, t->waiting_at->a);
    }
    for (Thread *t = m->threads; t < m->threads + m->count; t++) {
        if (t->has_exited) continue;
        set(t, t->waiting_at->to, known(votes));
        t->waiting_at = NULL;
        t->now.phase++;
    }
    return first;
}

static void finish_shuffle(Machine *m, Thread *t, const Word *values) {
    const Step *step = t->waiting_at;
    int lane = t->now.thread % WARP, amount = (int)(needed(m, t, step->b) % WARP);
    int width = WARP - (int)(step->c.number >> 8), first = lane / width * width;
    int source = step->op == OP_SHUFFLE_UP     ? lane - amount
                 : step->op == OP_SHUFFLE_DOWN ? lane + amount
                 : step->op == OP_SHUFFLE_BFLY ? lane ^ amount
                                               : first + amount % width;
    bool valid = step->op == OP_SHUFFLE_UP ? source >= first : source < first + width;
    set(t, step->to, values[valid ? source : lane]);
    set(t, step->also, known(valid));
}

static Word combine(Op op, uint32_t came, const Word *values, uint64_t own) {
    uint32_t voted = 0, alike = 0, sum = 0, parity = 0;
    int64_t largest = INT32_MIN;
    for (unsigned lane = 0; lane < WARP; lane++) {
        if (!(came >> lane & 1)) continue;
        if (!values[lane].is_known || values[lane].is_address) return (Word){0};
        uint32_t bits = (uint32_t)values[lane].bits;
        voted |= (bits & 1) << lane;
        alike |= (uint32_t)(bits == own) << lane;
        sum += bits;
        parity ^= bits;
        if (S32(bits) > largest) largest = S32(bits);
    }
    const uint64_t results[] = {voted == came, voted != 0, !voted || voted == came, voted,
                                alike,         sum,        (uint64_t)largest,       parity};
    return known(op >= OP_VOTE_ALL ? results[op - OP_VOTE_ALL] : 0);
}

// Completes the collective at which `t` waits, if all its members are at one like it.
static bool pass_collective(Machine *m, const Thread *t) {
    if (!t->waiting_at || t->waiting_at->op < OP_WARP_SYNC) return false;
    Thread *warp = &m->threads[(size_t)t->now.warp * WARP];
    Op op = t->waiting_at->op;
    uint64_t members = needed(m, t, t->waiting_at->d);
    uint32_t came = 0;
    Word values[WARP] = {0};
    if (!(members >> t->now.thread % WARP & 1))
        refuse(&m->arena, "a thread is not in its own mask");
    for (unsigned lane = 0; lane < WARP && warp + lane < m->threads + m->count; lane++) {
        const Step *step = warp[lane].waiting_at;
        if (!(members >> lane & 1) || warp[lane].has_exited) continue;
        if (!step || step->op != op || needed(m, &warp[lane], step->d) != members) return false;
        if (step != t->waiting_at && (step->in_step || t->waiting_at->in_step))
            refuse(&m->arena, "lanes are not in step");
        came |= 1U << lane;
        values[lane] = value_of(m, &warp[lane], step->a);
    }
    for (unsigned lane = 0; lane < WARP; lane++) {
        if (!(came >> lane & 1)) continue;
        Thread *member = &warp[lane];
        if (op >= OP_SHUFFLE_UP && op <= OP_SHUFFLE_IDX)
            finish_shuffle(m, member, values);
        else
            set(member, member->waiting_at->to, combine(op, came, values, values[lane].bits));
        member->now.warp_phase += op == OP_WARP_SYNC && members == UINT32_MAX;
        member->waiting_at = NULL;
    }
    return true;
}

static void run_block(Machine *m) {
    const Kernel *kernel = m->kernel;
    const Word fixed[FIXED_REGISTERS] = {[REG_INPUT] = pointer(INPUT_AT),
                                         [REG_OUTPUT] = pointer(OUTPUT_AT),
                                         [REG_WORD] = known(kernel->word),
                                         [REG_LONG] = known(kernel->long_word)};
    start_block(m->memory, m->block);
    for (uint32_t i = 0; i < m->count; i++) {
        Thread *t = &m->threads[i];
        t->now = (Moment){1, 1, (uint16_t)i, (uint16_t)(i / WARP)};
        t->has_exited = false;
        enter(m, t, t->frames, kernel->routines.count - 1, fixed);
    }
    for (bool moved = true; moved;) {
        moved = pass_barrier(m);
        for (uint32_t i = 0; i < m->count; i++) moved |= run_thread(m, &m->threads[i]);
        for (uint32_t i = 0; i < m->count; i++) moved |= pass_collective(m, &m->threads[i]);
    }
    for (uint32_t i = 0; i < m->count; i++)
        if (!m->threads[i].has_exited) refuse(&m->arena, "it deadlocks");
}

static void run_grid(void *context) {
    Machine *m = context;
    const Kernel *kernel = m->kernel;
    m->labels = arena_array(&m->arena, uint32_t *, kernel->routines.count);
    vec_each (routine, &kernel->routines) {
        uint32_t *labels = m->labels[routine_index] =
            arena_array(&m->arena, uint32_t, routine.labels);
        vec_each (step, &routine.steps)
            if (step.op == OP_LABEL) labels[step.number] = step_index;
        if (routine.registers > m->most_registers) m->most_registers = routine.registers;
    }
    m->threads = arena_array(&m->arena, Thread, m->count);
    for (m->block = 0; m->block < volume(kernel->grid); m->block++) run_block(m);
}

const char *evaluate_kernel(const Kernel *kernel, uint8_t *output) {
    static Error error;
    static Memory memory;
    Machine m = {.kernel = kernel, .memory = &memory, .count = volume(kernel->block)};
    memory.arena = &m.arena;
    memory.kernel = kernel;
    memory.output = output;
    bool is_sound = arena_try(&m.arena, &error, run_grid, &m);
    arena_free(&m.arena);
    return is_sound ? NULL : error.message;
}
