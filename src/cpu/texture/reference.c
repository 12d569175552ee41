// Texture and surface references. Their state is set piecemeal and in any order, so each change
// writes the module's descriptor anew.
#include <string.h>

#include "cpu/lock.h"
#include "cpu/memory/allocation.h"
#include "cpu/module/module.h"
#include "cpu/texture/texture.h"

// A CUsurfref is one of these too.
struct CUtexref_st {
    Object object;
    CUmodule module;
    Texture *descriptor; // in the module; null for one from cuTexRefCreate
    bool is_bound;
    CUDA_RESOURCE_DESC resource;
    CUDA_TEXTURE_DESC sampling;
    CUarray_format format;
    int channels;
};

static HandleKind reference_handles = HANDLE_KIND(struct CUtexref_st);

void references_destroy_all(CUcontext context, CUmodule module) {
    handle_each (CUtexref, reference, &reference_handles, context)
        if (reference->module == module) handle_delete(&reference_handles, reference);
}

static CUresult create(CUtexref *out, CUcontext context, CUmodule module, Texture *descriptor) {
    REQUIRE(out);
    CUtexref reference = handle_new(&reference_handles, context);
    REQUIRE_OR(reference, OUT_OF_MEMORY);
    reference->module = module;
    reference->descriptor = descriptor;
    reference->format = CU_AD_FORMAT_FLOAT;
    reference->channels = 1;
    return GIVE(out, reference);
}

static CUresult find_in_module(CUtexref *out, CUmodule module, const char *name,
                               ExecVariableKind kind) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    TRY(module_check(module));
    REQUIRE(name);
    const ExecVariable *variable = exec_module_variable(module->exec, name);
    REQUIRE_OR(variable && variable->kind == kind, NOT_FOUND);
    HOLD(&lock);
    handle_each (CUtexref, reference, &reference_handles, module->object.context)
        if (reference->descriptor == variable->address) return GIVE(out, reference);
    return create(out, module->object.context, module, variable->address);
}

CUresult cpu_cuModuleGetTexRef(CUtexref *reference, CUmodule module, const char *name) {
    return find_in_module(reference, module, name, EXEC_VARIABLE_TEXTURE);
}

CUresult cpu_cuModuleGetSurfRef(CUsurfref *reference, CUmodule module, const char *name) {
    return find_in_module((CUtexref *)reference, module, name, EXEC_VARIABLE_SURFACE);
}

static CUresult check(CUtexref reference) {
    REQUIRE(handle_is_live(&reference_handles, reference));
    return context_status(reference->object.context);
}

CUresult cpu_cuTexRefCreate(CUtexref *reference) {
    CUcontext context;
    TRY(context_enter(&context));
    return create(reference, context, NULL, NULL);
}

CUresult cpu_cuTexRefDestroy(CUtexref reference) {
    TRY(check(reference));
    if (!reference->module) handle_delete(&reference_handles, reference);
    return CUDA_SUCCESS;
}

// The size of linear memory is cut to whole texels that exist, since old programs bind "all of it"
// by giving a huge one.
static CUresult write_descriptor(CUtexref reference) {
    CUDA_RESOURCE_DESC resource = reference->resource;
    Texture texture = {0};
    if (resource.resType == CU_RESOURCE_TYPE_LINEAR) {
        TexelFormat texel;
        TRY(texel_format(&texel, reference->format, (unsigned)reference->channels));
        size_t most = (size_t)devices.arch->limits.textures->texture_1d_linear * texel_bytes(texel);
        resource.res.linear.format = reference->format;
        resource.res.linear.numChannels = (unsigned)reference->channels;
        resource.res.linear.sizeInBytes = MIN(resource.res.linear.sizeInBytes, most);
    }
    CUresult status = reference->is_bound
                          ? texture_describe(&texture, &resource, &reference->sampling, NULL)
                          : CUDA_SUCCESS;
    if (reference->descriptor) *reference->descriptor = texture;
    if (status) reference->is_bound = false;
    return status;
}

// A setting may be changed after the bound memory has gone, on the way to binding some other.
static CUresult changed(CUtexref reference) {
    write_descriptor(reference);
    return CUDA_SUCCESS;
}

static CUresult bind(CUtexref reference, const CUDA_RESOURCE_DESC *resource) {
    reference->is_bound = resource;
    if (resource) reference->resource = *resource;
    return write_descriptor(reference);
}

static CUresult bind_arrays(CUtexref reference, const CUDA_RESOURCE_DESC *resource, CUarray first) {
    reference->format = first->descriptor.Format;
    reference->channels = (int)first->descriptor.NumChannels;
    return bind(reference, resource);
}

CUresult cpu_cuTexRefSetArray(CUtexref reference, CUarray array, unsigned flags) {
    TRY(check(reference));
    TRY(array_check(array));
    REQUIRE(flags <= CU_TRSA_OVERRIDE_FORMAT);
    return bind_arrays(reference,
                       &(CUDA_RESOURCE_DESC){CU_RESOURCE_TYPE_ARRAY, .res.array = {array}}, array);
}

CUresult cpu_cuTexRefSetMipmappedArray(CUtexref reference, CUmipmappedArray mipmap,
                                       unsigned flags) {
    TRY(check(reference));
    TRY(mipmap_check(mipmap));
    REQUIRE(flags <= CU_TRSA_OVERRIDE_FORMAT);
    return bind_arrays(
        reference, &(CUDA_RESOURCE_DESC){CU_RESOURCE_TYPE_MIPMAPPED_ARRAY, .res.mipmap = {mipmap}},
        mipmap->levels[0]);
}

CUresult cpu_cuTexRefSetAddress(size_t *offset, CUtexref reference, CUdeviceptr address,
                                size_t size) {
    TRY(check(reference));
    size_t misalignment = address % (size_t)devices.arch->limits.texture_alignment;
    if (offset) *offset = misalignment;
    if (!address) return bind(reference, NULL);
    Allocation allocation;
    if (allocation_find(&allocation, address) && allocation.origin != ORIGIN_MAPPED)
        size = MIN(size, range_end(allocation.range) - address);
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_LINEAR,
                                   .res.linear = {address - misalignment, reference->format,
                                                  .sizeInBytes = size + misalignment}};
    return bind(reference, &resource);
}

CUresult cpu_cuTexRefSetAddress2D(CUtexref reference, const CUDA_ARRAY_DESCRIPTOR *shape,
                                  CUdeviceptr address, size_t pitch) {
    TRY(check(reference));
    REQUIRE(shape);
    reference->format = shape->Format;
    reference->channels = (int)shape->NumChannels;
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_PITCH2D,
                                   .res.pitch2D = {address, shape->Format, shape->NumChannels,
                                                   shape->Width, shape->Height, pitch}};
    return bind(reference, &resource);
}

CUresult cpu_cuTexRefSetAddress2D_v2(CUtexref reference, const CUDA_ARRAY_DESCRIPTOR *shape,
                                     CUdeviceptr address, size_t pitch) {
    return cpu_cuTexRefSetAddress2D(reference, shape, address, pitch);
}

static CUresult check_bound_to(CUtexref reference, CUresourcetype type) {
    TRY(check(reference));
    REQUIRE(reference->is_bound && reference->resource.resType == type);
    return CUDA_SUCCESS;
}

CUresult cpu_cuTexRefGetAddress(CUdeviceptr *address, CUtexref reference) {
    if (check_bound_to(reference, CU_RESOURCE_TYPE_PITCH2D))
        TRY(check_bound_to(reference, CU_RESOURCE_TYPE_LINEAR));
    return GIVE(address, reference->resource.res.linear.devPtr);
}

CUresult cpu_cuTexRefGetArray(CUarray *array, CUtexref reference) {
    TRY(check_bound_to(reference, CU_RESOURCE_TYPE_ARRAY));
    return GIVE(array, reference->resource.res.array.hArray);
}

CUresult cpu_cuTexRefGetMipmappedArray(CUmipmappedArray *mipmap, CUtexref reference) {
    TRY(check_bound_to(reference, CU_RESOURCE_TYPE_MIPMAPPED_ARRAY));
    return GIVE(mipmap, reference->resource.res.mipmap.hMipmappedArray);
}

CUresult cpu_cuTexRefSetFormat(CUtexref reference, CUarray_format format, int channels) {
    TRY(check(reference));
    TexelFormat texel;
    TRY(texel_format(&texel, format, (unsigned)channels));
    reference->format = format;
    reference->channels = channels;
    return changed(reference);
}

CUresult cpu_cuTexRefGetFormat(CUarray_format *format, int *channels, CUtexref reference) {
    TRY(check(reference));
    if (format) *format = reference->format;
    if (channels) *channels = reference->channels;
    return CUDA_SUCCESS;
}

CUresult cpu_cuTexRefSetAddressMode(CUtexref reference, int axis, CUaddress_mode mode) {
    TRY(check(reference));
    REQUIRE((unsigned)axis < 3 && (unsigned)mode <= CU_TR_ADDRESS_MODE_BORDER);
    reference->sampling.addressMode[axis] = mode;
    return changed(reference);
}

CUresult cpu_cuTexRefGetAddressMode(CUaddress_mode *mode, CUtexref reference, int axis) {
    TRY(check(reference));
    REQUIRE((unsigned)axis < 3);
    return GIVE(mode, reference->sampling.addressMode[axis]);
}

CUresult cpu_cuTexRefSetBorderColor(CUtexref reference, float *color) {
    TRY(check(reference));
    REQUIRE(color);
    memcpy(reference->sampling.borderColor, color, sizeof reference->sampling.borderColor);
    return changed(reference);
}

CUresult cpu_cuTexRefGetBorderColor(float *color, CUtexref reference) {
    TRY(check(reference));
    REQUIRE(color);
    memcpy(color, reference->sampling.borderColor, sizeof reference->sampling.borderColor);
    return CUDA_SUCCESS;
}

CUresult cpu_cuTexRefSetMipmapLevelClamp(CUtexref reference, float least, float most) {
    TRY(check(reference));
    reference->sampling.minMipmapLevelClamp = least;
    reference->sampling.maxMipmapLevelClamp = most;
    return changed(reference);
}

CUresult cpu_cuTexRefGetMipmapLevelClamp(float *least, float *most, CUtexref reference) {
    TRY(check(reference));
    TRY(GIVE(least, reference->sampling.minMipmapLevelClamp));
    return GIVE(most, reference->sampling.maxMipmapLevelClamp);
}

CUresult cpu_cuSurfRefSetArray(CUsurfref handle, CUarray array, unsigned flags) {
    CUtexref reference = (CUtexref)handle;
    TRY(check(reference));
    REQUIRE(!flags && reference->descriptor);
    TRY(surface_describe(reference->descriptor, array));
    return cpu_cuTexRefSetArray(reference, array, 0);
}

CUresult cpu_cuSurfRefGetArray(CUarray *array, CUsurfref reference) {
    return cpu_cuTexRefGetArray(array, (CUtexref)reference);
}

// A texture is a global of its module, so there is nothing to pass.
CUresult cpu_cuParamSetTexRef(CUfunction function, int unit, CUtexref reference) {
    TRY(function_resolve(&function, NULL));
    REQUIRE(unit == CU_PARAM_TR_DEFAULT);
    return check(reference);
}

#define SETTING(Name, Type, OutType, field, is_valid)                                              \
    CUresult cpu_cuTexRefSet##Name(CUtexref reference, Type value) {                               \
        TRY(check(reference));                                                                     \
        REQUIRE(is_valid);                                                                         \
        reference->sampling.field = value;                                                         \
        return changed(reference);                                                                 \
    }                                                                                              \
    CUresult cpu_cuTexRefGet##Name(OutType *value, CUtexref reference) {                           \
        TRY(check(reference));                                                                     \
        return GIVE(value, (OutType)reference->sampling.field);                                    \
    }
SETTING(FilterMode, CUfilter_mode, CUfilter_mode, filterMode,
        (unsigned)value <= CU_TR_FILTER_MODE_LINEAR)
SETTING(MipmapFilterMode, CUfilter_mode, CUfilter_mode, mipmapFilterMode,
        (unsigned)value <= CU_TR_FILTER_MODE_LINEAR)
SETTING(Flags, unsigned, unsigned, flags, value < 2 * CU_TRSF_SEAMLESS_CUBEMAP)
SETTING(MaxAnisotropy, unsigned, int, maxAnisotropy, true)
SETTING(MipmapLevelBias, float, float, mipmapLevelBias, true)
