// What the driver's tests share. They use only the public API, as a program would.
#ifndef ANYWARP_TESTS_DRIVER_TESTING_H
#define ANYWARP_TESTS_DRIVER_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>
#include <cuda.h>

#define OK(call) assert_int_equal(call, CUDA_SUCCESS)
#define FAILS(status, call) assert_int_equal(call, CUDA_ERROR_##status)

// Each test has a context of its own.
#define TEST(name) static void name(__attribute__((unused)) void **state)
#define IN_CONTEXT(name) cmocka_unit_test_setup_teardown(name, create_context, destroy_context)

static inline int create_context(void **state) {
    return cuInit(0) || cuCtxCreate((CUcontext *)state, 0, 0);
}

static inline int destroy_context(void **state) { return (int)cuCtxDestroy(*state); }

static inline CUdeviceptr device_words(size_t count, unsigned value) {
    CUdeviceptr words;
    OK(cuMemAlloc(&words, count * sizeof value));
    OK(cuMemsetD32(words, value, count));
    return words;
}

static inline unsigned word_at(CUdeviceptr address) {
    unsigned word;
    OK(cuMemcpyDtoH(&word, address, sizeof word));
    return word;
}

static inline CUstream new_stream(unsigned flags) {
    CUstream stream;
    OK(cuStreamCreate(&stream, flags));
    return stream;
}

// A host function that holds its stream until the gate is opened, or ten seconds have passed.
typedef atomic_bool Gate;
static inline void wait_at_gate(void *gate) {
    for (int i = 0; i < 100000 && !*(Gate *)gate; i++) usleep(100);
}

#define PTX_HEADER(target) ".version 7.0\n.target " target "\n.address_size 64\n"

// append(word, digit) makes *word = *word * 10 + digit, so the word spells the order of launches.
#define APPEND_PTX                                                                                 \
    ".visible .entry append(.param .u64 word, .param .u32 digit) {\n"                              \
    ".reg .u64 a; .reg .u32 v, d;\n"                                                               \
    "ld.param.u64 a, [word]; ld.param.u32 d, [digit]; ld.global.u32 v, [a];\n"                     \
    "mad.lo.u32 v, v, 10, d; st.global.u32 [a], v; ret; }\n"

static inline CUfunction load_function(const char *ptx, const char *name) {
    CUmodule module;
    CUfunction function;
    OK(cuModuleLoadData(&module, ptx));
    OK(cuModuleGetFunction(&function, module, name));
    return function;
}

static inline CUfunction load_append(void) {
    return load_function(PTX_HEADER("sm_20") APPEND_PTX, "append");
}

static inline CUresult append(CUfunction function, CUstream stream, CUdeviceptr word,
                              unsigned digit) {
    return cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, stream, (void *[]){&word, &digit}, NULL);
}

// Collects what goes to stderr between these two.
typedef struct Listener {
    FILE *file;
    int saved;
} Listener;

static inline Listener listen_to_stderr(void) {
    Listener listener = {tmpfile(), dup(STDERR_FILENO)};
    assert_non_null(listener.file);
    if (listener.file) dup2(fileno(listener.file), STDERR_FILENO);
    return listener;
}

static inline void assert_was_told(Listener listener, const char *phrase) {
    char text[2048] = "";
    dup2(listener.saved, STDERR_FILENO);
    close(listener.saved);
    assert_true(pread(fileno(listener.file), text, sizeof text - 1, 0) >= 0);
    fclose(listener.file);
    if (!strstr(text, phrase)) fail_msg("no '%s' in '%s'", phrase, text);
}

#define FAILS_SAYING(status, phrase, call)                                                         \
    do {                                                                                           \
        Listener listener = listen_to_stderr();                                                    \
        CUresult result = (call);                                                                  \
        assert_was_told(listener, phrase);                                                         \
        FAILS(status, result);                                                                     \
    } while (0)

#endif
