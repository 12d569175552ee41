// anywarp inspect: lists a file's images and kernels, and extracts its PTX.
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cc/cc.h"
#include "inspect/command.h"
#include "inspect/commands.h"
#include "inspect/inventory.h"
#include "inspect/json.h"

static const char help[] =
    "Usage: anywarp inspect [OPTION]... FILE\n\n"
    "Lists the device code in an executable, library, object, archive, fat binary, cubin or PTX\n"
    "file: its images, their kernels, and what each kernel needs.\n\n"
    "  --json            write the list as JSON\n"
    "  --ptx             print the PTX instead\n"
    "  --extract FOLDER  write each PTX image to a file in FOLDER instead\n"
    "  --arch sm_NN      only the images compiled for this architecture\n";

typedef struct KindNames {
    const char *key, *words;
} KindNames;

static KindNames kind_names(FatbinKind kind) {
    if (kind == FATBIN_PTX) return (KindNames){"ptx", "PTX"};
    if (kind == FATBIN_CUBIN) return (KindNames){"cubin", "machine code"};
    return kind == FATBIN_LTO_IR ? (KindNames){"lto", "LTO IR"}
                                 : (KindNames){"unknown", "unknown code"};
}

static const char *const compression_names[] = {NULL, "lz4", "zstd"};

static const char *cell(Arena *arena, int64_t count) {
    return count < 0 ? "-" : arena_format(arena, "%lld", (long long)count);
}

static void list_kernels(Command *command, const Image *image) {
    static const char row[] = "    %9s %7s %7s %10s %7s  %-6s  %s%s\n";
    Arena *arena = command->arena;
    if (image->kernels.count)
        say(command, row, "registers", "shared", "local", "parameters", "threads", "needs",
            "kernel", "");
    vec_each (kernel, &image->kernels)
        say(command, row, cell(arena, kernel.registers), cell(arena, kernel.shared_bytes),
            cell(arena, kernel.local_bytes), cell(arena, kernel.parameter_bytes),
            cell(arena, kernel.max_threads), sm_name(arena, kernel.lowest_architecture),
            printable(arena, demangled(arena, kernel.name)),
            kernel.feature ? arena_format(arena, "  [%s]", kernel.feature) : "");
}

static void list_image(Command *command, const Image *image) {
    Arena *arena = command->arena;
    const FatbinEntry *entry = &image->entry;
    say(command, "  %s", kind_names(entry->kind).words);
    if (entry->kind == FATBIN_PTX) say(command, " %s", ptx_version_name(arena, entry->version));
    say(command, " for %s, %zu bytes", image_target_name(arena, image), entry->unpacked_size);
    if (entry->compression)
        say(command, " (%zu with %s)", entry->size, compression_names[entry->compression]);
    if (image->cuda) say(command, ", from CUDA %s", cuda_version_name(arena, image->cuda));
    say(command, "%s%s\n", entry->debug ? ", with debug information" : "",
        image->is_empty ? ", with no code" : "");
    if (image->problem) say(command, "    unreadable: %s\n", printable(arena, image->problem));
    list_kernels(command, image);
}

static void list(Command *command, const Inventory *inventory) {
    Arena *arena = command->arena;
    say(command, "%s: %s%s\n", printable(arena, inventory->path), inventory->format,
        inventory->units.count ? "" : ", with no device code");
    vec_each (unit, &inventory->units) {
        bool is_lone = unit.images.count == 1 && !unit.images.at[0].entry.end;
        if (!is_lone && unit.images.count)
            say(command, "\n%s%s\n", printable(arena, unit_name(arena, inventory, unit_index)),
                unit.relocatable ? " (relocatable)" : "");
        vec_each (image, &unit.images) list_image(command, &image);
    }
}

static void write_kernel(Json *json, const Kernel *kernel) {
    json_open(json, NULL, '{');
    json_string(json, "name", kernel->name);
    json_string(json, "demangled", demangled(json->arena, kernel->name));
    json_count(json, "registers", kernel->registers);
    json_count(json, "shared_bytes", kernel->shared_bytes);
    json_count(json, "local_bytes", kernel->local_bytes);
    json_count(json, "parameter_bytes", kernel->parameter_bytes);
    json_count(json, "max_threads", kernel->max_threads);
    json_string(json, "lowest_arch", sm_name(json->arena, kernel->lowest_architecture));
    json_string(json, "feature", kernel->feature);
    json_close(json, '}');
}

static void write_image(Json *json, const Unit *unit, uint32_t unit_index, const Image *image) {
    const FatbinEntry *entry = &image->entry;
    json_open(json, NULL, '{');
    json_count(json, "fatbin", unit_index + 1);
    json_string(json, "member", unit->member);
    json_string(json, "source", unit->source);
    json_bool(json, "relocatable", unit->relocatable);
    json_string(json, "kind", kind_names(entry->kind).key);
    json_string(json, "arch",
                arena_format(json->arena, "sm_%s", arch_target_name(entry->target).text));
    json_string(json, "ptx_version",
                entry->kind == FATBIN_PTX ? ptx_version_name(json->arena, entry->version) : NULL);
    json_string(json, "compression", compression_names[entry->compression]);
    json_count(json, "bytes", (int64_t)entry->unpacked_size);
    json_string(json, "problem", image->problem);
    json_open(json, "kernels", '[');
    vec_each (kernel, &image->kernels) write_kernel(json, &kernel);
    json_close(json, ']');
    json_close(json, '}');
}

static void write_json(Command *command, const Inventory *inventory) {
    Json json = {command->arena, &command->report};
    json_open(&json, NULL, '{');
    json_string(&json, "file", inventory->path);
    json_string(&json, "format", inventory->format);
    json_open(&json, "images", '[');
    vec_each (unit, &inventory->units)
        vec_each (image, &unit.images) write_image(&json, &unit, unit_index, &image);
    json_close(&json, ']');
    json_close(&json, '}');
}

static const char *ptx_of(Arena *arena, const Image *image) {
    Error error;
    size_t size;
    char *unpacked = fatbin_unpack(&image->entry, &size, &error);
    if (!unpacked) arena_fail(arena, error.code, "%s", error.message);
    const char *text = arena_string(arena, unpacked, size);
    free(unpacked);
    return text;
}

// Prints the PTX, or with a folder writes it there. No name comes from inside the file.
static void extract(Command *command, const Inventory *inventory, const char *folder) {
    Arena *arena = command->arena;
    unsigned count = 0;
    vec_each (unit, &inventory->units)
        vec_each (image, &unit.images) {
            if (image.entry.kind != FATBIN_PTX) continue;
            const char *text = ptx_of(arena, &image);
            count++;
            if (!folder) {
                say(command, "%s", text);
                continue;
            }
            if (mkdir(folder, 0777) != 0 && errno != EEXIST)
                arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot make %s: %m", folder);
            const char *path =
                arena_format(arena, "%s/%s.%u.%s.ptx", folder, path_stem(arena, inventory->path),
                             count, image_target_name(arena, &image));
            write_text(arena, path, text);
            say(command, "%s\n", path);
        }
    if (count) return;
    tell_user("%s holds no PTX to extract", inventory->path);
    command->status = STATUS_FAILED;
}

static void keep_only(Arena *arena, Inventory *inventory, const char *architecture) {
    ArchTarget wanted;
    if (!arch_target_parse(architecture, &wanted))
        arena_fail(arena, ERROR_INVALID_VALUE, "--arch takes a name such as sm_80, not '%s'",
                   architecture);
    for (uint32_t i = 0; i < inventory->units.count; i++) {
        Unit *unit = &inventory->units.at[i];
        uint32_t kept = 0;
        vec_each (image, &unit->images)
            if (image.entry.target.number == wanted.number &&
                (!wanted.suffix || image.entry.target.suffix == wanted.suffix))
                unit->images.at[kept++] = image;
        unit->images.count = kept;
    }
}

static void inspect(Command *command) {
    const char *folder = NULL, *architecture = NULL, *value;
    bool prints_ptx = false;
    while (command_has_option(command)) {
        if (command_take_flag(command, "--ptx"))
            prints_ptx = true;
        else if ((value = command_take_value(command, "--extract")))
            folder = value;
        else if ((value = command_take_value(command, "--arch")))
            architecture = value;
        else
            command_refuse_option(command);
    }
    if (!command->file) arena_fail(command->arena, ERROR_INVALID_VALUE, "inspect needs a file");
    if (command->json + prints_ptx + (folder != NULL) > 1)
        arena_fail(command->arena, ERROR_INVALID_VALUE,
                   "choose one of --json, --ptx and --extract");

    Inventory inventory = inventory_read(command->arena, command->file);
    if (architecture) keep_only(command->arena, &inventory, architecture);
    if (prints_ptx || folder)
        extract(command, &inventory, folder);
    else if (command->json)
        write_json(command, &inventory);
    else
        list(command, &inventory);
}

int inspect_main(char **arguments) { return command_run("inspect", help, arguments, inspect); }
