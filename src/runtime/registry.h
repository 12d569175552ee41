// What compiled code tells the runtime at start-up: its fat binaries, and which host address stands
// for which kernel or variable in them. Registering only takes notes; nothing is loaded or indexed
// until it is used.
#ifndef ANYWARP_RUNTIME_REGISTRY_H
#define ANYWARP_RUNTIME_REGISTRY_H

#include <pthread.h>
#include <stdatomic.h>

#include "image/fatbin.h"
#include "runtime/context.h"

// A module, or something in one, in one context.
typedef struct Instance {
    struct Instance *next;
    ContextId context;
    Status status; // why a module does not load
    union {
        CUmodule module;
        CUfunction function;
        CUtexref texture;
        CUsurfref surface;
        CUdeviceptr address;
    };
    size_t size;
} Instance;

typedef enum SymbolKind {
    SYMBOL_KERNEL,
    SYMBOL_VARIABLE,
    SYMBOL_TEXTURE,
    SYMBOL_SURFACE
} SymbolKind;

typedef struct Symbol {
    struct Symbol *next;
    struct Image *image;
    SymbolKind kind;
    const void *host;
    const char *name;
    void **managed;        // the pointer through which host code reaches a __managed__ variable
    CUcontext managed_in;  // the context whose storage that is
    bool reads_normalized; // a texture's read mode
    Instance *instances;
} Symbol;

typedef struct Image {
    const FatbinWrapper *wrapper;
    struct Image *next;
    Symbol *symbols;
    Instance *modules;
} Image;

// Guards all images, symbols and instances. The functions below need it held.
extern pthread_mutex_t registry_lock;
// Changes when symbols go away, so that what was remembered of them outside the lock is dropped.
extern atomic_uint registry_epoch;
// Newest first.
extern Image *registry_images;

#define each_symbol(symbol)                                                                        \
    for (Image *image_ = registry_images; image_; image_ = image_->next)                           \
        for (Symbol *symbol = image_->symbols; symbol; symbol = symbol->next)

// `key` is the symbol's host address; or its name, as before CUDA 5. Null if there is none.
Symbol *registry_find(SymbolKind kind, const void *key);

#endif
