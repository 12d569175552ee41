// NVIDIA's libraries are opened by absolute path, because by soname we might find our own stand-in.
#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "library/library.h"

static const char *const usual_folders[] = {
    "/usr/local/cuda/lib64",
    "/usr/local/cuda-*/lib64",
    "/usr/local/cuda*/lib",
    "/opt/cuda/lib64",
    "/usr/lib/*-linux-gnu",
    "/usr/lib64",
    "/usr/lib",
};

static void *open_in(const char *folder, size_t length, const char *below, const char *soname) {
    char path[PATH_MAX];
    if (folder[0] != '/') return NULL;
    snprintf(path, sizeof path, "%.*s%s/%s", (int)length, folder, below, soname);
    void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    // Each of our libraries depends on libanywarp, which dlsym searches too.
    if (handle && dlsym(handle, "anywarp_uses_cpu")) {
        dlclose(handle);
        return NULL;
    }
    return handle;
}

static void *open_from_variable(const char *variable, const char *below, const char *soname) {
    void *handle = NULL;
    for (const char *list = secure_getenv(variable); list && *list && !handle;) {
        size_t length = strcspn(list, ":");
        handle = open_in(list, length, below, soname);
        list += length + (list[length] == ':');
    }
    return handle;
}

static void *open_from_pattern(const char *pattern, const char *soname) {
    void *handle = NULL;
    glob_t folders;
    if (glob(pattern, GLOB_ONLYDIR, NULL, &folders) != 0) return NULL;
    for (size_t i = folders.gl_pathc; i-- > 0 && !handle;)
        handle = open_in(folders.gl_pathv[i], strlen(folders.gl_pathv[i]), "", soname);
    globfree(&folders);
    return handle;
}

static void *open_anywhere(const char *soname) {
    void *handle = open_from_variable("LD_LIBRARY_PATH", "", soname);
    if (!handle) handle = open_from_variable("CUDA_HOME", "/lib64", soname);
    if (!handle) handle = open_from_variable("CUDA_PATH", "/lib64", soname);
    if (!handle) handle = open_from_variable("CONDA_PREFIX", "/lib", soname);
    for (size_t i = 0; i < COUNT_OF(usual_folders) && !handle; i++)
        handle = open_from_pattern(usual_folders[i], soname);
    return handle;
}

static void search(VendorLibrary *library) {
    library->searched = true;
    for (const char *const *soname = library->sonames; *soname && !library->handle; soname++)
        library->handle = open_anywhere(*soname);
    if (!library->handle)
        tell_user("on a GPU, %s calls go to NVIDIA's %s, which was not found. Install it, add its "
                  "folder to LD_LIBRARY_PATH, or use the CPU with ANYWARP_DEVICE=cpu",
                  library->title, library->sonames[0]);
}

void *vendor_function(VendorLibrary *library, const char *name, void *_Atomic *slot) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    void *function = *slot;
    if (function) return function;

    pthread_mutex_lock(&lock);
    if (!library->searched) search(library);
    pthread_mutex_unlock(&lock);
    if (!library->handle) return NULL;
    *slot = function = dlsym(library->handle, name);
    if (!function) tell_user("the installed %s has no %s; update it", library->title, name);
    return function;
}
