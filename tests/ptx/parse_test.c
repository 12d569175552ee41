// What the parser makes of good PTX.
#include "modules.h"

TEST(reads_the_header) {
    const PtxModule *module =
        parsed("\xef\xbb\xbf// note\r\n.version 8.0\r\n/* more */ .target sm_90a, debug\r\n"
               "#line 3 \"a.ptx\"\r\n.address_size 64\r\n.entry k()\r\n{\r\n ret;\r\n}\r\n");
    assert_int_equal(module->version, 80);
    assert_int_equal(module->target, 90);
    assert_int_equal(module->target_suffix, 'a');
    assert_true(module->debug);
    assert_int_equal(ptx_find_function(module, "k")->instructions.at[0].line, 8);
}

TEST(stops_at_the_size_or_a_zero) {
    static const char text[] = HEADER "\0 junk";
    Error error;
    for (size_t size = sizeof HEADER - 1; size <= sizeof text; size++) {
        PtxModule *module = ptx_parse(text, size, &error);
        assert_non_null(module);
        ptx_free(module);
    }
}

TEST(decodes_a_name) {
    const PtxInstruction *in =
        INSTRUCTIONS("@!%p1 ld.relaxed.gpu .shared::cta.v2.s8 {%r1, _}, [%r2+-8];");
    assert_int_equal(in->opcode, PTX_OP_LD);
    assert_int_equal(in->space, PTX_SPACE_SHARED);
    assert_int_equal(in->vector, 2);
    assert_int_equal(ptx_choice(in, PTX_MOD_CTA, PTX_MOD_SYS), PTX_MOD_GPU);
    assert_true(in->guard->negated);
    assert_int_equal(in->operands[0].elements[0].type, PTX_TYPE_S8);
    assert_int_equal(in->operands[0].elements[1].kind, PTX_OPERAND_SINK);
    assert_int_equal(in->operands[1].offset, -8);
}

TEST(accepts_forms_that_others_stop_at) {
    parsed(HEADER
           ".entry k(.param .u64 .ptr .align 16 a, .param .u64 .ptr.global.align 8 b) { " REGISTERS
           "bfi.b32 %r1, 5, 0xff, 8, 4; shf.l.wrap.b32 %r1, %r2, %r3, 7;"
           "ld.volatile.v4.f32 {%f0, %f1, %f2, %f3}, [%d1]; ld.global.u32 {%r1}, [%d1 + 0];"
           "st.global.b32 [%d1], {%r1}; mov.b64 {%r1, _}, %d1; cvt.sat.sat.f32.f32 %f1, %f1;"
           "setp.lt.and.f32 %p1|%p2, %f1, 1.5, !%p3; mov.pred %p1, -1; mov.u16 %h1, %tid.x;"
           ".pragma \"nounroll\"; vadd4.u32.u32.u32 %r1.b10, %r2.b0123, %r3, %r4; }");
}

TEST(evaluates_constants) {
    static const struct {
        const char *text;
        uint64_t bits;
    } cases[] = {
        {"mov.b64 %d1, 2 + 3 * 4 - (1 << 3);", 6},
        {"mov.b64 %d1, 010 + 0x10 + 0b11 + WARP_SZ;", 59},
        {"mov.b64 %d1, -7 / 2;", (uint64_t)-3},
        {"mov.b64 %d1, -8 >> 1;", (uint64_t)-4},
        {"mov.b64 %d1, (.u64)-8 >> 60;", 15},
        {"mov.b64 %d1, -1 < 0U ? 1 : !0 + (~0 & 4 | 1 ^ 3);", 7},
        {"mov.b64 %d1, 17 % 5 == 2 && 1.5 > 1.0;", 1},
        {"mov.b64 %d1, -9223372036854775808 / -1;", 0},
        {"mov.b64 %d1, (.s64)0x8000000000000000 / -1;", UINT64_C(1) << 63},
        {"mov.s32 %r1, -1;", UINT32_MAX},
        {"mov.f32 %f1, 0f7FC00123;", 0x7fc00123},
        {"mov.f32 %f1, -0f3F800000;", 0xbf800000},
        {"mov.f32 %f1, .5 + 1e0;", 0x3fc00000},
        {"mov.b32 %r1, 1.0;", 0x3f800000},
        {"mov.f64 %fd1, 0f3F800000;", 0x3ff0000000000000},
        {"mov.f32 %f1, 0d3FF0000000000000;", 0x3f800000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text, "%s%s}", HEADER ".entry k() { " REGISTERS, cases[i].text);
        uint64_t bits = instructions_of(text)->operands[1].bits;
        if (bits != cases[i].bits)
            fail_msg("%s gave 0x%llx", cases[i].text, (unsigned long long)bits);
    }
}

TEST(scopes_registers_and_labels) {
    const PtxInstruction *in =
        INSTRUCTIONS("mov.b32 %r1, %r12;"
                     "{ .reg .b32 %r<2>; bra L; L: mov.b32 %r1, %r12; bra M; }"
                     "{ .reg .b32 %r1<3>; mov.b32 %r1, %r12; }"
                     "L: bra L; M:");
    assert_int_not_equal(in[2].operands[0].reg, in[0].operands[0].reg);
    assert_int_equal(in[2].operands[1].reg, in[0].operands[1].reg);
    assert_int_equal(in[4].operands[0].reg, in[0].operands[0].reg);
    assert_int_not_equal(in[4].operands[1].reg, in[0].operands[1].reg);
    assert_int_equal(in[1].operands[0].target, 2);
    assert_int_equal(in[3].operands[0].target, 6);
    assert_int_equal(in[5].operands[0].target, 5);
}

TEST(splits_vector_registers) {
    const PtxInstruction *in =
        INSTRUCTIONS(".reg .v4 .u32 v; mov.v4.u32 v, %tid; add.u32 v.x, v.b, v.w;");
    const PtxOperand *elements = in[0].operands[0].elements;
    assert_int_equal(in[0].operands[1].elements[2].offset, 2);
    assert_int_equal(in[1].operands[0].reg, elements[0].reg);
    assert_int_equal(in[1].operands[1].reg, elements[2].reg);
    assert_int_equal(in[1].operands[2].reg, elements[3].reg);
}

TEST(lays_out_parameters) {
    const PtxFunction *kernel = ptx_find_function(
        parsed(HEADER
               ".entry k(.param .u8 a, .param .align 16 .b8 b[17], .param .u64 .ptr .align 256 c,"
               ".param .v2 .f32 d) .maxntid 16, 4 .minnctapersm 2 { }"),
        "k");
    static const uint64_t offsets[] = {0, 16, 40, 48};
    vec_each (parameter, &kernel->parameters)
        assert_int_equal(parameter->offset, offsets[parameter_index]);
    assert_int_equal(kernel->parameter_bytes, 56);
    assert_memory_equal(kernel->max_threads, ((uint32_t[]){16, 4, 1}), sizeof kernel->max_threads);
    assert_int_equal(kernel->min_blocks_per_sm, 2);
}

TEST(reads_the_oldest_ptx) {
    const PtxModule *module =
        parsed(".version 1.3 .target compute_10, map_f64_to_f32\n.reg .u32 %ra<17>;\n"
               ".tex .u32 image;\n@@DWARF .byte 0x01, }\n"
               ".entry k { .param .u32 n; .param .u64 p; ld.param.u32 %ra1, [n]; exit; }");
    assert_int_equal(ptx_find_function(module, "k")->parameter_bytes, 16);
    assert_int_equal(ptx_find_variable(module, "image")->type, PTX_TYPE_TEXREF);
}

TEST(builds_initial_values) {
    const PtxModule *module =
        parsed(HEADER ".func f(); .const .u8 c = 1; .const .s16 rows[][3] = {{1, -2}, {}, {3}};"
                      ".global .attribute(.managed) .u64 table[4] = {f, generic(rows) + 2, rows};"
                      ".global .u8 bytes[] = {0xff00(generic(table) + 8), 0xff00(0x1234)};");
    const PtxVariable *rows = ptx_find_variable(module, "rows"),
                      *table = ptx_find_variable(module, "table");
    assert_int_equal(rows->size, 18);
    assert_int_equal(rows->offset, 2);
    assert_int_equal(rows->initial_size, 14);
    assert_memory_equal(rows->initial, ((int16_t[]){1, -2, 0, 0, 0, 0, 3}), 14);
    assert_true(table->managed && table->relocations.at[0].function->address_taken);
    PtxRelocation second = table->relocations.at[1];
    assert_true(second.offset == 8 && second.size == 8 && second.generic && second.addend == 2 &&
                second.variable == rows);
    assert_false(table->relocations.at[2].generic);
    const PtxVariable *bytes = ptx_find_variable(module, "bytes");
    assert_true(bytes->relocations.at[0].size == 1 && bytes->relocations.at[0].shift == 8);
    assert_int_equal(bytes->initial[1], 0x12);
}

TEST(follows_source_locations) {
    const PtxInstruction *in = instructions_of(
        HEADER KERNEL("ret; .loc 1 21 3 .loc 2 9 5, function_name .debug_str+4, inlined_at 1 21 3 "
                      "ret;") ".file 1 \"src\" \"a.cu\" .file 2 \"C:\\\\\\303\\251.h\", 17, 4 "
                              ".section .debug_str { .b8 125 // }\n }");
    assert_null(in[0].location);
    assert_string_equal(in[1].location->file, "C:\\\303\251.h");
    assert_int_equal(in[1].location->line, 9);
    assert_string_equal(in[1].location->inlined_at->file, "src/a.cu");
}

TEST(places_the_shared_memory_that_a_kernel_reaches) {
    const PtxModule *module = parsed(
        HEADER ".shared .b8 a[3]; .shared .align 8 .b8 b[9]; .shared .b8 unused[64];"
               ".extern .shared .align 64 .b8 rest[];"
               ".func fits() { .reg .b32 x; mov.u32 x, b; mov.u32 x, rest; }"
               ".func misfits(.param .b32 n) { .reg .b32 x; mov.u32 x, unused; }"
               ".global .u64 table[] = {fits, misfits};" KERNEL(
                   "mov.u32 %r1, a; type: .callprototype _; call %d1, type;") ".entry other() { }");
    const PtxFunction *kernel = ptx_find_function(module, "k");
    assert_int_equal(kernel->reach.count, 2);
    assert_int_equal(kernel->shared_bytes, 17);
    assert_int_equal(ptx_shared_offset(kernel, ptx_find_variable(module, "b")), 8);
    assert_int_equal(ptx_shared_offset(kernel, ptx_find_variable(module, "rest")), 64);
    assert_int_equal(ptx_find_function(module, "other")->shared_bytes, 0);
}

TEST(keeps_instructions_that_the_engine_lacks) {
    const PtxInstruction *in =
        INSTRUCTIONS("wgmma.fence.sync.aligned; cp.async.bulk.tensor.1d.x [%d1, {%r1}];");
    assert_true(in[0].opcode == PTX_OP_WGMMA && !in[0].form->supported);
    assert_true(in[1].opcode == PTX_OP_CP_ASYNC_BULK && !in[1].form->supported);
}

TEST(names_what_a_kernel_needs) {
    static const struct {
        const char *body;
        unsigned architecture;
        const char *feature;
    } cases[] = {
        {"fma.rn.f32 %f1, %f1, %f1, %f1; ld.u32 %r1, [%d1];", 10, NULL},
        {"atom.global.add.u32 %r1, [%d1], 1;", 11, "atomics"},
        {"atom.shared.add.u32 %r1, [%r1], 1;", 12, "atomics on shared memory"},
        {"div.rz.f64 %fd1, %fd1, %fd1;", 13, "double precision"},
        {"vote.ballot.b32 %r1, %p1;", 20, "vote.ballot.b32"},
        {"tex.1d.v4.f32.s32 {%f0, %f1, %f2, %f3}, [%d1, {%r1}];", 30, "texture objects"},
        {"shfl.idx.b32 %r1, %r1, 0, 31; add.f64 %fd1, %fd1, %fd1;", 30, "warp shuffles"},
        {"red.global.add.f64 [%d1], %fd1;", 60, "red.global.add.f64"},
        {"mov.u32 %r1, %clusterid.x;", 90, "clusterid"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text, "%s%s} .entry k() { call f; }", HEADER ".func f() { " REGISTERS,
                 cases[i].body);
        PtxNeed need = ptx_kernel_need(ptx_find_function(parsed(text), "k"));
        assert_int_equal(need.architecture, cases[i].architecture);
        assert_int_equal(!need.instruction, !cases[i].feature);
        if (cases[i].feature) assert_string_equal(need.feature, cases[i].feature);
    }
}

// A misspelt word in the table would make a form that nothing can match, or a modifier that is
// lost.
TEST(every_word_of_the_table_is_known) {
    for (const PtxForm *form = ptx_forms; form < ptx_forms + ptx_form_count; form++) {
        assert_true(form == ptx_forms || form->opcode >= form[-1].opcode);
        char *words = strdup(form->supported ? form->suffixes : "");
        for (char *word = strtok(words, " |?"); word; word = strtok(NULL, " |?")) {
            bool is_known = word[0] == 'v' && strchr("248", word[1]);
            for (int i = 1; i < PTX_TYPE_COUNT; i++)
                is_known |= strcmp(word, ptx_types[i].name) == 0;
            for (int i = 1; i < PTX_MOD_COUNT; i++)
                is_known |= strcmp(word, ptx_modifiers[i].name) == 0;
            for (int i = 1; i < PTX_SPACE_REG; i++)
                is_known |= strcmp(word, ptx_space_names[i]) == 0;
            if (!is_known)
                fail_msg("%s has the unknown word %s", ptx_opcodes[form->opcode].name, word);
        }
        free(words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_header),
        cmocka_unit_test(stops_at_the_size_or_a_zero),
        cmocka_unit_test(decodes_a_name),
        cmocka_unit_test(accepts_forms_that_others_stop_at),
        cmocka_unit_test(evaluates_constants),
        cmocka_unit_test(scopes_registers_and_labels),
        cmocka_unit_test(splits_vector_registers),
        cmocka_unit_test(lays_out_parameters),
        cmocka_unit_test(reads_the_oldest_ptx),
        cmocka_unit_test(builds_initial_values),
        cmocka_unit_test(follows_source_locations),
        cmocka_unit_test(places_the_shared_memory_that_a_kernel_reaches),
        cmocka_unit_test(keeps_instructions_that_the_engine_lacks),
        cmocka_unit_test(names_what_a_kernel_needs),
        cmocka_unit_test(every_word_of_the_table_is_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
