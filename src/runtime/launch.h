// Launching kernels, and asking about them. A `kernel` is as for kernel_find.
#ifndef ANYWARP_RUNTIME_LAUNCH_H
#define ANYWARP_RUNTIME_LAUNCH_H

#include "runtime/status.h"

Status launch(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
              CUstream stream);
Status launch_cooperative(const void *kernel, dim3 grid, dim3 block, void **arguments,
                          size_t shared, CUstream stream);
Status launch_with_attributes(const cudaLaunchConfig_t *config, const void *kernel,
                              void **arguments, CUstream default_stream);
// Before CUDA 13, a shape beyond the device's limits had a status of its own.
Status launch_status_in_cuda12(Status status, dim3 grid, dim3 block);

// <<<...>>> pushes its configuration, evaluates the arguments, and calls a stub that pops it.
Status configuration_push(dim3 grid, dim3 block, size_t shared, CUstream stream);
Status configuration_pop(dim3 *grid, dim3 *block, size_t *shared, CUstream *stream);

// Before CUDA 9.2 the stub laid the arguments out in a buffer, and programs could do so too.
Status argument_set(const void *value, size_t size, size_t offset);
Status launch_configured(const void *kernel, CUstream default_stream);

Status kernel_attributes(struct cudaFuncAttributes *attributes, const void *kernel);
Status kernel_best_block_size(int *grid_size, int *block_size, const void *kernel,
                              size_t (*shared)(void *closure, int block_size), void *closure,
                              size_t fixed_shared, int limit, unsigned flags);
Status kernel_cluster_occupancy(CUresult (*query)(int *, CUfunction, const CUlaunchConfig *),
                                int *answer, const void *kernel, const cudaLaunchConfig_t *config);

#endif
