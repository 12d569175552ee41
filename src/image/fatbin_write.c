#include <stdlib.h>

#include "base/arena.h"
#include "image/fatbin.h"
#include "image/fatbin_format.h"

// After the fixed header come the options' locator, the identifier and the options.
static EntryString identifier_place(const FatbinEntry *entry) {
    return (EntryString){sizeof(EntryHeader) + sizeof(EntryString),
                         (uint32_t)entry->identifier_length};
}

static uint32_t after(EntryString string) {
    return string.offset + (uint32_t)align_up(string.length + 1, 8);
}

static EntryString options_place(const FatbinEntry *entry) {
    EntryString identifier = identifier_place(entry);
    return (EntryString){identifier.length ? after(identifier) : identifier.offset,
                         (uint32_t)entry->options_length};
}

static EntryHeader header_for(const FatbinEntry *entry) {
    bool plain = entry->compression == FATBIN_PLAIN;
    bool needs_terminator = plain && entry->kind == FATBIN_PTX;
    EntryHeader header = {
        .kind = (uint16_t)entry->kind,
        .version = 0x0101,
        .header_size = after(options_place(entry)),
        .padded_size = align_up(entry->size + needs_terminator, 8),
        .compressed_size = plain ? 0 : (uint32_t)entry->size,
        .options_locator = sizeof header,
        .minor_version = (uint16_t)(entry->version % 10),
        .major_version = (uint16_t)(entry->version / 10),
        .architecture = entry->target.number,
        .flags = ENTRY_64_BIT | ENTRY_LINUX,
        .unpacked_size = plain ? 0 : entry->unpacked_size,
    };
    if (entry->identifier_length) header.identifier = identifier_place(entry);
    if (entry->debug) header.flags |= ENTRY_DEBUG;
    if (entry->compression == FATBIN_LZ4) header.flags |= ENTRY_LZ4;
    if (entry->compression == FATBIN_ZSTD) header.flags |= ENTRY_ZSTD;
    if (entry->target.suffix == 'a') header.flags |= ENTRY_TARGET_A;
    if (entry->target.suffix == 'f') header.flags |= ENTRY_TARGET_F;
    return header;
}

// `output` is zeroed. Returns the entry's end.
static uint8_t *write_entry(uint8_t *output, const FatbinEntry *entry) {
    EntryHeader header = header_for(entry);
    EntryString options = options_place(entry);
    memcpy(output, &header, sizeof header);
    memcpy(output + header.options_locator, &options, sizeof options);
    if (entry->identifier_length)
        memcpy(output + header.identifier.offset, entry->identifier, entry->identifier_length);
    if (options.length) memcpy(output + options.offset, entry->options, options.length);
    memcpy(output + header.header_size, entry->payload, entry->size);
    return output + header.header_size + header.padded_size;
}

void *fatbin_write(const FatbinEntry *entries, size_t count, size_t *size, Error *error) {
    ContainerHeader container = {FATBIN_MAGIC, 1, sizeof container, 0};
    for (size_t i = 0; i < count; i++) {
        EntryHeader header = header_for(&entries[i]);
        container.entries_size += header.header_size + header.padded_size;
    }
    *size = sizeof container + container.entries_size;
    uint8_t *output = calloc(1, *size);
    if (!output) {
        error_set(error, ERROR_OUT_OF_MEMORY, "no memory for a fat binary of %zu bytes", *size);
        return NULL;
    }
    memcpy(output, &container, sizeof container);
    uint8_t *next = output + sizeof container;
    for (size_t i = 0; i < count; i++) next = write_entry(next, &entries[i]);
    return output;
}
