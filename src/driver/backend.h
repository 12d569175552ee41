// The table of driver calls that the CPU device or NVIDIA's driver fills, and the choice of which.
#ifndef ANYWARP_DRIVER_BACKEND_H
#define ANYWARP_DRIVER_BACKEND_H

#include <stdatomic.h>

#include "anywarp/driver/types.h"
#include "base/error.h"

// Applies `macro` to an entry point's per-thread twin, if it has one.
#define FOR_TWIN_NONE(macro, ...)
#define FOR_TWIN_PTSZ(macro, ...) macro(_ptsz, __VA_ARGS__)
#define FOR_TWIN_PTDS(macro, ...) macro(_ptds, __VA_ARGS__)

// A null slot is a call that the back end lacks.
typedef struct Backend {
#define SLOT(twin, identifier, parameters) CUresult(*identifier##twin) parameters;
#define CU_ENTRY(identifier, name, suffix, since, streams, parameters, arguments)                  \
    SLOT(, identifier, parameters) FOR_TWIN_##streams(SLOT, identifier, parameters)
#include "anywarp/driver/entries.h"
#undef SLOT
} Backend;

// Until cuInit succeeds, a table with only the calls that need no device.
extern const Backend *_Atomic active_backend;

// What a call returns when its slot is null.
CUresult backend_lacks(const Backend *backend, const char *name);

void cpu_backend_fill(Backend *backend);

// Opens and initialises NVIDIA's driver. Returns its path; or null, with the reason in `error`.
const char *nvidia_backend_fill(Backend *backend, Error *error);

// The calls that are the same on both back ends.
CUresult get_error_name(CUresult result, const char **name);
CUresult get_error_string(CUresult result, const char **description);
CUresult get_proc_address(const char *name, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *status);

#endif
