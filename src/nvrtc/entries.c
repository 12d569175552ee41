// NVRTC's entry points.
#include <stdatomic.h>

#include "cc/toolkit.h"
#include "image/arch.h"
#include "nvrtc/program.h"

#define REQUIRE(condition, result)                                                                 \
    do {                                                                                           \
        if (!(condition)) return NVRTC_ERROR_##result;                                             \
    } while (0)

const char *nvrtcGetErrorString(nvrtcResult result) {
#define NAME(name) #name,
    static const char *const names[] = {__AW_NVRTC_RESULTS(NAME)};
    return (size_t)result < COUNT_OF(names) ? names[result] : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *major, int *minor) {
    REQUIRE(major && minor, INVALID_INPUT);
    *major = CUDA_RELEASE_MAJOR;
    *minor = CUDA_RELEASE_MINOR;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int *count) {
    REQUIRE(count, INVALID_INPUT);
    size_t all;
    arch_table(&all);
    *count = (int)all;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int *architectures) {
    REQUIRE(architectures, INVALID_INPUT);
    size_t count;
    const Arch *all = arch_table(&count);
    for (size_t i = 0; i < count; i++) architectures[i] = (int)all[i].number;
    return NVRTC_SUCCESS;
}

// Texts for a program to copy.
typedef struct Addition {
    Program *program;
    const char *name, *text;
} Addition;

static NamedText copy_of(const Addition *addition) {
    Arena *arena = &addition->program->arena;
    return (NamedText){arena_format(arena, "%s", addition->name),
                       arena_format(arena, "%s", addition->text)};
}

static void set_source(void *addition) {
    ((Addition *)addition)->program->source = copy_of(addition);
}

static void add_header(void *addition) {
    Program *program = ((Addition *)addition)->program;
    vec_push(&program->arena, &program->headers, copy_of(addition));
}

static void add_expression(void *addition) {
    Program *program = ((Addition *)addition)->program;
    words_add(&program->arena, &program->expressions, copy_of(addition).text);
}

static bool add(Program *program, void (*how)(void *addition), const char *name, const char *text) {
    Error error;
    return arena_try(&program->arena, &error, how, &(Addition){program, name, text});
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int headerCount, const char *const *headers,
                               const char *const *includeNames) {
    REQUIRE(program, INVALID_PROGRAM);
    REQUIRE(source && headerCount >= 0 && (!headerCount || (headers && includeNames)),
            INVALID_INPUT);
    for (int i = 0; i < headerCount; i++) REQUIRE(headers[i] && includeNames[i], INVALID_INPUT);
    Program *made = calloc(1, sizeof *made);
    REQUIRE(made, OUT_OF_MEMORY);
    made->log = made->ptx = "";
    bool copied = add(made, set_source, name && *name ? name : "default_program", source);
    for (int i = 0; i < headerCount; i++)
        copied &= add(made, add_header, includeNames[i], headers[i]);
    if (!copied) nvrtcDestroyProgram(&made);
    *program = made;
    return copied ? NVRTC_SUCCESS : NVRTC_ERROR_OUT_OF_MEMORY;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program) {
    REQUIRE(program && *program, INVALID_PROGRAM);
    arena_free(&(*program)->arena);
    free(*program);
    *program = NULL;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char *const *options) {
    REQUIRE(program, INVALID_PROGRAM);
    REQUIRE(optionCount >= 0 && (options || !optionCount), INVALID_INPUT);
    for (int i = 0; i < optionCount; i++) REQUIRE(options[i], INVALID_INPUT);
    return compile_program(program, optionCount, options);
}

nvrtcResult nvrtcSetFlowCallback(nvrtcProgram program, int (*callback)(void *, void *),
                                 void *payload) {
    REQUIRE(program, INVALID_PROGRAM);
    REQUIRE(callback, INVALID_INPUT);
    program->is_cancelled = callback;
    program->payload = payload;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression) {
    REQUIRE(program, INVALID_PROGRAM);
    REQUIRE(expression, INVALID_INPUT);
    REQUIRE(!program->compiled, NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
    return add(program, add_expression, "", expression) ? NVRTC_SUCCESS : NVRTC_ERROR_OUT_OF_MEMORY;
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **symbol) {
    REQUIRE(program, INVALID_PROGRAM);
    REQUIRE(expression && symbol, INVALID_INPUT);
    REQUIRE(*program->ptx, NO_LOWERED_NAMES_BEFORE_COMPILATION);
    vec_each (added, &program->expressions) {
        if (strcmp(added, expression) != 0) continue;
        *symbol = program->symbols.at[added_index];
        return NVRTC_SUCCESS;
    }
    return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
}

// Defines the pair of functions that measure and fetch an output.
#define OUTPUT(Name, parameter, bytes, length)                                                     \
    nvrtcResult nvrtcGet##Name##Size(nvrtcProgram program, size_t *size) {                         \
        REQUIRE(program, INVALID_PROGRAM);                                                         \
        REQUIRE(size, INVALID_INPUT);                                                              \
        *size = length;                                                                            \
        return NVRTC_SUCCESS;                                                                      \
    }                                                                                              \
    nvrtcResult nvrtcGet##Name(nvrtcProgram program, char *parameter) {                            \
        REQUIRE(program, INVALID_PROGRAM);                                                         \
        REQUIRE(parameter, INVALID_INPUT);                                                         \
        memcpy(parameter, bytes, length);                                                          \
        return NVRTC_SUCCESS;                                                                      \
    }
OUTPUT(ProgramLog, log, program->log, strlen(program->log) + 1)
OUTPUT(PTX, ptx, program->ptx, strlen(program->ptx) + 1)
OUTPUT(CUBIN, cubin, text_string(program->image), program->image.count)
OUTPUT(LTOIR, ir, "", 0)
OUTPUT(NVVM, ir, "", 0)
OUTPUT(OptiXIR, ir, "", 0)

static _Atomic size_t header_heap_size;

nvrtcResult nvrtcGetPCHHeapSize(size_t *size) {
    REQUIRE(size, INVALID_INPUT);
    *size = header_heap_size;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcSetPCHHeapSize(size_t size) {
    header_heap_size = size;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program) {
    return program ? NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED : NVRTC_ERROR_INVALID_PROGRAM;
}

nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t *size) {
    REQUIRE(program, INVALID_PROGRAM);
    REQUIRE(size, INVALID_INPUT);
    *size = 0;
    return NVRTC_SUCCESS;
}
