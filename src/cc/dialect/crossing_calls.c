// clang's errors about a __host__ __device__ function that uses what only the other side has.
#include "cc/dialect/repair.h"

static bool is_crossing_call(const char *line) {
    return *line != ' ' && strstr(line, "error: reference to __") &&
           !strstr(line, "to __global__") && strstr(line, "' in __host__ __device__ function");
}

void add_crossing_callees(Arena *arena, Words *names, const char *log) {
    for (const char *line; (line = next_line(arena, &log));) {
        const char *quote = is_crossing_call(line) ? strchr(strstr(line, "error: "), '\'') : NULL;
        if (quote)
            words_add(arena, names, arena_string(arena, quote + 1, strcspn(quote + 1, "'<")));
    }
}

bool has_only_crossing_calls(Arena *arena, const char *log) {
    bool any = false;
    for (const char *line; (line = next_line(arena, &log));) {
        if (*line == ' ' || !strstr(line, "error: ")) continue;
        if (!is_crossing_call(line)) return false;
        any = true;
    }
    return any;
}

const char *crossing_calls_as_warnings(Arena *arena, const char *log) {
    Text text = {0};
    for (const char *line; (line = next_line(arena, &log));) {
        const char *error = is_crossing_call(line) ? strstr(line, "error: ") : NULL;
        if (error)
            text_format(arena, &text, "%.*swarning%s; %s\n", (int)(error - line), line,
                        error + strlen("error"),
                        strstr(error, "to __host__") ? "a device thread that gets here traps"
                                                     : "a host thread that gets here crashes");
        else
            text_format(arena, &text, "%s\n", line);
    }
    return text_string(text);
}
