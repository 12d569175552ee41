// The exported entry points, each of which jumps through the back end's table, and their look-up by
// name.
#include <string.h>

#include "driver/backend.h"

#define EXPORT __attribute__((visibility("default")))

#define FORWARD(twin, identifier, name, suffix, parameters, arguments)                             \
    EXPORT CUresult name##suffix##twin parameters {                                                \
        const Backend *backend = atomic_load_explicit(&active_backend, memory_order_acquire);      \
        if (!backend->identifier##twin) return backend_lacks(backend, #name);                      \
        return backend->identifier##twin arguments;                                                \
    }
#define ALIAS(twin, name, suffix)                                                                  \
    EXPORT __typeof__(name##suffix##twin) name##twin __attribute__((alias(#name #suffix #twin)));

#define CU_ENTRY(identifier, name, suffix, since, streams, parameters, arguments)                  \
    FORWARD(, identifier, name, suffix, parameters, arguments)                                     \
    FOR_TWIN_##streams(FORWARD, identifier, name, suffix, parameters, arguments)
#define CU_PLAIN_ALIAS(name, suffix, streams)                                                      \
    ALIAS(, name, suffix) FOR_TWIN_##streams(ALIAS, name, suffix)
#include "anywarp/driver/entries.h"

typedef struct Search {
    const char *name;
    int version;
    bool per_thread;
    void *found;
    int found_since;
} Search;

__attribute__((noinline)) static void consider(Search *search, const char *name, const char *symbol,
                                               int since, void *function, void *twin) {
    bool is_best_form =
        since <= search->version && since >= search->found_since && strcmp(name, search->name) == 0;
    if (!is_best_form && (search->found || strcmp(symbol, search->name) != 0)) return;
    search->found = search->per_thread && twin ? twin : function;
    search->found_since = is_best_form ? since : 0;
}

// The list is expanded as calls, since a table of pointers would be relocated at every start-up.
CUresult get_proc_address(const char *name, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *status) {
    if (!name || !function || flags > CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM)
        return CUDA_ERROR_INVALID_VALUE;
    Search search = {name, version, flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM};
#define TWIN_NONE(symbol) NULL
#define TWIN_PTSZ(symbol) symbol##_ptsz
#define TWIN_PTDS(symbol) symbol##_ptds
#define CU_ENTRY(identifier, base, suffix, since, streams, parameters, arguments)                  \
    consider(&search, #base, #base #suffix, since, (void *)base##suffix,                           \
             (void *)TWIN_##streams(base##suffix));
#include "anywarp/driver/entries.h"
    *function = search.found;
    if (!status) return search.found ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
    *status = search.found ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    return CUDA_SUCCESS;
}
