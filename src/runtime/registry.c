// The registration calls that clang and nvcc emit, and finding what they registered.
#include "runtime/registry.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/map.h"
#include "runtime/modules.h"
#include "runtime/references.h"

pthread_mutex_t registry_lock = PTHREAD_MUTEX_INITIALIZER;
atomic_uint registry_epoch;
Image *registry_images;

// From host addresses to symbols. Built anew at the first search after a change.
static struct {
    Arena arena;
    Map map;
    bool current;
} by_address;

// Compiled code ignores failures here, so a symbol that cannot be noted shows up later as unknown.

EXPORT Image *__cudaRegisterFatBinary(const FatbinWrapper *wrapper) {
    Image *image = calloc(1, sizeof *image);
    if (!image) return NULL;
    image->wrapper = wrapper;
    pthread_mutex_lock(&registry_lock);
    image->next = registry_images;
    registry_images = image;
    pthread_mutex_unlock(&registry_lock);
    return image;
}

EXPORT void __cudaRegisterFatBinaryEnd(Image *image) { (void)image; }

static void add(Image *image, Symbol description) {
    Symbol *symbol = image ? malloc(sizeof *symbol) : NULL;
    if (!symbol) return;
    *symbol = description;
    symbol->image = image;
    pthread_mutex_lock(&registry_lock);
    symbol->next = image->symbols;
    image->symbols = symbol;
    by_address.current = false;
    pthread_mutex_unlock(&registry_lock);
}

// Callers pass more arguments than these declare; the module itself says the rest.

EXPORT void __cudaRegisterFunction(Image *image, const void *stub, const char *alias,
                                   const char *name) {
    (void)alias;
    add(image, (Symbol){.kind = SYMBOL_KERNEL, .host = stub, .name = name});
}

EXPORT void __cudaRegisterVar(Image *image, const void *shadow, const char *alias,
                              const char *name) {
    (void)alias;
    add(image, (Symbol){.kind = SYMBOL_VARIABLE, .host = shadow, .name = name});
}

EXPORT void __cudaRegisterManagedVar(Image *image, void **pointer, const char *alias,
                                     const char *name) {
    (void)alias;
    add(image,
        (Symbol){
            .kind = SYMBOL_VARIABLE, .host = (void *)pointer, .name = name, .managed = pointer});
}

EXPORT void __cudaRegisterTexture(Image *image, const void *reference, const char *alias,
                                  const char *name, int type, int read_mode) {
    (void)alias, (void)type;
    add(image, (Symbol){.kind = SYMBOL_TEXTURE,
                        .host = reference,
                        .name = name,
                        .reads_normalized = read_mode == cudaReadModeNormalizedFloat});
}

EXPORT void __cudaRegisterSurface(Image *image, const void *reference, const char *alias,
                                  const char *name) {
    (void)alias;
    add(image, (Symbol){.kind = SYMBOL_SURFACE, .host = reference, .name = name});
}

static void free_symbols(Symbol *symbol) {
    for (Symbol *next; symbol; symbol = next) {
        next = symbol->next;
        if (symbol->kind == SYMBOL_TEXTURE) texture_forget(symbol->host);
        for (Instance *instance; (instance = symbol->instances); free(instance))
            symbol->instances = instance->next;
        free(symbol);
    }
}

EXPORT void __cudaUnregisterFatBinary(Image *image) {
    if (!image) return;
    pthread_mutex_lock(&registry_lock);
    Image **link = &registry_images;
    while (*link && *link != image) link = &(*link)->next;
    bool registered = *link;
    if (registered) {
        *link = image->next;
        modules_retire(image);
        by_address.current = false;
        atomic_fetch_add(&registry_epoch, 1);
    }
    pthread_mutex_unlock(&registry_lock);
    if (!registered) return;
    free_symbols(image->symbols);
    free(image);
}

// Several images may hold one template's kernel. The oldest wins.
static void index_symbols(void *unused) {
    (void)unused;
    each_symbol(symbol) * map_slot(&by_address.arena, &by_address.map, (void *)&symbol->host,
                                   sizeof symbol->host) = symbol;
}

static Symbol *find_by_address(const void *host) {
    if (!by_address.current) {
        arena_free(&by_address.arena);
        memset(&by_address, 0, sizeof by_address);
        Error error;
        by_address.current = arena_try(&by_address.arena, &error, index_symbols, NULL);
    }
    Symbol *found = map_get(&by_address.map, (void *)&host, sizeof host);
    if (found) return found;
    each_symbol(symbol) if (symbol->managed && *symbol->managed == host) return symbol;
    return NULL;
}

// Copies as much of `size` bytes as is readable. The kernel does the reading, since a mistaken
// argument may point anywhere, even at a GPU's memory.
static void copy_readable(void *copy, const char *from, size_t size) {
    enum { SMALLEST_PAGE = 4096 };
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK)) return;
    size_t first = SMALLEST_PAGE - (uintptr_t)from % SMALLEST_PAGE;
    if (first > size) first = size;
    if (write(ends[1], from, first) > 0) {
        (void)!write(ends[1], from + first, size - first);
        (void)!read(ends[0], copy, size);
    }
    close(ends[0]);
    close(ends[1]);
}

// Whether a symbol called `mangled` is written `name` in the source: x, static x, or a::b::x.
static bool is_named(const char *mangled, const char *name) {
    if (strcmp(mangled, name) == 0) return true;
    if (strncmp(mangled, "_Z", 2) != 0) return false;
    bool nested = mangled[2] == 'N';
    for (const char *next = mangled + 2 + nested;; name += 2) {
        char *part;
        size_t length = strtoul(next + (*next == 'L'), &part, 10);
        if (!length || strlen(part) < length || strncmp(part, name, length) != 0) return false;
        next = part + length;
        name += length;
        if (!*name) return !nested || *next == 'E';
        if (!nested || strncmp(name, "::", 2) != 0) return false;
    }
}

static Symbol *find_by_name(SymbolKind kind, const char *text) {
    char name[1024] = {0};
    copy_readable(name, text, sizeof name - 1);
    each_symbol(symbol) if (symbol->kind == kind && is_named(symbol->name, name)) return symbol;
    return NULL;
}

Symbol *registry_find(SymbolKind kind, const void *key) {
    if (!key) return NULL;
    Symbol *symbol = find_by_address(key);
    if (symbol) return symbol->kind == kind ? symbol : NULL;
    if ((symbol = find_by_name(kind, key))) return symbol;
    // The C++ overloads take a symbol by reference, so a name in a char * arrives as its address.
    const char *text = NULL;
    copy_readable((void *)&text, key, sizeof text);
    return text ? find_by_name(kind, text) : NULL;
}
