#include "compat/prepare.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compat/static_runtime.h"

#define REDIRECTOR "libanywarp-redirect.so"

// Puts `item` first in a variable that lists items between colons.
static bool prepend(const char *variable, const char *item, Error *error) {
    const char *old = getenv(variable);
    char *value;
    if (asprintf(&value, "%s%s%s", item, old && *old ? ":" : "", old ? old : "") < 0) value = NULL;
    bool done = value && setenv(variable, value, 1) == 0;
    free(value);
    return done || error_set(error, ERROR_OUT_OF_MEMORY, "out of memory");
}

typedef struct DeviceCode {
    bool has_ptx;
    unsigned machine_code; // the highest architecture that has kernels, or zero
} DeviceCode;

// nvcc adds an empty cubin to every program that it links.
static bool holds_code(const FatbinEntry *cubin) {
    Error error;
    size_t size;
    ElfFile elf;
    ElfSection section;
    char *bytes = fatbin_unpack(cubin, &size, &error);
    bool found = false;
    if (bytes && elf_open(&elf, bytes, size, &error))
        for (size_t i = 0; !found && elf_section(&elf, i, &section); i++)
            found = strncmp(section.name, ".text.", strlen(".text.")) == 0;
    free(bytes);
    return found;
}

static bool note_device_code(void *context, const FoundFatbin *found, Error *error) {
    (void)error;
    DeviceCode *code = context;
    for (FatbinEntry entry = {0}; fatbin_next(&found->fatbin, &entry);)
        code->has_ptx |= entry.kind == FATBIN_PTX;
    for (FatbinEntry entry = {0}; !code->has_ptx && fatbin_next(&found->fatbin, &entry);)
        if (entry.kind == FATBIN_CUBIN && entry.target.number > code->machine_code &&
            holds_code(&entry))
            code->machine_code = entry.target.number;
    return true;
}

static bool check_device_code(const ElfFile *elf, const char *program, Error *error) {
    DeviceCode code = {0};
    Error unreadable; // the driver reports it, if the program ever loads that part
    image_visit_fatbins(elf->data, elf->size, note_device_code, &code, &unreadable);
    if (code.has_ptx || !code.machine_code) return true;
    return error_set(
        error, ERROR_NO_BINARY_FOR_GPU,
        "%s holds machine code for sm_%u but no PTX, and the CPU runs only PTX. Rebuild it with "
        "`-gencode arch=compute_%u,code=compute_%u` added, or with `anywarp cc`.",
        program, code.machine_code, code.machine_code, code.machine_code);
}

static bool check_runtime(const ElfFile *elf, StaticRuntime runtime, const char *program,
                          Error *error) {
    if (runtime == STATIC_RUNTIME_NOT_SEEN && static_runtime_traces(elf))
        return error_set(
            error, ERROR_NOT_SUPPORTED,
            "%s holds NVIDIA's static CUDA runtime and is stripped, so its calls cannot be "
            "redirected. "
            "Link it with `nvcc -cudart shared`, or leave its symbols in (no `-s`, no strip).",
            program);
    const char *shared = elf_needed_library(elf, "libcudart.so.");
    if (runtime == STATIC_RUNTIME_BEFORE_12 ||
        (shared && strtol(shared + strlen("libcudart.so."), NULL, 10) < 12))
        return error_set(
            error, ERROR_NOT_SUPPORTED,
            "%s was built with a CUDA release older than 12, whose runtime has other layouts. "
            "Rebuild it with `anywarp cc`, which takes old source unchanged.",
            program);
    return true;
}

// A program's DT_RPATH comes before the library path, and may lead to NVIDIA's toolkit.
static bool preload_stand_ins(const ElfFile *elf, const char *folder, Error *error) {
    // The loader would split such a path.
    DIR *listing = strchr(folder, ' ') ? NULL : opendir(folder);
    bool done = true;
    for (const struct dirent *file; listing && done && (file = readdir(listing));) {
        const char *needed = elf_needed_library(elf, file->d_name);
        char path[PATH_MAX + NAME_MAX + 1];
        snprintf(path, sizeof path, "%s/%s", folder, file->d_name);
        if (needed && strcmp(needed, file->d_name) == 0) done = prepend("LD_PRELOAD", path, error);
    }
    if (listing) closedir(listing);
    return done;
}

static bool prepare_for(const ElfFile *elf, const char *folder, const char *program, Error *error) {
    StaticRuntime runtime = static_runtime_in(elf);
    if (runtime == STATIC_RUNTIME_OURS || elf_needed_library(elf, "libanywarp")) return true;
    return check_runtime(elf, runtime, program, error) && check_device_code(elf, program, error) &&
           preload_stand_ins(elf, folder, error) && prepend("LD_PRELOAD", REDIRECTOR, error);
}

bool compat_prepare(const char *root, const char *program, Error *error) {
    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%s/lib/compat", root) >= (int)sizeof folder ||
        strpbrk(folder, ":;"))
        return error_set(
            error, ERROR_INVALID_VALUE,
            "%s cannot go on the library path; move the toolkit to a path without ':' or ';'",
            folder);
    if (!prepend("LD_LIBRARY_PATH", folder, error)) return false;

    // What is not a readable ELF file may be a script, which can start any kind of program.
    MappedFile file;
    ElfFile elf;
    Error unreadable;
    if (!mapped_file_open(&file, program, &unreadable))
        return prepend("LD_PRELOAD", REDIRECTOR, error);
    bool done = elf_open(&elf, file.data, file.size, &unreadable)
                    ? prepare_for(&elf, folder, program, error)
                    : prepend("LD_PRELOAD", REDIRECTOR, error);
    mapped_file_close(&file);
    return done;
}
