// Host back end on OpenCL: the first platform's CPU device and one in-order queue.
// BENCH_OPENCL is the absolute path of the workload's file, as a string literal. The environment
// variable BENCH_OPENCL_FLAGS, if set, holds the options for building the kernels.
#ifndef BENCH_BACKEND_OPENCL_H
#define BENCH_BACKEND_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#define LAUNCH(kernel, grid, block, ...)                                                           \
    do {                                                                                           \
        static const cl_kernel handle = backend::find_kernel(#kernel);                             \
        backend::launch(handle, grid, block, ##__VA_ARGS__);                                       \
    } while (0)

using float4 = cl_float4;
using uchar4 = cl_uchar4;

struct dim3 {
    size_t x, y, z;
    dim3(size_t x, size_t y = 1, size_t z = 1) : x(x), y(y), z(z) {}
};

template <class T> struct DevicePtr {
    cl_mem memory;
    explicit DevicePtr(cl_mem memory) : memory(memory) {}
    operator cl_mem() const { return memory; }
};

namespace backend {

using Memory = cl_mem;

inline void require(cl_int status, const char *call) {
    if (status == CL_SUCCESS) return;
    std::fprintf(stderr, "FAILED: %s returned %d\n", call, status);
    std::exit(1);
}

struct Device {
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;

    Device() {
        cl_platform_id platform;
        cl_int status;
        require(clGetPlatformIDs(1, &platform, nullptr), "clGetPlatformIDs");
        require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &id, nullptr), "clGetDeviceIDs");
        context = clCreateContext(nullptr, 1, &id, nullptr, nullptr, &status);
        require(status, "clCreateContext");
        queue = clCreateCommandQueue(context, id, 0, &status);
        require(status, "clCreateCommandQueue");
    }
};

inline const Device &device() {
    static const Device instance;
    return instance;
}

inline cl_program build_program() {
    const char *source = "#include \"" BENCH_OPENCL "\"\n";
    cl_int status;
    cl_program program = clCreateProgramWithSource(device().context, 1, &source, nullptr, &status);
    require(status, "clCreateProgramWithSource");
    const char *flags = std::getenv("BENCH_OPENCL_FLAGS");
    status = clBuildProgram(program, 1, &device().id, flags, nullptr, nullptr);
    if (status != CL_SUCCESS) {
        std::vector<char> log(1 << 20);
        clGetProgramBuildInfo(program, device().id, CL_PROGRAM_BUILD_LOG, log.size() - 1,
                              log.data(), nullptr);
        std::fprintf(stderr, "%s\n", log.data());
    }
    require(status, "clBuildProgram");
    return program;
}

inline cl_kernel find_kernel(const char *name) {
    static const cl_program program = build_program();
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    require(status, "clCreateKernel");
    return kernel;
}

template <class... Args> void launch(cl_kernel kernel, dim3 grid, dim3 block, Args... args) {
    [[maybe_unused]] cl_uint index = 0;
    (require(clSetKernelArg(kernel, index++, sizeof args, &args), "clSetKernelArg"), ...);
    const size_t local[] = {block.x, block.y, block.z};
    const size_t global[] = {grid.x * block.x, grid.y * block.y, grid.z * block.z};
    const cl_uint rank = global[2] > 1 ? 3 : global[1] > 1 ? 2 : 1;
    require(clEnqueueNDRangeKernel(device().queue, kernel, rank, nullptr, global, local, 0, nullptr,
                                   nullptr),
            "clEnqueueNDRangeKernel");
}

inline Memory allocate(size_t bytes) {
    cl_int status;
    Memory memory = clCreateBuffer(device().context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
    require(status, "clCreateBuffer");
    return memory;
}

inline void upload(Memory to, const void *from, size_t bytes) {
    require(clEnqueueWriteBuffer(device().queue, to, CL_TRUE, 0, bytes, from, 0, nullptr, nullptr),
            "clEnqueueWriteBuffer");
}

inline void download(void *to, Memory from, size_t bytes) {
    require(clEnqueueReadBuffer(device().queue, from, CL_TRUE, 0, bytes, to, 0, nullptr, nullptr),
            "clEnqueueReadBuffer");
}

inline void synchronize() { require(clFinish(device().queue), "clFinish"); }

} // namespace backend

#endif
