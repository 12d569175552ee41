// A program of scenarios, of which its argument picks one. `// NAME: KIND` marks the lines at which
// a scenario must draw findings, and it may draw no others.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCENARIO(name) if (!strcmp(argv[1], #name))

static int *zeros(size_t count) {
    int *memory;
    cudaMalloc(&memory, count * sizeof(int));
    cudaMemset(memory, 0, count * sizeof(int));
    cudaDeviceSynchronize();
    return memory;
}
