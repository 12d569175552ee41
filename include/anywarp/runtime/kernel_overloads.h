// Part of cuda_runtime.h: forms of the C functions that take a kernel as itself.

template <class T>
static inline cudaError_t cudaLaunchKernel(T *func, dim3 grid, dim3 block, void **args,
                                           size_t sharedMem = 0, cudaStream_t stream = 0) {
    return cudaLaunchKernel((const void *)func, grid, block, args, sharedMem, stream);
}

template <class T>
static inline cudaError_t cudaLaunchCooperativeKernel(T *func, dim3 grid, dim3 block, void **args,
                                                      size_t sharedMem = 0,
                                                      cudaStream_t stream = 0) {
    return cudaLaunchCooperativeKernel((const void *)func, grid, block, args, sharedMem, stream);
}

#if __cplusplus >= 201103L
template <class... Params>
static inline cudaError_t __anywarp_launch(const cudaLaunchConfig_t *config, const void *func,
                                           Params... params) {
    void *args[] = {(void *)__builtin_addressof(params)..., nullptr};
    return cudaLaunchKernelExC(config, func, args);
}

// The arguments are converted to the kernel's parameter types, as in a call.
template <class... Params, class... Args>
static inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                             void (*kernel)(Params...), Args &&...args) {
    return __anywarp_launch<Params...>(config, (const void *)kernel, static_cast<Args &&>(args)...);
}

template <class... Args>
static inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, cudaKernel_t kernel,
                                             Args &&...args) {
    return __anywarp_launch(config, (const void *)kernel, static_cast<Args &&>(args)...);
}
#endif

template <class T> static inline cudaError_t cudaSetupArgument(T arg, size_t offset) {
    return cudaSetupArgument((const void *)&arg, sizeof arg, offset);
}

template <class T> static inline cudaError_t cudaLaunch(T *func) {
    return cudaLaunch((const void *)func);
}

template <class T>
static inline cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attr, T *func) {
    return cudaFuncGetAttributes(attr, (const void *)func);
}

template <class T>
static inline cudaError_t cudaFuncSetAttribute(T *func, cudaFuncAttribute attr, int value) {
    return cudaFuncSetAttribute((const void *)func, attr, value);
}

template <class T> static inline cudaError_t cudaFuncSetCacheConfig(T *func, cudaFuncCache config) {
    return cudaFuncSetCacheConfig((const void *)func, config);
}

template <class T>
static inline cudaError_t cudaFuncSetSharedMemConfig(T *func, cudaSharedMemConfig config) {
    return cudaFuncSetSharedMemConfig((const void *)func, config);
}

template <class T> static inline cudaError_t cudaFuncGetName(const char **name, T *func) {
    return cudaFuncGetName(name, (const void *)func);
}

template <class T> static inline cudaError_t cudaGetKernel(cudaKernel_t *kernel, T *func) {
    return cudaGetKernel(kernel, (const void *)func);
}

// Occupancy.

template <class T>
static inline cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, T func, int blockSize,
                                                       size_t sharedMem, unsigned flags) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(numBlocks, (const void *)func,
                                                                  blockSize, sharedMem, flags);
}

template <class T>
static inline cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, T func,
                                                                        int blockSize,
                                                                        size_t sharedMem) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, (const void *)func, blockSize,
                                                         sharedMem);
}

template <class T>
static inline cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedMem, T *func,
                                                                    int numBlocks, int blockSize) {
    return cudaOccupancyAvailableDynamicSMemPerBlock(sharedMem, (const void *)func, numBlocks,
                                                     blockSize);
}

template <class T>
static inline cudaError_t cudaOccupancyMaxActiveClusters(int *numClusters, T *func,
                                                         const cudaLaunchConfig_t *config) {
    return cudaOccupancyMaxActiveClusters(numClusters, (const void *)func, config);
}

template <class T>
static inline cudaError_t cudaOccupancyMaxPotentialClusterSize(int *clusterSize, T *func,
                                                               const cudaLaunchConfig_t *config) {
    return cudaOccupancyMaxPotentialClusterSize(clusterSize, (const void *)func, config);
}

// The block size that keeps most threads resident. A block of n threads needs
// sharedMem(closure, n) bytes, or `fixed` bytes if sharedMem is null.
extern "C" cudaError_t __anywarpBestBlockSize(int *minGridSize, int *blockSize, const void *func,
                                              size_t (*sharedMem)(void *closure, int blockSize),
                                              void *closure, size_t fixed, int blockSizeLimit,
                                              unsigned flags);

template <class F> static size_t __anywarp_call(void *function, int blockSize) {
    return (*static_cast<F *>(function))(blockSize);
}

template <class T, class F>
static inline cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *minGridSize, int *blockSize, T func,
                                                        F sharedMem, int blockSizeLimit = 0,
                                                        unsigned flags = 0) {
    return __anywarpBestBlockSize(minGridSize, blockSize, (const void *)func, __anywarp_call<F>,
                                  &sharedMem, 0, blockSizeLimit, flags);
}

template <class T, class F>
static inline cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *minGridSize, int *blockSize, T func,
                                               F sharedMem, int blockSizeLimit = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(minGridSize, blockSize, func,
                                                                   sharedMem, blockSizeLimit);
}

template <class T>
static inline cudaError_t
cudaOccupancyMaxPotentialBlockSizeWithFlags(int *minGridSize, int *blockSize, T func,
                                            size_t sharedMem = 0, int blockSizeLimit = 0,
                                            unsigned flags = 0) {
    return __anywarpBestBlockSize(minGridSize, blockSize, (const void *)func, 0, 0, sharedMem,
                                  blockSizeLimit, flags);
}

template <class T>
static inline cudaError_t cudaOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize,
                                                             T func, size_t sharedMem = 0,
                                                             int blockSizeLimit = 0) {
    return cudaOccupancyMaxPotentialBlockSizeWithFlags(minGridSize, blockSize, func, sharedMem,
                                                       blockSizeLimit);
}
