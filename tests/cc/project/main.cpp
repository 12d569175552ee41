#include <cuda.h>
#include <stdio.h>

int compute();

int main() { printf("%d %d\n", cuInit(0), compute()); }
