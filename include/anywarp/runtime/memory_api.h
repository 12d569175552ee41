// Part of cuda_runtime_api.h: memory, copies, arrays, and texture and surface objects.

cudaError_t cudaMalloc(void **devPtr, size_t size);
cudaError_t cudaMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height);
cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitchedDevPtr, struct cudaExtent extent);
cudaError_t cudaFree(void *devPtr);
cudaError_t cudaMemGetInfo(size_t *free, size_t *total);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *ptr);

// Pinned memory.
cudaError_t cudaMallocHost(void **ptr, size_t size);
cudaError_t cudaHostAlloc(void **host, size_t size, unsigned flags);
cudaError_t cudaFreeHost(void *ptr);
cudaError_t cudaHostRegister(void *ptr, size_t size, unsigned flags);
cudaError_t cudaHostUnregister(void *ptr);
cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned flags);
cudaError_t cudaHostGetFlags(unsigned *flags, void *host);

// Managed memory.
cudaError_t cudaMallocManaged(void **devPtr, size_t size,
                              unsigned flags __ANYWARP_DEFAULT(cudaMemAttachGlobal));
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *devPtr,
                                     size_t length __ANYWARP_DEFAULT(0),
                                     unsigned flags __ANYWARP_DEFAULT(cudaMemAttachSingle))
    __ANYWARP_PER_THREAD(cudaStreamAttachMemAsync_ptsz);
cudaError_t cudaMemAdvise(const void *devPtr, size_t count, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location);
cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream __ANYWARP_DEFAULT(0))
    __ANYWARP_PER_THREAD(cudaMemPrefetchAsync_ptsz);
cudaError_t cudaMemPrefetchBatchAsync(void **dptrs, size_t *sizes, size_t count,
                                      struct cudaMemLocation *prefetchLocs, size_t *prefetchLocIdxs,
                                      size_t numPrefetchLocs, unsigned long long flags,
                                      cudaStream_t stream)
    __ANYWARP_PER_THREAD(cudaMemPrefetchBatchAsync_ptsz);
cudaError_t cudaMemDiscardBatchAsync(void **dptrs, size_t *sizes, size_t count,
                                     unsigned long long flags, cudaStream_t stream)
    __ANYWARP_PER_THREAD(cudaMemDiscardBatchAsync_ptsz);
cudaError_t cudaMemDiscardAndPrefetchBatchAsync(void **dptrs, size_t *sizes, size_t count,
                                                struct cudaMemLocation *prefetchLocs,
                                                size_t *prefetchLocIdxs, size_t numPrefetchLocs,
                                                unsigned long long flags, cudaStream_t stream)
    __ANYWARP_PER_THREAD(cudaMemDiscardAndPrefetchBatchAsync_ptsz);
cudaError_t cudaMemRangeGetAttribute(void *data, size_t dataSize,
                                     enum cudaMemRangeAttribute attribute, const void *devPtr,
                                     size_t count);
cudaError_t cudaMemRangeGetAttributes(void **data, size_t *dataSizes,
                                      enum cudaMemRangeAttribute *attributes, size_t numAttributes,
                                      const void *devPtr, size_t count);

// Pools.
cudaError_t cudaMallocAsync(void **devPtr, size_t size, cudaStream_t stream)
    __ANYWARP_PER_THREAD(cudaMallocAsync_ptsz);
cudaError_t cudaMallocFromPoolAsync(void **ptr, size_t size, cudaMemPool_t memPool,
                                    cudaStream_t stream)
    __ANYWARP_PER_THREAD(cudaMallocFromPoolAsync_ptsz);
cudaError_t cudaFreeAsync(void *devPtr, cudaStream_t stream)
    __ANYWARP_PER_THREAD(cudaFreeAsync_ptsz);
cudaError_t cudaMemPoolCreate(cudaMemPool_t *memPool, const struct cudaMemPoolProps *poolProps);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t memPool);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t memPool, size_t minBytesToKeep);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value);
cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *flags, cudaMemPool_t memPool,
                                 struct cudaMemLocation *location);
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t memPool, const struct cudaMemAccessDesc *descList,
                                 size_t count);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *memPool, int device);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *memPool, int device);
cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t memPool);
cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t *memPool, struct cudaMemLocation *location,
                                     enum cudaMemAllocationType type);
cudaError_t cudaMemGetMemPool(cudaMemPool_t *memPool, struct cudaMemLocation *location,
                              enum cudaMemAllocationType type);
cudaError_t cudaMemSetMemPool(struct cudaMemLocation *location, enum cudaMemAllocationType type,
                              cudaMemPool_t memPool);
cudaError_t cudaMemPoolExportToShareableHandle(void *shareableHandle, cudaMemPool_t memPool,
                                               enum cudaMemAllocationHandleType handleType,
                                               unsigned flags);
cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t *memPool, void *shareableHandle,
                                                 enum cudaMemAllocationHandleType handleType,
                                                 unsigned flags);
cudaError_t cudaMemPoolExportPointer(struct cudaMemPoolPtrExportData *exportData, void *ptr);
cudaError_t cudaMemPoolImportPointer(void **ptr, cudaMemPool_t memPool,
                                     struct cudaMemPoolPtrExportData *exportData);

// Fills.
cudaError_t cudaMemset(void *devPtr, int value, size_t count) __ANYWARP_PER_THREAD(cudaMemset_ptds);
cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count,
                            cudaStream_t stream __ANYWARP_DEFAULT(0))
    __ANYWARP_PER_THREAD(cudaMemsetAsync_ptsz);
cudaError_t cudaMemset2D(void *devPtr, size_t pitch, int value, size_t width, size_t height)
    __ANYWARP_PER_THREAD(cudaMemset2D_ptds);
cudaError_t cudaMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream __ANYWARP_DEFAULT(0))
    __ANYWARP_PER_THREAD(cudaMemset2DAsync_ptsz);
cudaError_t cudaMemset3D(struct cudaPitchedPtr pitchedDevPtr, int value, struct cudaExtent extent)
    __ANYWARP_PER_THREAD(cudaMemset3D_ptds);
cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr pitchedDevPtr, int value,
                              struct cudaExtent extent, cudaStream_t stream __ANYWARP_DEFAULT(0))
    __ANYWARP_PER_THREAD(cudaMemset3DAsync_ptsz);

// Copies.
cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind)
    __ANYWARP_PER_THREAD(cudaMemcpy_ptds);
cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream __ANYWARP_DEFAULT(0))
    __ANYWARP_PER_THREAD(cudaMemcpyAsync_ptsz);
cudaError_t cudaMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind)
    __ANYWARP_PER_THREAD(cudaMemcpy2D_ptds);
cudaError_t cudaMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream __ANYWARP_DEFAULT(0))
    __ANYWARP_PER_THREAD(cudaMemcpy2DAsync_ptsz);
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *p) __ANYWARP_PER_THREAD(cudaMemcpy3D_ptds);
cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *p,
                              cudaStream_t stream __ANYWARP_DEFAULT(0))
    __ANYWARP_PER_THREAD(cudaMemcpy3DAsync_ptsz);
cudaError_t cudaMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t count);
cudaError_t cudaMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice,
                                size_t count, cudaStream_t stream __ANYWARP_DEFAULT(0));
cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *p)
    __ANYWARP_PER_THREAD(cudaMemcpy3DPeer_ptds);
cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *p,
                                  cudaStream_t stream __ANYWARP_DEFAULT(0))
    __ANYWARP_PER_THREAD(cudaMemcpy3DPeerAsync_ptsz);
cudaError_t cudaMemcpyBatchAsync(void *const *dsts, const void *const *srcs, const size_t *sizes,
                                 size_t count, struct cudaMemcpyAttributes *attrs,
                                 size_t *attrsIdxs, size_t numAttrs, cudaStream_t stream)
    __ANYWARP_PER_THREAD(cudaMemcpyBatchAsync_ptsz);
cudaError_t cudaMemcpy3DBatchAsync(size_t numOps, struct cudaMemcpy3DBatchOp *opList,
                                   unsigned long long flags, cudaStream_t stream)
    __ANYWARP_PER_THREAD(cudaMemcpy3DBatchAsync_ptsz);

// Variables in device code, named by their host address.
cudaError_t cudaGetSymbolAddress(void **devPtr, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol);
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *src, size_t count,
                               size_t offset __ANYWARP_DEFAULT(0),
                               enum cudaMemcpyKind kind __ANYWARP_DEFAULT(cudaMemcpyHostToDevice))
    __ANYWARP_PER_THREAD(cudaMemcpyToSymbol_ptds);
cudaError_t cudaMemcpyToSymbolAsync(
    const void *symbol, const void *src, size_t count, size_t offset __ANYWARP_DEFAULT(0),
    enum cudaMemcpyKind kind __ANYWARP_DEFAULT(cudaMemcpyHostToDevice),
    cudaStream_t stream __ANYWARP_DEFAULT(0)) __ANYWARP_PER_THREAD(cudaMemcpyToSymbolAsync_ptsz);
cudaError_t cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t count,
                                 size_t offset __ANYWARP_DEFAULT(0),
                                 enum cudaMemcpyKind kind __ANYWARP_DEFAULT(cudaMemcpyDeviceToHost))
    __ANYWARP_PER_THREAD(cudaMemcpyFromSymbol_ptds);
cudaError_t cudaMemcpyFromSymbolAsync(
    void *dst, const void *symbol, size_t count, size_t offset __ANYWARP_DEFAULT(0),
    enum cudaMemcpyKind kind __ANYWARP_DEFAULT(cudaMemcpyDeviceToHost),
    cudaStream_t stream __ANYWARP_DEFAULT(0)) __ANYWARP_PER_THREAD(cudaMemcpyFromSymbolAsync_ptsz);

// Arrays.
struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind f);
cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *desc, cudaArray_const_t array);
cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *desc,
                            size_t width, size_t height __ANYWARP_DEFAULT(0),
                            unsigned flags __ANYWARP_DEFAULT(0));
cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *desc,
                              struct cudaExtent extent, unsigned flags __ANYWARP_DEFAULT(0));
cudaError_t cudaFreeArray(cudaArray_t array);
cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *desc, struct cudaExtent *extent,
                             unsigned *flags, cudaArray_t array);
cudaError_t cudaArrayGetPlane(cudaArray_t *planeArray, cudaArray_t array, unsigned planeIdx);
cudaError_t cudaArrayGetMemoryRequirements(struct cudaArrayMemoryRequirements *memoryRequirements,
                                           cudaArray_t array, int device);
cudaError_t cudaArrayGetSparseProperties(struct cudaArraySparseProperties *sparseProperties,
                                         cudaArray_t array);
cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmappedArray,
                                     const struct cudaChannelFormatDesc *desc,
                                     struct cudaExtent extent, unsigned numLevels,
                                     unsigned flags __ANYWARP_DEFAULT(0));
cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmappedArray);
cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *levelArray,
                                       cudaMipmappedArray_const_t mipmappedArray, unsigned level);
cudaError_t
cudaMipmappedArrayGetMemoryRequirements(struct cudaArrayMemoryRequirements *memoryRequirements,
                                        cudaMipmappedArray_t mipmap, int device);
cudaError_t
cudaMipmappedArrayGetSparseProperties(struct cudaArraySparseProperties *sparseProperties,
                                      cudaMipmappedArray_t mipmap);

// Copies with an array. Offsets and widths count bytes.
cudaError_t cudaMemcpy2DToArray(cudaArray_t dst, size_t wOffset, size_t offset, const void *src,
                                size_t spitch, size_t width, size_t height,
                                enum cudaMemcpyKind kind)
    __ANYWARP_PER_THREAD(cudaMemcpy2DToArray_ptds);
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t dst, size_t wOffset, size_t offset,
                                     const void *src, size_t spitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind,
                                     cudaStream_t stream __ANYWARP_DEFAULT(0))
    __ANYWARP_PER_THREAD(cudaMemcpy2DToArrayAsync_ptsz);
cudaError_t cudaMemcpy2DFromArray(void *dst, size_t dpitch, cudaArray_const_t src, size_t wOffset,
                                  size_t offset, size_t width, size_t height,
                                  enum cudaMemcpyKind kind)
    __ANYWARP_PER_THREAD(cudaMemcpy2DFromArray_ptds);
cudaError_t cudaMemcpy2DFromArrayAsync(void *dst, size_t dpitch, cudaArray_const_t src,
                                       size_t wOffset, size_t offset, size_t width, size_t height,
                                       enum cudaMemcpyKind kind,
                                       cudaStream_t stream __ANYWARP_DEFAULT(0))
    __ANYWARP_PER_THREAD(cudaMemcpy2DFromArrayAsync_ptsz);
cudaError_t
cudaMemcpy2DArrayToArray(cudaArray_t dst, size_t wOffsetDst, size_t offsetDst,
                         cudaArray_const_t src, size_t wOffsetSrc, size_t offsetSrc, size_t width,
                         size_t height,
                         enum cudaMemcpyKind kind __ANYWARP_DEFAULT(cudaMemcpyDeviceToDevice))
    __ANYWARP_PER_THREAD(cudaMemcpy2DArrayToArray_ptds);
cudaError_t cudaMemcpyToArray(cudaArray_t dst, size_t wOffset, size_t offset, const void *src,
                              size_t count, enum cudaMemcpyKind kind)
    __ANYWARP_PER_THREAD(cudaMemcpyToArray_ptds);
cudaError_t cudaMemcpyToArrayAsync(cudaArray_t dst, size_t wOffset, size_t offset, const void *src,
                                   size_t count, enum cudaMemcpyKind kind,
                                   cudaStream_t stream __ANYWARP_DEFAULT(0))
    __ANYWARP_PER_THREAD(cudaMemcpyToArrayAsync_ptsz);
cudaError_t cudaMemcpyFromArray(void *dst, cudaArray_const_t src, size_t wOffset, size_t offset,
                                size_t count, enum cudaMemcpyKind kind)
    __ANYWARP_PER_THREAD(cudaMemcpyFromArray_ptds);
cudaError_t cudaMemcpyFromArrayAsync(void *dst, cudaArray_const_t src, size_t wOffset,
                                     size_t offset, size_t count, enum cudaMemcpyKind kind,
                                     cudaStream_t stream __ANYWARP_DEFAULT(0))
    __ANYWARP_PER_THREAD(cudaMemcpyFromArrayAsync_ptsz);
cudaError_t
cudaMemcpyArrayToArray(cudaArray_t dst, size_t wOffsetDst, size_t offsetDst, cudaArray_const_t src,
                       size_t wOffsetSrc, size_t offsetSrc, size_t count,
                       enum cudaMemcpyKind kind __ANYWARP_DEFAULT(cudaMemcpyDeviceToDevice))
    __ANYWARP_PER_THREAD(cudaMemcpyArrayToArray_ptds);

// Texture and surface objects.
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texObject,
                                    const struct cudaResourceDesc *resDesc,
                                    const struct cudaTextureDesc *texDesc,
                                    const struct cudaResourceViewDesc *resViewDesc);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texObject);
cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resDesc,
                                             cudaTextureObject_t texObject);
cudaError_t cudaGetTextureObjectResourceViewDesc(struct cudaResourceViewDesc *resViewDesc,
                                                 cudaTextureObject_t texObject);
cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *texDesc,
                                            cudaTextureObject_t texObject);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surfObject,
                                    const struct cudaResourceDesc *resDesc);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surfObject);
cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *resDesc,
                                             cudaSurfaceObject_t surfObject);
