// Part of cuda_runtime.h: typed forms of the C functions.

// Allocations take a pointer to any pointer.

template <class T> static inline cudaError_t cudaMalloc(T **devPtr, size_t size) {
    return cudaMalloc((void **)devPtr, size);
}

template <class T>
static inline cudaError_t cudaMallocPitch(T **devPtr, size_t *pitch, size_t width, size_t height) {
    return cudaMallocPitch((void **)devPtr, pitch, width, height);
}

template <class T>
static inline cudaError_t cudaMallocManaged(T **devPtr, size_t size,
                                            unsigned flags = cudaMemAttachGlobal) {
    return cudaMallocManaged((void **)devPtr, size, flags);
}

template <class T>
static inline cudaError_t cudaMallocHost(T **ptr, size_t size, unsigned flags = 0) {
    return cudaHostAlloc((void **)ptr, size, flags);
}

template <class T> static inline cudaError_t cudaHostAlloc(T **ptr, size_t size, unsigned flags) {
    return cudaHostAlloc((void **)ptr, size, flags);
}

template <class T>
static inline cudaError_t cudaHostGetDevicePointer(T **devPtr, void *host, unsigned flags) {
    return cudaHostGetDevicePointer((void **)devPtr, host, flags);
}

template <class T>
static inline cudaError_t cudaMallocAsync(T **devPtr, size_t size, cudaStream_t stream) {
    return cudaMallocAsync((void **)devPtr, size, stream);
}

template <class T>
static inline cudaError_t cudaMallocAsync(T **devPtr, size_t size, cudaMemPool_t pool,
                                          cudaStream_t stream) {
    return cudaMallocFromPoolAsync((void **)devPtr, size, pool, stream);
}

template <class T>
static inline cudaError_t cudaMallocFromPoolAsync(T **devPtr, size_t size, cudaMemPool_t pool,
                                                  cudaStream_t stream) {
    return cudaMallocFromPoolAsync((void **)devPtr, size, pool, stream);
}

template <class T>
static inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T *devPtr,
                                                   size_t length = 0,
                                                   unsigned flags = cudaMemAttachSingle) {
    return cudaStreamAttachMemAsync(stream, (void *)devPtr, length, flags);
}

template <class T>
static inline cudaError_t cudaLibraryGetGlobal(T **devPtr, size_t *bytes, cudaLibrary_t library,
                                               const char *name) {
    return cudaLibraryGetGlobal((void **)devPtr, bytes, library, name);
}

template <class T>
static inline cudaError_t cudaLibraryGetManaged(T **devPtr, size_t *bytes, cudaLibrary_t library,
                                                const char *name) {
    return cudaLibraryGetManaged((void **)devPtr, bytes, library, name);
}

template <class T>
static inline cudaError_t cudaLibraryGetUnifiedFunction(T **function, cudaLibrary_t library,
                                                        const char *name) {
    return cudaLibraryGetUnifiedFunction((void **)function, library, name);
}

static inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
    return cudaEventCreateWithFlags(event, flags);
}

// Batches take arrays of any pointers, and one attribute or location for all.

template <class T, class U>
static inline cudaError_t cudaMemcpyBatchAsync(T *const *dsts, U *const *srcs, const size_t *sizes,
                                               size_t count, cudaMemcpyAttributes *attrs,
                                               size_t *firsts, size_t numAttrs,
                                               cudaStream_t stream) {
    return cudaMemcpyBatchAsync((void *const *)dsts, (const void *const *)srcs, sizes, count, attrs,
                                firsts, numAttrs, stream);
}

template <class T, class U>
static inline cudaError_t cudaMemcpyBatchAsync(T *const *dsts, U *const *srcs, const size_t *sizes,
                                               size_t count, cudaMemcpyAttributes attr,
                                               cudaStream_t stream) {
    size_t first = 0;
    return cudaMemcpyBatchAsync(dsts, srcs, sizes, count, &attr, &first, 1, stream);
}

#define __ANYWARP_PREFETCH_BATCH(name)                                                             \
    template <class T>                                                                             \
    static inline cudaError_t name(T **ptrs, size_t *sizes, size_t count, cudaMemLocation *places, \
                                   size_t *firsts, size_t numPlaces, unsigned long long flags,     \
                                   cudaStream_t stream) {                                          \
        return name((void **)ptrs, sizes, count, places, firsts, numPlaces, flags, stream);        \
    }                                                                                              \
    template <class T>                                                                             \
    static inline cudaError_t name(T **ptrs, size_t *sizes, size_t count, cudaMemLocation place,   \
                                   unsigned long long flags, cudaStream_t stream) {                \
        size_t first = 0;                                                                          \
        return name((void **)ptrs, sizes, count, &place, &first, 1, flags, stream);                \
    }
__ANYWARP_PREFETCH_BATCH(cudaMemPrefetchBatchAsync)
__ANYWARP_PREFETCH_BATCH(cudaMemDiscardAndPrefetchBatchAsync)
#undef __ANYWARP_PREFETCH_BATCH

// A variable in device code is passed as itself.

#define __ANYWARP_SYMBOL (const void *)&reinterpret_cast<const volatile char &>(symbol)

template <class T> static inline cudaError_t cudaGetSymbolAddress(void **devPtr, const T &symbol) {
    return cudaGetSymbolAddress(devPtr, __ANYWARP_SYMBOL);
}

template <class T> static inline cudaError_t cudaGetSymbolSize(size_t *size, const T &symbol) {
    return cudaGetSymbolSize(size, __ANYWARP_SYMBOL);
}

template <class T>
static inline cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *src, size_t count,
                                             size_t offset = 0,
                                             cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return cudaMemcpyToSymbol(__ANYWARP_SYMBOL, src, count, offset, kind);
}

template <class T>
static inline cudaError_t
cudaMemcpyToSymbolAsync(const T &symbol, const void *src, size_t count, size_t offset = 0,
                        cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
    return cudaMemcpyToSymbolAsync(__ANYWARP_SYMBOL, src, count, offset, kind, stream);
}

template <class T>
static inline cudaError_t cudaMemcpyFromSymbol(void *dst, const T &symbol, size_t count,
                                               size_t offset = 0,
                                               cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return cudaMemcpyFromSymbol(dst, __ANYWARP_SYMBOL, count, offset, kind);
}

template <class T>
static inline cudaError_t
cudaMemcpyFromSymbolAsync(void *dst, const T &symbol, size_t count, size_t offset = 0,
                          cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
    return cudaMemcpyFromSymbolAsync(dst, __ANYWARP_SYMBOL, count, offset, kind, stream);
}

template <class T>
static inline cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                                         const cudaGraphNode_t *dependencies,
                                                         size_t numDependencies, const T &symbol,
                                                         const void *src, size_t count,
                                                         size_t offset, cudaMemcpyKind kind) {
    return cudaGraphAddMemcpyNodeToSymbol(node, graph, dependencies, numDependencies,
                                          __ANYWARP_SYMBOL, src, count, offset, kind);
}

template <class T>
static inline cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                                           const cudaGraphNode_t *dependencies,
                                                           size_t numDependencies, void *dst,
                                                           const T &symbol, size_t count,
                                                           size_t offset, cudaMemcpyKind kind) {
    return cudaGraphAddMemcpyNodeFromSymbol(node, graph, dependencies, numDependencies, dst,
                                            __ANYWARP_SYMBOL, count, offset, kind);
}

template <class T>
static inline cudaError_t
cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const T &symbol, const void *src,
                                     size_t count, size_t offset, cudaMemcpyKind kind) {
    return cudaGraphMemcpyNodeSetParamsToSymbol(node, __ANYWARP_SYMBOL, src, count, offset, kind);
}

template <class T>
static inline cudaError_t
cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *dst, const T &symbol,
                                       size_t count, size_t offset, cudaMemcpyKind kind) {
    return cudaGraphMemcpyNodeSetParamsFromSymbol(node, dst, __ANYWARP_SYMBOL, count, offset, kind);
}

template <class T>
static inline cudaError_t
cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t exec, cudaGraphNode_t node,
                                         const T &symbol, const void *src, size_t count,
                                         size_t offset, cudaMemcpyKind kind) {
    return cudaGraphExecMemcpyNodeSetParamsToSymbol(exec, node, __ANYWARP_SYMBOL, src, count,
                                                    offset, kind);
}

template <class T>
static inline cudaError_t
cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t exec, cudaGraphNode_t node, void *dst,
                                           const T &symbol, size_t count, size_t offset,
                                           cudaMemcpyKind kind) {
    return cudaGraphExecMemcpyNodeSetParamsFromSymbol(exec, node, dst, __ANYWARP_SYMBOL, count,
                                                      offset, kind);
}

#undef __ANYWARP_SYMBOL

// A graph can own any object made with `new`.

template <class T> static void __anywarp_delete(void *object) { delete static_cast<T *>(object); }

template <class T>
static inline cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, T *owned,
                                               unsigned initialRefcount, unsigned flags) {
    return cudaUserObjectCreate(object, owned, __anywarp_delete<T>, initialRefcount, flags);
}
