// Writes a random kernel as PTX.
#include <inttypes.h>
#include <stdlib.h>

#include "kernel.h"

const PureInfo pure_ops[OP_LABEL] = {
#define PURE(id, ptx, kinds, meaning) {ptx, kinds},
#include "ops.def"
};

static const char *const spaces[] = {"", ".global", ".shared", ".local", ".const"};

#define RESULT ".param .align 8 .b8 result[16]"
#define PARAMETERS                                                                                 \
    ".param .b32 depth, .param .b64 input, .param .b64 output, .param .b64 scratch, "              \
    ".param .b32 word, .param .b64 long"

typedef struct Printer {
    const Kernel *kernel;
    FILE *out;
} Printer;

static void print_value(const Printer *p, Value value) {
    static const char *const specials[] = {"tid", "ntid", "ctaid", "nctaid"};
    uint64_t n = value.number;
    if (value.kind == 'i')
        fprintf(p->out, n < 1000 ? "%" PRIu64 : "0x%" PRIx64, n);
    else if (value.kind == 'b')
        fprintf(p->out, "%u", p->kernel->block_bytes);
    else if (value.kind == 'v')
        fprintf(p->out, "%s_array", spaces[n] + 1);
    else if (value.kind == 'f')
        fprintf(p->out, "routine%" PRIu64, n);
    else if (value.kind != 's')
        fprintf(p->out, "%%%c%" PRIu64, value.kind, n);
    else if (n == LANEID)
        fputs("%laneid", p->out);
    else
        fprintf(p->out, "%%%s.%c", specials[n / 3], "xyz"[n % 3]);
}

static void print_elements(const Printer *p, const Step *step) {
    for (uint32_t i = 0; i < step->count; i++) {
        fputs(i ? ", " : step->count > 1 ? "{" : "", p->out);
        print_value(p, step->elements[i]);
    }
    if (step->count > 1) fputc('}', p->out);
}

// Fills in a step's fields: $a to $d, $t (to) and $u (also), $e (elements), $m (its address), $s
// (space), $y (vector and type), $n (number). What depends on `in_step`: $v (.volatile), $w
// (.sync), $k (the members).
static void print_template(const Printer *p, const char *text, const Step *step) {
    for (; *text; text++) {
        if (*text != '$') {
            fputc(*text, p->out);
            continue;
        }
        switch (*++text) {
        case 't': print_value(p, step->to); break;
        case 'u': print_value(p, step->also); break;
        case 'e': print_elements(p, step); break;
        case 's': fputs(spaces[step->space], p->out); break;
        case 'v': fputs(step->in_step ? ".volatile" : "", p->out); break;
        case 'w': fputs(step->in_step ? "" : ".sync", p->out); break;
        case 'k':
            if (!step->in_step) print_template(p, ", $d", step);
            break;
        case 'n': fprintf(p->out, "%u", step->number); break;
        case 'm':
            print_value(p, step->a);
            fprintf(p->out, "+%d", step->offset);
            break;
        case 'y':
            if (step->count > 1) fprintf(p->out, ".v%u", step->count);
            fprintf(p->out, ".%c%d", step->is_signed ? 's' : 'u', step->bytes * 8);
            break;
        default: print_value(p, (Value[]){step->a, step->b, step->c, step->d}[*text - 'a']);
        }
    }
}

#define LOCKED_ADD                                                                                 \
    "{ .reg .b32 x; .reg .pred busy;\n"                                                            \
    "      spin: atom$s.cas.b32 x, [$m], 0, 1; setp.ne.u32 busy, x, 0; @busy bra spin;\n"          \
    "      membar.gl; ld.volatile$s.u32 x, [$m+4]; add.u32 x, x, $b;\n"                            \
    "      st.volatile$s.u32 [$m+4], x; membar.gl; atom$s.exch.b32 x, [$m], 0; }"
#define AWAIT                                                                                      \
    "{ .reg .pred empty;\n"                                                                        \
    "      spin: ld.volatile$s.u32 $t, [$m]; setp.eq.u32 empty, $t, 0; @empty bra spin; }"
#define CALL_START                                                                                 \
    "{ .param .b32 a0, a4; .param .b64 a1, a2, a3, a5; .param .align 8 .b8 got[16];\n"             \
    "      st.param.b32 [a0], $b; st.param.b64 [a1], %d1; st.param.b64 [a2], %d2;\n"               \
    "      st.param.b64 [a3], %d3; st.param.b32 [a4], $c; st.param.b64 [a5], $d;\n      "
#define CALL_END "\n      ld.param.b32 $t, [got]; ld.param.b64 $u, [got+8]; }"

static const char *template_of(const Step *step) {
    static const char *const templates[] = {
        [OP_BRANCH] = "bra L$n;",
        [OP_EXIT] = "exit;",
        [OP_RETURN] = "bra end;",
        [OP_CALL] = (CALL_START "call (got), $a, (a0, a1, a2, a3, a4, a5);" CALL_END),
        [OP_LOAD] = "ld$v$s$y $e, [$m];",
        [OP_STORE] = "st$v$s$y [$m], $e;",
        [OP_LOCKED_ADD] = (LOCKED_ADD),
        [OP_PUBLISH] = "st.volatile$s.u32 [$m], $b;",
        [OP_AWAIT] = (AWAIT),
        [OP_BARRIER] = "barrier.sync 0;",
        [OP_BARRIER_COUNT] = "barrier.red.popc.u32 $t, 0, $a;",
        [OP_WARP_SYNC] = "bar.warp.sync $d;",
        [OP_SHUFFLE_UP] = "shfl$w.up.b32 $t|$u, $a, $b, $c$k;",
        [OP_SHUFFLE_DOWN] = "shfl$w.down.b32 $t|$u, $a, $b, $c$k;",
        [OP_SHUFFLE_BFLY] = "shfl$w.bfly.b32 $t|$u, $a, $b, $c$k;",
        [OP_SHUFFLE_IDX] = "shfl$w.idx.b32 $t|$u, $a, $b, $c$k;",
        [OP_VOTE_ALL] = "vote$w.all.pred $t, $a$k;",
        [OP_VOTE_ANY] = "vote$w.any.pred $t, $a$k;",
        [OP_VOTE_UNI] = "vote$w.uni.pred $t, $a$k;",
        [OP_BALLOT] = "vote$w.ballot.b32 $t, $a$k;",
        [OP_MATCH] = "match.any.sync.b32 $t, $a, $d;",
        [OP_REDUCE_ADD] = "redux.sync.add.u32 $t, $a, $d;",
        [OP_REDUCE_MAX] = "redux.sync.max.s32 $t, $a, $d;",
        [OP_REDUCE_XOR] = "redux.sync.xor.b32 $t, $a, $d;"};
    if (step->op < OP_LABEL)
        return step->c.kind ? " $t, $a, $b, $c;" : step->b.kind ? " $t, $a, $b;" : " $t, $a;";
    if (step->op == OP_BARRIER && !step->number) return "bar.sync 0;";
    if (step->op == OP_WARP_SYNC && step->in_step) return "// in step";
    if (step->op == OP_ATOMIC)
        return step->number == OP_ADD   ? "red$s.add.u32 [$m], $b;"
               : step->number == OP_XOR ? "red$s.xor.b32 [$m], $b;"
                                        : "{ .reg .b32 old; atom$s.max.s32 old, [$m], $b; }";
    if (step->op == OP_CALL && step->a.kind != 'f')
        return CALL_START "type: .callprototype (" RESULT ") _ (" PARAMETERS ");\n"
                          "      call (got), $a, (a0, a1, a2, a3, a4, a5), type;" CALL_END;
    return templates[step->op];
}

static void print_switch(const Printer *p, const Step *step) {
    fprintf(p->out, "table%u: .branchtargets ", step->number);
    for (uint32_t i = 0; i < step->count; i++)
        fprintf(p->out, "%sL%u", i ? ", " : "", step->number + i);
    print_template(p, ";\n    brx.idx $a, table$n;", step);
}

static void print_step(const Printer *p, const Step *step, uint32_t index) {
    const char *text = step->op == OP_SWITCH ? "" : template_of(step);
    bool is_skipped = step->guard.kind && *text == '{';
    fputs("    ", p->out);
    if (step->guard.kind)
        fprintf(p->out, "@%s%%p%" PRIu64 " ", step->inverted != is_skipped ? "!" : "",
                step->guard.number);
    if (is_skipped) fprintf(p->out, "bra skip%u;\n    ", index);
    if (step->op < OP_LABEL) fputs(pure_ops[step->op].ptx, p->out);
    if (step->op == OP_SWITCH) print_switch(p, step);
    print_template(p, text, step);
    fputc('\n', p->out);
    if (is_skipped) fprintf(p->out, "skip%u:\n", index);
}

static bool is_target(const Routine *routine, uint32_t label) {
    vec_each (step, &routine->steps) {
        uint32_t count = step.op == OP_SWITCH ? step.count : step.op == OP_BRANCH;
        if (!step.removed && label - step.number < count) return true;
    }
    return false;
}

static void print_routine(const Printer *p, const Routine *routine, bool is_entry) {
    uint32_t count = routine->registers;
    fprintf(p->out,
            "{\n    .local .align 16 .b8 local_array[%d];\n"
            "    .reg .pred %%p<%u>; .reg .b16 %%h<%u>; .reg .b32 %%r<%u>; .reg .b64 %%d<%u>;\n"
            "    ld.param.b64 %%d1, [input]; ld.param.b64 %%d2, [output];\n"
            "    ld.param.b32 %%r4, [word]; ld.param.b64 %%d5, [long];\n",
            LOCAL_BYTES, count, count, count, count);
    fputs(is_entry ? "    setp.eq.u64 %p0, %d2, 0; @%p0 exit;\n"
                   : "    ld.param.b32 %r0, [depth]; ld.param.b64 %d3, [scratch];\n",
          p->out);
    vec_each (step, &routine->steps) {
        if (step.op == OP_LABEL && is_target(routine, step.number))
            fprintf(p->out, "L%u:\n", step.number);
        if (step.op != OP_LABEL && !step.removed) print_step(p, &step, step_index);
    }
    fputs("end:\n", p->out);
    if (!is_entry) fputs("    st.param.b32 [result], %r4; st.param.b64 [result+8], %d5;\n", p->out);
    fputs("    ret;\n}\n", p->out);
}

static bool is_named(const Kernel *kernel, uint32_t index) {
    vec_each (routine, &kernel->routines)
        vec_each (step, &routine.steps) {
            if (!step.removed && step.a.kind == 'f' && step.a.number == index) return true;
        }
    return false;
}

void print_kernel(const Kernel *kernel, FILE *out) {
    Printer p = {kernel, out};
    const uint32_t *grid = kernel->grid, *block = kernel->block;
    fprintf(out,
            "// grid %u x %u x %u, block %u x %u x %u, word 0x%x, long 0x%" PRIx64 "\n"
            ".version 7.8\n.target sm_80\n.address_size 64\n"
            ".shared .align 16 .b8 shared_array[%d];\n.const .align 16 .b8 const_array[] = {",
            grid[0], grid[1], grid[2], block[0], block[1], block[2], kernel->word,
            kernel->long_word, SHARED_BYTES);
    for (unsigned i = 0; i < CONST_BYTES; i++) fprintf(out, "%s%u", i ? "," : "", kernel->input[i]);
    fputs("};\n", out);
    vec_each (routine, &kernel->routines) {
        bool is_entry = routine_index + 1 == kernel->routines.count;
        if (is_entry)
            fputs(".visible .entry random(.param .b64 input, .param .b64 output, .param .b32 word, "
                  ".param .b64 long)\n",
                  out);
        else if (is_named(kernel, routine_index))
            fprintf(out, ".func (" RESULT ") routine%u(" PARAMETERS ")\n", routine_index);
        else
            continue;
        print_routine(&p, &routine, is_entry);
    }
}
