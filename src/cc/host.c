#include "cc/host.h"

#include <elf.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "cc/backend/marks.h"
#include "cc/dependencies.h"
#include "cc/toolkit.h"
#include "image/elf.h"

// A source this long may hold a function that would keep the optimiser busy for minutes.
enum { LONG_SOURCE_BYTES = 128 << 10 };

static Text read_object(Build *build, const char *path, ElfFile *elf) {
    size_t size;
    char *bytes = read_file(build->arena, path, &size);
    Error error;
    if (!elf_open(elf, bytes, size, &error) || !elf->is_64_bit)
        arena_fail(build->arena, ERROR_NOT_SUPPORTED,
                   "the options for the host compiler must leave it making 64-bit ELF objects");
    return (Text){bytes, size, size};
}

static bool compile_through_backend(Frontend *frontend, const char *object) {
    Build *build = frontend->build;
    Arena *arena = build->arena;
    const char *bitcode = frontend_file(frontend, "bc");
    if (!frontend_run(frontend, EMIT_BITCODE, bitcode)) return false;
    Words command = {0};
    words_add(arena, &command, toolkit_path(arena, "libexec/anywarp-backend"), bitcode, bitcode);
    if (build->options.relocatable == CHOICE_TRUE)
        words_add(arena, &command, "-rdc", frontend->source->id);
    vec_each (name, &frontend->crossing_callees) words_add(arena, &command, "-device-only", name);
    return build_try(build, command, NULL) && frontend_compile_bitcode(frontend, bitcode, object);
}

static bool compile(Frontend *frontend) {
    Build *build = frontend->build;
    const char *object = frontend_file(frontend, "o");
    struct stat source;
    if (build->options.relocatable == CHOICE_TRUE ||
        (!stat(frontend->source->path, &source) && source.st_size > LONG_SOURCE_BYTES))
        return compile_through_backend(frontend, object);

    if (!frontend_run(frontend, "-c", object)) return false;
    if (build->options.dry_run) return true;
    ElfFile elf;
    ElfSection managed;
    read_object(build, object, &elf);
    bool is_complete =
        !elf_find_section(&elf, MANAGED_MARK, &managed) && !frontend->crossing_callees.count;
    return is_complete || compile_through_backend(frontend, object);
}

static void compile_and_keep_log(void *context) {
    Frontend *frontend = context;
    bool succeeded = compile(frontend);
    build_write(frontend->build, frontend_file(frontend, "log"), frontend->log,
                strlen(frontend->log));
    if (!succeeded) build_abandon(frontend->build);
}

static void start(HostJob *job, Text image) {
    Build *build = job->frontend.build;
    build_write(build, frontend_file(&job->frontend, "fatbin"), image.at, image.count);
    build_write(build, frontend_file(&job->frontend, "log"), "", 0);
    job->process = build_fork(build, compile_and_keep_log, &job->frontend);
}

void host_start(HostJob *job, Build *build, const Source *source) {
    *job = (HostJob){{build, source}};
    // A sanitiser records the size of every variable, so it must see the real one.
    vec_each (flag, &build->options.host_flags)
        if (starts_with(flag, "-fsanitize")) return;
    start(job, (Text){"to come", sizeof "to come"});
}

void host_cancel(HostJob *job) {
    if (!job->process) return;
    kill(job->process, SIGTERM);
    waitpid(job->process, NULL, 0);
    job->process = 0;
}

static Elf64_Shdr *section_header(Text object, const ElfFile *elf, const ElfSection *section) {
    return (Elf64_Shdr *)(object.at + elf->section_table) + section->index;
}

// clang registers the device code after the file's other constructors, which may launch kernels.
static void register_first(const ElfFile *elf) {
    ElfSection table;
    for (size_t i = 0; elf_section(elf, i, &table); i++) {
        if (strcmp(table.name, ".rela.init_array") != 0 || (table.flags & SHF_GROUP)) continue;
        Elf64_Rela *constructors = (Elf64_Rela *)table.data;
        for (size_t last = table.size / sizeof *constructors; last-- > 1;) {
            Elf64_Rela moved = constructors[last], *before = &constructors[last - 1];
            constructors[last] = (Elf64_Rela){moved.r_offset, before->r_info, before->r_addend};
            *before = (Elf64_Rela){before->r_offset, moved.r_info, moved.r_addend};
        }
    }
}

// The image goes at the end of the file, and its section's header is pointed there.
static void write_object(Build *build, const char *draft, const Text *image, const char *path) {
    ElfFile elf;
    ElfSection section;
    Text object = read_object(build, draft, &elf);
    // A file with no kernels or device variables registers nothing.
    if (elf_find_section(&elf, ".nv_fatbin", &section) ||
        elf_find_section(&elf, "__nv_relfatbin", &section)) {
        register_first(&elf);
        if (image) {
            Elf64_Shdr *header = section_header(object, &elf, &section);
            header->sh_offset = align_up(object.count, 8);
            header->sh_size = image->count;
            text_append(build->arena, &object, (char[8]){0}, header->sh_offset - object.count);
            text_append(build->arena, &object, image->at, image->count);
        }
    }
    write_file(build->arena, path, object.at, object.count);
}

void host_finish(HostJob *job, Text image, const char *object, Words *headers) {
    Frontend *frontend = &job->frontend;
    Build *build = frontend->build;
    bool lacks_image = job->process;
    if (!lacks_image) start(job, image);
    pid_t process = job->process;
    job->process = 0;
    bool succeeded = build_wait(build, process, "the host's compilation");
    build_print_diagnostics(build, build_read(build, frontend_file(frontend, "log"), NULL));
    if (!succeeded) build_abandon(build);
    if (build->options.dry_run) return;
    add_dependencies(build->arena, headers, build_read(build, frontend_file(frontend, "d"), NULL));
    write_object(build, frontend_file(frontend, "o"), lacks_image ? &image : NULL, object);
}
