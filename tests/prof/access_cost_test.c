// Sectors and bank conflicts, against their definitions worked out word by word.
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#include "prof/record/access_cost.h"

#include <cmocka.h>

static bool is_first_in_unit(const uint64_t *addresses, uint32_t lanes, unsigned lane,
                             unsigned unit) {
    for (unsigned earlier = 0; earlier < lane; earlier++)
        if (lanes >> earlier & 1 && addresses[earlier] / unit == addresses[lane] / unit)
            return false;
    return lanes >> lane & 1;
}

static unsigned defined_conflicts(const uint64_t *addresses, unsigned bytes, uint32_t lanes) {
    const unsigned words = (bytes + 3) / 4, turn = 32 / words;
    unsigned conflicts = 0;
    for (unsigned first = 0; first < 32; first += turn) {
        unsigned depths[32] = {0}, deepest = 1;
        for (unsigned lane = first; lane < first + turn; lane++) {
            if (!is_first_in_unit(addresses, lanes >> first << first, lane, 4)) continue;
            for (unsigned word = 0; word < words; word++) {
                const unsigned depth = ++depths[(addresses[lane] / 4 + word) % 32];
                if (depth > deepest) deepest = depth;
            }
        }
        conflicts += deepest - 1;
    }
    return conflicts;
}

static void costs_match_their_definitions(void **state) {
    (void)state;
    unsigned short seed[3] = {1, 2, 3};
    for (unsigned round = 0; round < 20000; round++) {
        const unsigned bytes = 1U << round % 5, offset = nrand48(seed) % 32 / bytes * bytes;
        const int64_t stride = nrand48(seed) % 70 - 35, scatter = 1L << nrand48(seed) % 12;
        const uint32_t lanes = round % 3 ? UINT32_MAX : (uint32_t)jrand48(seed) | 1U << round % 32;
        uint64_t bases[32], addresses[32];
        unsigned sectors = 0;
        for (unsigned lane = 0; lane < 32; lane++) {
            const int64_t index = round % 2 ? stride * lane : nrand48(seed) % scatter;
            bases[lane] = (uint64_t)(4096 + index) * bytes;
            addresses[lane] = bases[lane] + offset;
            sectors += is_first_in_unit(addresses, lanes, lane, 32);
        }
        assert_int_equal(distinct_sectors(bases, offset, lanes), sectors);
        assert_int_equal(bank_conflicts(bases, offset, bytes, lanes),
                         defined_conflicts(addresses, bytes, lanes));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(costs_match_their_definitions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
