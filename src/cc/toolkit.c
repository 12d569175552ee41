#include "cc/toolkit.h"

#include <cuda.h>
#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cc/text.h"

const char *toolkit_root(Arena *arena) {
    char *path = arena_alloc(arena, PATH_MAX, 1);
    if (readlink("/proc/self/exe", path, PATH_MAX - 1) < 0)
        arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot tell where Anywarp is installed: %m");
    for (int level = 0; level < 2; level++) {
        char *slash = strrchr(path, '/');
        if (slash) *slash = 0;
    }
    return path;
}

const char *toolkit_path(Arena *arena, const char *relative) {
    return arena_format(arena, "%s/%s", toolkit_root(arena), relative);
}

void *toolkit_driver_function(Arena *arena, const char *name) {
    void *driver = dlopen(toolkit_path(arena, "lib/libanywarp.so"), RTLD_LAZY);
    return driver ? dlsym(driver, name) : NULL;
}

unsigned toolkit_native_architecture(Arena *arena) {
    __typeof__(cuInit) *initialise = toolkit_driver_function(arena, "cuInit");
    __typeof__(cuDeviceGetAttribute) *get = toolkit_driver_function(arena, "cuDeviceGetAttribute");
    int major, minor;
    if (!initialise || !get || initialise(0) ||
        get(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0) ||
        get(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0))
        return 0;
    return 10 * major + minor;
}

static bool is_program(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISREG(status.st_mode) && !access(path, X_OK);
}

const char *find_program(Arena *arena, const char *name) {
    if (strchr(name, '/')) return is_program(name) ? name : NULL;
    const char *folders = getenv("PATH");
    if (!folders) folders = "/usr/bin:/bin";
    for (size_t length; *folders; folders += length + (folders[length] != 0)) {
        length = strcspn(folders, ":");
        const char *path =
            arena_format(arena, "%.*s/%s", length ? (int)length : 1, length ? folders : ".", name);
        if (is_program(path)) return path;
    }
    return NULL;
}
