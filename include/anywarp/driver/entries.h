// Every entry point of the driver API, once. This list yields the prototypes in cuda.h, the table
// that a back end fills, the library's exports, cuGetProcAddress and the coverage page.
//
// The includer defines
//   CU_ENTRY(identifier, name, suffix, since, streams, parameters, arguments)
// for the function that C calls `identifier`. Its symbol is `name` with `suffix`, and it is what
// `name` means from CUDA version `since` on. With `streams` PTSZ or PTDS it has a twin, whose
// symbol ends so, in which the null stream is the calling thread's own.
//
// It may also define these, which take (name, suffix, streams):
//   CU_SUFFIXED     source code may write the suffix out;
//   CU_PLAIN_ALIAS  the name without the suffix is a symbol of the same function.
//
// Parameters are untyped where the CPU device has no use for them.

#ifndef CU_SUFFIXED
#define CU_SUFFIXED(name, suffix, streams)
#endif
#ifndef CU_PLAIN_ALIAS
#define CU_PLAIN_ALIAS(name, suffix, streams)
#endif

// clang-format off
// A function that has had one symbol.
#define CU_CALL(name, ...) CU_ENTRY(name, name, , 0, __VA_ARGS__)
// One whose arguments changed: this is today's form, and a CU_VARIANT row gives each other one.
#define CU_REVISED(name, suffix, since, streams, ...) \
    CU_ENTRY(name, name, suffix, since, streams, __VA_ARGS__) CU_SUFFIXED(name, suffix, streams)
#define CU_VARIANT CU_ENTRY
// One whose symbol changed and whose arguments did not.
#define CU_RENAMED(name, suffix, streams, ...) \
    CU_REVISED(name, suffix, 0, streams, __VA_ARGS__) CU_PLAIN_ALIAS(name, suffix, streams)

// Start-up, versions and errors
CU_CALL(cuInit, NONE, (unsigned flags), (flags))
CU_CALL(cuDriverGetVersion, NONE, (int *driver_version), (driver_version))
CU_CALL(cuGetErrorName, NONE, (CUresult error, const char **text), (error, text))
CU_CALL(cuGetErrorString, NONE, (CUresult error, const char **text), (error, text))
CU_REVISED(cuGetProcAddress, _v2, 12000, NONE,
    (const char *symbol, void **function, int cuda_version, cuuint64_t flags,
     CUdriverProcAddressQueryResult *symbol_status),
    (symbol, function, cuda_version, flags, symbol_status))
CU_VARIANT(cuGetProcAddress_v1, cuGetProcAddress, , 0, NONE,
    (const char *symbol, void **function, int version, cuuint64_t flags),
    (symbol, function, version, flags))
CU_CALL(cuGetExportTable, NONE, (const void **table, const CUuuid *id), (table, id))

// Devices
CU_CALL(cuDeviceGet, NONE, (CUdevice *device, int ordinal), (device, ordinal))
CU_CALL(cuDeviceGetAttribute, NONE,
    (int *value, CUdevice_attribute attribute, CUdevice device), (value, attribute, device))
CU_CALL(cuDeviceGetCount, NONE, (int *count), (count))
CU_CALL(cuDeviceGetDefaultMemPool, NONE, (CUmemoryPool *pool, CUdevice device), (pool, device))
CU_CALL(cuDeviceGetExecAffinitySupport, NONE,
    (int *value, CUexecAffinityType type, CUdevice device), (value, type, device))
CU_CALL(cuDeviceGetHostAtomicCapabilities, NONE,
    (unsigned *capabilities, const void *operations, unsigned count, CUdevice device),
    (capabilities, operations, count, device))
CU_CALL(cuDeviceGetLuid, NONE,
    (char *luid, unsigned *device_node_mask, CUdevice device), (luid, device_node_mask, device))
CU_CALL(cuDeviceGetMemPool, NONE, (CUmemoryPool *pool, CUdevice device), (pool, device))
CU_CALL(cuDeviceGetName, NONE, (char *name, int len, CUdevice device), (name, len, device))
CU_CALL(cuDeviceGetNvSciSyncAttributes, NONE,
    (void *nv_sci_sync_attr_list, CUdevice device, int flags),
    (nv_sci_sync_attr_list, device, flags))
CU_CALL(cuDeviceGetTexture1DLinearMaxWidth, NONE,
    (size_t *max_width_in_elements, CUarray_format format, unsigned num_channels, CUdevice device),
    (max_width_in_elements, format, num_channels, device))
CU_RENAMED(cuDeviceGetUuid, _v2, NONE, (CUuuid *uuid, CUdevice device), (uuid, device))
CU_CALL(cuDeviceSetMemPool, NONE, (CUdevice device, CUmemoryPool pool), (device, pool))
CU_RENAMED(cuDeviceTotalMem, _v2, NONE, (size_t *bytes, CUdevice device), (bytes, device))
CU_CALL(cuFlushGPUDirectRDMAWrites, NONE, (unsigned target, unsigned scope), (target, scope))
CU_CALL(cuDeviceComputeCapability, NONE,
    (int *major, int *minor, CUdevice device), (major, minor, device))
CU_CALL(cuDeviceGetProperties, NONE, (CUdevprop *prop, CUdevice device), (prop, device))
CU_CALL(cuCtxDisablePeerAccess, NONE, (CUcontext peer_context), (peer_context))
CU_CALL(cuCtxEnablePeerAccess, NONE,
    (CUcontext peer_context, unsigned flags), (peer_context, flags))
CU_CALL(cuDeviceCanAccessPeer, NONE,
    (int *can_access_peer, CUdevice device, CUdevice peer_dev), (can_access_peer, device, peer_dev))
CU_CALL(cuDeviceGetP2PAtomicCapabilities, NONE,
    (unsigned *capabilities, const void *operations, unsigned count, CUdevice src_device,
     CUdevice dst_device),
    (capabilities, operations, count, src_device, dst_device))
CU_CALL(cuDeviceGetP2PAttribute, NONE,
    (int *value, CUdevice_P2PAttribute attribute, CUdevice src_device, CUdevice dst_device),
    (value, attribute, src_device, dst_device))

// Contexts
CU_CALL(cuDevicePrimaryCtxGetState, NONE,
    (CUdevice device, unsigned *flags, int *active), (device, flags, active))
CU_RENAMED(cuDevicePrimaryCtxRelease, _v2, NONE, (CUdevice device), (device))
CU_RENAMED(cuDevicePrimaryCtxReset, _v2, NONE, (CUdevice device), (device))
CU_CALL(cuDevicePrimaryCtxRetain, NONE, (CUcontext *context, CUdevice device), (context, device))
CU_RENAMED(cuDevicePrimaryCtxSetFlags, _v2, NONE,
    (CUdevice device, unsigned flags), (device, flags))
CU_REVISED(cuCtxCreate, _v4, 12050, NONE,
    (CUcontext *context, CUctxCreateParams *ctx_create_params, unsigned flags, CUdevice device),
    (context, ctx_create_params, flags, device))
CU_VARIANT(cuCtxCreate_v1, cuCtxCreate, , 0, NONE,
    (CUcontext *context, unsigned flags, CUdevice device), (context, flags, device))
CU_VARIANT(cuCtxCreate_v2, cuCtxCreate, _v2, 3020, NONE,
    (CUcontext *context, unsigned flags, CUdevice device), (context, flags, device))
CU_VARIANT(cuCtxCreate_v3, cuCtxCreate, _v3, 11040, NONE,
    (CUcontext *context, CUexecAffinityParam *affinity, int count, unsigned flags,
     CUdevice device),
    (context, affinity, count, flags, device))
CU_RENAMED(cuCtxDestroy, _v2, NONE, (CUcontext context), (context))
CU_CALL(cuCtxGetApiVersion, NONE, (CUcontext context, unsigned *version), (context, version))
CU_CALL(cuCtxGetCacheConfig, NONE, (CUfunc_cache *pconfig), (pconfig))
CU_CALL(cuCtxGetCurrent, NONE, (CUcontext *context), (context))
CU_CALL(cuCtxGetDevice, NONE, (CUdevice *device), (device))
CU_VARIANT(cuCtxGetDevice_v2, cuCtxGetDevice, _v2, 13000, NONE,
    (CUdevice *device, CUcontext context), (device, context))
CU_CALL(cuCtxGetExecAffinity, NONE,
    (CUexecAffinityParam *exec_affinity, CUexecAffinityType type), (exec_affinity, type))
CU_CALL(cuCtxGetFlags, NONE, (unsigned *flags), (flags))
CU_CALL(cuCtxGetId, NONE, (CUcontext context, unsigned long long *ctx_id), (context, ctx_id))
CU_CALL(cuCtxGetLimit, NONE, (size_t *value, CUlimit limit), (value, limit))
CU_CALL(cuCtxGetStreamPriorityRange, NONE,
    (int *least_priority, int *greatest_priority), (least_priority, greatest_priority))
CU_RENAMED(cuCtxPopCurrent, _v2, NONE, (CUcontext *context), (context))
CU_RENAMED(cuCtxPushCurrent, _v2, NONE, (CUcontext context), (context))
CU_CALL(cuCtxRecordEvent, NONE, (CUcontext context, CUevent event), (context, event))
CU_CALL(cuCtxResetPersistingL2Cache, NONE, (void), ())
CU_CALL(cuCtxSetCacheConfig, NONE, (CUfunc_cache config), (config))
CU_CALL(cuCtxSetCurrent, NONE, (CUcontext context), (context))
CU_CALL(cuCtxSetFlags, NONE, (unsigned flags), (flags))
CU_CALL(cuCtxSetLimit, NONE, (CUlimit limit, size_t value), (limit, value))
CU_CALL(cuCtxSynchronize, NONE, (void), ())
CU_VARIANT(cuCtxSynchronize_v2, cuCtxSynchronize, _v2, 13000, NONE, (CUcontext context), (context))
CU_CALL(cuCtxWaitEvent, NONE, (CUcontext context, CUevent event), (context, event))
CU_CALL(cuCtxAttach, NONE, (CUcontext *context, unsigned flags), (context, flags))
CU_CALL(cuCtxDetach, NONE, (CUcontext context), (context))
CU_CALL(cuCtxGetSharedMemConfig, NONE, (CUsharedconfig *config), (config))
CU_CALL(cuCtxSetSharedMemConfig, NONE, (CUsharedconfig config), (config))

// Modules, libraries and linking
CU_RENAMED(cuLinkAddData, _v2, NONE,
    (CUlinkState state, CUjitInputType type, void *data, size_t size, const char *name,
     unsigned num_options, CUjit_option *options, void **option_values),
    (state, type, data, size, name, num_options, options, option_values))
CU_RENAMED(cuLinkAddFile, _v2, NONE,
    (CUlinkState state, CUjitInputType type, const char *path, unsigned num_options,
     CUjit_option *options, void **option_values),
    (state, type, path, num_options, options, option_values))
CU_CALL(cuLinkComplete, NONE, (CUlinkState state, void **cubin, size_t *size), (state, cubin, size))
CU_RENAMED(cuLinkCreate, _v2, NONE,
    (unsigned num_options, CUjit_option *options, void **option_values, CUlinkState *state),
    (num_options, options, option_values, state))
CU_CALL(cuLinkDestroy, NONE, (CUlinkState state), (state))
CU_CALL(cuModuleEnumerateFunctions, NONE,
    (CUfunction *functions, unsigned num_functions, CUmodule module),
    (functions, num_functions, module))
CU_CALL(cuModuleGetFunction, NONE,
    (CUfunction *function, CUmodule module, const char *name), (function, module, name))
CU_CALL(cuModuleGetFunctionCount, NONE, (unsigned *count, CUmodule module), (count, module))
CU_RENAMED(cuModuleGetGlobal, _v2, NONE,
    (CUdeviceptr *pointer, size_t *bytes, CUmodule module, const char *name),
    (pointer, bytes, module, name))
CU_CALL(cuModuleGetLoadingMode, NONE, (CUmoduleLoadingMode *mode), (mode))
CU_CALL(cuModuleLoad, NONE, (CUmodule *module, const char *path), (module, path))
CU_CALL(cuModuleLoadData, NONE, (CUmodule *module, const void *image), (module, image))
CU_CALL(cuModuleLoadDataEx, NONE,
    (CUmodule *module, const void *image, unsigned num_options, CUjit_option *options,
     void **option_values),
    (module, image, num_options, options, option_values))
CU_CALL(cuModuleLoadFatBinary, NONE, (CUmodule *module, const void *fat_cubin), (module, fat_cubin))
CU_CALL(cuModuleUnload, NONE, (CUmodule module), (module))
CU_CALL(cuModuleGetSurfRef, NONE,
    (CUsurfref *surface, CUmodule module, const char *name), (surface, module, name))
CU_CALL(cuModuleGetTexRef, NONE,
    (CUtexref *texture, CUmodule module, const char *name), (texture, module, name))
CU_CALL(cuKernelGetAttribute, NONE,
    (int *value, CUfunction_attribute attribute, CUkernel kernel, CUdevice device),
    (value, attribute, kernel, device))
CU_CALL(cuKernelGetFunction, NONE, (CUfunction *function, CUkernel kernel), (function, kernel))
CU_CALL(cuKernelGetLibrary, NONE, (CUlibrary *lib, CUkernel kernel), (lib, kernel))
CU_CALL(cuKernelGetName, NONE, (const char **name, CUkernel function), (name, function))
CU_CALL(cuKernelGetParamInfo, NONE,
    (CUkernel kernel, size_t param_index, size_t *param_offset, size_t *param_size),
    (kernel, param_index, param_offset, param_size))
CU_CALL(cuKernelSetAttribute, NONE,
    (CUfunction_attribute attribute, int val, CUkernel kernel, CUdevice device),
    (attribute, val, kernel, device))
CU_CALL(cuKernelSetCacheConfig, NONE,
    (CUkernel kernel, CUfunc_cache config, CUdevice device), (kernel, config, device))
CU_CALL(cuLibraryEnumerateKernels, NONE,
    (CUkernel *kernels, unsigned num_kernels, CUlibrary lib), (kernels, num_kernels, lib))
CU_CALL(cuLibraryGetGlobal, NONE,
    (CUdeviceptr *pointer, size_t *bytes, CUlibrary library, const char *name),
    (pointer, bytes, library, name))
CU_CALL(cuLibraryGetKernel, NONE,
    (CUkernel *kernel, CUlibrary library, const char *name), (kernel, library, name))
CU_CALL(cuLibraryGetKernelCount, NONE, (unsigned *count, CUlibrary lib), (count, lib))
CU_CALL(cuLibraryGetManaged, NONE,
    (CUdeviceptr *pointer, size_t *bytes, CUlibrary library, const char *name),
    (pointer, bytes, library, name))
CU_CALL(cuLibraryGetModule, NONE, (CUmodule *module, CUlibrary library), (module, library))
CU_CALL(cuLibraryGetUnifiedFunction, NONE,
    (void **fptr, CUlibrary library, const char *symbol), (fptr, library, symbol))
CU_CALL(cuLibraryLoadData, NONE,
    (CUlibrary *library, const void *code, CUjit_option *jit_options, void **jit_options_values,
     unsigned num_jit_options, CUlibraryOption *library_options, void **library_option_values,
     unsigned num_library_options),
    (library, code, jit_options, jit_options_values, num_jit_options, library_options,
     library_option_values, num_library_options))
CU_CALL(cuLibraryLoadFromFile, NONE,
    (CUlibrary *library, const char *file_name, CUjit_option *jit_options,
     void **jit_options_values, unsigned num_jit_options, CUlibraryOption *library_options,
     void **library_option_values, unsigned num_library_options),
    (library, file_name, jit_options, jit_options_values, num_jit_options, library_options,
     library_option_values, num_library_options))
CU_CALL(cuLibraryUnload, NONE, (CUlibrary library), (library))

// Memory
CU_RENAMED(cuArray3DCreate, _v2, NONE,
    (CUarray *handle, const CUDA_ARRAY3D_DESCRIPTOR *allocate_array), (handle, allocate_array))
CU_RENAMED(cuArray3DGetDescriptor, _v2, NONE,
    (CUDA_ARRAY3D_DESCRIPTOR *array_descriptor, CUarray array), (array_descriptor, array))
CU_RENAMED(cuArrayCreate, _v2, NONE,
    (CUarray *handle, const CUDA_ARRAY_DESCRIPTOR *allocate_array), (handle, allocate_array))
CU_CALL(cuArrayDestroy, NONE, (CUarray array), (array))
CU_RENAMED(cuArrayGetDescriptor, _v2, NONE,
    (CUDA_ARRAY_DESCRIPTOR *array_descriptor, CUarray array), (array_descriptor, array))
CU_CALL(cuArrayGetMemoryRequirements, NONE,
    (void *memory_requirements, CUarray array, CUdevice device),
    (memory_requirements, array, device))
CU_CALL(cuArrayGetPlane, NONE,
    (CUarray *plane_array, CUarray array, unsigned plane_idx), (plane_array, array, plane_idx))
CU_CALL(cuArrayGetSparseProperties, NONE,
    (void *sparse_properties, CUarray array), (sparse_properties, array))
CU_CALL(cuDeviceGetByPCIBusId, NONE,
    (CUdevice *device, const char *pci_bus_id), (device, pci_bus_id))
CU_CALL(cuDeviceGetPCIBusId, NONE,
    (char *pci_bus_id, int len, CUdevice device), (pci_bus_id, len, device))
CU_CALL(cuDeviceRegisterAsyncNotification, NONE,
    (CUdevice device, void *callback_func, void *user_data, void *callback),
    (device, callback_func, user_data, callback))
CU_CALL(cuDeviceUnregisterAsyncNotification, NONE,
    (CUdevice device, void *callback), (device, callback))
CU_CALL(cuIpcCloseMemHandle, NONE, (CUdeviceptr pointer), (pointer))
CU_CALL(cuIpcGetEventHandle, NONE, (CUipcEventHandle *handle, CUevent event), (handle, event))
CU_CALL(cuIpcGetMemHandle, NONE, (CUipcMemHandle *handle, CUdeviceptr pointer), (handle, pointer))
CU_CALL(cuIpcOpenEventHandle, NONE, (CUevent *event, CUipcEventHandle handle), (event, handle))
CU_RENAMED(cuIpcOpenMemHandle, _v2, NONE,
    (CUdeviceptr *pointer, CUipcMemHandle handle, unsigned flags), (pointer, handle, flags))
CU_RENAMED(cuMemAlloc, _v2, NONE, (CUdeviceptr *pointer, size_t size), (pointer, size))
CU_RENAMED(cuMemAllocHost, _v2, NONE, (void **pointer, size_t size), (pointer, size))
CU_CALL(cuMemAllocManaged, NONE,
    (CUdeviceptr *pointer, size_t size, unsigned flags), (pointer, size, flags))
CU_RENAMED(cuMemAllocPitch, _v2, NONE,
    (CUdeviceptr *pointer, size_t *pitch, size_t width_in_bytes, size_t height,
     unsigned element_size_bytes),
    (pointer, pitch, width_in_bytes, height, element_size_bytes))
CU_CALL(cuMemBatchDecompressAsync, PTSZ,
    (void *params_array, size_t count, unsigned flags, size_t *error_index, CUstream stream),
    (params_array, count, flags, error_index, stream))
CU_RENAMED(cuMemFree, _v2, NONE, (CUdeviceptr pointer), (pointer))
CU_CALL(cuMemFreeHost, NONE, (void *pointer), (pointer))
CU_RENAMED(cuMemGetAddressRange, _v2, NONE,
    (CUdeviceptr *pbase, size_t *psize, CUdeviceptr pointer), (pbase, psize, pointer))
CU_CALL(cuMemGetHandleForAddressRange, NONE,
    (void *handle, CUdeviceptr pointer, size_t size, unsigned handle_type,
     unsigned long long flags),
    (handle, pointer, size, handle_type, flags))
CU_RENAMED(cuMemGetInfo, _v2, NONE, (size_t *available, size_t *total), (available, total))
CU_CALL(cuMemHostAlloc, NONE, (void **pointer, size_t size, unsigned flags), (pointer, size, flags))
CU_RENAMED(cuMemHostGetDevicePointer, _v2, NONE,
    (CUdeviceptr *pointer, void *p, unsigned flags), (pointer, p, flags))
CU_CALL(cuMemHostGetFlags, NONE, (unsigned *flags, void *pointer), (flags, pointer))
CU_RENAMED(cuMemHostRegister, _v2, NONE,
    (void *pointer, size_t size, unsigned flags), (pointer, size, flags))
CU_CALL(cuMemHostUnregister, NONE, (void *pointer), (pointer))
CU_CALL(cuMemcpy, PTDS, (CUdeviceptr dst, CUdeviceptr src, size_t size), (dst, src, size))
CU_RENAMED(cuMemcpy2D, _v2, PTDS, (const CUDA_MEMCPY2D *copy), (copy))
CU_RENAMED(cuMemcpy2DAsync, _v2, PTSZ, (const CUDA_MEMCPY2D *copy, CUstream stream), (copy, stream))
CU_RENAMED(cuMemcpy2DUnaligned, _v2, PTDS, (const CUDA_MEMCPY2D *copy), (copy))
CU_RENAMED(cuMemcpy3D, _v2, PTDS, (const CUDA_MEMCPY3D *copy), (copy))
CU_RENAMED(cuMemcpy3DAsync, _v2, PTSZ, (const CUDA_MEMCPY3D *copy, CUstream stream), (copy, stream))
CU_REVISED(cuMemcpy3DBatchAsync, _v2, 13000, PTSZ,
    (size_t num_ops, void *op_list, unsigned long long flags, CUstream stream),
    (num_ops, op_list, flags, stream))
CU_VARIANT(cuMemcpy3DBatchAsync_v1, cuMemcpy3DBatchAsync, , 0, PTSZ,
    (size_t count, void *operations, size_t *failed, unsigned long long flags, CUstream stream),
    (count, operations, failed, flags, stream))
CU_CALL(cuMemcpy3DPeer, PTDS, (const CUDA_MEMCPY3D_PEER *copy), (copy))
CU_CALL(cuMemcpy3DPeerAsync, PTSZ,
    (const CUDA_MEMCPY3D_PEER *copy, CUstream stream), (copy, stream))
CU_CALL(cuMemcpyAsync, PTSZ,
    (CUdeviceptr dst, CUdeviceptr src, size_t size, CUstream stream), (dst, src, size, stream))
CU_RENAMED(cuMemcpyAtoA, _v2, PTDS,
    (CUarray dst_array, size_t dst_offset, CUarray src_array, size_t src_offset, size_t size),
    (dst_array, dst_offset, src_array, src_offset, size))
CU_RENAMED(cuMemcpyAtoD, _v2, PTDS,
    (CUdeviceptr dst_device, CUarray src_array, size_t src_offset, size_t size),
    (dst_device, src_array, src_offset, size))
CU_RENAMED(cuMemcpyAtoH, _v2, PTDS,
    (void *dst_host, CUarray src_array, size_t src_offset, size_t size),
    (dst_host, src_array, src_offset, size))
CU_RENAMED(cuMemcpyAtoHAsync, _v2, PTSZ,
    (void *dst_host, CUarray src_array, size_t src_offset, size_t size, CUstream stream),
    (dst_host, src_array, src_offset, size, stream))
CU_REVISED(cuMemcpyBatchAsync, _v2, 13000, PTSZ,
    (CUdeviceptr *dsts, CUdeviceptr *srcs, size_t *sizes, size_t count, CUmemcpyAttributes *attrs,
     size_t *attrs_idxs, size_t num_attrs, CUstream stream),
    (dsts, srcs, sizes, count, attrs, attrs_idxs, num_attrs, stream))
CU_VARIANT(cuMemcpyBatchAsync_v1, cuMemcpyBatchAsync, , 0, PTSZ,
    (CUdeviceptr *dsts, CUdeviceptr *srcs, size_t *sizes, size_t count, CUmemcpyAttributes *attrs,
     size_t *attrs_idxs, size_t num_attrs, size_t *failed, CUstream stream),
    (dsts, srcs, sizes, count, attrs, attrs_idxs, num_attrs, failed, stream))
CU_RENAMED(cuMemcpyDtoA, _v2, PTDS,
    (CUarray dst_array, size_t dst_offset, CUdeviceptr src_device, size_t size),
    (dst_array, dst_offset, src_device, size))
CU_RENAMED(cuMemcpyDtoD, _v2, PTDS,
    (CUdeviceptr dst_device, CUdeviceptr src_device, size_t size), (dst_device, src_device, size))
CU_RENAMED(cuMemcpyDtoDAsync, _v2, PTSZ,
    (CUdeviceptr dst_device, CUdeviceptr src_device, size_t size, CUstream stream),
    (dst_device, src_device, size, stream))
CU_RENAMED(cuMemcpyDtoH, _v2, PTDS,
    (void *dst_host, CUdeviceptr src_device, size_t size), (dst_host, src_device, size))
CU_RENAMED(cuMemcpyDtoHAsync, _v2, PTSZ,
    (void *dst_host, CUdeviceptr src_device, size_t size, CUstream stream),
    (dst_host, src_device, size, stream))
CU_RENAMED(cuMemcpyHtoA, _v2, PTDS,
    (CUarray dst_array, size_t dst_offset, const void *src_host, size_t size),
    (dst_array, dst_offset, src_host, size))
CU_RENAMED(cuMemcpyHtoAAsync, _v2, PTSZ,
    (CUarray dst_array, size_t dst_offset, const void *src_host, size_t size, CUstream stream),
    (dst_array, dst_offset, src_host, size, stream))
CU_RENAMED(cuMemcpyHtoD, _v2, PTDS,
    (CUdeviceptr dst_device, const void *src_host, size_t size), (dst_device, src_host, size))
CU_RENAMED(cuMemcpyHtoDAsync, _v2, PTSZ,
    (CUdeviceptr dst_device, const void *src_host, size_t size, CUstream stream),
    (dst_device, src_host, size, stream))
CU_CALL(cuMemcpyPeer, PTDS,
    (CUdeviceptr dst_device, CUcontext dst_context, CUdeviceptr src_device, CUcontext src_context,
     size_t size),
    (dst_device, dst_context, src_device, src_context, size))
CU_CALL(cuMemcpyPeerAsync, PTSZ,
    (CUdeviceptr dst_device, CUcontext dst_context, CUdeviceptr src_device, CUcontext src_context,
     size_t size, CUstream stream),
    (dst_device, dst_context, src_device, src_context, size, stream))
CU_RENAMED(cuMemsetD16, _v2, PTDS,
    (CUdeviceptr dst_device, unsigned short value, size_t count), (dst_device, value, count))
CU_CALL(cuMemsetD16Async, PTSZ,
    (CUdeviceptr dst_device, unsigned short value, size_t count, CUstream stream),
    (dst_device, value, count, stream))
CU_RENAMED(cuMemsetD2D16, _v2, PTDS,
    (CUdeviceptr dst_device, size_t dst_pitch, unsigned short value, size_t width, size_t height),
    (dst_device, dst_pitch, value, width, height))
CU_CALL(cuMemsetD2D16Async, PTSZ,
    (CUdeviceptr dst_device, size_t dst_pitch, unsigned short value, size_t width, size_t height,
     CUstream stream),
    (dst_device, dst_pitch, value, width, height, stream))
CU_RENAMED(cuMemsetD2D32, _v2, PTDS,
    (CUdeviceptr dst_device, size_t dst_pitch, unsigned value, size_t width, size_t height),
    (dst_device, dst_pitch, value, width, height))
CU_CALL(cuMemsetD2D32Async, PTSZ,
    (CUdeviceptr dst_device, size_t dst_pitch, unsigned value, size_t width, size_t height,
     CUstream stream),
    (dst_device, dst_pitch, value, width, height, stream))
CU_RENAMED(cuMemsetD2D8, _v2, PTDS,
    (CUdeviceptr dst_device, size_t dst_pitch, unsigned char value, size_t width, size_t height),
    (dst_device, dst_pitch, value, width, height))
CU_CALL(cuMemsetD2D8Async, PTSZ,
    (CUdeviceptr dst_device, size_t dst_pitch, unsigned char value, size_t width, size_t height,
     CUstream stream),
    (dst_device, dst_pitch, value, width, height, stream))
CU_RENAMED(cuMemsetD32, _v2, PTDS,
    (CUdeviceptr dst_device, unsigned value, size_t count), (dst_device, value, count))
CU_CALL(cuMemsetD32Async, PTSZ,
    (CUdeviceptr dst_device, unsigned value, size_t count, CUstream stream),
    (dst_device, value, count, stream))
CU_RENAMED(cuMemsetD8, _v2, PTDS,
    (CUdeviceptr dst_device, unsigned char value, size_t count), (dst_device, value, count))
CU_CALL(cuMemsetD8Async, PTSZ,
    (CUdeviceptr dst_device, unsigned char value, size_t count, CUstream stream),
    (dst_device, value, count, stream))
CU_CALL(cuMipmappedArrayCreate, NONE,
    (CUmipmappedArray *handle, const CUDA_ARRAY3D_DESCRIPTOR *mipmapped_array_desc,
     unsigned num_mipmap_levels),
    (handle, mipmapped_array_desc, num_mipmap_levels))
CU_CALL(cuMipmappedArrayDestroy, NONE, (CUmipmappedArray mipmapped_array), (mipmapped_array))
CU_CALL(cuMipmappedArrayGetLevel, NONE,
    (CUarray *level_array, CUmipmappedArray mipmapped_array, unsigned level),
    (level_array, mipmapped_array, level))
CU_CALL(cuMipmappedArrayGetMemoryRequirements, NONE,
    (void *memory_requirements, CUmipmappedArray mipmap, CUdevice device),
    (memory_requirements, mipmap, device))
CU_CALL(cuMipmappedArrayGetSparseProperties, NONE,
    (void *sparse_properties, CUmipmappedArray mipmap), (sparse_properties, mipmap))
CU_REVISED(cuMemAdvise, _v2, 12020, NONE,
    (CUdeviceptr pointer, size_t count, CUmem_advise advice, CUmemLocation location),
    (pointer, count, advice, location))
CU_VARIANT(cuMemAdvise_v1, cuMemAdvise, , 0, NONE,
    (CUdeviceptr pointer, size_t size, CUmem_advise advice, CUdevice device),
    (pointer, size, advice, device))
CU_CALL(cuMemDiscardAndPrefetchBatchAsync, PTSZ,
    (CUdeviceptr *dptrs, size_t *sizes, size_t count, CUmemLocation *prefetch_locs,
     size_t *prefetch_loc_idxs, size_t num_prefetch_locs, unsigned long long flags,
     CUstream stream),
    (dptrs, sizes, count, prefetch_locs, prefetch_loc_idxs, num_prefetch_locs, flags, stream))
CU_CALL(cuMemDiscardBatchAsync, PTSZ,
    (CUdeviceptr *dptrs, size_t *sizes, size_t count, unsigned long long flags, CUstream stream),
    (dptrs, sizes, count, flags, stream))
CU_REVISED(cuMemPrefetchAsync, _v2, 12020, PTSZ,
    (CUdeviceptr pointer, size_t count, CUmemLocation location, unsigned flags, CUstream stream),
    (pointer, count, location, flags, stream))
CU_VARIANT(cuMemPrefetchAsync_v1, cuMemPrefetchAsync, , 0, PTSZ,
    (CUdeviceptr pointer, size_t size, CUdevice device, CUstream stream),
    (pointer, size, device, stream))
CU_CALL(cuMemPrefetchBatchAsync, PTSZ,
    (CUdeviceptr *dptrs, size_t *sizes, size_t count, CUmemLocation *prefetch_locs,
     size_t *prefetch_loc_idxs, size_t num_prefetch_locs, unsigned long long flags,
     CUstream stream),
    (dptrs, sizes, count, prefetch_locs, prefetch_loc_idxs, num_prefetch_locs, flags, stream))
CU_CALL(cuMemRangeGetAttribute, NONE,
    (void *data, size_t data_size, CUmem_range_attribute attribute, CUdeviceptr pointer,
     size_t count),
    (data, data_size, attribute, pointer, count))
CU_CALL(cuMemRangeGetAttributes, NONE,
    (void **data, size_t *data_sizes, CUmem_range_attribute *attributes, size_t num_attributes,
     CUdeviceptr pointer, size_t count),
    (data, data_sizes, attributes, num_attributes, pointer, count))
CU_CALL(cuPointerGetAttribute, NONE,
    (void *data, CUpointer_attribute attribute, CUdeviceptr pointer), (data, attribute, pointer))
CU_CALL(cuPointerGetAttributes, NONE,
    (unsigned num_attributes, CUpointer_attribute *attributes, void **data, CUdeviceptr pointer),
    (num_attributes, attributes, data, pointer))
CU_CALL(cuPointerSetAttribute, NONE,
    (const void *value, CUpointer_attribute attribute, CUdeviceptr pointer),
    (value, attribute, pointer))

// Stream-ordered allocation
CU_CALL(cuMemAllocAsync, PTSZ,
    (CUdeviceptr *pointer, size_t size, CUstream stream), (pointer, size, stream))
CU_CALL(cuMemAllocFromPoolAsync, PTSZ,
    (CUdeviceptr *pointer, size_t size, CUmemoryPool pool, CUstream stream),
    (pointer, size, pool, stream))
CU_CALL(cuMemFreeAsync, PTSZ, (CUdeviceptr pointer, CUstream stream), (pointer, stream))
CU_CALL(cuMemGetDefaultMemPool, NONE,
    (CUmemoryPool *pool, CUmemLocation *location, CUmemAllocationType type), (pool, location, type))
CU_CALL(cuMemGetMemPool, NONE,
    (CUmemoryPool *pool, CUmemLocation *location, CUmemAllocationType type), (pool, location, type))
CU_CALL(cuMemPoolCreate, NONE,
    (CUmemoryPool *pool, const CUmemPoolProps *pool_props), (pool, pool_props))
CU_CALL(cuMemPoolDestroy, NONE, (CUmemoryPool pool), (pool))
CU_CALL(cuMemPoolExportPointer, NONE,
    (CUmemPoolPtrExportData *share_data, CUdeviceptr pointer), (share_data, pointer))
CU_CALL(cuMemPoolExportToShareableHandle, NONE,
    (void *handle, CUmemoryPool pool, CUmemAllocationHandleType handle_type,
     unsigned long long flags),
    (handle, pool, handle_type, flags))
CU_CALL(cuMemPoolGetAccess, NONE,
    (CUmemAccess_flags *flags, CUmemoryPool mem_pool, CUmemLocation *location),
    (flags, mem_pool, location))
CU_CALL(cuMemPoolGetAttribute, NONE,
    (CUmemoryPool pool, CUmemPool_attribute attribute, void *value), (pool, attribute, value))
CU_CALL(cuMemPoolImportFromShareableHandle, NONE,
    (CUmemoryPool *pool, void *handle, CUmemAllocationHandleType handle_type,
     unsigned long long flags),
    (pool, handle, handle_type, flags))
CU_CALL(cuMemPoolImportPointer, NONE,
    (CUdeviceptr *pointer, CUmemoryPool pool, CUmemPoolPtrExportData *share_data),
    (pointer, pool, share_data))
CU_CALL(cuMemPoolSetAccess, NONE,
    (CUmemoryPool pool, const CUmemAccessDesc *map, size_t count), (pool, map, count))
CU_CALL(cuMemPoolSetAttribute, NONE,
    (CUmemoryPool pool, CUmemPool_attribute attribute, void *value), (pool, attribute, value))
CU_CALL(cuMemPoolTrimTo, NONE,
    (CUmemoryPool pool, size_t min_bytes_to_keep), (pool, min_bytes_to_keep))
CU_CALL(cuMemSetMemPool, NONE,
    (CUmemLocation *location, CUmemAllocationType type, CUmemoryPool pool), (location, type, pool))

// Virtual memory
CU_CALL(cuMemAddressFree, NONE, (CUdeviceptr pointer, size_t size), (pointer, size))
CU_CALL(cuMemAddressReserve, NONE,
    (CUdeviceptr *pointer, size_t size, size_t alignment, CUdeviceptr addr,
     unsigned long long flags),
    (pointer, size, alignment, addr, flags))
CU_CALL(cuMemCreate, NONE,
    (CUmemGenericAllocationHandle *handle, size_t size, const CUmemAllocationProp *prop,
     unsigned long long flags),
    (handle, size, prop, flags))
CU_CALL(cuMemExportToShareableHandle, NONE,
    (void *shareable_handle, CUmemGenericAllocationHandle handle,
     CUmemAllocationHandleType handle_type, unsigned long long flags),
    (shareable_handle, handle, handle_type, flags))
CU_CALL(cuMemGetAccess, NONE,
    (unsigned long long *flags, const CUmemLocation *location, CUdeviceptr pointer),
    (flags, location, pointer))
CU_CALL(cuMemGetAllocationGranularity, NONE,
    (size_t *granularity, const CUmemAllocationProp *prop,
     CUmemAllocationGranularity_flags option),
    (granularity, prop, option))
CU_CALL(cuMemGetAllocationPropertiesFromHandle, NONE,
    (CUmemAllocationProp *prop, CUmemGenericAllocationHandle handle), (prop, handle))
CU_CALL(cuMemImportFromShareableHandle, NONE,
    (CUmemGenericAllocationHandle *handle, void *os_handle,
     CUmemAllocationHandleType sh_handle_type),
    (handle, os_handle, sh_handle_type))
CU_CALL(cuMemMap, NONE,
    (CUdeviceptr pointer, size_t size, size_t offset, CUmemGenericAllocationHandle handle,
     unsigned long long flags),
    (pointer, size, offset, handle, flags))
CU_CALL(cuMemMapArrayAsync, PTSZ,
    (void *map_info_list, unsigned count, CUstream stream), (map_info_list, count, stream))
CU_CALL(cuMemRelease, NONE, (CUmemGenericAllocationHandle handle), (handle))
CU_CALL(cuMemRetainAllocationHandle, NONE,
    (CUmemGenericAllocationHandle *handle, void *addr), (handle, addr))
CU_CALL(cuMemSetAccess, NONE,
    (CUdeviceptr pointer, size_t size, const CUmemAccessDesc *desc, size_t count),
    (pointer, size, desc, count))
CU_CALL(cuMemUnmap, NONE, (CUdeviceptr pointer, size_t size), (pointer, size))

// Streams and events
CU_CALL(cuStreamAddCallback, PTSZ,
    (CUstream stream, CUstreamCallback callback, void *user_data, unsigned flags),
    (stream, callback, user_data, flags))
CU_CALL(cuStreamAttachMemAsync, PTSZ,
    (CUstream stream, CUdeviceptr pointer, size_t length, unsigned flags),
    (stream, pointer, length, flags))
CU_REVISED(cuStreamBeginCapture, _v2, 10010, PTSZ,
    (CUstream stream, CUstreamCaptureMode mode), (stream, mode))
CU_VARIANT(cuStreamBeginCapture_v1, cuStreamBeginCapture, , 0, PTSZ, (CUstream stream), (stream))
CU_CALL(cuStreamBeginCaptureToGraph, PTSZ,
    (CUstream stream, CUgraph graph, const CUgraphNode *dependencies,
     const CUgraphEdgeData *dependency_data, size_t count, CUstreamCaptureMode mode),
    (stream, graph, dependencies, dependency_data, count, mode))
CU_CALL(cuStreamCopyAttributes, PTSZ, (CUstream dst, CUstream src), (dst, src))
CU_CALL(cuStreamCreate, NONE, (CUstream *stream, unsigned flags), (stream, flags))
CU_CALL(cuStreamCreateWithPriority, NONE,
    (CUstream *stream, unsigned flags, int priority), (stream, flags, priority))
CU_RENAMED(cuStreamDestroy, _v2, NONE, (CUstream stream), (stream))
CU_CALL(cuStreamEndCapture, PTSZ, (CUstream stream, CUgraph *graph), (stream, graph))
CU_CALL(cuStreamGetAttribute, PTSZ,
    (CUstream stream, CUstreamAttrID attribute, CUstreamAttrValue *value),
    (stream, attribute, value))
CU_REVISED(cuStreamGetCaptureInfo, _v3, 12030, PTSZ,
    (CUstream stream, CUstreamCaptureStatus *capture_status, cuuint64_t *id, CUgraph *graph,
     const CUgraphNode **dependencies, const CUgraphEdgeData **edge_data, size_t *count),
    (stream, capture_status, id, graph, dependencies, edge_data, count))
CU_VARIANT(cuStreamGetCaptureInfo_v1, cuStreamGetCaptureInfo, , 0, PTSZ,
    (CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id), (stream, status, id))
CU_VARIANT(cuStreamGetCaptureInfo_v2, cuStreamGetCaptureInfo, _v2, 11030, PTSZ,
    (CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id, CUgraph *graph,
     const CUgraphNode **dependencies, size_t *count),
    (stream, status, id, graph, dependencies, count))
CU_CALL(cuStreamGetCtx, PTSZ, (CUstream stream, CUcontext *context), (stream, context))
CU_VARIANT(cuStreamGetCtx_v2, cuStreamGetCtx, _v2, 12050, PTSZ,
    (CUstream stream, CUcontext *context, CUgreenCtx *green_ctx), (stream, context, green_ctx))
CU_CALL(cuStreamGetDevice, PTSZ, (CUstream stream, CUdevice *device), (stream, device))
CU_CALL(cuStreamGetFlags, PTSZ, (CUstream stream, unsigned *flags), (stream, flags))
CU_CALL(cuStreamGetId, PTSZ, (CUstream stream, unsigned long long *stream_id), (stream, stream_id))
CU_CALL(cuStreamGetPriority, PTSZ, (CUstream stream, int *priority), (stream, priority))
CU_CALL(cuStreamIsCapturing, PTSZ,
    (CUstream stream, CUstreamCaptureStatus *capture_status), (stream, capture_status))
CU_CALL(cuStreamQuery, PTSZ, (CUstream stream), (stream))
CU_CALL(cuStreamSetAttribute, PTSZ,
    (CUstream stream, CUstreamAttrID attribute, const CUstreamAttrValue *value),
    (stream, attribute, value))
CU_CALL(cuStreamSynchronize, PTSZ, (CUstream stream), (stream))
CU_REVISED(cuStreamUpdateCaptureDependencies, _v2, 12030, PTSZ,
    (CUstream stream, CUgraphNode *dependencies, const CUgraphEdgeData *dependency_data,
     size_t count, unsigned flags),
    (stream, dependencies, dependency_data, count, flags))
CU_VARIANT(cuStreamUpdateCaptureDependencies_v1, cuStreamUpdateCaptureDependencies, , 0, PTSZ,
    (CUstream stream, CUgraphNode *dependencies, size_t count, unsigned flags),
    (stream, dependencies, count, flags))
CU_CALL(cuStreamWaitEvent, PTSZ,
    (CUstream stream, CUevent event, unsigned flags), (stream, event, flags))
CU_CALL(cuThreadExchangeStreamCaptureMode, NONE, (CUstreamCaptureMode *mode), (mode))
CU_RENAMED(cuStreamBatchMemOp, _v2, PTSZ,
    (CUstream stream, unsigned count, CUstreamBatchMemOpParams *param_array, unsigned flags),
    (stream, count, param_array, flags))
CU_RENAMED(cuStreamWaitValue32, _v2, PTSZ,
    (CUstream stream, CUdeviceptr addr, cuuint32_t value, unsigned flags),
    (stream, addr, value, flags))
CU_RENAMED(cuStreamWaitValue64, _v2, PTSZ,
    (CUstream stream, CUdeviceptr addr, cuuint64_t value, unsigned flags),
    (stream, addr, value, flags))
CU_RENAMED(cuStreamWriteValue32, _v2, PTSZ,
    (CUstream stream, CUdeviceptr addr, cuuint32_t value, unsigned flags),
    (stream, addr, value, flags))
CU_RENAMED(cuStreamWriteValue64, _v2, PTSZ,
    (CUstream stream, CUdeviceptr addr, cuuint64_t value, unsigned flags),
    (stream, addr, value, flags))
CU_CALL(cuEventCreate, NONE, (CUevent *event, unsigned flags), (event, flags))
CU_RENAMED(cuEventDestroy, _v2, NONE, (CUevent event), (event))
CU_RENAMED(cuEventElapsedTime, _v2, NONE,
    (float *milliseconds, CUevent start, CUevent end), (milliseconds, start, end))
CU_CALL(cuEventQuery, NONE, (CUevent event), (event))
CU_CALL(cuEventRecord, PTSZ, (CUevent event, CUstream stream), (event, stream))
CU_CALL(cuEventRecordWithFlags, PTSZ,
    (CUevent event, CUstream stream, unsigned flags), (event, stream, flags))
CU_CALL(cuEventSynchronize, NONE, (CUevent event), (event))

// Launches and occupancy
CU_CALL(cuFuncGetAttribute, NONE,
    (int *value, CUfunction_attribute attribute, CUfunction function), (value, attribute, function))
CU_CALL(cuFuncGetModule, NONE, (CUmodule *module, CUfunction function), (module, function))
CU_CALL(cuFuncGetName, NONE, (const char **name, CUfunction function), (name, function))
CU_CALL(cuFuncGetParamInfo, NONE,
    (CUfunction function, size_t param_index, size_t *param_offset, size_t *param_size),
    (function, param_index, param_offset, param_size))
CU_CALL(cuFuncIsLoaded, NONE,
    (CUfunctionLoadingState *state, CUfunction function), (state, function))
CU_CALL(cuFuncLoad, NONE, (CUfunction function), (function))
CU_CALL(cuFuncSetAttribute, NONE,
    (CUfunction function, CUfunction_attribute attribute, int value), (function, attribute, value))
CU_CALL(cuFuncSetCacheConfig, NONE, (CUfunction function, CUfunc_cache config), (function, config))
CU_CALL(cuLaunchCooperativeKernel, PTSZ,
    (CUfunction function, unsigned grid_dim_x, unsigned grid_dim_y, unsigned grid_dim_z,
     unsigned block_dim_x, unsigned block_dim_y, unsigned block_dim_z, unsigned shared_mem_bytes,
     CUstream stream, void **kernel_params),
    (function, grid_dim_x, grid_dim_y, grid_dim_z, block_dim_x, block_dim_y, block_dim_z,
     shared_mem_bytes, stream, kernel_params))
CU_CALL(cuLaunchCooperativeKernelMultiDevice, NONE,
    (CUDA_LAUNCH_PARAMS *launch_params_list, unsigned num_devices, unsigned flags),
    (launch_params_list, num_devices, flags))
CU_CALL(cuLaunchHostFunc, PTSZ,
    (CUstream stream, CUhostFn fn, void *user_data), (stream, fn, user_data))
CU_CALL(cuLaunchKernel, PTSZ,
    (CUfunction function, unsigned grid_dim_x, unsigned grid_dim_y, unsigned grid_dim_z,
     unsigned block_dim_x, unsigned block_dim_y, unsigned block_dim_z, unsigned shared_mem_bytes,
     CUstream stream, void **kernel_params, void **extra),
    (function, grid_dim_x, grid_dim_y, grid_dim_z, block_dim_x, block_dim_y, block_dim_z,
     shared_mem_bytes, stream, kernel_params, extra))
CU_CALL(cuLaunchKernelEx, PTSZ,
    (const CUlaunchConfig *config, CUfunction function, void **kernel_params, void **extra),
    (config, function, kernel_params, extra))
CU_CALL(cuFuncSetBlockShape, NONE, (CUfunction function, int x, int y, int z), (function, x, y, z))
CU_CALL(cuFuncSetSharedMemConfig, NONE,
    (CUfunction function, CUsharedconfig config), (function, config))
CU_CALL(cuFuncSetSharedSize, NONE, (CUfunction function, unsigned bytes), (function, bytes))
CU_CALL(cuLaunch, NONE, (CUfunction function), (function))
CU_CALL(cuLaunchGrid, NONE,
    (CUfunction function, int grid_width, int grid_height), (function, grid_width, grid_height))
CU_CALL(cuLaunchGridAsync, NONE,
    (CUfunction function, int grid_width, int grid_height, CUstream stream),
    (function, grid_width, grid_height, stream))
CU_CALL(cuParamSetSize, NONE, (CUfunction function, unsigned numbytes), (function, numbytes))
CU_CALL(cuParamSetTexRef, NONE,
    (CUfunction function, int texunit, CUtexref texture), (function, texunit, texture))
CU_CALL(cuParamSetf, NONE,
    (CUfunction function, int offset, float value), (function, offset, value))
CU_CALL(cuParamSeti, NONE,
    (CUfunction function, int offset, unsigned value), (function, offset, value))
CU_CALL(cuParamSetv, NONE,
    (CUfunction function, int offset, void *pointer, unsigned numbytes),
    (function, offset, pointer, numbytes))
CU_CALL(cuOccupancyAvailableDynamicSMemPerBlock, NONE,
    (size_t *dynamic_smem_size, CUfunction function, int num_blocks, int block_size),
    (dynamic_smem_size, function, num_blocks, block_size))
CU_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor, NONE,
    (int *num_blocks, CUfunction function, int block_size, size_t dynamic_smem_size),
    (num_blocks, function, block_size, dynamic_smem_size))
CU_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, NONE,
    (int *num_blocks, CUfunction function, int block_size, size_t dynamic_smem_size,
     unsigned flags),
    (num_blocks, function, block_size, dynamic_smem_size, flags))
CU_CALL(cuOccupancyMaxActiveClusters, NONE,
    (int *num_clusters, CUfunction function, const CUlaunchConfig *config),
    (num_clusters, function, config))
CU_CALL(cuOccupancyMaxPotentialBlockSize, NONE,
    (int *min_grid_size, int *block_size, CUfunction function,
     CUoccupancyB2DSize block_size_to_dynamic_smem_size, size_t dynamic_smem_size,
     int block_size_limit),
    (min_grid_size, block_size, function, block_size_to_dynamic_smem_size, dynamic_smem_size,
     block_size_limit))
CU_CALL(cuOccupancyMaxPotentialBlockSizeWithFlags, NONE,
    (int *min_grid_size, int *block_size, CUfunction function,
     CUoccupancyB2DSize block_size_to_dynamic_smem_size, size_t dynamic_smem_size,
     int block_size_limit, unsigned flags),
    (min_grid_size, block_size, function, block_size_to_dynamic_smem_size, dynamic_smem_size,
     block_size_limit, flags))
CU_CALL(cuOccupancyMaxPotentialClusterSize, NONE,
    (int *cluster_size, CUfunction function, const CUlaunchConfig *config),
    (cluster_size, function, config))

// Graphs
CU_CALL(cuDeviceGetGraphMemAttribute, NONE,
    (CUdevice device, CUgraphMem_attribute attribute, void *value), (device, attribute, value))
CU_CALL(cuDeviceGraphMemTrim, NONE, (CUdevice device), (device))
CU_CALL(cuDeviceSetGraphMemAttribute, NONE,
    (CUdevice device, CUgraphMem_attribute attribute, void *value), (device, attribute, value))
CU_CALL(cuGraphAddBatchMemOpNode, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     const CUDA_BATCH_MEM_OP_NODE_PARAMS *params),
    (node, graph, dependencies, count, params))
CU_CALL(cuGraphAddChildGraphNode, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     CUgraph child_graph),
    (node, graph, dependencies, count, child_graph))
CU_REVISED(cuGraphAddDependencies, _v2, 12030, NONE,
    (CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
     const CUgraphEdgeData *edge_data, size_t count),
    (graph, from, to, edge_data, count))
CU_VARIANT(cuGraphAddDependencies_v1, cuGraphAddDependencies, , 0, NONE,
    (CUgraph graph, const CUgraphNode *from, const CUgraphNode *to, size_t count),
    (graph, from, to, count))
CU_CALL(cuGraphAddEmptyNode, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count),
    (node, graph, dependencies, count))
CU_CALL(cuGraphAddEventRecordNode, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     CUevent event),
    (node, graph, dependencies, count, event))
CU_CALL(cuGraphAddEventWaitNode, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     CUevent event),
    (node, graph, dependencies, count, event))
CU_CALL(cuGraphAddExternalSemaphoresSignalNode, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     const void *params),
    (node, graph, dependencies, count, params))
CU_CALL(cuGraphAddExternalSemaphoresWaitNode, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     const void *params),
    (node, graph, dependencies, count, params))
CU_CALL(cuGraphAddHostNode, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     const CUDA_HOST_NODE_PARAMS *params),
    (node, graph, dependencies, count, params))
CU_REVISED(cuGraphAddKernelNode, _v2, 12000, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     const CUDA_KERNEL_NODE_PARAMS *params),
    (node, graph, dependencies, count, params))
CU_VARIANT(cuGraphAddKernelNode_v1, cuGraphAddKernelNode, , 0, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     const CUDA_KERNEL_NODE_PARAMS_v1 *params),
    (node, graph, dependencies, count, params))
CU_CALL(cuGraphAddMemAllocNode, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     CUDA_MEM_ALLOC_NODE_PARAMS *params),
    (node, graph, dependencies, count, params))
CU_CALL(cuGraphAddMemFreeNode, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     CUdeviceptr pointer),
    (node, graph, dependencies, count, pointer))
CU_CALL(cuGraphAddMemcpyNode, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     const CUDA_MEMCPY3D *copy_params, CUcontext context),
    (node, graph, dependencies, count, copy_params, context))
CU_CALL(cuGraphAddMemsetNode, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     const CUDA_MEMSET_NODE_PARAMS *memset_params, CUcontext context),
    (node, graph, dependencies, count, memset_params, context))
CU_REVISED(cuGraphAddNode, _v2, 12030, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
     const CUgraphEdgeData *dependency_data, size_t count, CUgraphNodeParams *params),
    (node, graph, dependencies, dependency_data, count, params))
CU_VARIANT(cuGraphAddNode_v1, cuGraphAddNode, , 0, NONE,
    (CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
     CUgraphNodeParams *params),
    (node, graph, dependencies, count, params))
CU_CALL(cuGraphBatchMemOpNodeGetParams, NONE,
    (CUgraphNode node, CUDA_BATCH_MEM_OP_NODE_PARAMS *params), (node, params))
CU_CALL(cuGraphBatchMemOpNodeSetParams, NONE,
    (CUgraphNode node, const CUDA_BATCH_MEM_OP_NODE_PARAMS *params), (node, params))
CU_CALL(cuGraphChildGraphNodeGetGraph, NONE, (CUgraphNode node, CUgraph *graph), (node, graph))
CU_CALL(cuGraphClone, NONE,
    (CUgraph *graph_clone, CUgraph original_graph), (graph_clone, original_graph))
CU_CALL(cuGraphConditionalHandleCreate, NONE,
    (CUgraphConditionalHandle *handle, CUgraph graph, CUcontext context,
     unsigned default_launch_value, unsigned flags),
    (handle, graph, context, default_launch_value, flags))
CU_CALL(cuGraphCreate, NONE, (CUgraph *graph, unsigned flags), (graph, flags))
CU_CALL(cuGraphDebugDotPrint, NONE,
    (CUgraph graph, const char *path, unsigned flags), (graph, path, flags))
CU_CALL(cuGraphDestroy, NONE, (CUgraph graph), (graph))
CU_CALL(cuGraphDestroyNode, NONE, (CUgraphNode node), (node))
CU_CALL(cuGraphEventRecordNodeGetEvent, NONE, (CUgraphNode node, CUevent *event), (node, event))
CU_CALL(cuGraphEventRecordNodeSetEvent, NONE, (CUgraphNode node, CUevent event), (node, event))
CU_CALL(cuGraphEventWaitNodeGetEvent, NONE, (CUgraphNode node, CUevent *event), (node, event))
CU_CALL(cuGraphEventWaitNodeSetEvent, NONE, (CUgraphNode node, CUevent event), (node, event))
CU_CALL(cuGraphExecBatchMemOpNodeSetParams, NONE,
    (CUgraphExec exec, CUgraphNode node, const CUDA_BATCH_MEM_OP_NODE_PARAMS *params),
    (exec, node, params))
CU_CALL(cuGraphExecChildGraphNodeSetParams, NONE,
    (CUgraphExec exec, CUgraphNode node, CUgraph child_graph), (exec, node, child_graph))
CU_CALL(cuGraphExecDestroy, NONE, (CUgraphExec exec), (exec))
CU_CALL(cuGraphExecEventRecordNodeSetEvent, NONE,
    (CUgraphExec exec, CUgraphNode node, CUevent event), (exec, node, event))
CU_CALL(cuGraphExecEventWaitNodeSetEvent, NONE,
    (CUgraphExec exec, CUgraphNode node, CUevent event), (exec, node, event))
CU_CALL(cuGraphExecExternalSemaphoresSignalNodeSetParams, NONE,
    (CUgraphExec exec, CUgraphNode node, const void *params), (exec, node, params))
CU_CALL(cuGraphExecExternalSemaphoresWaitNodeSetParams, NONE,
    (CUgraphExec exec, CUgraphNode node, const void *params), (exec, node, params))
CU_CALL(cuGraphExecGetFlags, NONE, (CUgraphExec exec, cuuint64_t *flags), (exec, flags))
CU_CALL(cuGraphExecGetId, NONE, (CUgraphExec exec, unsigned *graph_id), (exec, graph_id))
CU_CALL(cuGraphExecHostNodeSetParams, NONE,
    (CUgraphExec exec, CUgraphNode node, const CUDA_HOST_NODE_PARAMS *params), (exec, node, params))
CU_REVISED(cuGraphExecKernelNodeSetParams, _v2, 12000, NONE,
    (CUgraphExec exec, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *params),
    (exec, node, params))
CU_VARIANT(cuGraphExecKernelNodeSetParams_v1, cuGraphExecKernelNodeSetParams, , 0, NONE,
    (CUgraphExec exec, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS_v1 *params),
    (exec, node, params))
CU_CALL(cuGraphExecMemcpyNodeSetParams, NONE,
    (CUgraphExec exec, CUgraphNode node, const CUDA_MEMCPY3D *copy_params, CUcontext context),
    (exec, node, copy_params, context))
CU_CALL(cuGraphExecMemsetNodeSetParams, NONE,
    (CUgraphExec exec, CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS *memset_params,
     CUcontext context),
    (exec, node, memset_params, context))
CU_CALL(cuGraphExecNodeSetParams, NONE,
    (CUgraphExec exec, CUgraphNode node, CUgraphNodeParams *params), (exec, node, params))
CU_REVISED(cuGraphExecUpdate, _v2, 12000, NONE,
    (CUgraphExec exec, CUgraph graph, CUgraphExecUpdateResultInfo *result_info),
    (exec, graph, result_info))
CU_VARIANT(cuGraphExecUpdate_v1, cuGraphExecUpdate, , 0, NONE,
    (CUgraphExec exec, CUgraph graph, CUgraphNode *error_node, CUgraphExecUpdateResult *result),
    (exec, graph, error_node, result))
CU_CALL(cuGraphExternalSemaphoresSignalNodeGetParams, NONE,
    (CUgraphNode node, void *params), (node, params))
CU_CALL(cuGraphExternalSemaphoresSignalNodeSetParams, NONE,
    (CUgraphNode node, const void *params), (node, params))
CU_CALL(cuGraphExternalSemaphoresWaitNodeGetParams, NONE,
    (CUgraphNode node, void *params), (node, params))
CU_CALL(cuGraphExternalSemaphoresWaitNodeSetParams, NONE,
    (CUgraphNode node, const void *params), (node, params))
CU_REVISED(cuGraphGetEdges, _v2, 12030, NONE,
    (CUgraph graph, CUgraphNode *from, CUgraphNode *to, CUgraphEdgeData *edge_data,
     size_t *num_edges),
    (graph, from, to, edge_data, num_edges))
CU_VARIANT(cuGraphGetEdges_v1, cuGraphGetEdges, , 0, NONE,
    (CUgraph graph, CUgraphNode *from, CUgraphNode *to, size_t *count), (graph, from, to, count))
CU_CALL(cuGraphGetId, NONE, (CUgraph graph, unsigned *graph_id), (graph, graph_id))
CU_CALL(cuGraphGetNodes, NONE,
    (CUgraph graph, CUgraphNode *nodes, size_t *num_nodes), (graph, nodes, num_nodes))
CU_CALL(cuGraphGetRootNodes, NONE,
    (CUgraph graph, CUgraphNode *root_nodes, size_t *num_root_nodes),
    (graph, root_nodes, num_root_nodes))
CU_CALL(cuGraphHostNodeGetParams, NONE,
    (CUgraphNode node, CUDA_HOST_NODE_PARAMS *params), (node, params))
CU_CALL(cuGraphHostNodeSetParams, NONE,
    (CUgraphNode node, const CUDA_HOST_NODE_PARAMS *params), (node, params))
CU_REVISED(cuGraphInstantiate, WithFlags, 12000, NONE,
    (CUgraphExec *exec, CUgraph graph, unsigned long long flags), (exec, graph, flags))
CU_VARIANT(cuGraphInstantiate_v1, cuGraphInstantiate, , 0, NONE,
    (CUgraphExec *exec, CUgraph graph, CUgraphNode *error_node, char *log, size_t log_size),
    (exec, graph, error_node, log, log_size))
CU_VARIANT(cuGraphInstantiate_v2, cuGraphInstantiate, _v2, 11000, NONE,
    (CUgraphExec *exec, CUgraph graph, CUgraphNode *error_node, char *log, size_t log_size),
    (exec, graph, error_node, log, log_size))
CU_CALL(cuGraphInstantiateWithParams, PTSZ,
    (CUgraphExec *exec, CUgraph graph, CUDA_GRAPH_INSTANTIATE_PARAMS *instantiate_params),
    (exec, graph, instantiate_params))
CU_CALL(cuGraphKernelNodeCopyAttributes, NONE, (CUgraphNode dst, CUgraphNode src), (dst, src))
CU_CALL(cuGraphKernelNodeGetAttribute, NONE,
    (CUgraphNode node, CUkernelNodeAttrID attribute, CUkernelNodeAttrValue *value),
    (node, attribute, value))
CU_REVISED(cuGraphKernelNodeGetParams, _v2, 12000, NONE,
    (CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *params), (node, params))
CU_VARIANT(cuGraphKernelNodeGetParams_v1, cuGraphKernelNodeGetParams, , 0, NONE,
    (CUgraphNode node, CUDA_KERNEL_NODE_PARAMS_v1 *params), (node, params))
CU_CALL(cuGraphKernelNodeSetAttribute, NONE,
    (CUgraphNode node, CUkernelNodeAttrID attribute, const CUkernelNodeAttrValue *value),
    (node, attribute, value))
CU_REVISED(cuGraphKernelNodeSetParams, _v2, 12000, NONE,
    (CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *params), (node, params))
CU_VARIANT(cuGraphKernelNodeSetParams_v1, cuGraphKernelNodeSetParams, , 0, NONE,
    (CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS_v1 *params), (node, params))
CU_CALL(cuGraphLaunch, PTSZ, (CUgraphExec exec, CUstream stream), (exec, stream))
CU_CALL(cuGraphMemAllocNodeGetParams, NONE,
    (CUgraphNode node, CUDA_MEM_ALLOC_NODE_PARAMS *params), (node, params))
CU_CALL(cuGraphMemFreeNodeGetParams, NONE,
    (CUgraphNode node, CUdeviceptr *pointer), (node, pointer))
CU_CALL(cuGraphMemcpyNodeGetParams, NONE, (CUgraphNode node, CUDA_MEMCPY3D *params), (node, params))
CU_CALL(cuGraphMemcpyNodeSetParams, NONE,
    (CUgraphNode node, const CUDA_MEMCPY3D *params), (node, params))
CU_CALL(cuGraphMemsetNodeGetParams, NONE,
    (CUgraphNode node, CUDA_MEMSET_NODE_PARAMS *params), (node, params))
CU_CALL(cuGraphMemsetNodeSetParams, NONE,
    (CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS *params), (node, params))
CU_CALL(cuGraphNodeFindInClone, NONE,
    (CUgraphNode *node, CUgraphNode original_node, CUgraph cloned_graph),
    (node, original_node, cloned_graph))
CU_CALL(cuGraphNodeGetContainingGraph, NONE, (CUgraphNode node, CUgraph *graph), (node, graph))
CU_REVISED(cuGraphNodeGetDependencies, _v2, 12030, NONE,
    (CUgraphNode node, CUgraphNode *dependencies, CUgraphEdgeData *edge_data, size_t *count),
    (node, dependencies, edge_data, count))
CU_VARIANT(cuGraphNodeGetDependencies_v1, cuGraphNodeGetDependencies, , 0, NONE,
    (CUgraphNode node, CUgraphNode *nodes, size_t *count), (node, nodes, count))
CU_REVISED(cuGraphNodeGetDependentNodes, _v2, 12030, NONE,
    (CUgraphNode node, CUgraphNode *dependent_nodes, CUgraphEdgeData *edge_data,
     size_t *num_dependent_nodes),
    (node, dependent_nodes, edge_data, num_dependent_nodes))
CU_VARIANT(cuGraphNodeGetDependentNodes_v1, cuGraphNodeGetDependentNodes, , 0, NONE,
    (CUgraphNode node, CUgraphNode *nodes, size_t *count), (node, nodes, count))
CU_CALL(cuGraphNodeGetEnabled, NONE,
    (CUgraphExec exec, CUgraphNode node, unsigned *is_enabled), (exec, node, is_enabled))
CU_CALL(cuGraphNodeGetLocalId, NONE, (CUgraphNode node, unsigned *node_id), (node, node_id))
CU_CALL(cuGraphNodeGetToolsId, NONE,
    (CUgraphNode node, unsigned long long *tools_node_id), (node, tools_node_id))
CU_CALL(cuGraphNodeGetType, NONE, (CUgraphNode node, CUgraphNodeType *type), (node, type))
CU_CALL(cuGraphNodeSetEnabled, NONE,
    (CUgraphExec exec, CUgraphNode node, unsigned is_enabled), (exec, node, is_enabled))
CU_CALL(cuGraphNodeSetParams, NONE, (CUgraphNode node, CUgraphNodeParams *params), (node, params))
CU_CALL(cuGraphReleaseUserObject, NONE,
    (CUgraph graph, CUuserObject object, unsigned count), (graph, object, count))
CU_REVISED(cuGraphRemoveDependencies, _v2, 12030, NONE,
    (CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
     const CUgraphEdgeData *edge_data, size_t count),
    (graph, from, to, edge_data, count))
CU_VARIANT(cuGraphRemoveDependencies_v1, cuGraphRemoveDependencies, , 0, NONE,
    (CUgraph graph, const CUgraphNode *from, const CUgraphNode *to, size_t count),
    (graph, from, to, count))
CU_CALL(cuGraphRetainUserObject, NONE,
    (CUgraph graph, CUuserObject object, unsigned count, unsigned flags),
    (graph, object, count, flags))
CU_CALL(cuGraphUpload, PTSZ, (CUgraphExec exec, CUstream stream), (exec, stream))
CU_CALL(cuUserObjectCreate, NONE,
    (CUuserObject *object, void *pointer, CUhostFn destroy, unsigned initial_refcount,
     unsigned flags),
    (object, pointer, destroy, initial_refcount, flags))
CU_CALL(cuUserObjectRelease, NONE, (CUuserObject object, unsigned count), (object, count))
CU_CALL(cuUserObjectRetain, NONE, (CUuserObject object, unsigned count), (object, count))

// Textures and surfaces
CU_CALL(cuTexObjectCreate, NONE,
    (CUtexObject *tex_object, const CUDA_RESOURCE_DESC *res_desc,
     const CUDA_TEXTURE_DESC *tex_desc, const CUDA_RESOURCE_VIEW_DESC *res_view_desc),
    (tex_object, res_desc, tex_desc, res_view_desc))
CU_CALL(cuTexObjectDestroy, NONE, (CUtexObject tex_object), (tex_object))
CU_CALL(cuTexObjectGetResourceDesc, NONE,
    (CUDA_RESOURCE_DESC *res_desc, CUtexObject tex_object), (res_desc, tex_object))
CU_CALL(cuTexObjectGetResourceViewDesc, NONE,
    (CUDA_RESOURCE_VIEW_DESC *res_view_desc, CUtexObject tex_object), (res_view_desc, tex_object))
CU_CALL(cuTexObjectGetTextureDesc, NONE,
    (CUDA_TEXTURE_DESC *tex_desc, CUtexObject tex_object), (tex_desc, tex_object))
CU_CALL(cuSurfObjectCreate, NONE,
    (CUsurfObject *surf_object, const CUDA_RESOURCE_DESC *res_desc), (surf_object, res_desc))
CU_CALL(cuSurfObjectDestroy, NONE, (CUsurfObject surf_object), (surf_object))
CU_CALL(cuSurfObjectGetResourceDesc, NONE,
    (CUDA_RESOURCE_DESC *res_desc, CUsurfObject surf_object), (res_desc, surf_object))
CU_CALL(cuTexRefCreate, NONE, (CUtexref *texture), (texture))
CU_CALL(cuTexRefDestroy, NONE, (CUtexref texture), (texture))
CU_RENAMED(cuTexRefGetAddress, _v2, NONE,
    (CUdeviceptr *pointer, CUtexref texture), (pointer, texture))
CU_CALL(cuTexRefGetAddressMode, NONE,
    (CUaddress_mode *mode, CUtexref texture, int dim), (mode, texture, dim))
CU_CALL(cuTexRefGetArray, NONE, (CUarray *array, CUtexref texture), (array, texture))
CU_CALL(cuTexRefGetBorderColor, NONE,
    (float *border_color, CUtexref texture), (border_color, texture))
CU_CALL(cuTexRefGetFilterMode, NONE, (CUfilter_mode *mode, CUtexref texture), (mode, texture))
CU_CALL(cuTexRefGetFlags, NONE, (unsigned *flags, CUtexref texture), (flags, texture))
CU_CALL(cuTexRefGetFormat, NONE,
    (CUarray_format *format, int *num_channels, CUtexref texture), (format, num_channels, texture))
CU_CALL(cuTexRefGetMaxAnisotropy, NONE, (int *pmax_aniso, CUtexref texture), (pmax_aniso, texture))
CU_CALL(cuTexRefGetMipmapFilterMode, NONE, (CUfilter_mode *mode, CUtexref texture), (mode, texture))
CU_CALL(cuTexRefGetMipmapLevelBias, NONE, (float *pbias, CUtexref texture), (pbias, texture))
CU_CALL(cuTexRefGetMipmapLevelClamp, NONE,
    (float *pmin_mipmap_level_clamp, float *pmax_mipmap_level_clamp, CUtexref texture),
    (pmin_mipmap_level_clamp, pmax_mipmap_level_clamp, texture))
CU_CALL(cuTexRefGetMipmappedArray, NONE,
    (CUmipmappedArray *mipmapped_array, CUtexref texture), (mipmapped_array, texture))
CU_RENAMED(cuTexRefSetAddress, _v2, NONE,
    (size_t *byte_offset, CUtexref texture, CUdeviceptr pointer, size_t bytes),
    (byte_offset, texture, pointer, bytes))
CU_VARIANT(cuTexRefSetAddress2D_v2, cuTexRefSetAddress2D, _v2, 0, NONE,
    (CUtexref texture, const CUDA_ARRAY_DESCRIPTOR *desc, CUdeviceptr pointer, size_t pitch),
    (texture, desc, pointer, pitch))
CU_RENAMED(cuTexRefSetAddress2D, _v3, NONE,
    (CUtexref texture, const CUDA_ARRAY_DESCRIPTOR *desc, CUdeviceptr pointer, size_t pitch),
    (texture, desc, pointer, pitch))
CU_CALL(cuTexRefSetAddressMode, NONE,
    (CUtexref texture, int dim, CUaddress_mode mode), (texture, dim, mode))
CU_CALL(cuTexRefSetArray, NONE,
    (CUtexref texture, CUarray array, unsigned flags), (texture, array, flags))
CU_CALL(cuTexRefSetBorderColor, NONE,
    (CUtexref texture, float *border_color), (texture, border_color))
CU_CALL(cuTexRefSetFilterMode, NONE, (CUtexref texture, CUfilter_mode mode), (texture, mode))
CU_CALL(cuTexRefSetFlags, NONE, (CUtexref texture, unsigned flags), (texture, flags))
CU_CALL(cuTexRefSetFormat, NONE,
    (CUtexref texture, CUarray_format format, int num_packed_components),
    (texture, format, num_packed_components))
CU_CALL(cuTexRefSetMaxAnisotropy, NONE,
    (CUtexref texture, unsigned max_aniso), (texture, max_aniso))
CU_CALL(cuTexRefSetMipmapFilterMode, NONE, (CUtexref texture, CUfilter_mode mode), (texture, mode))
CU_CALL(cuTexRefSetMipmapLevelBias, NONE, (CUtexref texture, float bias), (texture, bias))
CU_CALL(cuTexRefSetMipmapLevelClamp, NONE,
    (CUtexref texture, float min_mipmap_level_clamp, float max_mipmap_level_clamp),
    (texture, min_mipmap_level_clamp, max_mipmap_level_clamp))
CU_CALL(cuTexRefSetMipmappedArray, NONE,
    (CUtexref texture, CUmipmappedArray mipmapped_array, unsigned flags),
    (texture, mipmapped_array, flags))
CU_CALL(cuSurfRefGetArray, NONE, (CUarray *array, CUsurfref surface), (array, surface))
CU_CALL(cuSurfRefSetArray, NONE,
    (CUsurfref surface, CUarray array, unsigned flags), (surface, array, flags))

// Profiling and diagnostics
CU_CALL(cuProfilerStart, NONE, (void), ())
CU_CALL(cuProfilerStop, NONE, (void), ())
CU_CALL(cuProfilerInitialize, NONE,
    (const char *config_file, const char *output_file, unsigned output_mode),
    (config_file, output_file, output_mode))
CU_CALL(cuLogsCurrent, NONE, (void *iterator, unsigned flags), (iterator, flags))
CU_CALL(cuLogsDumpToFile, NONE,
    (void *iterator, const char *path_to_file, unsigned flags), (iterator, path_to_file, flags))
CU_CALL(cuLogsDumpToMemory, NONE,
    (void *iterator, char *buffer, size_t *size, unsigned flags), (iterator, buffer, size, flags))
CU_CALL(cuLogsRegisterCallback, NONE,
    (void *callback_func, void *user_data, void *callback), (callback_func, user_data, callback))
CU_CALL(cuLogsUnregisterCallback, NONE, (void *callback), (callback))
CU_CALL(cuCoredumpGetAttribute, NONE,
    (unsigned attribute, void *value, size_t *size), (attribute, value, size))
CU_CALL(cuCoredumpGetAttributeGlobal, NONE,
    (unsigned attribute, void *value, size_t *size), (attribute, value, size))
CU_CALL(cuCoredumpSetAttribute, NONE,
    (unsigned attribute, void *value, size_t *size), (attribute, value, size))
CU_CALL(cuCoredumpSetAttributeGlobal, NONE,
    (unsigned attribute, void *value, size_t *size), (attribute, value, size))
CU_CALL(cuCheckpointProcessCheckpoint, NONE, (int pid, void *args), (pid, args))
CU_CALL(cuCheckpointProcessGetRestoreThreadId, NONE, (int pid, int *tid), (pid, tid))
CU_CALL(cuCheckpointProcessGetState, NONE, (int pid, void *state), (pid, state))
CU_CALL(cuCheckpointProcessLock, NONE, (int pid, void *args), (pid, args))
CU_CALL(cuCheckpointProcessRestore, NONE, (int pid, void *args), (pid, args))
CU_CALL(cuCheckpointProcessUnlock, NONE, (int pid, void *args), (pid, args))

// Hardware features
CU_CALL(cuTensorMapEncodeIm2col, NONE,
    (CUtensorMap *tensor_map, CUtensorMapDataType tensor_data_type, cuuint32_t tensor_rank,
     void *global_address, const cuuint64_t *global_dim, const cuuint64_t *global_strides,
     const int *pixel_box_lower_corner, const int *pixel_box_upper_corner,
     cuuint32_t channels_per_pixel, cuuint32_t pixels_per_column,
     const cuuint32_t *element_strides, CUtensorMapInterleave interleave,
     CUtensorMapSwizzle swizzle, CUtensorMapL2promotion l2_promotion,
     CUtensorMapFloatOOBfill oob_fill),
    (tensor_map, tensor_data_type, tensor_rank, global_address, global_dim, global_strides,
     pixel_box_lower_corner, pixel_box_upper_corner, channels_per_pixel, pixels_per_column,
     element_strides, interleave, swizzle, l2_promotion, oob_fill))
CU_CALL(cuTensorMapEncodeIm2colWide, NONE,
    (CUtensorMap *tensor_map, CUtensorMapDataType tensor_data_type, cuuint32_t tensor_rank,
     void *global_address, const cuuint64_t *global_dim, const cuuint64_t *global_strides,
     int pixel_box_lower_corner_width, int pixel_box_upper_corner_width,
     cuuint32_t channels_per_pixel, cuuint32_t pixels_per_column,
     const cuuint32_t *element_strides, CUtensorMapInterleave interleave, unsigned mode,
     CUtensorMapSwizzle swizzle, CUtensorMapL2promotion l2_promotion,
     CUtensorMapFloatOOBfill oob_fill),
    (tensor_map, tensor_data_type, tensor_rank, global_address, global_dim, global_strides,
     pixel_box_lower_corner_width, pixel_box_upper_corner_width, channels_per_pixel,
     pixels_per_column, element_strides, interleave, mode, swizzle, l2_promotion, oob_fill))
CU_CALL(cuTensorMapEncodeTiled, NONE,
    (CUtensorMap *tensor_map, CUtensorMapDataType tensor_data_type, cuuint32_t tensor_rank,
     void *global_address, const cuuint64_t *global_dim, const cuuint64_t *global_strides,
     const cuuint32_t *box_dim, const cuuint32_t *element_strides,
     CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
     CUtensorMapL2promotion l2_promotion, CUtensorMapFloatOOBfill oob_fill),
    (tensor_map, tensor_data_type, tensor_rank, global_address, global_dim, global_strides,
     box_dim, element_strides, interleave, swizzle, l2_promotion, oob_fill))
CU_CALL(cuTensorMapReplaceAddress, NONE,
    (CUtensorMap *tensor_map, void *global_address), (tensor_map, global_address))
CU_CALL(cuMulticastAddDevice, NONE,
    (CUmemGenericAllocationHandle mc_handle, CUdevice device), (mc_handle, device))
CU_CALL(cuMulticastBindAddr, NONE,
    (CUmemGenericAllocationHandle mc_handle, size_t mc_offset, CUdeviceptr memptr, size_t size,
     unsigned long long flags),
    (mc_handle, mc_offset, memptr, size, flags))
CU_VARIANT(cuMulticastBindAddr_v2, cuMulticastBindAddr, _v2, 13010, NONE,
    (CUmemGenericAllocationHandle mc_handle, CUdevice device, size_t mc_offset, CUdeviceptr memptr,
     size_t size, unsigned long long flags),
    (mc_handle, device, mc_offset, memptr, size, flags))
CU_CALL(cuMulticastBindMem, NONE,
    (CUmemGenericAllocationHandle mc_handle, size_t mc_offset,
     CUmemGenericAllocationHandle mem_handle, size_t mem_offset, size_t size,
     unsigned long long flags),
    (mc_handle, mc_offset, mem_handle, mem_offset, size, flags))
CU_VARIANT(cuMulticastBindMem_v2, cuMulticastBindMem, _v2, 13010, NONE,
    (CUmemGenericAllocationHandle mc_handle, CUdevice device, size_t mc_offset,
     CUmemGenericAllocationHandle mem_handle, size_t mem_offset, size_t size,
     unsigned long long flags),
    (mc_handle, device, mc_offset, mem_handle, mem_offset, size, flags))
CU_CALL(cuMulticastCreate, NONE,
    (CUmemGenericAllocationHandle *mc_handle, const void *prop), (mc_handle, prop))
CU_CALL(cuMulticastGetGranularity, NONE,
    (size_t *granularity, const void *prop, unsigned option), (granularity, prop, option))
CU_CALL(cuMulticastUnbind, NONE,
    (CUmemGenericAllocationHandle mc_handle, CUdevice device, size_t mc_offset, size_t size),
    (mc_handle, device, mc_offset, size))
CU_CALL(cuCtxFromGreenCtx, NONE, (CUcontext *context, CUgreenCtx ctx), (context, ctx))
CU_CALL(cuCtxGetDevResource, NONE,
    (CUcontext context, void *resource, unsigned type), (context, resource, type))
CU_CALL(cuDevResourceGenerateDesc, NONE,
    (void *desc, void *resources, unsigned nb_resources), (desc, resources, nb_resources))
CU_CALL(cuDevSmResourceSplit, NONE,
    (void *result, unsigned nb_groups, const void *input, void *remainder, unsigned flags,
     void *group_params),
    (result, nb_groups, input, remainder, flags, group_params))
CU_CALL(cuDevSmResourceSplitByCount, NONE,
    (void *result, unsigned *nb_groups, const void *input, void *remainder, unsigned flags,
     unsigned min_count),
    (result, nb_groups, input, remainder, flags, min_count))
CU_CALL(cuDeviceGetDevResource, NONE,
    (CUdevice device, void *resource, unsigned type), (device, resource, type))
CU_CALL(cuGreenCtxCreate, NONE,
    (CUgreenCtx *context, void *desc, CUdevice device, unsigned flags),
    (context, desc, device, flags))
CU_CALL(cuGreenCtxDestroy, NONE, (CUgreenCtx context), (context))
CU_CALL(cuGreenCtxGetDevResource, NONE,
    (CUgreenCtx context, void *resource, unsigned type), (context, resource, type))
CU_CALL(cuGreenCtxGetId, NONE,
    (CUgreenCtx green_ctx, unsigned long long *green_ctx_id), (green_ctx, green_ctx_id))
CU_CALL(cuGreenCtxRecordEvent, NONE, (CUgreenCtx context, CUevent event), (context, event))
CU_CALL(cuGreenCtxStreamCreate, NONE,
    (CUstream *stream, CUgreenCtx green_ctx, unsigned flags, int priority),
    (stream, green_ctx, flags, priority))
CU_CALL(cuGreenCtxWaitEvent, NONE, (CUgreenCtx context, CUevent event), (context, event))
CU_CALL(cuStreamGetDevResource, NONE,
    (CUstream stream, void *resource, unsigned type), (stream, resource, type))
CU_CALL(cuStreamGetGreenCtx, NONE, (CUstream stream, CUgreenCtx *context), (stream, context))

// Other APIs
CU_CALL(cuDestroyExternalMemory, NONE, (CUexternalMemory ext_mem), (ext_mem))
CU_CALL(cuDestroyExternalSemaphore, NONE, (CUexternalSemaphore ext_sem), (ext_sem))
CU_CALL(cuExternalMemoryGetMappedBuffer, NONE,
    (CUdeviceptr *pointer, CUexternalMemory ext_mem, const void *buffer_desc),
    (pointer, ext_mem, buffer_desc))
CU_CALL(cuExternalMemoryGetMappedMipmappedArray, NONE,
    (CUmipmappedArray *mipmap, CUexternalMemory ext_mem, const void *mipmap_desc),
    (mipmap, ext_mem, mipmap_desc))
CU_CALL(cuImportExternalMemory, NONE,
    (CUexternalMemory *ext_mem, const void *mem_handle_desc), (ext_mem, mem_handle_desc))
CU_CALL(cuImportExternalSemaphore, NONE,
    (CUexternalSemaphore *ext_sem, const void *sem_handle_desc), (ext_sem, sem_handle_desc))
CU_CALL(cuSignalExternalSemaphoresAsync, PTSZ,
    (const CUexternalSemaphore *ext_sem_array, const void *params_array, unsigned num_ext_sems,
     CUstream stream),
    (ext_sem_array, params_array, num_ext_sems, stream))
CU_CALL(cuWaitExternalSemaphoresAsync, PTSZ,
    (const CUexternalSemaphore *ext_sem_array, const void *params_array, unsigned num_ext_sems,
     CUstream stream),
    (ext_sem_array, params_array, num_ext_sems, stream))
CU_CALL(cuGraphicsMapResources, PTSZ,
    (unsigned count, CUgraphicsResource *resources, CUstream stream), (count, resources, stream))
CU_CALL(cuGraphicsResourceGetMappedMipmappedArray, NONE,
    (CUmipmappedArray *mipmapped_array, CUgraphicsResource resource), (mipmapped_array, resource))
CU_RENAMED(cuGraphicsResourceGetMappedPointer, _v2, NONE,
    (CUdeviceptr *pointer, size_t *size, CUgraphicsResource resource), (pointer, size, resource))
CU_RENAMED(cuGraphicsResourceSetMapFlags, _v2, NONE,
    (CUgraphicsResource resource, unsigned flags), (resource, flags))
CU_CALL(cuGraphicsSubResourceGetMappedArray, NONE,
    (CUarray *array, CUgraphicsResource resource, unsigned array_index, unsigned mip_level),
    (array, resource, array_index, mip_level))
CU_CALL(cuGraphicsUnmapResources, PTSZ,
    (unsigned count, CUgraphicsResource *resources, CUstream stream), (count, resources, stream))
CU_CALL(cuGraphicsUnregisterResource, NONE, (CUgraphicsResource resource), (resource))
CU_RENAMED(cuGLGetDevices, _v2, NONE,
    (unsigned *cuda_device_count, CUdevice *cuda_devices, unsigned capacity,
     unsigned device_list),
    (cuda_device_count, cuda_devices, capacity, device_list))
CU_CALL(cuGraphicsGLRegisterBuffer, NONE,
    (CUgraphicsResource *cuda_resource, unsigned buffer, unsigned flags),
    (cuda_resource, buffer, flags))
CU_CALL(cuGraphicsGLRegisterImage, NONE,
    (CUgraphicsResource *cuda_resource, unsigned image, unsigned target, unsigned flags),
    (cuda_resource, image, target, flags))
CU_RENAMED(cuGLCtxCreate, _v2, NONE,
    (CUcontext *context, unsigned flags, CUdevice device), (context, flags, device))
CU_CALL(cuGLInit, NONE, (void), ())
CU_RENAMED(cuGLMapBufferObject, _v2, NONE,
    (CUdeviceptr *pointer, size_t *size, unsigned buffer), (pointer, size, buffer))
CU_RENAMED(cuGLMapBufferObjectAsync, _v2, NONE,
    (CUdeviceptr *pointer, size_t *size, unsigned buffer, CUstream stream),
    (pointer, size, buffer, stream))
CU_CALL(cuGLRegisterBufferObject, NONE, (unsigned buffer), (buffer))
CU_CALL(cuGLSetBufferObjectMapFlags, NONE, (unsigned buffer, unsigned flags), (buffer, flags))
CU_CALL(cuGLUnmapBufferObject, NONE, (unsigned buffer), (buffer))
CU_CALL(cuGLUnmapBufferObjectAsync, NONE, (unsigned buffer, CUstream stream), (buffer, stream))
CU_CALL(cuGLUnregisterBufferObject, NONE, (unsigned buffer), (buffer))
CU_CALL(cuEGLStreamConsumerAcquireFrame, NONE,
    (void *conn, CUgraphicsResource *cuda_resource, CUstream *stream, unsigned time),
    (conn, cuda_resource, stream, time))
CU_CALL(cuEGLStreamConsumerConnect, NONE, (void *conn, void *stream), (conn, stream))
CU_CALL(cuEGLStreamConsumerConnectWithFlags, NONE,
    (void *conn, void *stream, unsigned flags), (conn, stream, flags))
CU_CALL(cuEGLStreamConsumerDisconnect, NONE, (void *conn), (conn))
CU_CALL(cuEGLStreamConsumerReleaseFrame, NONE,
    (void *conn, CUgraphicsResource cuda_resource, CUstream *stream), (conn, cuda_resource, stream))
CU_CALL(cuEGLStreamProducerConnect, NONE,
    (void *conn, void *stream, unsigned width, unsigned height), (conn, stream, width, height))
CU_CALL(cuEGLStreamProducerDisconnect, NONE, (void *conn), (conn))
CU_CALL(cuEGLStreamProducerPresentFrame, NONE,
    (void *conn, CUeglFrame eglframe, CUstream *stream), (conn, eglframe, stream))
CU_CALL(cuEGLStreamProducerReturnFrame, NONE,
    (void *conn, CUeglFrame *eglframe, CUstream *stream), (conn, eglframe, stream))
CU_CALL(cuEventCreateFromEGLSync, NONE,
    (CUevent *event, void *egl_sync, unsigned flags), (event, egl_sync, flags))
CU_CALL(cuGraphicsEGLRegisterImage, NONE,
    (CUgraphicsResource *cuda_resource, void *image, unsigned flags), (cuda_resource, image, flags))
CU_CALL(cuGraphicsResourceGetMappedEglFrame, NONE,
    (CUeglFrame *egl_frame, CUgraphicsResource resource, unsigned index, unsigned mip_level),
    (egl_frame, resource, index, mip_level))
CU_CALL(cuGraphicsVDPAURegisterOutputSurface, NONE,
    (CUgraphicsResource *cuda_resource, unsigned vdp_surface, unsigned flags),
    (cuda_resource, vdp_surface, flags))
CU_CALL(cuGraphicsVDPAURegisterVideoSurface, NONE,
    (CUgraphicsResource *cuda_resource, unsigned vdp_surface, unsigned flags),
    (cuda_resource, vdp_surface, flags))
CU_CALL(cuVDPAUCtxCreate, NONE,
    (CUcontext *context, unsigned flags, CUdevice device, unsigned vdp_device,
     void *vdp_get_proc_address),
    (context, flags, device, vdp_device, vdp_get_proc_address))
CU_CALL(cuVDPAUGetDevice, NONE,
    (CUdevice *device, unsigned vdp_device, void *vdp_get_proc_address),
    (device, vdp_device, vdp_get_proc_address))
// clang-format on

#undef CU_CALL
#undef CU_REVISED
#undef CU_VARIANT
#undef CU_RENAMED
#undef CU_ENTRY
#undef CU_SUFFIXED
#undef CU_PLAIN_ALIAS
