#include "cc/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void words_append(Arena *arena, Words *words, const char *const *added, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (added[i]) vec_push(arena, words, added[i]);
}

void words_extend(Arena *arena, Words *words, Words added) {
    words_append(arena, words, added.at, added.count);
}

void words_add_prefixed(Arena *arena, Words *words, const char *prefix, Words added) {
    vec_each (word, &added) vec_push(arena, words, arena_format(arena, "%s%s", prefix, word));
}

bool words_contain(Words words, const char *word) {
    vec_each (candidate, &words)
        if (!strcmp(candidate, word)) return true;
    return false;
}

Words words_split(Arena *arena, const char *text, const char *separators) {
    Words words = {0};
    char *word = arena_alloc(arena, strlen(text) + 1, 1), *end = word, quote = 0;
    for (const char *at = text;; at++) {
        if (!*at || (!quote && strchr(separators, *at))) {
            if (end > word) {
                vec_push(arena, &words, word);
                word = ++end;
            }
            if (!*at) return words;
        } else if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1])))) {
            if (*++at != '\n') *end++ = *at;
        } else if (quote ? *at == quote : *at == '"' || *at == '\'') {
            quote = (char)(quote ? 0 : *at);
        } else {
            *end++ = *at;
        }
    }
}

const char *words_quoted(Arena *arena, Words words) {
    Text line = {0};
    vec_each (word, &words) {
        bool plain = *word && !strpbrk(word, " \t\n\"'\\$`<>|&;()[]{}*?#~!");
        text_format(arena, &line, "%s%s", word_index ? " " : "", plain ? "" : "\"");
        for (const char *at = word; *at; at++) {
            if (strchr("\"\\$`", *at)) text_append(arena, &line, "\\", 1);
            text_append(arena, &line, at, 1);
        }
        if (!plain) text_append(arena, &line, "\"", 1);
    }
    return text_string(line);
}

bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), wanted = strlen(suffix);
    return length >= wanted && !strcmp(text + length - wanted, suffix);
}

static bool matches_item(const char *word, const char *list, bool whole) {
    for (size_t length; *list; list += length + (list[length] != 0)) {
        length = strcspn(list, " ");
        if (!strncmp(word, list, length) && !(whole && word[length])) return true;
    }
    return false;
}

bool is_one_of(const char *word, const char *list) { return matches_item(word, list, true); }
bool starts_with_one_of(const char *word, const char *list) {
    return matches_item(word, list, false);
}

const char *next_line(Arena *arena, const char **cursor) {
    const char *start = *cursor, *end = strchrnul(start, '\n');
    if (!*start) return NULL;
    *cursor = end + (*end != 0);
    return arena_string(arena, start, end - start);
}

void text_append(Arena *arena, Text *text, const char *bytes, size_t size) {
    while (text->count + size >= text->capacity)
        text->at = vec_grow(arena, text->at, &text->capacity, 1);
    memcpy(text->at + text->count, bytes, size);
    text->count += size;
}

void text_format(Arena *arena, Text *text, const char *format, ...) {
    char *piece;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&piece, format, arguments);
    va_end(arguments);
    if (length < 0) arena_fail(arena, ERROR_OUT_OF_MEMORY, "out of host memory");
    text_append(arena, text, piece, length);
    free(piece);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *path_stem(Arena *arena, const char *path) {
    return arena_string(arena, path_name(path), path_extension(path) - path_name(path));
}

const char *temporary_folder(void) {
    const char *folder = secure_getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

char *read_file(Arena *arena, const char *path, size_t *size) {
    FILE *file = fopen(path, "rbe");
    if (!file) arena_fail(arena, ERROR_FILE_NOT_FOUND, "cannot read %s: %m", path);
    Text text = {0};
    char chunk[1 << 16];
    size_t count;
    do {
        count = fread(chunk, 1, sizeof chunk, file);
        text_append(arena, &text, chunk, count);
    } while (count == sizeof chunk);
    bool failed = ferror(file);
    fclose(file);
    if (failed) arena_fail(arena, ERROR_FILE_NOT_FOUND, "cannot read %s: %m", path);
    if (size) *size = text.count;
    return text.at;
}

void write_file(Arena *arena, const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wbe");
    if (!file) arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot write %s: %m", path);
    bool written = fwrite(data, 1, size, file) == size;
    if (!fclose(file) && written) return;
    const char *reason = arena_format(arena, "%m");
    struct stat status;
    if (!lstat(path, &status) && S_ISREG(status.st_mode)) unlink(path);
    arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot write %s: %s", path, reason);
}

void write_text(Arena *arena, const char *path, const char *text) {
    write_file(arena, path, text, strlen(text));
}
