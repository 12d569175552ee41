// The names and descriptions of status codes.
#include "driver/backend.h"

typedef struct ResultText {
    const char *name, *description;
} ResultText;

static ResultText text_of(CUresult result) {
    switch (result) {
#define CASE(name, value, description)                                                             \
    case name: return (ResultText){#name, description};
        ANYWARP_DRIVER_RESULTS(CASE)
    }
    return (ResultText){0};
}

static CUresult give(const char **out, const char *text) {
    if (out) *out = text;
    return out && text ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult get_error_name(CUresult result, const char **name) {
    return give(name, text_of(result).name);
}

CUresult get_error_string(CUresult result, const char **description) {
    return give(description, text_of(result).description);
}
