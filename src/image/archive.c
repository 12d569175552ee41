// Static libraries, in the format of GNU ar.
#include <ar.h>
#include <stdio.h>

#include "image/elf.h"
#include "image/fatbin_format.h"

typedef struct LongNames {
    const char *text;
    size_t size;
} LongNames;

// A decimal field, padded with spaces.
static bool read_number(const char *field, size_t width, size_t *number) {
    size_t i = 0;
    for (*number = 0; i < width && field[i] >= '0' && field[i] <= '9'; i++)
        *number = *number * 10 + (size_t)(field[i] - '0');
    return i > 0 && (i == width || field[i] == ' ');
}

// False for the archive's own tables, whose names start with a slash and no number.
static bool read_name(const struct ar_hdr *header, LongNames names, ArchiveMember *member) {
    const char *name = header->ar_name;
    size_t room = sizeof header->ar_name;
    if (name[0] == '/') {
        size_t offset;
        if (!read_number(name + 1, room - 1, &offset)) return false;
        if (offset < names.size) {
            name = names.text + offset;
            room = names.size - offset;
        }
    }
    size_t length = 0;
    while (length < room && length < sizeof member->name - 1 && name[length] != '\n') length++;
    while (length > 0 && (name[length - 1] == ' ' || name[length - 1] == '/')) length--;
    snprintf(member->name, sizeof member->name, "%.*s", (int)length, name);
    return true;
}

bool archive_visit(const void *data, size_t size, ArchiveVisitor *visit, void *context,
                   Error *error) {
    const char *bytes = data;
    if (size >= SARMAG && memcmp(bytes, "!<thin>\n", SARMAG) == 0)
        return error_set(error, ERROR_NOT_SUPPORTED,
                         "a thin archive holds no code itself; name its objects instead");
    if (size < SARMAG || memcmp(bytes, ARMAG, SARMAG) != 0)
        return error_set(error, ERROR_INVALID_IMAGE, "not an archive");

    LongNames names = {0};
    for (size_t offset = SARMAG; offset < size;) {
        const struct ar_hdr *header = (const struct ar_hdr *)(bytes + offset);
        ArchiveMember member;
        if (!range_fits(offset, sizeof *header, size) || memcmp(header->ar_fmag, ARFMAG, 2) != 0 ||
            !read_number(header->ar_size, sizeof header->ar_size, &member.size) ||
            !range_fits(offset + sizeof *header, member.size, size))
            return error_set(error, ERROR_INVALID_IMAGE,
                             "the archive is damaged or cut short at byte %zu", offset);
        member.data = header + 1;
        if (memcmp(header->ar_name, "// ", 3) == 0) names = (LongNames){member.data, member.size};
        if (read_name(header, names, &member) && !visit(context, &member, error)) return false;
        offset += sizeof *header + member.size + member.size % 2;
    }
    return true;
}
