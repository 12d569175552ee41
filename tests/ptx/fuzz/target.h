// The entry point that libFuzzer calls.
#ifndef ANYWARP_TESTS_PTX_FUZZ_TARGET_H
#define ANYWARP_TESTS_PTX_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

extern unsigned long accepted_inputs;

#endif
