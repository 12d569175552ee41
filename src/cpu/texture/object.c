// Texture and surface objects. The handle is the address of the descriptor inside.
#include "cpu/texture/texture.h"
#include "exec/texture.h"

typedef struct Bindless {
    Object object;
    Texture texture;
    CUDA_RESOURCE_DESC resource;
    CUDA_TEXTURE_DESC sampling;
    CUDA_RESOURCE_VIEW_DESC view;
    bool has_view;
} Bindless;

static HandleKind bindless_handles = HANDLE_KIND(Bindless);

void textures_destroy_all(CUcontext context) {
    handle_delete_all(&bindless_handles, context);
    references_destroy_all(context, NULL);
}

static CUresult publish(unsigned long long *handle, Bindless *model, CUcontext context) {
    REQUIRE(handle);

    Bindless *bindless = handle_new(&bindless_handles, context);
    REQUIRE_OR(bindless, OUT_OF_MEMORY);
    model->object = bindless->object;
    *bindless = *model;
    return GIVE(handle, address_of(&bindless->texture));
}

static CUresult find(Bindless **bindless, unsigned long long handle) {
    TRY(context_enter(NULL));
    *bindless = pointer_of(handle - offsetof(Bindless, texture));
    REQUIRE(handle_is_live(&bindless_handles, *bindless));
    return CUDA_SUCCESS;
}

CUresult cpu_cuTexObjectCreate(CUtexObject *handle, const CUDA_RESOURCE_DESC *resource,
                               const CUDA_TEXTURE_DESC *sampling,
                               const CUDA_RESOURCE_VIEW_DESC *view) {
    CUcontext context;
    TRY(context_enter(&context));
    TRY(device_require(ARCH_FIRST_WITH_TEXTURE_OBJECTS, "texture objects"));
    Bindless model = {.has_view = view};
    TRY(texture_describe(&model.texture, resource, sampling, view));
    Error error;
    if (!exec_texture_prepare(&model.texture, &error)) return explain_error(&error);
    model.resource = *resource;
    model.sampling = *sampling;
    if (view) model.view = *view;
    return publish(handle, &model, context);
}

CUresult cpu_cuSurfObjectCreate(CUsurfObject *handle, const CUDA_RESOURCE_DESC *resource) {
    CUcontext context;
    TRY(context_enter(&context));
    TRY(device_require(ARCH_FIRST_WITH_TEXTURE_OBJECTS, "surface objects"));
    REQUIRE(resource && resource->resType == CU_RESOURCE_TYPE_ARRAY);
    Bindless model = {.resource = *resource};
    TRY(surface_describe(&model.texture, resource->res.array.hArray));
    return publish(handle, &model, context);
}

// Programs destroy an object straight after the launch that uses it. The descriptor stays intact
// while its slot rests, so it is enough to wait for the kernels now and then.
CUresult cpu_cuTexObjectDestroy(CUtexObject handle) {
    static _Atomic unsigned destroyed;
    if (!handle) return context_enter(NULL);
    Bindless *bindless;
    TRY(find(&bindless, handle));
    if (++destroyed % (RESTING_SLOTS / 2) == 0) exec_context_wait(bindless->object.context->exec);
    handle_delete(&bindless_handles, bindless);
    return CUDA_SUCCESS;
}

CUresult cpu_cuSurfObjectDestroy(CUsurfObject handle) { return cpu_cuTexObjectDestroy(handle); }

CUresult cpu_cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUtexObject handle) {
    Bindless *bindless;
    TRY(find(&bindless, handle));
    return GIVE(resource, bindless->resource);
}

CUresult cpu_cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUsurfObject handle) {
    return cpu_cuTexObjectGetResourceDesc(resource, handle);
}

CUresult cpu_cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC *sampling, CUtexObject handle) {
    Bindless *bindless;
    TRY(find(&bindless, handle));
    return GIVE(sampling, bindless->sampling);
}

CUresult cpu_cuTexObjectGetResourceViewDesc(CUDA_RESOURCE_VIEW_DESC *view, CUtexObject handle) {
    Bindless *bindless;
    TRY(find(&bindless, handle));
    REQUIRE(bindless->has_view);
    return GIVE(view, bindless->view);
}
