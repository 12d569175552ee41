// Writes indented JSON. Inside an array, and at the top, the key is null.
#ifndef ANYWARP_INSPECT_JSON_H
#define ANYWARP_INSPECT_JSON_H

#include "cc/text.h"

typedef struct Json {
    Arena *arena;
    Text *text;
    int depth;
    bool has_member;
} Json;

// `bracket` is one of { [ } ]
void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

// A null string gives null, and bytes that are not UTF-8 give U+FFFD.
void json_string(Json *json, const char *key, const char *value);
void json_bool(Json *json, const char *key, bool value);
// A negative count is unknown, and gives null.
void json_count(Json *json, const char *key, int64_t value);
// The number value / 1000, exactly.
void json_thousandths(Json *json, const char *key, uint64_t value);

#endif
