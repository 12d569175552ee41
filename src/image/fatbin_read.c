#include "image/fatbin.h"
#include "image/fatbin_format.h"

static bool damaged(Error *error, size_t offset, const char *reason) {
    return error_set(error, ERROR_INVALID_IMAGE,
                     "the fat binary is damaged: the entry at byte %zu %s", offset, reason);
}

static bool read_string(const uint8_t *entry, size_t header_size, EntryString where,
                        const char **text, size_t *length) {
    if (!where.length) return true;
    if (!range_fits(where.offset, where.length, header_size)) return false;
    *text = (const char *)entry + where.offset;
    *length = strnlen(*text, where.length);
    return true;
}

static bool read_strings(const uint8_t *start, const EntryHeader *header, FatbinEntry *entry) {
    EntryString options = {0};
    if (header->options_locator) {
        if (!range_fits(header->options_locator, sizeof options, header->header_size)) return false;
        memcpy(&options, start + header->options_locator, sizeof options);
    }
    return read_string(start, header->header_size, header->identifier, &entry->identifier,
                       &entry->identifier_length) &&
           read_string(start, header->header_size, options, &entry->options,
                       &entry->options_length);
}

static bool read_entry(const Fatbin *fatbin, size_t offset, FatbinEntry *entry, Error *error) {
    EntryHeader header;
    if (!range_fits(offset, sizeof header, fatbin->size))
        return damaged(error, offset, "is cut short");
    const uint8_t *start = fatbin->start + offset;
    memcpy(&header, start, sizeof header);
    if (header.header_size < sizeof header || !range_fits(offset, header.header_size, fatbin->size))
        return damaged(error, offset, "has an impossible header size");
    if (!range_fits(offset + header.header_size, header.padded_size, fatbin->size))
        return damaged(error, offset, "reaches past the container's end");

    *entry = (FatbinEntry){
        .kind = (FatbinKind)header.kind,
        .target.number = header.architecture,
        .version = 10U * header.major_version + header.minor_version,
        .debug = header.flags & ENTRY_DEBUG,
        .payload = start + header.header_size,
        .size = header.padded_size,
        .unpacked_size = header.padded_size,
        .end = offset + header.header_size + header.padded_size,
    };
    if (header.flags & ENTRY_TARGET_A) entry->target.suffix = 'a';
    if (header.flags & ENTRY_TARGET_F) entry->target.suffix = 'f';
    if (header.flags & (ENTRY_LZ4 | ENTRY_ZSTD)) {
        if (header.compressed_size > header.padded_size)
            return damaged(error, offset, "is smaller than its compressed data");
        entry->compression = header.flags & ENTRY_ZSTD ? FATBIN_ZSTD : FATBIN_LZ4;
        entry->size = header.compressed_size;
        entry->unpacked_size = header.unpacked_size;
    }
    return read_strings(start, &header, entry) ||
           damaged(error, offset, "has a string outside its header");
}

static size_t first_entry(const Fatbin *fatbin) {
    ContainerHeader header;
    memcpy(&header, fatbin->start, sizeof header);
    return header.header_size;
}

bool fatbin_open(Fatbin *fatbin, const void *data, size_t size, Error *error) {
    if (data && size == IMAGE_SIZE_UNKNOWN && has_magic(data, size, FATBIN_WRAPPER_MAGIC))
        data = ((const FatbinWrapper *)data)->container;
    if (!data) return error_set(error, ERROR_INVALID_IMAGE, "the fat binary is a null pointer");
    if (has_magic(data, size, FATBIN_MAGIC_BEFORE_CUDA_4))
        return error_set(error, ERROR_INVALID_IMAGE,
                         "the fat binary has the format of CUDA 3 and older, which is not "
                         "supported; rebuild the program with `anywarp cc`");
    if (!has_magic(data, size, FATBIN_MAGIC))
        return error_set(error, ERROR_INVALID_IMAGE, "not a fat binary");

    ContainerHeader header;
    if (size < sizeof header)
        return error_set(error, ERROR_INVALID_IMAGE, "the fat binary is cut short in its header");
    memcpy(&header, data, sizeof header);
    if (header.version != 1 || header.header_size < sizeof header)
        return error_set(error, ERROR_INVALID_IMAGE,
                         "the fat binary has an unknown header (version %u, %u bytes)",
                         header.version, header.header_size);
    if (!range_fits(header.header_size, header.entries_size, size))
        return error_set(error, ERROR_INVALID_IMAGE,
                         "the fat binary is cut short: its header promises %llu bytes of entries",
                         (unsigned long long)header.entries_size);

    *fatbin = (Fatbin){data, header.header_size + header.entries_size};
    for (FatbinEntry entry = {.end = header.header_size}; entry.end < fatbin->size;)
        if (!read_entry(fatbin, entry.end, &entry, error)) return false;
    return true;
}

bool fatbin_next(const Fatbin *fatbin, FatbinEntry *entry) {
    size_t offset = entry->end ? entry->end : first_entry(fatbin);
    Error checked_on_opening;
    return offset < fatbin->size && read_entry(fatbin, offset, entry, &checked_on_opening);
}
