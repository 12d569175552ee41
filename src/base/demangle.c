#include "base/demangle.h"

#include <dlfcn.h>
#include <string.h>

typedef char *Demangler(const char *name, char *buffer, size_t *size, int *status);

char *demangle(const char *name) {
    static Demangler *_Atomic found;
    if (strncmp(name, "_Z", 2) != 0) return NULL;
    void *library = found ? NULL : dlopen("libstdc++.so.6", RTLD_LAZY);
    if (library) found = (Demangler *)dlsym(library, "__cxa_demangle");
    Demangler *demangler = found;
    return demangler ? demangler(name, NULL, NULL, NULL) : NULL;
}
