// A short, repeatable run of the fuzz target that needs no libFuzzer: ptx_mutations COUNT FILE...
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "target.h"

enum { CAPACITY = 1 << 14, LONGEST_EDIT = 24 };

static size_t below(size_t limit) {
    static unsigned short state[3] = {1, 2, 3};
    return (size_t)nrand48(state) % limit;
}

// Puts a piece of the text, or a random byte, in place of another piece.
static size_t mutate(uint8_t *text, size_t size) {
    uint8_t piece[LONGEST_EDIT] = {(uint8_t)below(256)};
    size_t at = below(size - LONGEST_EDIT), removed = below(2) * below(LONGEST_EDIT);
    size_t added = below(2) * below(LONGEST_EDIT);
    if (added > 1) memcpy(piece, text + below(size - LONGEST_EDIT), added);
    memmove(text + at + added, text + at + removed, size - at - removed);
    memcpy(text + at, piece, added);
    return size + added - removed;
}

int main(int argc, char **argv) {
    static uint8_t seed[CAPACITY], text[2 * CAPACITY];
    for (int i = 2; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        size_t size = file ? fread(seed, 1, sizeof seed, file) : 0;
        if (file) fclose(file);
        accepted_inputs = 0;
        LLVMFuzzerTestOneInput(seed, size);
        if (!accepted_inputs || size < 8 * LONGEST_EDIT) {
            fprintf(stderr, "%s is not a good seed\n", argv[i]);
            return 1;
        }
        for (long run = strtol(argv[1], NULL, 10); run > 0; run--) {
            size_t changed = size;
            memcpy(text, seed, size);
            for (size_t edits = 1 + below(3); edits; edits--) changed = mutate(text, changed);
            LLVMFuzzerTestOneInput(text, changed);
        }
        printf("%s: %lu mutations were still valid\n", argv[i], accepted_inputs - 1);
    }
    return argc < 3;
}
