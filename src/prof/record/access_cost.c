#include "prof/record/access_cost.h"

#include "jit/abi.h"

enum { BANK_COUNT = 32 };

static unsigned first_lane(uint32_t lanes) { return (unsigned)__builtin_ctz(lanes); }

// A bit for each unit of 2^shift bytes that is touched, if all are near the first lane's, as they
// mostly are. Otherwise 0.
WIDE_VECTORS static uint64_t near_units(const uint64_t *bases, uint64_t offset, uint64_t shift,
                                        uint64_t lanes) {
    const uint64_t origin = ((bases[first_lane(lanes)] + offset) >> shift) - 32;
    uint64_t seen = 0, spread = 0;
    for (uint64_t lane = 0; lane < WARP_SIZE; lane++) {
        const uint64_t is_active = lanes >> lane & 1,
                       unit = ((bases[lane] + offset) >> shift) - origin;
        seen |= is_active << (unit & 63);
        spread |= unit & -is_active;
    }
    return spread < 64 ? seen : 0;
}

// Copies out each distinct unit once, and returns their number.
static unsigned distinct_units(uint64_t *units, const uint64_t *bases, uint32_t offset,
                               unsigned shift, uint32_t lanes) {
    uint8_t slots[256] = {0}; // a hash table of places in `units`, plus one
    unsigned count = 0;
    for (; lanes; lanes &= lanes - 1) {
        const uint64_t unit = (bases[first_lane(lanes)] + offset) >> shift;
        uint8_t slot = unit * UINT64_C(0x9E3779B97F4A7C15) >> 56;
        while (slots[slot] && units[slots[slot] - 1] != unit) slot++;
        if (slots[slot]) continue;
        units[count] = unit;
        slots[slot] = ++count;
    }
    return count;
}

unsigned distinct_sectors(const uint64_t *bases, uint32_t offset, uint32_t lanes) {
    const unsigned shift = __builtin_ctz(SECTOR_BYTES);
    uint64_t units[WARP_SIZE], near = near_units(bases, offset, shift, lanes);
    return near ? (unsigned)__builtin_popcountll(near)
                : distinct_units(units, bases, offset, shift, lanes);
}

// A unit is a word, or a wider element, whose words then conflict just as its first one does.
static unsigned conflicts_in_turn(const uint64_t *bases, uint32_t offset, unsigned shift,
                                  uint32_t lanes) {
    const unsigned banks = BANK_COUNT * BANK_BYTES >> shift;
    const uint64_t near = banks == BANK_COUNT ? near_units(bases, offset, shift, lanes) : 0;
    if (near) return (near & near >> BANK_COUNT) != 0;
    uint64_t units[WARP_SIZE];
    uint8_t depths[BANK_COUNT] = {0}, deepest = 0;
    for (unsigned i = distinct_units(units, bases, offset, shift, lanes); i--;) {
        const uint8_t depth = ++depths[units[i] & (banks - 1)];
        if (depth > deepest) deepest = depth;
    }
    return deepest - 1U;
}

// The banks give 128 bytes at a time, so 8-byte accesses take turns by half warps, and 16-byte ones
// by quarters. Only lanes of one turn can conflict.
unsigned bank_conflicts(const uint64_t *bases, uint32_t offset, unsigned bytes, uint32_t lanes) {
    if (bytes < BANK_BYTES) bytes = BANK_BYTES;
    const unsigned shift = __builtin_ctz(bytes), turn_lanes = BANK_COUNT * BANK_BYTES >> shift;
    unsigned conflicts = 0;
    for (unsigned first = 0; first < WARP_SIZE; first += turn_lanes) {
        const uint32_t turn = lanes & ALL_LANES >> (WARP_SIZE - turn_lanes) << first;
        if (turn) conflicts += conflicts_in_turn(bases, offset, shift, turn);
    }
    return conflicts;
}
