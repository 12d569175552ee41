// Finds the PTX to run in whatever a program asks to load.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cpu/module/module.h"
#include "image/elf.h"
#include "image/image.h"
#include "ptx/ptx.h"

enum { MOST_FEATURES_NAMED = 4 };

// Of what the code needs and the card lacks, that which came with the earliest generation. Later
// features are often only the compiler's choice for the architecture that it was given.
typedef struct Shortfall {
    unsigned architecture, count;
    const char *features[MOST_FEATURES_NAMED];
} Shortfall;

bool card_meets_need(unsigned architecture) {
    // A card without doubles ran such code in single precision.
    return device_has(architecture) || architecture == ARCH_FIRST_WITH_DOUBLES;
}

static void note_need(Shortfall *shortfall, PtxNeed need) {
    if (card_meets_need(need.architecture)) return;
    if (!shortfall->count || need.architecture < shortfall->architecture)
        *shortfall = (Shortfall){need.architecture};
    if (need.architecture > shortfall->architecture || shortfall->count == MOST_FEATURES_NAMED)
        return;
    for (unsigned i = 0; i < shortfall->count; i++)
        if (strcmp(shortfall->features[i], need.feature) == 0) return;
    shortfall->features[shortfall->count++] = need.feature;
}

PRINTF_LIKE(2) static void append(Error *error, const char *format, ...) {
    size_t length = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + length, sizeof error->message - length, format, arguments);
    va_end(arguments);
}

// The message advises rebuilding for the card. This warns if the source itself would then be
// refused.
static void add_shortfall(Error *error, const void *image, size_t size) {
    Error ignored;
    char *ptx = image_ptx_for_cpu(image, size, NULL, &ignored);
    PtxModule *module = ptx ? ptx_parse(ptx, strlen(ptx), &ignored) : NULL;
    free(ptx);
    if (!module) return;
    Shortfall shortfall = {0};
    vec_each (function, &module->functions)
        for (uint32_t i = 0; i < function->instructions.count; i++)
            note_need(&shortfall, ptx_source_need(&function->instructions.at[i]));
    for (unsigned i = 0; i < shortfall.count; i++)
        append(error, "%s%s", i ? " and " : ". That may not be enough: the code uses ",
               shortfall.features[i]);
    if (shortfall.count)
        append(error, ", for which sm_%u or newer is needed", shortfall.architecture);
    ptx_free(module);
}

static char *choose_ptx(const void *image, size_t size, Error *error) {
    char *ptx = image_ptx_for_cpu(image, size, devices.card, error);
    if (!ptx && devices.card && error->code == ERROR_NO_BINARY_FOR_GPU)
        add_shortfall(error, image, size);
    return ptx;
}

char *image_to_ptx(const void *image, const char *path, Error *error) {
    if (!path) return choose_ptx(image, IMAGE_SIZE_UNKNOWN, error);
    MappedFile file;
    if (!mapped_file_open(&file, path, error)) return NULL;
    char *ptx = choose_ptx(file.data, file.size, error);
    mapped_file_close(&file);
    return ptx;
}
