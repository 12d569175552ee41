#include "exec/device/format.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"

enum { NULL_FORMAT = -1, INTERNAL_ERROR = -2, LONGEST_FLAGS = 8, WIDEST_FIELD = 1 << 20 };

typedef struct Formatter {
    Text *text;
    const char *at; // in the format
    const char *arguments;
    size_t offset;
    int count;
    bool failed;
} Formatter;

static bool reserve(Text *text, size_t size) {
    if (size <= text->capacity - text->size) return true;
    size_t capacity = 2 * (text->size + size);
    char *bytes = realloc(text->bytes, capacity);
    if (!bytes) return false;
    *text = (Text){bytes, text->size, capacity};
    return true;
}

static void put(Formatter *formatter, const char *format, ...) {
    Text *text = formatter->text;
    for (size_t room = 64; reserve(text, room);) {
        va_list arguments;
        va_start(arguments, format);
        int size = vsnprintf(text->bytes + text->size, room, format, arguments);
        va_end(arguments);
        if (size < 0) break;
        if ((size_t)size < room) {
            text->size += (size_t)size;
            return;
        }
        room = (size_t)size + 1;
    }
    formatter->failed = true;
}

static void take(Formatter *formatter, void *value, size_t size) {
    formatter->offset = align_up(formatter->offset, size);
    if (formatter->arguments)
        memcpy(value, formatter->arguments + formatter->offset, size);
    else
        memset(value, 0, size);
    formatter->offset += size;
    formatter->count++;
}

// number: '*' | digit*
static int parse_number(Formatter *formatter) {
    int number = 0;
    if (*formatter->at == '*') {
        formatter->at++;
        take(formatter, &number, sizeof number);
    }
    for (; *formatter->at >= '0' && *formatter->at <= '9'; formatter->at++)
        if (number >= 0 && number < WIDEST_FIELD) number = number * 10 + (*formatter->at - '0');
    return number;
}

// conversion: '%' flag* number ('.' number)? size* letter
// The host's printf sees only a specification that is rebuilt here, never the kernel's own.
static void convert(Formatter *formatter) {
    const char *start = formatter->at++, *flags = formatter->at;
    size_t flag_count = strspn(flags, "-+ #0");
    formatter->at += flag_count;
    int width = parse_number(formatter), precision = -1;
    if (*formatter->at == '.') {
        formatter->at++;
        precision = parse_number(formatter);
    }
    const char *size = formatter->at;
    formatter->at += strspn(size, "hlzjtL");
    char letter = *formatter->at;
    if (letter) formatter->at++;

    bool is_integer = letter && strchr("diouxX", letter);
    bool is_long = is_integer && strchr("lzjtL", *size);
    const char *host_size = is_long                       ? "ll"
                            : !is_integer || *size != 'h' ? ""
                            : size[1] == 'h'              ? "hh"
                                                          : "h";
    char specification[LONGEST_FLAGS + 8];
    snprintf(specification, sizeof specification, "%%%.*s*.*%s%c",
             (int)(flag_count < LONGEST_FLAGS ? flag_count : LONGEST_FLAGS), flags, host_size,
             letter);

    if (is_long) {
        long long value;
        take(formatter, &value, sizeof value);
        put(formatter, specification, width, precision, value);
    } else if (is_integer || letter == 'c') {
        int value;
        take(formatter, &value, sizeof value);
        put(formatter, specification, width, precision, value);
    } else if (letter && strchr("aAeEfFgG", letter)) {
        double value;
        take(formatter, &value, sizeof value);
        put(formatter, specification, width, precision, value);
    } else if (letter == 's' || letter == 'p') {
        const char *value;
        take(formatter, (void *)&value, sizeof value);
        put(formatter, specification, width, precision, value || letter == 'p' ? value : "(null)");
    } else if (letter == '%') {
        put(formatter, "%%");
    } else {
        put(formatter, "%.*s", (int)(formatter->at - start), start);
    }
}

int format_text(Text *text, const char *format, const void *arguments) {
    text->size = 0;
    if (!format) return NULL_FORMAT;
    Formatter formatter = {.text = text, .at = format, .arguments = arguments};
    while (*formatter.at) {
        size_t plain = strcspn(formatter.at, "%");
        if (plain)
            put(&formatter, "%.*s", (int)plain, formatter.at);
        else
            convert(&formatter);
        formatter.at += plain;
    }
    return formatter.failed ? INTERNAL_ERROR : formatter.count;
}
