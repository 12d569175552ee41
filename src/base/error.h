// A failure on its way up to the API boundary, and messages to the user.
#ifndef ANYWARP_BASE_ERROR_H
#define ANYWARP_BASE_ERROR_H

#include <stdarg.h>
#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// The values are the driver API's, so that the layers below it need not include its header.
typedef enum ErrorCode {
    ERROR_NONE = 0,
    ERROR_INVALID_VALUE = 1,
    ERROR_OUT_OF_MEMORY = 2,
    ERROR_INVALID_IMAGE = 200,
    ERROR_NO_BINARY_FOR_GPU = 209,
    ERROR_INVALID_PTX = 218,
    ERROR_JIT_COMPILER_NOT_FOUND = 221,
    ERROR_UNSUPPORTED_PTX_VERSION = 222,
    ERROR_FILE_NOT_FOUND = 301,
    ERROR_OPERATING_SYSTEM = 304,
    ERROR_NOT_FOUND = 500,
    ERROR_ILLEGAL_ADDRESS = 700,
    ERROR_LAUNCH_OUT_OF_RESOURCES = 701,
    ERROR_LAUNCH_TIMEOUT = 702,
    ERROR_ASSERT = 710,
    ERROR_HARDWARE_STACK = 714,
    ERROR_ILLEGAL_INSTRUCTION = 715,
    ERROR_MISALIGNED_ADDRESS = 716,
    ERROR_INVALID_ADDRESS_SPACE = 717,
    ERROR_INVALID_PC = 718,
    ERROR_LAUNCH_FAILED = 719,
    ERROR_NOT_SUPPORTED = 801,
} ErrorCode;

typedef struct Error {
    ErrorCode code;
    char message[1024];
} Error;

// Returns false, so that a failing function can end with `return error_set(...)`.
PRINTF_LIKE(3) bool error_set(Error *error, ErrorCode code, const char *format, ...);
void error_vset(Error *error, ErrorCode code, const char *format, va_list arguments);

// Prints one line, "anywarp: ...", to stderr.
PRINTF_LIKE(1) void tell_user(const char *format, ...);

#endif
