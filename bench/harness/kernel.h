// Lets one kernel text be both CUDA and OpenCL C. Kernels are spelt as CUDA, except for thread
// indices and pointer address spaces, which expand to each language's own idiom.
#ifndef BENCH_KERNEL_H
#define BENCH_KERNEL_H

#ifdef __OPENCL_VERSION__

#define HAS_WARPS 0
#define GLOBAL __global
#define LOCAL __local

// OpenCL's indices are 64 bits wide, and Intel's vectoriser turns a plain `int i =
// get_global_id(0)` into gathers and scatters, up to five times slower. Each of these two
// spellings avoids that and each wins on some kernels, so `compare` tries both.
#ifdef COMPOSED_INDEX
#define INDEX(query) (query)
#define GLOBAL_INDEX(d) ((int)get_group_id(d) * (int)get_local_size(d) + (int)get_local_id(d))
#else
static size_t fits_int(size_t index) {
    __builtin_assume(index <= INT_MAX);
    return index;
}
#define INDEX(query) fits_int(query)
#define GLOBAL_INDEX(d) fits_int(get_global_id(d))
#endif

#define THREAD_X INDEX(get_local_id(0))
#define THREAD_Y INDEX(get_local_id(1))
#define BLOCK_X INDEX(get_group_id(0))
#define BLOCK_Y INDEX(get_group_id(1))
#define GLOBAL_X GLOBAL_INDEX(0)
#define GLOBAL_Y GLOBAL_INDEX(1)
#define GLOBAL_Z GLOBAL_INDEX(2)
#define GLOBAL_SIZE_X INDEX(get_global_size(0))

#define __global__ __kernel
#define __device__
#define __shared__ __local
#define __syncthreads() barrier(CLK_LOCAL_MEM_FENCE)
#define atomicAdd atomic_add
#define make_float4(x, y, z, w) ((float4)(x, y, z, w))

#define cosf cos
#define expf exp
#define fabsf fabs
#define floorf floor
#define fmaxf fmax
#define fminf fmin
#define logf log
#define rsqrtf rsqrt
#define sqrtf sqrt

#else

#define HAS_WARPS 1
#define GLOBAL
#define LOCAL

#define THREAD_X threadIdx.x
#define THREAD_Y threadIdx.y
#define BLOCK_X blockIdx.x
#define BLOCK_Y blockIdx.y
#define GLOBAL_X (blockIdx.x * blockDim.x + threadIdx.x)
#define GLOBAL_Y (blockIdx.y * blockDim.y + threadIdx.y)
#define GLOBAL_Z (blockIdx.z * blockDim.z + threadIdx.z)
#define GLOBAL_SIZE_X (gridDim.x * blockDim.x)

#endif

#endif
