#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "image/elf.h"

// Returns why it failed, or null.
static const char *map(MappedFile *file, int descriptor) {
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) return strerror(errno);
    if (!S_ISREG(status.st_mode)) return "not a regular file";
    if (status.st_size == 0) return NULL;
    void *data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (data == MAP_FAILED) return strerror(errno);
    *file = (MappedFile){data, (size_t)status.st_size};
    return NULL;
}

bool mapped_file_open(MappedFile *file, const char *path, Error *error) {
    *file = (MappedFile){"", 0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a pipe must not hang us
    const char *reason = map(file, descriptor);
    if (descriptor >= 0) close(descriptor);
    return !reason || error_set(error, ERROR_FILE_NOT_FOUND, "cannot read %s: %s", path, reason);
}

void mapped_file_close(MappedFile *file) {
    if (file->size) munmap((void *)file->data, file->size);
    *file = (MappedFile){0};
}
