#include "cc/demangle.h"

#include <stdlib.h>

#include "base/demangle.h"
#include "cc/text.h"

const char *demangled(Arena *arena, const char *name) {
    char *readable = demangle(name);
    if (readable) name = arena_string(arena, readable, strlen(readable));
    free(readable);
    return name;
}

const char *with_demangled_names(Arena *arena, const char *message) {
    Text text = {0};
    for (const char *quote; (quote = strstr(message, "`_Z"));) {
        size_t length = strcspn(++quote, "`");
        text_format(arena, &text, "%.*s%s", (int)(quote - message), message,
                    demangled(arena, arena_string(arena, quote, length)));
        message = quote + length;
    }
    return arena_format(arena, "%s%s", text_string(text), message);
}
