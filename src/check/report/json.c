// The reports for programs: our own JSON, and SARIF 2.1.0.
#include "inspect/json.h"

#include <ctype.h>
#include <limits.h>
#include <unistd.h>

#include "check/report/report.h"

static void write_index(Json *json, const char *key, const uint32_t *index) {
    json_open(json, key, '[');
    for (unsigned axis = 0; axis < 3; axis++) json_count(json, NULL, index[axis]);
    json_close(json, ']');
}

static void write_place(Json *json, Place place) {
    const Site *site = place.site;
    json_string(json, "file", place.file);
    json_count(json, "line", place.file ? (int64_t)place.line : -1);
    json_string(json, "source", place.source);
    json_string(json, "operation", site->deed);
    json_string(json, "kernel", *site->kernel ? site->kernel : NULL);
    if (!*site->kernel) return;
    json_count(json, "ptx_line", site->ptx_line);
    write_index(json, "block", site->block);
    write_index(json, "thread", site->thread);
}

void findings_as_json(const Report *report, Text *text) {
    static const char *const keys[ROLE_COUNT] = {NULL, "other", "allocated", "freed"};
    Json json = {report->arena, text};
    json_open(&json, NULL, '{');
    json_open(&json, "findings", '[');
    vec_each (entry, &report->entries) {
        json_open(&json, NULL, '{');
        json_string(&json, "kind", kind_names[entry->kind]);
        json_string(&json, "message", entry->message);
        json_count(&json, "count", (int64_t)entry->count);
        json_string(&json, "memory", *entry->memory ? entry->memory : NULL);
        write_place(&json, entry->places[ROLE_MAIN]);
        for (Role role = ROLE_OTHER; role < ROLE_COUNT; role++) {
            if (!entry->places[role].site) continue;
            json_open(&json, keys[role], '{');
            write_place(&json, entry->places[role]);
            json_close(&json, '}');
        }
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_count(&json, "suppressed", report->suppressed);
    json_bool(&json, "truncated", report->is_cut_short);
    json_close(&json, '}');
}

// Relative if the file lies below the working folder, which is what code hosts expect.
static const char *uri_of(Arena *arena, const char *file) {
    char folder[PATH_MAX];
    if (getcwd(folder, sizeof folder) && starts_with(file, arena_format(arena, "%s/", folder)))
        file += strlen(folder) + 1;
    Text uri = {0};
    if (*file == '/') text_format(arena, &uri, "file://");
    for (const unsigned char *at = (const unsigned char *)file; *at; at++)
        text_format(arena, &uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    return text_string(uri);
}

static void write_message(Json *json, const char *message) {
    json_open(json, "message", '{');
    json_string(json, "text", message);
    json_close(json, '}');
}

static void write_location(Json *json, Place place) {
    json_open(json, NULL, '{');
    write_message(json, place.site->deed);
    if (place.file) {
        json_open(json, "physicalLocation", '{');
        json_open(json, "artifactLocation", '{');
        json_string(json, "uri", uri_of(json->arena, place.file));
        json_close(json, '}');
        json_open(json, "region", '{');
        json_count(json, "startLine", place.line);
        json_close(json, '}');
        json_close(json, '}');
    }
    if (*place.site->kernel) {
        json_open(json, "logicalLocations", '[');
        json_open(json, NULL, '{');
        json_string(json, "fullyQualifiedName", place.site->kernel);
        json_close(json, '}');
        json_close(json, ']');
    }
    json_close(json, '}');
}

static void write_result(Json *json, const Entry *entry) {
    json_open(json, NULL, '{');
    json_string(json, "ruleId", kind_names[entry->kind]);
    json_string(json, "level", "error");
    write_message(json, entry->message);
    json_count(json, "occurrenceCount", (int64_t)entry->count);
    json_open(json, "locations", '[');
    write_location(json, entry->places[ROLE_MAIN]);
    json_close(json, ']');
    json_open(json, "relatedLocations", '[');
    for (Role role = ROLE_OTHER; role < ROLE_COUNT; role++)
        if (entry->places[role].site) write_location(json, entry->places[role]);
    json_close(json, ']');
    json_close(json, '}');
}

static void write_tool(Json *json) {
    json_open(json, "tool", '{');
    json_open(json, "driver", '{');
    json_string(json, "name", "anywarp check");
    json_string(json, "version", ANYWARP_VERSION);
    json_open(json, "rules", '[');
    for (Kind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++) {
        json_open(json, NULL, '{');
        json_string(json, "id", kind_names[kind]);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
    json_close(json, '}');
}

void findings_as_sarif(const Report *report, Text *text) {
    Json json = {report->arena, text};
    json_open(&json, NULL, '{');
    json_string(&json, "version", "2.1.0");
    json_open(&json, "runs", '[');
    json_open(&json, NULL, '{');
    write_tool(&json);
    json_open(&json, "results", '[');
    vec_each (entry, &report->entries) write_result(&json, entry);
    json_close(&json, ']');
    json_close(&json, '}');
    json_close(&json, ']');
    json_close(&json, '}');
}
