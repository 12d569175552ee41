// ELF relocations of position-independent code, for x86-64 and AArch64.
#ifndef ANYWARP_EXEC_CODE_RELOCATE_H
#define ANYWARP_EXEC_CODE_RELOCATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Every symbol has one near the code, for references that cannot reach it directly.
typedef struct Stub {
    uint8_t jump[8];
    uint64_t target; // doubles as the symbol's entry in the global offset table
} Stub;

Stub stub_for(unsigned machine, uint64_t target);

// Patches the bytes at `place`, of which there are `room`. False if the type is unknown, or the
// value does not fit.
bool relocate(unsigned machine, unsigned type, uint8_t *place, size_t room, const Stub *symbol,
              int64_t addend);

#endif
