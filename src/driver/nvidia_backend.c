// Finds NVIDIA's driver and fills the table from it.
//
// It is opened by absolute path: by its soname, the loader might hand back our own stand-in.
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/backend.h"

#define SONAME "libcuda.so.1"

static const char system_folders[] =
    "/usr/lib/x86_64-linux-gnu:/usr/lib/aarch64-linux-gnu:/usr/lib64:/usr/lib:/usr/lib/wsl/lib:"
    "/usr/local/nvidia/lib64:/run/opengl-driver/lib";

static char driver_path[PATH_MAX];

static void *open_if_nvidias(const char *name) {
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!library) return NULL;
    Dl_info where;
    void *init = dlsym(library, "cuInit");
    if (init && !dlsym(library, "anywarp_uses_cpu") && dladdr(init, &where)) {
        snprintf(driver_path, sizeof driver_path, "%s", where.dli_fname);
        return library;
    }
    dlclose(library);
    return NULL;
}

static void *open_in_folders(const char *folders) {
    while (folders && *folders) {
        int length = (int)strcspn(folders, ":");
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s/" SONAME, length, folders);
        void *library = path[0] == '/' && length ? open_if_nvidias(path) : NULL;
        if (library) return library;
        folders += length + (folders[length] == ':');
    }
    return NULL;
}

// The loader's own search comes last, for a folder that only its cache knows.
static void *open_driver(void) {
    void *library = open_in_folders(secure_getenv("LD_LIBRARY_PATH"));
    if (!library) library = open_in_folders(system_folders);
    return library ? library : open_if_nvidias(SONAME);
}

// A machine with no card has none of these, and is spared loading the driver.
static bool has_kernel_driver(void) {
    static const char *const signs[] = {"/dev/nvidiactl", "/proc/driver/nvidia", "/dev/dxg",
                                        "/dev/nvhost-gpu", "/dev/nvgpu"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (access(signs[i], F_OK) == 0) return true;
    return false;
}

static bool finds_gpu(void *library, Error *error) {
    CUresult (*init)(unsigned) = dlsym(library, "cuInit");
    CUresult (*get_count)(int *) = dlsym(library, "cuDeviceGetCount");
    int count = 0;
    CUresult result = init(0);
    if (!result && get_count) result = get_count(&count);
    if (!result && count > 0) return true;
    const char *description, *visible = getenv("CUDA_VISIBLE_DEVICES");
    if (get_error_string(result ? result : CUDA_ERROR_NO_DEVICE, &description))
        description = "an unknown status";
    if (visible && (!result || result == CUDA_ERROR_NO_DEVICE))
        return error_set(error, ERROR_NOT_FOUND, "CUDA_VISIBLE_DEVICES='%s' leaves no GPU",
                         visible);
    return error_set(error, ERROR_NOT_FOUND, "NVIDIA's driver (%s) says: %s", driver_path,
                     description);
}

static void bind_if_unbound(void *slot, void *library, const char *symbol) {
    if (!*(void **)slot) *(void **)slot = dlsym(library, symbol);
}

const char *nvidia_backend_fill(Backend *backend, Error *error) {
    if (!has_kernel_driver()) {
        error_set(error, ERROR_NOT_FOUND, "there is no /dev/nvidiactl");
        return NULL;
    }
    void *library = open_driver();
    if (!library) {
        error_set(error, ERROR_NOT_FOUND, "NVIDIA's " SONAME " was not found");
        return NULL;
    }
    if (!finds_gpu(library, error)) return NULL;

    // A driver older than a call's renaming still has it under the plain name.
#define BIND(twin, identifier, symbol)                                                             \
    bind_if_unbound(&backend->identifier##twin, library, symbol #twin);
#define CU_ENTRY(identifier, name, suffix, since, streams, parameters, arguments)                  \
    BIND(, identifier, #name #suffix) FOR_TWIN_##streams(BIND, identifier, #name #suffix)
#define CU_PLAIN_ALIAS(name, suffix, streams)                                                      \
    BIND(, name, #name) FOR_TWIN_##streams(BIND, name, #name)
#include "anywarp/driver/entries.h"
    return driver_path;
}
