// What to write instead, for errors whose cause is that this toolkit is not NVIDIA's.
#include "cc/dialect/repair.h"

#define CCCL_ADVICE                                                                                \
    "Thrust, CUB and libcu++ come with CCCL; Anywarp's scripts/install-cccl installs it"

static const struct {
    const char *symptom, *advice;
} known[] = {
    {"'cutil",
     "cutil came with NVIDIA's old SDK, not with any toolkit; add its common/inc folder with -I"},
    {"'helper_cuda.h' file not found",
     "that header is part of cuda-samples; add its Common folder with -I"},
    {"jump bypasses variable",
     "put braces around the variable's statements, so that no jump passes it"},
    {"fatal error: 'thrust/", CCCL_ADVICE},
    {"fatal error: 'cub/", CCCL_ADVICE},
    {"fatal error: 'cuda/", CCCL_ADVICE},
    {"explicit qualification required to use member",
     "clang does not search a dependent base class; write this-> before the name"},
    {"missing 'typename'", "write typename before a type that depends on a template parameter"},
    {"use 'template' keyword", "write template before a member template of a dependent type"},
    {"explicit specialization of", "declare each specialization before the first use of it"},
    {"dynamic initialization is not supported", "give the type an empty or constexpr constructor, "
                                                "or fill the variable with cudaMemcpyToSymbol"},
    {"initialization is not supported for __shared__",
     "declare the shared variable on its own with no initial value, and assign it in the kernel"},
    {"reference to __device__ function",
     "put the call under #ifdef __CUDA_ARCH__, or make the caller __device__ alone"},
    {"reference to __host__ ",
     "put the use under #ifndef __CUDA_ARCH__, or declare what it uses __host__ __device__"},
    {"'cudaDeviceSynchronize'", "since CUDA 12 a kernel cannot wait for its children; launch what "
                                "must follow them into cudaStreamTailLaunch"},
    {"non-scalar arg to printf", "pass printf numbers and pointers only; convert a half to float"},
    {"invalid % escape", "write %% for the % of a PTX register in an asm that has operands"},
};

const char *with_advice(Arena *arena, const char *log) {
    Text text = {0};
    text_append(arena, &text, log, strlen(log));
    bool given[COUNT_OF(known)] = {0};
    for (const char *line; (line = next_line(arena, &log));) {
        for (size_t i = 0; i < COUNT_OF(known); i++) {
            if (given[i] || *line == ' ' || !strstr(line, known[i].symptom)) continue;
            text_format(arena, &text, "anywarp: note: %s\n", known[i].advice);
            given[i] = true;
        }
    }
    return text_string(text);
}
