#include "inspect/json.h"

#define write(json, ...) text_format((json)->arena, (json)->text, __VA_ARGS__)

static void start_member(Json *json, const char *key) {
    if (json->depth) write(json, "%s\n%*s", json->has_member ? "," : "", 2 * json->depth, "");
    if (key) write(json, "\"%s\": ", key);
    json->has_member = true;
}

void json_open(Json *json, const char *key, char bracket) {
    start_member(json, key);
    write(json, "%c", bracket);
    json->depth++;
    json->has_member = false;
}

void json_close(Json *json, char bracket) {
    json->depth--;
    if (json->has_member) write(json, "\n%*s", 2 * json->depth, "");
    write(json, "%c%s", bracket, json->depth ? "" : "\n");
    json->has_member = true;
}

// The length of the well-formed UTF-8 sequence at `text`; 0 if there is none.
static size_t sequence_length(const unsigned char *text) {
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (*text < 0x80) return 1;
    size_t length = *text >= 0xF8   ? 0
                    : *text >= 0xF0 ? 4
                    : *text >= 0xE0 ? 3
                    : *text >= 0xC0 ? 2
                                    : 0;
    uint32_t code = *text & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code >= least[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

void json_string(Json *json, const char *key, const char *value) {
    start_member(json, key);
    write(json, "%s", value ? "\"" : "null");
    if (!value) return;
    for (size_t length; *value; value += length ? length : 1) {
        length = sequence_length((const unsigned char *)value);
        if (!length)
            write(json, "\\ufffd");
        else if (*value == '"' || *value == '\\')
            write(json, "\\%c", *value);
        else if ((unsigned char)*value < ' ')
            write(json, "\\u%04x", (unsigned)*value);
        else
            text_append(json->arena, json->text, value, length);
    }
    write(json, "\"");
}

void json_bool(Json *json, const char *key, bool value) {
    start_member(json, key);
    write(json, "%s", value ? "true" : "false");
}

void json_count(Json *json, const char *key, int64_t value) {
    start_member(json, key);
    if (value < 0)
        write(json, "null");
    else
        write(json, "%lld", (long long)value);
}

void json_thousandths(Json *json, const char *key, uint64_t value) {
    start_member(json, key);
    write(json, "%llu.%03u", (unsigned long long)value / 1000, (unsigned)(value % 1000));
}
