// What the checker's probes say. The compiler writes these codes, and src/check reads them.
#ifndef ANYWARP_JIT_PROBES_CHECK_ABI_H
#define ANYWARP_JIT_PROBES_CHECK_ABI_H

#include <stdint.h>

// Bits of JitVariant.probes. The second needs the first.
enum { PROBES_BOUNDS = 1, PROBES_ORDER = 2 };

typedef enum CheckEvent {
    CHECK_READ,        // (address)
    CHECK_WRITE,       // (address, the bytes in words of eight...)
    CHECK_UPDATE,      // (address) of an atomic
    CHECK_EARLY_READ,  // (address) of a load that the optimiser may have hoisted
    CHECK_USE,         // (address, the load's line, whether its value is now used)
    CHECK_FENCE,       // the space is SPACE_SHARED if it orders only within the block
    CHECK_ARRIVAL,     // (id, threads), before a barrier
    CHECK_DEPARTURE,   // (id, threads), after it
    CHECK_COLLECTIVE,  // (members), before a warp collective
    CHECK_WARP_SYNCED, // (members), after it
    CHECK_ENDLESS,     // (whether the thread stays) in a loop that does nothing
    CHECK_ORIGIN,      // only in the compiler: (address, its variable's offset) gives the address
} CheckEvent;

enum { ORIGIN_START_BITS = 19, ORIGIN_SIZE_BITS = 19 };

typedef union CheckCode {
    struct {
        uint64_t event : 4;
        uint64_t space : 3;
        uint64_t element_log : 2, count_log : 2;
        uint64_t is_strong : 1;  // atomic or volatile
        uint64_t is_copied : 1;  // its value is only stored again
        uint64_t overwrites : 1; // an exchange whose result is unused
        uint64_t used : 8;       // a bit for each element whose value is used
        // The variable that the address derives from, unless the space is SPACE_GENERIC.
        uint64_t origin_space : 3;
        uint64_t origin_start : ORIGIN_START_BITS;
        uint64_t origin_size : ORIGIN_SIZE_BITS; // 0 for dynamic shared memory
    };
    uint64_t bits;
} CheckCode;

#endif
