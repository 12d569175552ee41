// Strings, lists of them, and whole files, all in an arena. What fails calls arena_fail.
#ifndef ANYWARP_CC_TEXT_H
#define ANYWARP_CC_TEXT_H

#include <string.h>

#include "base/arena.h"

typedef VEC(const char *) Words;

// Appends each argument that is not null.
#define words_add(arena, words, ...)                                                               \
    words_append(arena, words, (const char *[]){__VA_ARGS__},                                      \
                 sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))
void words_append(Arena *arena, Words *words, const char *const *added, size_t count);
void words_extend(Arena *arena, Words *words, Words added);
// Appends `prefix` joined to each of `added`.
void words_add_prefixed(Arena *arena, Words *words, const char *prefix, Words added);
bool words_contain(Words words, const char *word);
// Cuts `text` at any of `separators`, as a shell cuts at spaces: quotes and backslashes protect
// what they hold, and are removed.
Words words_split(Arena *arena, const char *text, const char *separators);
// The reverse: a line that a shell would cut into these words.
const char *words_quoted(Arena *arena, Words words);

static inline bool starts_with(const char *text, const char *prefix) {
    return !strncmp(text, prefix, strlen(prefix));
}
bool ends_with(const char *text, const char *suffix);
// Whether `word` is in a list separated by spaces; whether it starts with an item of one.
bool is_one_of(const char *word, const char *list);
bool starts_with_one_of(const char *word, const char *list);
// A copy of the line at *cursor, without its end, which moves on. Null when the text is used up.
const char *next_line(Arena *arena, const char **cursor);

// Text that grows. Starts as all zeros.
typedef VEC(char) Text;
void text_append(Arena *arena, Text *text, const char *bytes, size_t size);
PRINTF_LIKE(3) void text_format(Arena *arena, Text *text, const char *format, ...);
static inline const char *text_string(Text text) { return text.at ? text.at : ""; }

// "a/b.c.cu" has the name "b.c.cu", the stem "b.c" and the extension ".cu".
const char *path_name(const char *path);
const char *path_extension(const char *path);
const char *path_stem(Arena *arena, const char *path);

const char *temporary_folder(void);

// Followed by a zero byte. `size` may be null.
char *read_file(Arena *arena, const char *path, size_t *size);
// Leaves no partial file behind.
void write_file(Arena *arena, const char *path, const void *data, size_t size);
void write_text(Arena *arena, const char *path, const char *text);

#endif
