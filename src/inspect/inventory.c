#include "inspect/inventory.h"

#include <elf.h>
#include <stdlib.h>

#include "cc/text.h"
#include "compat/static_runtime.h"
#include "image/image.h"
#include "ptx/ptx.h"

static const char *copy(Arena *arena, const char *text) {
    return text ? arena_string(arena, text, strlen(text)) : NULL;
}

static const char *first_unsupported(const PtxFunction *kernel) {
    vec_each (function, &kernel->reach)
        for (uint32_t i = 0; i < function->instructions.count; i++)
            if (!function->instructions.at[i].form->supported)
                return function->instructions.at[i].name;
    return NULL;
}

static Kernel describe_kernel(Arena *arena, const PtxFunction *function) {
    PtxNeed need = ptx_kernel_need(function);
    const uint32_t *threads =
        function->required_threads[0] ? function->required_threads : function->max_threads;
    int64_t max_threads = threads[0];
    for (int axis = 1; axis < 3; axis++) max_threads *= threads[axis] ? threads[axis] : 1;
    return (Kernel){
        .name = copy(arena, function->name),
        .registers = UNKNOWN, // the driver allots them when it compiles
        .max_threads = max_threads ? max_threads : UNKNOWN,
        .shared_bytes = function->shared_bytes,
        .local_bytes = (int64_t)function->local_bytes,
        .parameter_bytes = function->parameter_bytes,
        .lowest_architecture = need.architecture > 10 ? need.architecture : 10,
        .feature = need.instruction ? copy(arena, need.feature) : NULL,
        .unsupported = copy(arena, first_unsupported(function)),
    };
}

static void ptx_read(Arena *arena, Image *image, const char *text, size_t size) {
    Error error;
    FatbinEntry header;
    if (fatbin_entry_from_ptx(&header, text, size, &error)) image->entry.version = header.version;
    PtxModule *module = ptx_parse(text, size, &error);
    if (!module) {
        image->problem = copy(arena, error.message);
        return;
    }
    image->is_empty = true;
    vec_each (function, &module->functions) {
        image->is_empty &= !function->is_defined;
        if (function->is_kernel && function->is_defined)
            vec_push(arena, &image->kernels, describe_kernel(arena, function));
    }
    ptx_free(module);
}

static Image read_image(Arena *arena, FatbinEntry entry) {
    Image image = {entry};
    if (entry.kind != FATBIN_PTX && entry.kind != FATBIN_CUBIN) return image;
    Error error;
    size_t size;
    char *bytes = fatbin_unpack(&entry, &size, &error);
    if (!bytes)
        image.problem = copy(arena, error.message);
    else if (entry.kind == FATBIN_PTX)
        ptx_read(arena, &image, bytes, size);
    else
        cubin_read(arena, &image, bytes, size);
    free(bytes);
    return image;
}

typedef struct Reading {
    Arena *arena;
    Inventory inventory;
} Reading;

static bool read_unit(void *context, const FoundFatbin *found, Error *error) {
    (void)error;
    Reading *reading = context;
    Arena *arena = reading->arena;
    Unit unit = {copy(arena, found->member), .relocatable = found->relocatable};
    for (FatbinEntry entry = {0}; fatbin_next(&found->fatbin, &entry);) {
        if (entry.identifier_length)
            unit.source = arena_string(arena, entry.identifier, entry.identifier_length);
        vec_push(arena, &unit.images, read_image(arena, entry));
    }
    vec_push(arena, &reading->inventory.units, unit);
    return true;
}

static bool describe_host_file(Inventory *inventory, MappedFile file, Error *error) {
    ElfFile elf;
    ElfSection interpreter;
    if (!elf_open(&elf, file.data, file.size, error)) return false;
    inventory->is_executable =
        elf.type == ET_EXEC || elf_find_section(&elf, ".interp", &interpreter);
    inventory->format = inventory->is_executable ? "executable"
                        : elf.type == ET_REL     ? "object"
                                                 : "shared library";
    const char *shared = elf_needed_library(&elf, "libcudart.so.");
    StaticRuntime linked = static_runtime_in(&elf);
    if (shared)
        inventory->runtime = 1000 * (unsigned)strtoul(shared + strlen("libcudart.so."), NULL, 10);
    if (linked == STATIC_RUNTIME_12) inventory->runtime = 12000;
    if (linked == STATIC_RUNTIME_13) inventory->runtime = 13000;
    return true;
}

static bool read_lone_image(Reading *reading, MappedFile file, bool is_ptx, Error *error) {
    FatbinEntry entry;
    reading->inventory.format = is_ptx ? "PTX" : "cubin";
    if (is_ptx ? !fatbin_entry_from_ptx(&entry, file.data, file.size, error)
               : !elf_cubin_entry(&entry, file.data, file.size, error))
        return false;
    Unit unit = {0};
    vec_push(reading->arena, &unit.images, read_image(reading->arena, entry));
    vec_push(reading->arena, &reading->inventory.units, unit);
    return true;
}

static bool read_any(Reading *reading, MappedFile file, Error *error) {
    switch (image_kind(file.data, file.size)) {
    case IMAGE_CUBIN: return read_lone_image(reading, file, false, error);
    case IMAGE_FATBIN: reading->inventory.format = "fat binary"; break;
    case IMAGE_ARCHIVE: reading->inventory.format = "archive"; break;
    case IMAGE_HOST_ELF:
        if (!describe_host_file(&reading->inventory, file, error)) return false;
        break;
    case IMAGE_PTX:
        if (memmem(file.data, file.size, ".version", strlen(".version")))
            return read_lone_image(reading, file, true, error);
        __attribute__((fallthrough));
    default:
        return error_set(error, ERROR_INVALID_IMAGE,
                         "not an executable, library, object, archive, fat binary, cubin or PTX%s",
                         ends_with(reading->inventory.path, ".cu")
                             ? "; build source with `anywarp cc` first"
                             : "");
    }
    return image_visit_fatbins(file.data, file.size, read_unit, reading, error);
}

Inventory inventory_read(Arena *arena, const char *path) {
    Reading reading = {arena, {path}};
    MappedFile file;
    Error error;
    if (!mapped_file_open(&file, path, &error)) arena_fail(arena, error.code, "%s", error.message);
    if (!read_any(&reading, file, &error))
        arena_fail(arena, error.code, "%s: %s", path, error.message);
    return reading.inventory;
}

const char *image_target_name(Arena *arena, const Image *image) {
    return arena_format(arena, "%s_%s", image->entry.kind == FATBIN_CUBIN ? "sm" : "compute",
                        arch_target_name(image->entry.target).text);
}

const char *unit_name(Arena *arena, const Inventory *inventory, uint32_t index) {
    const Unit *unit = &inventory->units.at[index];
    if (unit->member || unit->source) return unit->member ? unit->member : unit->source;
    return arena_format(arena, "fat binary %u", index + 1);
}
