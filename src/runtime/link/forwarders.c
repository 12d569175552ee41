// libcudart_static.a. All of a process's device state must live in one place, so each function here
// only jumps to the shared runtime's, which it looks up when first called. That may be before any
// constructor of this library's module has run.
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARY "libanywarp-cudart.so"

typedef struct Slot {
    void *_Atomic target;
    const char *name;
} Slot;

// Each forwarder jumps through its slot, with the slot's address in a scratch register. The slot
// first points at anywarp_bind, which saves the arguments and calls anywarp_resolve. No function of
// the API takes a floating-point argument.
// clang-format off
#if defined(__x86_64__)
#define JUMP_THROUGH(slot) "lea " slot "(%rip), %r11; jmp *(%r11)"
#define BIND                                                                                       \
    "push %rdi; push %rsi; push %rdx; push %rcx; push %r8; push %r9; push %rax\n"                  \
    "mov %r11, %rdi; call anywarp_resolve; mov %rax, %r11\n"                                       \
    "pop %rax; pop %r9; pop %r8; pop %rcx; pop %rdx; pop %rsi; pop %rdi; jmp *%r11"
#elif defined(__aarch64__)
#define JUMP_THROUGH(slot) "adrp x17, " slot "; add x17, x17, :lo12:" slot "; ldr x16, [x17]; br x16"
#define BIND                                                                                       \
    "stp x8, x30, [sp, -80]!; stp x0, x1, [sp, 16]; stp x2, x3, [sp, 32]\n"                        \
    "stp x4, x5, [sp, 48]; stp x6, x7, [sp, 64]\n"                                                 \
    "mov x0, x17; bl anywarp_resolve; mov x16, x0\n"                                               \
    "ldp x0, x1, [sp, 16]; ldp x2, x3, [sp, 32]; ldp x4, x5, [sp, 48]; ldp x6, x7, [sp, 64]\n"     \
    "ldp x8, x30, [sp], 80; br x16"
#else
#error "the static runtime needs x86-64 or AArch64"
#endif

__asm__(".pushsection .text; .p2align 4; anywarp_bind:\n" BIND "\n.popsection");

#define FORWARD(name)                                                                              \
    __asm__(".pushsection .rodata; .Lname_" name ": .asciz \"" name "\"; .popsection\n"            \
            ".pushsection .data; .p2align 3\n"                                                     \
            ".Lslot_" name ": .quad anywarp_bind, .Lname_" name "; .popsection\n"                  \
            ".pushsection .text; .p2align 4; .globl " name "; .type " name ", %function\n"         \
            name ": " JUMP_THROUGH(".Lslot_" name) "\n"                                            \
            ".size " name ", . - " name "; .popsection");
// clang-format on

#define GROUP(title)
#define CALL(name, ...) FORWARD(#name)
#define TWINS(name, suffix, ...) FORWARD(#name) FORWARD(#name #suffix)
#define ALIAS(name, other) FORWARD(#name)
#define BY_HAND(name) FORWARD(#name)
#define UNSUPPORTED(name) FORWARD(#name)
#include "runtime/entries/all.def"

// Prefers a runtime that is already loaded, then the toolkit that ANYWARP_HOME names, then the one
// that built this library, then the system's search path.
static void *open_runtime(void) {
    void *runtime = dlopen(LIBRARY, RTLD_LAZY | RTLD_NOLOAD);
    const char *home = secure_getenv("ANYWARP_HOME");
    char path[4096];
    if (!runtime && home && snprintf(path, sizeof path, "%s/lib/" LIBRARY, home) < (int)sizeof path)
        runtime = dlopen(path, RTLD_LAZY);
    if (!runtime) runtime = dlopen(BUILT_IN_FOLDER "/" LIBRARY, RTLD_LAZY);
    return runtime ? runtime : dlopen(LIBRARY, RTLD_LAZY);
}

// Without the runtime, calls fail as they do on a machine without a driver.

static cudaError_t missing_status(void) { return cudaErrorInsufficientDriver; }
static const char *missing_text(void) { return "the CUDA runtime, " LIBRARY ", was not found"; }
static struct cudaChannelFormatDesc missing_channels(void) {
    return (struct cudaChannelFormatDesc){.f = cudaChannelFormatKindNone};
}

__attribute__((used)) static void *anywarp_resolve(Slot *slot) {
    static void *_Atomic runtime;
    static atomic_flag told = ATOMIC_FLAG_INIT;
    if (!runtime) runtime = open_runtime();
    void *target = runtime ? dlsym(runtime, slot->name) : NULL;
    if (!target) {
        const char *reason = dlerror();
        if (!atomic_flag_test_and_set(&told))
            fprintf(stderr,
                    "anywarp: %s. Set ANYWARP_HOME to the toolkit's folder, the one that holds "
                    "lib/" LIBRARY ".\n",
                    reason ? reason : "cannot open the runtime");
        target = (void *)missing_status;
        if (strstr(slot->name, "cudaGetError")) target = (void *)missing_text;
        if (strstr(slot->name, "CreateChannelDesc") || strstr(slot->name, "ChannelsOfKind"))
            target = (void *)missing_channels;
    }
    return slot->target = target;
}
