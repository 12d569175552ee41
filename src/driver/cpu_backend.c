// Fills the table from the CPU device. It supports a call by defining cpu_NAME, and nothing more:
// the references here are weak, so one that it does not define is null.
#include "cpu/stream/stream.h"
#include "driver/backend.h"

#define TWIN(twin, identifier, parameters, arguments)                                              \
    static CUresult identifier##twin parameters {                                                  \
        null_stream_is_per_thread = true;                                                          \
        CUresult status_ = cpu_##identifier arguments;                                             \
        null_stream_is_per_thread = false;                                                         \
        return status_;                                                                            \
    }
#define PRAGMA(text) _Pragma(#text)
#define CU_ENTRY(identifier, name, suffix, since, streams, parameters, arguments)                  \
    PRAGMA(weak cpu_##identifier) FOR_TWIN_##streams(TWIN, identifier, parameters, arguments)
#include "anywarp/driver/entries.h"

void cpu_backend_fill(Backend *backend) {
#define FILL_TWIN(twin, identifier)                                                                \
    if (backend->identifier) backend->identifier##twin = identifier##twin;
#define CU_ENTRY(identifier, name, suffix, since, streams, parameters, arguments)                  \
    backend->identifier = cpu_##identifier;                                                        \
    FOR_TWIN_##streams(FILL_TWIN, identifier)
#include "anywarp/driver/entries.h"
}
