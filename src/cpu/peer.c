// Peer access. All devices share the process's memory, so this only keeps the API's books.
#include "cpu/context.h"
#include "cpu/lock.h"

static bool can_access(CUdevice device, CUdevice peer) {
    return device != peer && device_has(ARCH_FIRST_WITH_UNIFIED_ADDRESSING);
}

CUresult cpu_cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
    TRY(device_check(device));
    TRY(device_check(peer));
    return GIVE(can, can_access(device, peer));
}

CUresult cpu_cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute attribute, CUdevice device,
                                     CUdevice peer) {
    TRY(cpu_cuDeviceCanAccessPeer(value, device, peer));
    REQUIRE_OR(device != peer, INVALID_DEVICE);
    switch (attribute) {
    case CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED:
    case CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED:
    case CU_DEVICE_P2P_ATTRIBUTE_CUDA_ARRAY_ACCESS_SUPPORTED: return CUDA_SUCCESS;
    case CU_DEVICE_P2P_ATTRIBUTE_PERFORMANCE_RANK:
    case CU_DEVICE_P2P_ATTRIBUTE_ONLY_PARTIAL_NATIVE_ATOMIC_SUPPORTED: return GIVE(value, 0);
    }
    return CUDA_ERROR_INVALID_VALUE;
}

CUresult cpu_cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
    CUcontext context;
    TRY(context_enter(&context));
    REQUIRE(!flags);
    REQUIRE_OR(peer, INVALID_CONTEXT);
    TRY(context_resolve(&peer));
    REQUIRE_OR(can_access(context->device, peer->device), PEER_ACCESS_UNSUPPORTED);
    HOLD(&contexts_lock);
    REQUIRE_OR(!list_has(&context->peers, peer), PEER_ACCESS_ALREADY_ENABLED);
    return list_push(&context->peers, peer);
}

CUresult cpu_cuCtxDisablePeerAccess(CUcontext peer) {
    CUcontext context;
    TRY(context_enter(&context));
    REQUIRE_OR(handle_is_live(&context_handles, peer), INVALID_CONTEXT);
    HOLD(&contexts_lock);
    REQUIRE_OR(list_remove(&context->peers, peer), PEER_ACCESS_NOT_ENABLED);
    return CUDA_SUCCESS;
}
