// Runs the memory, control and warp instructions that compilers seldom emit, and that the random
// kernels leave out. In each case two warps compute %r0 from their thread index in %r1.
#include "cuda.h"
#include "modules.h"

enum { THREADS = 64 };

#define PROGRAM(declarations, body)                                                                \
    HEADER declarations KERNEL("mov.u32 %r1, %tid.x; ld.param.u64 %d0, [out];" body                \
                               "mad.wide.u32 %d0, %r1, 4, %d0; st.u32 [%d0], %r0;")

static uint32_t results[THREADS];

static CUresult launch(const char *text, const char *name) {
    CUmodule module;
    CUfunction function;
    CUdeviceptr out;
    assert_int_equal(cuModuleLoadData(&module, text), CUDA_SUCCESS);
    assert_int_equal(cuMemAlloc(&out, sizeof results), CUDA_SUCCESS);
    assert_int_equal(cuMemsetD8(out, 0, sizeof results), CUDA_SUCCESS);
    CUresult status = cuModuleGetFunction(&function, module, name);
    if (!status)
        status = cuLaunchKernel(function, 1, 1, 1, THREADS, 1, 1, 48, NULL, (void *[]){&out}, NULL);
    return status ? status : cuMemcpyDtoH(results, out, sizeof results);
}

// `expected` is an expression of the thread's index, t.
#define CASE(name, expected, declarations, body)                                                   \
    TEST(name) {                                                                                   \
        assert_int_equal(launch(PROGRAM(declarations, body), "k"), CUDA_SUCCESS);                  \
        for (uint32_t t = 0; t < THREADS; t++) assert_int_equal(results[t], (uint32_t)(expected)); \
    }

CASE(packs_and_unpacks, t << 24 | 0xab, "",
     ".reg .b8 %b<4>; .reg .b128 %q; mov.b32 {%b0, _, _, _}, %r1; mov.b16 %h1, {0, %b0};"
     "mov.b64 %d1, {1, 2, 0xab, %h1}; mov.b128 %q, {7, %d1}; mov.b128 {_, _, _, %r0}, %q;")

CASE(extends_narrow_loads, (int8_t)(t * 5), ".shared .b8 s[64];",
     "mov.u32 %r2, s; add.u32 %r2, %r2, %r1; mul.lo.u32 %r3, %r1, 5; st.shared.u8 [%r2], %r3;"
     "ld.shared.s8 %d1, [%r2]; shr.u64 %d1, %d1, 32; ld.shared.u8 %r3, [%r2];"
     "cvt.u32.u64 %r0, %d1; bfi.b32 %r0, %r3, %r0, 0, 8;")

CASE(reads_lane_masks, (1U << t % 32) * 2 - 1, "",
     "mov.u32 %r2, %lanemask_le; mov.u32 %r3, %lanemask_lt; mov.u32 %r4, %lanemask_ge;"
     "mov.u32 %r5, %lanemask_gt; xor.b32 %r4, %r4, %r5; or.b32 %r3, %r3, %r4; and.b32 %r0, %r2, "
     "%r3;")

CASE(knows_the_size_of_shared_memory, 48 * 1000 + 48 + 32, ".shared .b8 s[32];",
     "mov.u32 %r2, s; mov.u32 %r2, %dynamic_smem_size; mov.u32 %r3, %total_smem_size; mad.lo.u32 "
     "%r0, %r2, 1000, %r3;")

CASE(keeps_reserved_shared_memory_apart, 7 + 8 + 9, ".shared .u32 s; .extern .shared .u32 rest[];",
     "mov.u32 %r2, %reserved_smem_offset_1; mov.u32 %r3, %reserved_smem_offset_end;"
     "st.shared.u32 [s], 7; st.shared.u32 [rest], 8; st.shared.u32 [%r2], 9; st.shared.u32 "
     "[%r3-4], 1; bar.sync 0;"
     "ld.shared.u32 %r4, [s]; ld.shared.u32 %r5, [rest]; ld.shared.u32 %r0, [%r2]; add.u32 %r0, "
     "%r0, %r4; add.u32 %r0, %r0, %r5;")

CASE(tells_spaces_apart, 1 << t % 4, ".shared .u32 s; .const .u32 c;",
     ".local .u32 l; and.b32 %r2, %r1, 3; mov.b64 %d1, %d0;"
     "setp.eq.u32 %p1, %r2, 1; @%p1 cvta.shared.u64 %d1, s; setp.eq.u32 %p1, %r2, 2; @%p1 "
     "cvta.local.u64 %d1, l;"
     "setp.eq.u32 %p1, %r2, 3; @%p1 cvta.const.u64 %d1, c;"
     "isspacep.global %p1, %d1; selp.u32 %r0, 1, 0, %p1; isspacep.shared %p1, %d1; @%p1 add.u32 "
     "%r0, %r0, 2;"
     "isspacep.local %p1, %d1; @%p1 add.u32 %r0, %r0, 4; isspacep.const %p1, %d1; @%p1 add.u32 "
     "%r0, %r0, 8;")

CASE(passes_registers, t < 9 ? t + 5 : 0,
     ".func (.reg .u32 sum, .reg .pred small) f(.reg .v2 .u32 v) { add.u32 sum, v.x, v.y; "
     "setp.lt.u32 small, v.x, 9; }"
     ".func (.reg .u32 sum, .reg .pred small) twin(.reg .v2 .u32 v); .alias twin, f;",
     ".reg .v2 .u32 pair; mov.v2.u32 pair, {%r1, 5}; call (%r2, %p1), twin, (pair); selp.u32 %r0, "
     "%r2, 0, %p1;")

CASE(passes_structs_that_each_side_cuts_differently, t * 0x100 + 0x10000 * t + 7,
     ".func (.param .align 8 .b8 r[12]) f(.param .align 8 .b8 x[12]) { .reg .b64 d; .reg .b16 h;"
     "ld.param.b64 d, [x]; shr.b64 d, d, 24; st.param.b64 [r], d; ld.param.u8 h, [x+9]; "
     "st.param.b16 [r+10], h; }",
     ".param .align 8 .b8 a[12], b[12]; st.param.v2.b32 [a], {0x07000000, %r1}; st.param.b8 [a+9], "
     "%r1;"
     "st.param.b8 [a+8], 1; call (b), f, (a); ld.param.b32 %r2, [b]; ld.param.u16 %r3, [b+10];"
     "mad.lo.u32 %r0, %r3, 0x10000, %r2;")

CASE(moves_twelve_bytes_as_a_vector_of_sixteen, t + 3,
     ".func (.param .align 16 .b8 r[12]) f(.param .align 16 .b8 x[12]) { .reg .b64 a, b;"
     "ld.param.v2.b64 {a, b}, [x]; st.param.v2.b64 [r], {a, b}; }",
     ".param .align 16 .b8 a[12], b[12]; st.param.v4.b32 [a], {1, 2, %r1, 4}; call (b), f, (a);"
     "ld.param.v4.b32 {%r2, %r3, %r4, %r5}, [b]; add.u32 %r0, %r2, %r3; add.u32 %r0, %r0, %r4;")

CASE(may_assert_in_a_recursive_function, t % 4,
     ".extern .func __assertfail(.param .b64 a, .param .b64 b, .param .b32 c, .param .b64 d, "
     ".param .b64 e);"
     ".func (.reg .u32 r) count(.reg .u32 n) { .reg .pred p; mov.u32 r, 0; setp.gt.u32 p, n, 3;"
     "@p call __assertfail, (0, 0, 1, 0, 1); setp.eq.u32 p, n, 0; @p ret; sub.u32 n, n, 1; call "
     "(r), count, (n); add.u32 r, r, 1; }",
     "and.b32 %r2, %r1, 3; call (%r0), count, (%r2);")

CASE(sets_the_condition_of_a_graph, 6,
     ".global .u32 condition; .extern .func cudaGraphSetConditional(.param .b64 handle, .param "
     ".b32 value);",
     "mov.u64 %d1, condition; call cudaGraphSetConditional, (%d1, 6); ld.volatile.u32 %r0, [%d1];")

CASE(indexes_a_parameter, t % 2 ? t : 40,
     ".func (.param .b32 r) f(.param .align 4 .b8 x[8], .param .b64 i) { .reg .b64 a, b; .reg .b32 "
     "v;"
     "mov.u64 a, x; ld.param.b64 b, [i]; add.u64 a, a, b; ld.local.b32 v, [a]; st.param.b32 [r], "
     "v; }",
     ".param .align 4 .b8 a[8]; st.param.b32 [a], 40; st.param.b32 [a+4], %r1; and.b32 %r2, %r1, 1;"
     "mul.wide.u32 %d1, %r2, 4; call (%r0), f, (a, %d1);")

CASE(allocates_on_the_stack, t + 1000, "",
     "stacksave.u64 %d1; alloca.u64 %d2, 3; cvt.u64.u32 %d4, %r1; add.u64 %d4, %d4, 4; alloca.u64 "
     "%d3, %d4, 32;"
     "st.local.u32 [%d3], %r1; st.local.u8 [%d2], 9; ld.local.u32 %r0, [%d3]; and.b64 %d3, %d3, 31;"
     "stackrestore.u64 %d1; alloca.u64 %d5, 3; add.u64 %d5, %d5, %d3; setp.eq.u64 %p1, %d5, %d2; "
     "@%p1 add.u32 %r0, %r0, 1000;")

CASE(adds_halves_atomically, 0x54005000, ".shared .u32 s;",
     "st.shared.u32 [s], 0; bar.sync 0; mov.b32 %r2, 0x38003800; red.shared.add.noftz.f16x2 [s], "
     "%r2; bar.sync 0;"
     "mov.b16 %h1, 0x3800; atom.shared.add.noftz.f16 %h2, [s+2], %h1; bar.sync 0; ld.shared.u32 "
     "%r0, [s];")

CASE(reduces_at_a_barrier, 10 + 100, "",
     "setp.lt.u32 %p1, %r1, 10; bar.red.popc.u32 %r0, 1, 64, %p1; bar.red.or.pred %p2, 0, %p1;"
     "bar.red.and.pred %p3, 0, !%p1; @%p2 add.u32 %r0, %r0, 100; @%p3 add.u32 %r0, %r0, 1000;")

CASE(matches_and_elects,
     t < 32    ? (t == 4 ? 1004 : 4)
     : t == 36 ? 1003
               : 3,
     "",
     "setp.eq.u32 %p1, %r1, 7; selp.u32 %r2, 1, 0, %p1; match.all.sync.b32 %r0|%p2, %r2, -1;"
     "mov.u32 %r3, %laneid; setp.lt.u32 %p1, %r3, 4; mov.u32 %r4, 4; mov.pred %p3, 0;"
     "@!%p1 elect.sync %r4|%p3, 0xfffffff0; add.u32 %r0, %r0, %r4; @%p3 add.u32 %r0, %r0, 1000;")

CASE(copies_asynchronously, t % 5 == 4 ? 0x04030201 : 0x04030201 & ((1U << 8 * (t % 5)) - 1),
     ".shared .align 4 .b8 s[256]; .global .u32 g = 0x04030201;",
     "mov.u32 %r2, s; mad.lo.u32 %r2, %r1, 4, %r2; st.shared.u32 [%r2], -1; rem.u32 %r3, %r1, 5;"
     "cp.async.ca.shared.global [%r2], [g], 4, %r3; cp.async.commit_group; cp.async.wait_group 0; "
     "ld.shared.u32 %r0, [%r2];")

CASE(waits_at_a_barrier_object, (63 - t) * 3, ".shared .b64 object; .shared .align 4 .b8 s[256];",
     "mbarrier.init.shared.b64 [object], 64; bar.sync 0; mov.u32 %r2, s; mad.lo.u32 %r3, %r1, 4, "
     "%r2;"
     "xor.b32 %r4, %r1, 63; mad.lo.u32 %r4, %r4, 4, %r2; mov.u32 %r0, 0; mov.u32 %r6, 0;"
     "again: mad.lo.u32 %r5, %r1, %r6, 0; st.shared.u32 [%r3], %r5; mbarrier.arrive.shared.b64 "
     "%d1, [object];"
     "written: mbarrier.test_wait.shared.b64 %p1, [object], %d1; @!%p1 bra written;"
     "ld.shared.u32 %r5, [%r4]; add.u32 %r0, %r0, %r5; mbarrier.arrive.shared.b64 _, [object];"
     "read: mbarrier.try_wait.parity.shared.b64 %p1, [object], 1; @!%p1 bra read;"
     "add.u32 %r6, %r6, 1; setp.lt.u32 %p1, %r6, 3; @%p1 bra again;")

TEST(fails_only_the_kernels_that_reach_what_it_lacks) {
    static const char text[] =
        PROGRAM(".func f() { wgmma.fence.sync.aligned; } .entry other(.param .u64 out) { call f; }",
                "mov.u32 %r0, 5;");
    assert_int_equal(launch(text, "other"), CUDA_ERROR_NOT_SUPPORTED);
    assert_int_equal(launch(text, "k"), CUDA_SUCCESS);
    assert_int_equal(results[0], 5);
}

static int open_device(__attribute__((unused)) void **state) {
    CUcontext context;
    return cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) || cuCtxSetCurrent(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packs_and_unpacks),
        cmocka_unit_test(extends_narrow_loads),
        cmocka_unit_test(reads_lane_masks),
        cmocka_unit_test(knows_the_size_of_shared_memory),
        cmocka_unit_test(keeps_reserved_shared_memory_apart),
        cmocka_unit_test(tells_spaces_apart),
        cmocka_unit_test(passes_registers),
        cmocka_unit_test(passes_structs_that_each_side_cuts_differently),
        cmocka_unit_test(moves_twelve_bytes_as_a_vector_of_sixteen),
        cmocka_unit_test(may_assert_in_a_recursive_function),
        cmocka_unit_test(sets_the_condition_of_a_graph),
        cmocka_unit_test(indexes_a_parameter),
        cmocka_unit_test(allocates_on_the_stack),
        cmocka_unit_test(adds_halves_atomically),
        cmocka_unit_test(reduces_at_a_barrier),
        cmocka_unit_test(matches_and_elects),
        cmocka_unit_test(copies_asynchronously),
        cmocka_unit_test(waits_at_a_barrier_object),
        cmocka_unit_test(fails_only_the_kernels_that_reach_what_it_lacks),
    };
    return cmocka_run_group_tests(tests, open_device, NULL);
}
