// Modules, their functions, and launches of them.
#ifndef ANYWARP_CPU_MODULE_MODULE_H
#define ANYWARP_CPU_MODULE_MODULE_H

#include "cpu/stream/stream.h"

struct CUmod_st {
    Object object;
    ExecModule *exec;
    List functions;              // in the executor's order
    CUlibrary library;           // that it is an instance of, if any
    _Atomic bool is_queue_noted; // its launch queue has a reader, or the user knows it has none
};

// The state behind cuParamSet*, cuFuncSetBlockShape and cuLaunchGrid.
typedef struct StoredLaunch {
    unsigned block[3], shared_bytes;
    char *parameters;
} StoredLaunch;

struct CUfunc_st {
    Object object;
    CUmodule module;
    const ExecKernel *kernel;
    int max_dynamic_shared, carveout;
    bool fits_card;          // checked at its first launch
    bool occupancy_is_known; // the program has asked
    StoredLaunch stored;
};

// The options of a load or a link that the CPU device has a use for.
typedef struct JitLog {
    char *errors, *information;
    void **errors_size, **information_size, **wall_time; // among the caller's option values
    size_t errors_capacity, information_capacity;
} JitLog;

CUresult jit_log_open(JitLog *log, unsigned count, const CUjit_option *options, void **values);
// Reports success if `error` is null. Returns the status.
CUresult jit_log_close(const JitLog *log, const Error *error);

// The PTX in an image of any kind; free it. With `path`, that of the file. Null on failure.
char *image_to_ptx(const void *image, const char *path, Error *error);
// Whether the card runs an instruction that came with that architecture.
bool card_meets_need(unsigned architecture);

// Null on failure.
CUmodule module_load(CUcontext context, const char *ptx, Error *error);
void module_unload(CUmodule module);
void modules_unload_all(CUcontext context);
CUresult module_check(CUmodule module);

extern HandleKind module_handles, function_handles;

// Accepts a library's kernel too, and replaces it by its function in `context`, or the current one.
CUresult function_resolve(CUfunction *function, CUcontext context);
CUresult kernel_resolve(CUfunction *function, CUkernel kernel, CUcontext context);

int function_max_threads(CUfunction function);
int function_registers(CUfunction function);
int function_blocks_per_multiprocessor(CUfunction function, int threads, size_t dynamic_shared);

// Checks a launch against the device and the function, which replaces params->func. `launch` may
// point into the caller's arguments, and into *padded, which the caller frees.
CUresult launch_prepare(ExecLaunch *launch, CUDA_KERNEL_NODE_PARAMS *params, bool cooperative,
                        void **padded);
CUresult launch_queue(CUstream stream, CUfunction function, ExecLaunch launch);

#endif
