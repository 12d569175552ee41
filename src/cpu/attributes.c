// What a device says about itself.
#include <limits.h>

#include "cpu/device.h"
#include "exec/context.h"

#define IS(name, expression)                                                                       \
    case CU_DEVICE_ATTRIBUTE_##name: return (expression)

static int image_limit(CUdevice_attribute attribute) {
    const ArchTextureLimits *limit = devices.arch->limits.textures;
    bool surfaces = device_has(ARCH_FIRST_WITH_SURFACES);
    switch (attribute) {
        IS(MAXIMUM_TEXTURE1D_WIDTH, limit->texture_1d);
        IS(MAXIMUM_TEXTURE1D_LINEAR_WIDTH, limit->texture_1d_linear);
        IS(MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH, limit->texture_1d_mipmap);
        IS(MAXIMUM_TEXTURE1D_LAYERED_WIDTH, limit->layered_1d.x);
        IS(MAXIMUM_TEXTURE1D_LAYERED_LAYERS, limit->layered_1d.y);
        IS(MAXIMUM_TEXTURE2D_WIDTH, limit->texture_2d.x);
        IS(MAXIMUM_TEXTURE2D_HEIGHT, limit->texture_2d.y);
        IS(MAXIMUM_TEXTURE2D_LINEAR_WIDTH, limit->texture_2d_linear.x);
        IS(MAXIMUM_TEXTURE2D_LINEAR_HEIGHT, limit->texture_2d_linear.y);
        IS(MAXIMUM_TEXTURE2D_LINEAR_PITCH, limit->texture_2d_linear.z);
        IS(MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH, limit->texture_2d_mipmap.x);
        IS(MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT, limit->texture_2d_mipmap.y);
        IS(MAXIMUM_TEXTURE2D_GATHER_WIDTH, limit->gather.x);
        IS(MAXIMUM_TEXTURE2D_GATHER_HEIGHT, limit->gather.y);
        IS(CAN_TEX2D_GATHER, limit->gather.x > 0);
        IS(MAXIMUM_TEXTURE2D_LAYERED_WIDTH, limit->layered_2d.x);
        IS(MAXIMUM_TEXTURE2D_LAYERED_HEIGHT, limit->layered_2d.y);
        IS(MAXIMUM_TEXTURE2D_LAYERED_LAYERS, limit->layered_2d.z);
        IS(MAXIMUM_TEXTURE3D_WIDTH, limit->texture_3d.x);
        IS(MAXIMUM_TEXTURE3D_HEIGHT, limit->texture_3d.y);
        IS(MAXIMUM_TEXTURE3D_DEPTH, limit->texture_3d.z);
        IS(MAXIMUM_TEXTURECUBEMAP_WIDTH, limit->cubemap);
        IS(MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH, limit->layered_cubemap.x);
        IS(MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS, limit->layered_cubemap.y);
        IS(MAXIMUM_SURFACE1D_WIDTH, limit->surface_1d);
        IS(MAXIMUM_SURFACE2D_WIDTH, limit->surface_2d.x);
        IS(MAXIMUM_SURFACE2D_HEIGHT, limit->surface_2d.y);
        IS(MAXIMUM_SURFACE3D_WIDTH, limit->surface_3d.x);
        IS(MAXIMUM_SURFACE3D_HEIGHT, limit->surface_3d.y);
        IS(MAXIMUM_SURFACE3D_DEPTH, limit->surface_3d.z);
        IS(MAXIMUM_SURFACE1D_LAYERED_WIDTH, surfaces * limit->layered_1d.x);
        IS(MAXIMUM_SURFACE1D_LAYERED_LAYERS, surfaces * limit->layered_1d.y);
        IS(MAXIMUM_SURFACE2D_LAYERED_WIDTH, surfaces * limit->layered_2d.x);
        IS(MAXIMUM_SURFACE2D_LAYERED_HEIGHT, surfaces * limit->layered_2d.y);
        IS(MAXIMUM_SURFACE2D_LAYERED_LAYERS, surfaces * limit->layered_2d.z);
        IS(MAXIMUM_SURFACECUBEMAP_WIDTH, surfaces * limit->cubemap);
        IS(MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH, surfaces * limit->layered_cubemap.x);
        IS(MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS, surfaces * limit->layered_cubemap.y);
    default: return 0;
    }
}

// What is named neither here nor above is a feature that the CPU device lacks, and is 0.
static int attribute_value(CUdevice_attribute attribute, CUdevice device) {
    const Arch *arch = devices.arch;
    const ArchLimits *limit = &arch->limits;
    bool is_plain_cpu = !devices.card;
    switch (attribute) {
        IS(COMPUTE_CAPABILITY_MAJOR, (int)arch->number / 10);
        IS(COMPUTE_CAPABILITY_MINOR, (int)arch->number % 10);
        IS(MULTIPROCESSOR_COUNT, device_multiprocessors());
        IS(WARP_SIZE, 32);
        IS(CLOCK_RATE, is_plain_cpu ? EXEC_CLOCK_KHZ : arch->clock_mhz * 1000);
        IS(MEMORY_CLOCK_RATE, arch->memory_clock_mhz * 1000);
        IS(GLOBAL_MEMORY_BUS_WIDTH, is_plain_cpu ? 128 : arch->memory_bus_bits);
        IS(L2_CACHE_SIZE, arch->l2_kib * 1024);
        IS(INTEGRATED, arch->integrated);
        IS(PCI_BUS_ID, device + 1);
        IS(MULTI_GPU_BOARD_GROUP_ID, device);
        IS(NUMA_ID, -1);
        IS(KERNEL_EXEC_TIMEOUT, exec_timeout_seconds() > 0);
        IS(SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO, 2);

        IS(MAX_THREADS_PER_BLOCK, limit->threads_per_block);
        IS(MAX_THREADS_PER_MULTIPROCESSOR, limit->threads_per_multiprocessor);
        IS(MAX_BLOCKS_PER_MULTIPROCESSOR, limit->blocks_per_multiprocessor);
        IS(MAX_BLOCK_DIM_X, limit->block.x);
        IS(MAX_BLOCK_DIM_Y, limit->block.y);
        IS(MAX_BLOCK_DIM_Z, limit->block.z);
        IS(MAX_GRID_DIM_X, limit->grid.x);
        IS(MAX_GRID_DIM_Y, limit->grid.y);
        IS(MAX_GRID_DIM_Z, limit->grid.z);
        IS(MAX_REGISTERS_PER_BLOCK, limit->registers_per_block);
        IS(MAX_REGISTERS_PER_MULTIPROCESSOR, limit->registers_per_multiprocessor);
        IS(MAX_SHARED_MEMORY_PER_BLOCK, limit->shared_per_block);
        IS(MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, limit->shared_per_block_optin);
        IS(MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, limit->shared_per_multiprocessor);
        IS(RESERVED_SHARED_MEMORY_PER_BLOCK, limit->shared_reserved);
        IS(TOTAL_CONSTANT_MEMORY, limit->constant_memory);
        IS(MAX_PITCH, INT_MAX);
        IS(TEXTURE_ALIGNMENT, limit->texture_alignment);
        IS(SURFACE_ALIGNMENT, limit->texture_alignment);
        IS(TEXTURE_PITCH_ALIGNMENT, limit->texture_pitch_alignment);
        IS(MAX_PERSISTING_L2_CACHE_SIZE, device_has(80) ? arch->l2_kib * 768 : 0);
        IS(MAX_ACCESS_POLICY_WINDOW_SIZE, device_has(80) ? (128 << 20) - 4096 : 0);
        IS(MEM_SYNC_DOMAIN_COUNT, 1);

        IS(GPU_OVERLAP, device_has(11));
        IS(ASYNC_ENGINE_COUNT, device_has(11) + device_has(20));
        IS(CONCURRENT_KERNELS, device_has(ARCH_FIRST_WITH_CONCURRENT_KERNELS));
        IS(STREAM_PRIORITIES_SUPPORTED, device_has(ARCH_FIRST_WITH_STREAM_PRIORITIES));
        IS(COOPERATIVE_LAUNCH, device_has(ARCH_FIRST_WITH_COOPERATIVE_LAUNCH));
        IS(COMPUTE_PREEMPTION_SUPPORTED, device_has(60));
        IS(GLOBAL_L1_CACHE_SUPPORTED, device_has(20));
        IS(LOCAL_L1_CACHE_SUPPORTED, device_has(20));
        IS(CAN_USE_64_BIT_STREAM_MEM_OPS, device_has(35));
        IS(CAN_USE_STREAM_WAIT_VALUE_NOR, device_has(70));

        IS(CAN_MAP_HOST_MEMORY, device_has(ARCH_FIRST_WITH_MAPPED_HOST_MEMORY));
        IS(IPC_EVENT_SUPPORTED, device_has(ARCH_FIRST_WITH_UNIFIED_ADDRESSING));
        IS(HOST_REGISTER_SUPPORTED, 1);
        IS(READ_ONLY_HOST_REGISTER_SUPPORTED, 1);
        IS(UNIFIED_ADDRESSING, device_has(ARCH_FIRST_WITH_UNIFIED_ADDRESSING));
        IS(CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM, device_has(ARCH_FIRST_WITH_UNIFIED_ADDRESSING));
        IS(MANAGED_MEMORY, device_has(ARCH_FIRST_WITH_MANAGED_MEMORY));
        IS(CONCURRENT_MANAGED_ACCESS, device_has(ARCH_FIRST_WITH_CONCURRENT_MANAGED_ACCESS));
        IS(MEMORY_POOLS_SUPPORTED, device_has(35));
        IS(VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, device_has(35));
        IS(HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED, device_has(35));
        IS(PAGEABLE_MEMORY_ACCESS, is_plain_cpu);
        IS(PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES, is_plain_cpu);
        IS(DIRECT_MANAGED_MEM_ACCESS_FROM_HOST, is_plain_cpu);
        IS(HOST_NATIVE_ATOMIC_SUPPORTED, is_plain_cpu);
    default: return image_limit(attribute);
    }
}

CUresult cpu_cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    TRY(device_check(device));
    REQUIRE(attribute > 0 && attribute < CU_DEVICE_ATTRIBUTE_MAX);
    return GIVE(value, attribute_value(attribute, device));
}

CUresult cpu_cuDeviceComputeCapability(int *major, int *minor, CUdevice device) {
    TRY(cpu_cuDeviceGetAttribute(major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
    return cpu_cuDeviceGetAttribute(minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
}

CUresult cpu_cuDeviceGetProperties(CUdevprop *properties, CUdevice device) {
    TRY(device_check(device));
    const ArchLimits *limit = &devices.arch->limits;
    CUdevprop ours = {
        .maxThreadsPerBlock = limit->threads_per_block,
        .maxThreadsDim = {limit->block.x, limit->block.y, limit->block.z},
        .maxGridSize = {limit->grid.x, limit->grid.y, limit->grid.z},
        .sharedMemPerBlock = limit->shared_per_block,
        .totalConstantMemory = limit->constant_memory,
        .SIMDWidth = attribute_value(CU_DEVICE_ATTRIBUTE_WARP_SIZE, device),
        .memPitch = attribute_value(CU_DEVICE_ATTRIBUTE_MAX_PITCH, device),
        .regsPerBlock = limit->registers_per_block,
        .clockRate = attribute_value(CU_DEVICE_ATTRIBUTE_CLOCK_RATE, device),
        .textureAlign = limit->texture_alignment,
    };
    return GIVE(properties, ours);
}

CUresult cpu_cuDeviceGetTexture1DLinearMaxWidth(size_t *width, CUarray_format format,
                                                unsigned channels, CUdevice device) {
    (void)format, (void)channels;
    TRY(device_check(device));
    return GIVE(width, (size_t)devices.arch->limits.textures->texture_1d_linear);
}

CUresult cpu_cuDeviceGetExecAffinitySupport(int *supported, CUexecAffinityType type,
                                            CUdevice device) {
    TRY(device_check(device));
    REQUIRE(type < CU_EXEC_AFFINITY_TYPE_MAX);
    return GIVE(supported, 0);
}
