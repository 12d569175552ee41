// Copies and fills.
#ifndef ANYWARP_RUNTIME_COPY_H
#define ANYWARP_RUNTIME_COPY_H

#include "runtime/status.h"

// Where the work goes, and whether the call is one of the synchronous ones. Their stream is null,
// or the thread's own.
typedef struct Order {
    CUstream stream;
    bool blocking;
} Order;

// One side of a copy: memory with a pitch, or a place in an array. `x` counts bytes.
typedef struct Place {
    const void *memory;
    size_t pitch, rows_per_slice;
    cudaArray_const_t array;
    size_t x, y, z;
    bool in_array;
} Place;

static inline Place in_memory(const void *memory, size_t pitch) {
    return (Place){.memory = memory, .pitch = pitch};
}

static inline Place in_array(cudaArray_const_t array, size_t x, size_t y) {
    return (Place){.array = array, .x = x, .y = y, .in_array = true};
}

typedef enum cudaMemcpyKind Direction;

Status copy_bytes(void *to, const void *from, size_t count, Direction direction, Order order);
Status copy_to_symbol(const void *symbol, const void *from, size_t count, size_t offset,
                      Direction direction, Order order);
Status copy_from_symbol(void *to, const void *symbol, size_t count, size_t offset,
                        Direction direction, Order order);
Status copy_rectangle(Place to, Place from, size_t width, size_t height, Direction direction,
                      Order order);
// Takes an array's rows as one run of bytes.
Status copy_wrapping(Place to, Place from, size_t count, Direction direction, Order order);
Status copy_volume(const struct cudaMemcpy3DParms *copy, Order order);
Status copy_peer(void *to, int to_device, const void *from, int from_device, size_t count,
                 Order order);
Status copy_peer_volume(const struct cudaMemcpy3DPeerParms *copy, Order order);

// The driver's descriptions of copies, for graph nodes.
Status describe_bytes(CUDA_MEMCPY3D *copy, void *to, const void *from, size_t count,
                      Direction direction);
Status describe_to_symbol(CUDA_MEMCPY3D *copy, const void *symbol, const void *from, size_t count,
                          size_t offset, Direction direction);
Status describe_from_symbol(CUDA_MEMCPY3D *copy, void *to, const void *symbol, size_t count,
                            size_t offset, Direction direction);
Status describe_volume(CUDA_MEMCPY3D *copy, const struct cudaMemcpy3DParms *parameters);
Status volume_of_description(struct cudaMemcpy3DParms *parameters, const CUDA_MEMCPY3D *copy);

Status fill_bytes(void *to, int value, size_t count, Order order);
Status fill_rectangle(void *to, size_t pitch, int value, size_t width, size_t height, Order order);
Status fill_volume(struct cudaPitchedPtr to, int value, struct cudaExtent extent, Order order);

#endif
