#include "runtime/copy.h"

#include <string.h>

#include "runtime/arrays.h"
#include "runtime/modules.h"

// Calls the driver's synchronous function, or its asynchronous one.
#define IN_ORDER(order, function, ...)                                                             \
    ((order).blocking && !(order).stream                                                           \
         ? (Status)function(__VA_ARGS__)                                                           \
         : settle(function##Async(__VA_ARGS__, (order).stream), order))

static Status settle(CUresult status, Order order) {
    return status || !order.blocking ? status : cuStreamSynchronize(order.stream);
}

static bool is_direction(Direction direction) { return (unsigned)direction <= cudaMemcpyDefault; }

static bool leaves_host(Direction direction) {
    return direction == cudaMemcpyHostToHost || direction == cudaMemcpyHostToDevice;
}

static bool reaches_host(Direction direction) {
    return direction == cudaMemcpyHostToHost || direction == cudaMemcpyDeviceToHost;
}

Status copy_bytes(void *to, const void *from, size_t count, Direction direction, Order order) {
    if (!count) return cudaSuccess;
    CUdeviceptr target = (CUdeviceptr)to, source = (CUdeviceptr)from;
    switch (direction) {
    case cudaMemcpyHostToDevice: return IN_ORDER(order, cuMemcpyHtoD, target, from, count);
    case cudaMemcpyDeviceToHost: return IN_ORDER(order, cuMemcpyDtoH, to, source, count);
    case cudaMemcpyDeviceToDevice: return IN_ORDER(order, cuMemcpyDtoD, target, source, count);
    case cudaMemcpyHostToHost:
    case cudaMemcpyDefault: return IN_ORDER(order, cuMemcpy, target, source, count);
    default: return cudaErrorInvalidMemcpyDirection;
    }
}

// `on_host` is what the direction says of the symbol's side.
static Status symbol_side(void **address, const void *symbol, size_t count, size_t offset,
                          bool on_host) {
    TRY(variable_range(address, symbol, offset, count));
    return on_host ? cudaErrorInvalidMemcpyDirection : cudaSuccess;
}

Status copy_to_symbol(const void *symbol, const void *from, size_t count, size_t offset,
                      Direction direction, Order order) {
    void *to = NULL;
    if (count) TRY(symbol_side(&to, symbol, count, offset, reaches_host(direction)));
    return copy_bytes(to, from, count, direction, order);
}

Status copy_from_symbol(void *to, const void *symbol, size_t count, size_t offset,
                        Direction direction, Order order) {
    void *from = NULL;
    if (count) TRY(symbol_side(&from, symbol, count, offset, leaves_host(direction)));
    return copy_bytes(to, from, count, direction, order);
}

// Checks one side of a copy, and fills in the strides that a single row or slice may leave zero.
static Status check_side(CUmemorytype *type, Place *place, struct cudaExtent extent,
                         Direction direction, bool on_host) {
    if (place->in_array) {
        *type = CU_MEMORYTYPE_ARRAY;
        return on_host ? cudaErrorInvalidMemcpyDirection : cudaSuccess;
    }
    *type = on_host                          ? CU_MEMORYTYPE_HOST
            : direction == cudaMemcpyDefault ? CU_MEMORYTYPE_UNIFIED
                                             : CU_MEMORYTYPE_DEVICE;
    if (place->pitch < extent.width) {
        if (extent.height > 1 || extent.depth > 1) return cudaErrorInvalidPitchValue;
        if (place->pitch) return cudaErrorInvalidValue;
        place->pitch = place->x + extent.width;
    }
    if (place->rows_per_slice < extent.height) {
        if (extent.depth > 1) return cudaErrorInvalidPitchValue;
        if (place->rows_per_slice) return cudaErrorInvalidValue;
        place->rows_per_slice = place->y + extent.height;
    }
    return cudaSuccess;
}

#define SET_SIDE(copy, side, place)                                                                \
    do {                                                                                           \
        bool on_host = (copy)->side##MemoryType == CU_MEMORYTYPE_HOST;                             \
        (copy)->side##Host = on_host ? (void *)(place).memory : NULL;                              \
        (copy)->side##Device = on_host ? 0 : (CUdeviceptr)(place).memory;                          \
        (copy)->side##Array = (CUarray)(place).array;                                              \
        (copy)->side##XInBytes = (place).x;                                                        \
        (copy)->side##Y = (place).y;                                                               \
        (copy)->side##Z = (place).z;                                                               \
        (copy)->side##Pitch = (place).pitch;                                                       \
        (copy)->side##Height = (place).rows_per_slice;                                             \
    } while (0)

// The extent's width counts bytes.
static Status describe(CUDA_MEMCPY3D *copy, Place to, Place from, struct cudaExtent extent,
                       Direction direction) {
    if (!is_direction(direction)) return cudaErrorInvalidMemcpyDirection;
    memset(copy, 0, sizeof *copy);
    copy->WidthInBytes = extent.width;
    copy->Height = extent.height;
    copy->Depth = extent.depth;
    TRY(check_side(&copy->srcMemoryType, &from, extent, direction, leaves_host(direction)));
    TRY(check_side(&copy->dstMemoryType, &to, extent, direction, reaches_host(direction)));
    SET_SIDE(copy, src, from);
    SET_SIDE(copy, dst, to);
    return cudaSuccess;
}

static bool is_empty(struct cudaExtent extent) {
    return !extent.width || !extent.height || !extent.depth;
}

Status copy_rectangle(Place to, Place from, size_t width, size_t height, Direction direction,
                      Order order) {
    struct cudaExtent extent = {width, height, 1};
    if (is_empty(extent)) return cudaSuccess;
    CUDA_MEMCPY3D copy;
    TRY(describe(&copy, to, from, extent, direction));
    return IN_ORDER(order, cuMemcpy3D, &copy);
}

// The bytes in a row of the place's array, which must hold `count` more; SIZE_MAX for memory.
static Status row_size(size_t *row, Place place, size_t count) {
    *row = SIZE_MAX;
    if (!place.in_array) return cudaSuccess;
    struct cudaExtent extent;
    size_t element;
    TRY(array_describe(NULL, &extent, NULL, place.array));
    TRY(array_element_size(&element, place.array));
    *row = extent.width * element;
    size_t rows = extent.height ? extent.height : 1;
    bool fits = place.x < *row && place.y < rows && count <= (rows - place.y) * *row - place.x;
    return fits ? cudaSuccess : cudaErrorInvalidValue;
}

static void advance(Place *place, size_t row, size_t count) {
    if (place->in_array) {
        place->y += (place->x + count) / row;
        place->x = (place->x + count) % row;
    } else {
        place->memory = (const char *)place->memory + count;
    }
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

Status copy_wrapping(Place to, Place from, size_t count, Direction direction, Order order) {
    if (!count) return cudaSuccess;
    size_t to_row, from_row;
    TRY(row_size(&to_row, to, count));
    TRY(row_size(&from_row, from, count));
    while (count) {
        size_t width = smaller(count, smaller(to_row - to.x, from_row - from.x));
        bool whole_rows =
            (!to.in_array || width == to_row) && (!from.in_array || width == from_row);
        size_t height = whole_rows ? count / width : 1;
        to.pitch = from.pitch = width;
        TRY(copy_rectangle(to, from, width, height, direction, order));
        advance(&to, to_row, width * height);
        advance(&from, from_row, width * height);
        count -= width * height;
    }
    return cudaSuccess;
}

// Raises `element` to the array's element size, if the side is an array.
static Status volume_side(Place *place, size_t *element, cudaArray_t array,
                          struct cudaPitchedPtr memory, struct cudaPos at) {
    if (!array == !memory.ptr) return cudaErrorInvalidValue;
    *place =
        (Place){memory.ptr, memory.pitch, memory.ysize, array, at.x, at.y, at.z, array != NULL};
    if (!array) return cudaSuccess;
    size_t size;
    TRY(array_element_size(&size, array));
    if (*element && *element != size) return cudaErrorInvalidValue;
    *element = size;
    place->x *= size;
    return cudaSuccess;
}

Status describe_volume(CUDA_MEMCPY3D *copy, const struct cudaMemcpy3DParms *parameters) {
    if (!parameters) return cudaErrorInvalidValue;
    Place to, from;
    size_t element = 0;
    TRY(volume_side(&from, &element, parameters->srcArray, parameters->srcPtr, parameters->srcPos));
    TRY(volume_side(&to, &element, parameters->dstArray, parameters->dstPtr, parameters->dstPos));
    struct cudaExtent extent = parameters->extent;
    if (element) extent.width *= element;
    return describe(copy, to, from, extent, parameters->kind);
}

Status copy_volume(const struct cudaMemcpy3DParms *copy, Order order) {
    if (copy && is_empty(copy->extent)) return cudaSuccess;
    CUDA_MEMCPY3D described;
    TRY(describe_volume(&described, copy));
    return IN_ORDER(order, cuMemcpy3D, &described);
}

Status copy_peer(void *to, int to_device, const void *from, int from_device, size_t count,
                 Order order) {
    CUcontext target, source;
    TRY(context_primary(&target, to_device));
    TRY(context_primary(&source, from_device));
    if (!count) return cudaSuccess;
    return IN_ORDER(order, cuMemcpyPeer, (CUdeviceptr)to, target, (CUdeviceptr)from, source, count);
}

Status copy_peer_volume(const struct cudaMemcpy3DPeerParms *copy, Order order) {
    if (!copy) return cudaErrorInvalidValue;
    struct cudaMemcpy3DParms plain = {
        copy->srcArray, copy->srcPos, copy->srcPtr, copy->dstArray,
        copy->dstPos,   copy->dstPtr, copy->extent, cudaMemcpyDeviceToDevice};
    // The peer form has the contexts where the plain one has reserved fields.
    union {
        CUDA_MEMCPY3D plain;
        CUDA_MEMCPY3D_PEER peer;
    } described;
    TRY(describe_volume(&described.plain, &plain));
    TRY(context_primary(&described.peer.srcContext, copy->srcDevice));
    TRY(context_primary(&described.peer.dstContext, copy->dstDevice));
    return is_empty(copy->extent) ? cudaSuccess : IN_ORDER(order, cuMemcpy3DPeer, &described.peer);
}

Status describe_bytes(CUDA_MEMCPY3D *copy, void *to, const void *from, size_t count,
                      Direction direction) {
    return describe(copy, in_memory(to, count), in_memory(from, count),
                    (struct cudaExtent){count, 1, 1}, direction);
}

Status describe_to_symbol(CUDA_MEMCPY3D *copy, const void *symbol, const void *from, size_t count,
                          size_t offset, Direction direction) {
    void *to;
    TRY(symbol_side(&to, symbol, count, offset, reaches_host(direction)));
    return describe_bytes(copy, to, from, count, direction);
}

Status describe_from_symbol(CUDA_MEMCPY3D *copy, void *to, const void *symbol, size_t count,
                            size_t offset, Direction direction) {
    void *from;
    TRY(symbol_side(&from, symbol, count, offset, leaves_host(direction)));
    return describe_bytes(copy, to, from, count, direction);
}

#define GET_SIDE(parameters, copy, side, element)                                                  \
    do {                                                                                           \
        (parameters)->side##Pos =                                                                  \
            (struct cudaPos){(copy)->side##XInBytes, (copy)->side##Y, (copy)->side##Z};            \
        if ((copy)->side##MemoryType == CU_MEMORYTYPE_ARRAY) {                                     \
            (parameters)->side##Array = (cudaArray_t)(copy)->side##Array;                          \
            TRY(array_element_size(&(element), (parameters)->side##Array));                        \
            (parameters)->side##Pos.x /= (element);                                                \
        } else {                                                                                   \
            bool on_host = (copy)->side##MemoryType == CU_MEMORYTYPE_HOST;                         \
            void *memory = on_host ? (void *)(copy)->side##Host : (void *)(copy)->side##Device;    \
            (parameters)->side##Ptr =                                                              \
                (struct cudaPitchedPtr){memory, (copy)->side##Pitch, 0, (copy)->side##Height};     \
        }                                                                                          \
    } while (0)

Status volume_of_description(struct cudaMemcpy3DParms *parameters, const CUDA_MEMCPY3D *copy) {
    if (!parameters) return cudaErrorInvalidValue;
    memset(parameters, 0, sizeof *parameters);
    size_t element = 1;
    GET_SIDE(parameters, copy, src, element);
    GET_SIDE(parameters, copy, dst, element);
    parameters->extent =
        (struct cudaExtent){copy->WidthInBytes / element, copy->Height, copy->Depth};
    CUmemorytype from = copy->srcMemoryType, to = copy->dstMemoryType;
    if (from == CU_MEMORYTYPE_UNIFIED || to == CU_MEMORYTYPE_UNIFIED)
        parameters->kind = cudaMemcpyDefault;
    else if (from == CU_MEMORYTYPE_HOST)
        parameters->kind = to == CU_MEMORYTYPE_HOST ? cudaMemcpyHostToHost : cudaMemcpyHostToDevice;
    else
        parameters->kind =
            to == CU_MEMORYTYPE_HOST ? cudaMemcpyDeviceToHost : cudaMemcpyDeviceToDevice;
    return cudaSuccess;
}

Status fill_bytes(void *to, int value, size_t count, Order order) {
    return count ? IN_ORDER(order, cuMemsetD8, (CUdeviceptr)to, value, count) : cudaSuccess;
}

Status fill_rectangle(void *to, size_t pitch, int value, size_t width, size_t height, Order order) {
    if (!width || height <= 1) return fill_bytes(to, value, width * height, order);
    return IN_ORDER(order, cuMemsetD2D8, (CUdeviceptr)to, pitch, value, width, height);
}

Status fill_volume(struct cudaPitchedPtr to, int value, struct cudaExtent extent, Order order) {
    if (is_empty(extent)) return cudaSuccess;
    if (extent.height > to.ysize && (to.ysize || extent.depth > 1)) return cudaErrorInvalidValue;
    if (extent.height == to.ysize)
        return fill_rectangle(to.ptr, to.pitch, value, extent.width, extent.height * extent.depth,
                              order);
    for (size_t z = 0; z < extent.depth; z++)
        TRY(fill_rectangle((char *)to.ptr + z * to.ysize * to.pitch, to.pitch, value, extent.width,
                           extent.height, order));
    return cudaSuccess;
}
