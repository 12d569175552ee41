#include <stdio.h>
#include <string.h>

#include "cpu/module/module.h"

// The other options tune a GPU's code generator.
CUresult jit_log_open(JitLog *log, unsigned count, const CUjit_option *options, void **values) {
    *log = (JitLog){0};
    REQUIRE(!count || (options && values));
    for (unsigned i = 0; i < count; i++) {
        REQUIRE((unsigned)options[i] < CU_JIT_NUM_OPTIONS);
        switch (options[i]) {
        case CU_JIT_ERROR_LOG_BUFFER: log->errors = values[i]; break;
        case CU_JIT_INFO_LOG_BUFFER: log->information = values[i]; break;
        case CU_JIT_WALL_TIME: log->wall_time = &values[i]; break;
        case CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES:
            log->errors_size = &values[i];
            log->errors_capacity = (unsigned)address_of(values[i]);
            break;
        case CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES:
            log->information_size = &values[i];
            log->information_capacity = (unsigned)address_of(values[i]);
            break;
        case CU_JIT_GLOBAL_SYMBOL_COUNT:
            if (values[i])
                return explain(CUDA_ERROR_NOT_SUPPORTED,
                               "CU_JIT_GLOBAL_SYMBOL_NAMES is not supported on the CPU device");
            break;
        default: break;
        }
    }
    return CUDA_SUCCESS;
}

static void write_log(char *buffer, size_t capacity, void **size, const char *text) {
    if (!buffer || !capacity) return;
    snprintf(buffer, capacity, "%s", text);
    *size = pointer_of(strlen(buffer));
}

CUresult jit_log_close(const JitLog *log, const Error *error) {
    write_log(log->errors, log->errors_capacity, log->errors_size, error ? error->message : "");
    write_log(log->information, log->information_capacity, log->information_size, "");
    // No time goes into compiling here: a kernel is compiled when it is launched.
    if (log->wall_time) *log->wall_time = NULL;
    return error ? explain_error(error) : CUDA_SUCCESS;
}
