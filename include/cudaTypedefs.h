// PFN_name, the type of a pointer to each entry point, for use with cuGetProcAddress.
#ifndef ANYWARP_CUDA_TYPEDEFS_H
#define ANYWARP_CUDA_TYPEDEFS_H

#include "cuda.h"

#define CU_ENTRY(identifier, name, suffix, since, streams, parameters, arguments)                  \
    typedef CUresult(*PFN_##identifier) parameters;
#include "anywarp/driver/entries.h"

// Of the names that carry a release, those that programs cannot do without.
typedef PFN_cuGetProcAddress_v1 PFN_cuGetProcAddress_v11030;
typedef PFN_cuGetProcAddress PFN_cuGetProcAddress_v12000;
typedef PFN_cuTensorMapEncodeTiled PFN_cuTensorMapEncodeTiled_v12000;
typedef PFN_cuTensorMapEncodeIm2col PFN_cuTensorMapEncodeIm2col_v12000;

#endif
