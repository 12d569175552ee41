// Run-time linking. What it hands back as a "cubin" is the linked PTX, which any load accepts.
#include <stdlib.h>
#include <string.h>

#include "cpu/module/module.h"
#include "image/elf.h"
#include "image/image.h"
#include "ptx/link.h"
#include "ptx/ptx.h"

struct CUlinkState_st {
    Object object;
    JitLog log;
    PtxLinkInput *inputs; // each owns its name and its text
    size_t count;
    char *linked;
};

static HandleKind link_handles = HANDLE_KIND(struct CUlinkState_st);

typedef struct Source {
    CUlinkState link;
    const char *name;
} Source;

// Parses it too, so that bad PTX is reported by the call that brought it.
static bool add_image(const Source *source, const void *image, size_t size, bool from_archive,
                      Error *error) {
    char *text = image_ptx_for_cpu(image, size, devices.card, error);
    PtxModule *parsed = text ? ptx_parse(text, strlen(text), error) : NULL;
    if (!parsed) {
        free(text);
        return false;
    }
    ptx_free(parsed);
    CUlinkState link = source->link;
    PtxLinkInput *inputs = realloc(link->inputs, (link->count + 1) * sizeof *inputs);
    if (inputs) link->inputs = inputs;
    char *name = inputs ? strdup(source->name) : NULL;
    if (!name) {
        free(text);
        return error_set(error, ERROR_OUT_OF_MEMORY, "out of memory while linking");
    }
    inputs[link->count++] = (PtxLinkInput){name, text, strlen(text), from_archive};
    return true;
}

static bool add_embedded(void *source, const FoundFatbin *found, Error *error) {
    return add_image(source, found->fatbin.start, found->fatbin.size, found->member != NULL, error);
}

static CUresult link_check(CUlinkState link) {
    return handle_is_live(&link_handles, link) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUresult cpu_cuLinkCreate(unsigned count, CUjit_option *options, void **values, CUlinkState *link) {
    TRY(context_enter(NULL));
    REQUIRE(link);
    JitLog log;
    TRY(jit_log_open(&log, count, options, values));
    *link = handle_new(&link_handles, NULL);
    REQUIRE_OR(*link, OUT_OF_MEMORY);
    (*link)->log = log;
    return CUDA_SUCCESS;
}

CUresult cpu_cuLinkAddData(CUlinkState link, CUjitInputType type, void *data, size_t size,
                           const char *name, unsigned count, CUjit_option *options, void **values) {
    TRY(link_check(link));
    REQUIRE(data && size && (unsigned)type < CU_JIT_NUM_INPUT_TYPES &&
            (!count || (options && values)));
    if (type == CU_JIT_INPUT_NVVM)
        return explain(CUDA_ERROR_NOT_SUPPORTED, "the CPU device cannot link NVVM IR; give it PTX");
    Source source = {link, name && *name ? name : "input"};
    ImageKind kind = image_kind(data, size);
    Error error;
    bool added = kind == IMAGE_HOST_ELF || kind == IMAGE_ARCHIVE
                     ? image_visit_fatbins(data, size, add_embedded, &source, &error)
                     : add_image(&source, data, size, false, &error);
    return added ? CUDA_SUCCESS : jit_log_close(&link->log, &error);
}

CUresult cpu_cuLinkAddFile(CUlinkState link, CUjitInputType type, const char *path, unsigned count,
                           CUjit_option *options, void **values) {
    TRY(link_check(link));
    REQUIRE(path);
    MappedFile file;
    Error error;
    if (!mapped_file_open(&file, path, &error)) return jit_log_close(&link->log, &error);
    CUresult status =
        cpu_cuLinkAddData(link, type, (void *)file.data, file.size, path, count, options, values);
    mapped_file_close(&file);
    return status;
}

CUresult cpu_cuLinkComplete(CUlinkState link, void **image, size_t *size) {
    TRY(link_check(link));
    REQUIRE(link->count);
    Error error;
    free(link->linked);
    link->linked = ptx_link(link->inputs, link->count, PTX_LINK_COMPLETE, &error);
    if (!link->linked) return jit_log_close(&link->log, &error);
    if (image) *image = link->linked;
    if (size) *size = strlen(link->linked) + 1;
    return jit_log_close(&link->log, NULL);
}

CUresult cpu_cuLinkDestroy(CUlinkState link) {
    TRY(link_check(link));
    for (size_t i = 0; i < link->count; i++) {
        free((void *)link->inputs[i].name);
        free((void *)link->inputs[i].text);
    }
    free(link->inputs);
    free(link->linked);
    handle_delete(&link_handles, link);
    return CUDA_SUCCESS;
}
