#include "exec/device/machine.h"

#define CALL_ON_STACK(body)                                                                        \
    __asm__(".pushsection .text\n.globl call_on_stack\n.hidden call_on_stack\n"                    \
            ".type call_on_stack, %function\n.p2align 4\ncall_on_stack:\n.cfi_startproc\n" body    \
            ".cfi_endproc\n.size call_on_stack, . - call_on_stack\n.popsection")

#if defined(__x86_64__)

FloatMode swap_float_mode(FloatMode mode) {
    FloatMode old = __builtin_ia32_stmxcsr();
    if (old != mode) __builtin_ia32_ldmxcsr(mode);
    return old;
}

CALL_ON_STACK("push %rbp\n"
              ".cfi_def_cfa_offset 16\n"
              ".cfi_offset %rbp, -16\n"
              "mov %rsp, %rbp\n"
              ".cfi_def_cfa_register %rbp\n"
              "mov %rdx, %rsp\n"
              "call *%rsi\n"
              "leave\n"
              ".cfi_def_cfa %rsp, 8\n"
              "ret\n");

#else

FloatMode swap_float_mode(FloatMode mode) {
    FloatMode old;
    __asm__ volatile("mrs %0, fpcr" : "=r"(old));
    if (old != mode) __asm__ volatile("msr fpcr, %0" : : "r"(mode));
    return old;
}

CALL_ON_STACK("stp x29, x30, [sp, -16]!\n"
              "mov x29, sp\n"
              ".cfi_def_cfa x29, 16\n"
              ".cfi_offset x29, -16\n"
              ".cfi_offset x30, -8\n"
              "mov sp, x2\n"
              "blr x1\n"
              "mov sp, x29\n"
              "ldp x29, x30, [sp], 16\n"
              ".cfi_def_cfa sp, 0\n"
              "ret\n");

#endif
