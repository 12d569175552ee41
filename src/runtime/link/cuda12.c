// libcudart.so.12: the functions that differ in that release. The loader finds the rest in the
// runtime, on which this library depends.
#ifdef __aarch64__
#define JUMP_TO(target) "b " target
#else
#define JUMP_TO(target) "jmp " target "@PLT"
#endif

#define FORWARD(name)                                                                              \
    __asm__(".pushsection .text; .globl " name "; .type " name ", %function\n" name                \
            ": " JUMP_TO("cuda12_" name) "\n.popsection");
#define CALL(name, ...) FORWARD(#name)
#define TWINS(name, suffix, ...) FORWARD(#name) FORWARD(#name #suffix)
#include "runtime/entries/cuda12.def"
