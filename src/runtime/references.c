#include "runtime/references.h"

#include <string.h>

#include "runtime/modules.h"
#include "runtime/textures.h"

typedef enum Bound { BOUND_LINEAR, BOUND_PITCHED, BOUND_ARRAY, BOUND_MIPMAP } Bound;

typedef struct Binding {
    struct Binding *next;
    ContextId context;
    Reference reference;
    Bound to;
    Channels channels;
    size_t offset;
    unsigned char applied[sizeof(struct textureReference)]; // the fields that the driver was given
} Binding;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Binding *bindings;
// Lets the launches of programs without references skip the lock.
static atomic_bool ever_bound;

static Status apply_sampling(Binding *binding) {
    const struct textureReference *fields = binding->reference.host;
    // Old code reads halves through a normalizing texture<unsigned short>.
    bool normalizes =
        binding->reference.reads_normalized && binding->channels.f != cudaChannelFormatKindFloat;
    struct cudaTextureDesc wanted = {
        .filterMode = binding->to == BOUND_LINEAR ? cudaFilterModePoint : fields->filterMode,
        .readMode = normalizes ? cudaReadModeNormalizedFloat : cudaReadModeElementType,
        .sRGB = fields->sRGB,
        .normalizedCoords = binding->to != BOUND_LINEAR && fields->normalized,
        .disableTrilinearOptimization = fields->disableTrilinearOptimization,
    };
    CUDA_TEXTURE_DESC sampling;
    TRY(sampling_convert(&sampling, &wanted, binding->channels));
    CUtexref texture = binding->reference.texture;
    if (texture) {
        TRY(cuTexRefSetFlags(texture, sampling.flags));
        TRY(cuTexRefSetFilterMode(texture, sampling.filterMode));
        TRY(cuTexRefSetMaxAnisotropy(texture, fields->maxAnisotropy));
        for (int axis = 0; axis < 3; axis++)
            TRY(cuTexRefSetAddressMode(texture, axis, (CUaddress_mode)fields->addressMode[axis]));
    }
    if (texture && binding->to == BOUND_MIPMAP) {
        TRY(cuTexRefSetMipmapFilterMode(texture, (CUfilter_mode)fields->mipmapFilterMode));
        TRY(cuTexRefSetMipmapLevelBias(texture, fields->mipmapLevelBias));
        TRY(cuTexRefSetMipmapLevelClamp(texture, fields->minMipmapLevelClamp,
                                        fields->maxMipmapLevelClamp));
    }
    memcpy(binding->applied, fields, sizeof binding->applied);
    return cudaSuccess;
}

Status textures_refresh(void) {
    if (!atomic_load_explicit(&ever_bound, memory_order_relaxed)) return cudaSuccess;
    Status status = cudaSuccess;
    pthread_mutex_lock(&lock);
    for (Binding *binding = bindings; binding && !status; binding = binding->next)
        if (binding->context == context_id &&
            memcmp(binding->applied, binding->reference.host, sizeof binding->applied) != 0)
            status = apply_sampling(binding);
    pthread_mutex_unlock(&lock);
    return status;
}

// Drops a reference's binding in this context, or in all.
static void drop(const void *host, bool everywhere) {
    pthread_mutex_lock(&lock);
    for (Binding **link = &bindings, *binding; (binding = *link);) {
        if (binding->reference.host == host && (everywhere || binding->context == context_id)) {
            *link = binding->next;
            free(binding);
        } else {
            link = &binding->next;
        }
    }
    pthread_mutex_unlock(&lock);
}

void texture_forget(const void *host) { drop(host, true); }

static Status begin_binding(Binding *binding, const void *key, Bound to) {
    *binding = (Binding){.context = context_id, .to = to};
    TRY(reference_find(&binding->reference, SYMBOL_TEXTURE, key));
    drop(binding->reference.host, false);
    return cudaSuccess;
}

static Status finish_binding(Binding *binding) {
    TRY(apply_sampling(binding));
    Binding *kept = malloc(sizeof *kept);
    if (!kept) return cudaErrorMemoryAllocation;
    *kept = *binding;
    pthread_mutex_lock(&lock);
    kept->next = bindings;
    bindings = kept;
    atomic_store(&ever_bound, true);
    pthread_mutex_unlock(&lock);
    return cudaSuccess;
}

// A texture starts at an aligned address; the caller learns how far past that its memory lies.
static Status begin_in_memory(Binding *binding, Format *format, size_t *offset, const void *memory,
                              const Channels *channels) {
    TRY(format_of_channels(format, channels));
    binding->channels = *channels;
    CUdevice device;
    int alignment;
    TRY(cuCtxGetDevice(&device));
    TRY(cuDeviceGetAttribute(&alignment, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, device));
    binding->offset = (uintptr_t)memory % alignment;
    if (offset) *offset = binding->offset;
    return binding->offset && !offset ? cudaErrorInvalidValue : cudaSuccess;
}

Status texture_bind_linear(size_t *offset, const void *key, const void *memory,
                           const Channels *channels, size_t size) {
    Binding binding;
    Format format;
    TRY(begin_binding(&binding, key, BOUND_LINEAR));
    TRY(begin_in_memory(&binding, &format, offset, memory, channels));
    // The size is often left at its default, which means "to the end of the allocation".
    CUdeviceptr start = (CUdeviceptr)memory, base;
    size_t allocated;
    if (!cuMemGetAddressRange(&base, &allocated, start) && size > base + allocated - start)
        size = base + allocated - start;
    CUtexref texture = binding.reference.texture;
    if (texture) {
        size_t unused;
        TRY(cuTexRefSetFormat(texture, format.type, format.count));
        TRY(cuTexRefSetAddress(&unused, texture, start - binding.offset, size + binding.offset));
    }
    return finish_binding(&binding);
}

Status texture_bind_pitched(size_t *offset, const void *key, const void *memory,
                            const Channels *channels, size_t width, size_t height, size_t pitch) {
    Binding binding;
    Format format;
    TRY(begin_binding(&binding, key, BOUND_PITCHED));
    TRY(begin_in_memory(&binding, &format, offset, memory, channels));
    CUDA_ARRAY_DESCRIPTOR shape = {width + binding.offset / channels_size(*channels), height,
                                   format.type, format.count};
    CUtexref texture = binding.reference.texture;
    if (texture) {
        TRY(cuTexRefSetFormat(texture, format.type, format.count));
        TRY(cuTexRefSetAddress2D(texture, &shape, (CUdeviceptr)memory - binding.offset, pitch));
    }
    return finish_binding(&binding);
}

static Status check_texel_size(Channels actual, const Channels *claimed) {
    return claimed && channels_size(*claimed) != channels_size(actual)
               ? cudaErrorInvalidChannelDescriptor
               : cudaSuccess;
}

Status texture_bind_array(const void *key, cudaArray_const_t array, const Channels *channels) {
    Binding binding;
    TRY(begin_binding(&binding, key, BOUND_ARRAY));
    TRY(array_describe(&binding.channels, NULL, NULL, array));
    TRY(check_texel_size(binding.channels, channels));
    CUtexref texture = binding.reference.texture;
    if (texture) TRY(cuTexRefSetArray(texture, (CUarray)array, CU_TRSA_OVERRIDE_FORMAT));
    return finish_binding(&binding);
}

Status texture_bind_mipmap(const void *key, cudaMipmappedArray_const_t mipmap,
                           const Channels *channels) {
    Binding binding;
    TRY(begin_binding(&binding, key, BOUND_MIPMAP));
    TRY(mipmap_channels(&binding.channels, mipmap));
    TRY(check_texel_size(binding.channels, channels));
    CUtexref texture = binding.reference.texture;
    if (texture)
        TRY(cuTexRefSetMipmappedArray(texture, (CUmipmappedArray)mipmap, CU_TRSA_OVERRIDE_FORMAT));
    return finish_binding(&binding);
}

Status surface_bind(const void *key, cudaArray_const_t array, const Channels *channels) {
    Reference reference;
    Channels actual;
    TRY(reference_find(&reference, SYMBOL_SURFACE, key));
    TRY(array_describe(&actual, NULL, NULL, array));
    TRY(check_texel_size(actual, channels));
    return reference.surface ? (Status)cuSurfRefSetArray(reference.surface, (CUarray)array, 0)
                             : cudaSuccess;
}

Status texture_unbind(const void *key) {
    Binding binding;
    size_t unused;
    TRY(begin_binding(&binding, key, BOUND_LINEAR));
    CUtexref texture = binding.reference.texture;
    if (texture) (void)cuTexRefSetAddress(&unused, texture, 0, 0);
    return cudaSuccess;
}

Status texture_offset(size_t *offset, const void *key) {
    if (!offset) return cudaErrorInvalidValue;
    Reference reference;
    TRY(reference_find(&reference, SYMBOL_TEXTURE, key));
    Status status = cudaErrorInvalidTextureBinding;
    pthread_mutex_lock(&lock);
    for (const Binding *binding = bindings; binding; binding = binding->next) {
        if (binding->reference.host != reference.host || binding->context != context_id) continue;
        *offset = binding->offset;
        status = cudaSuccess;
    }
    pthread_mutex_unlock(&lock);
    return status;
}

Status reference_address(const void **address, SymbolKind kind, const void *key) {
    if (!address) return cudaErrorInvalidValue;
    Reference reference;
    TRY(reference_find(&reference, kind, key));
    *address = reference.host;
    return cudaSuccess;
}
