#include "image/image.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>

#include "image/elf.h"
#include "image/fatbin_format.h"

#define ELF_MAGIC 0x464C457FU

static bool looks_like_text(const uint8_t *data, size_t size) {
    size_t i = 0;
    for (; i < size && i < 64 && data[i]; i++)
        if (data[i] < '\t' || (data[i] > '\r' && data[i] < ' ')) return false;
    return i > 0;
}

ImageKind image_kind(const void *data, size_t size) {
    if (!data) return IMAGE_UNKNOWN;
    if (has_magic(data, size, FATBIN_MAGIC) || has_magic(data, size, FATBIN_MAGIC_BEFORE_CUDA_4) ||
        (size == IMAGE_SIZE_UNKNOWN && has_magic(data, size, FATBIN_WRAPPER_MAGIC)))
        return IMAGE_FATBIN;
    if (has_magic(data, size, ELF_MAGIC)) {
        uint16_t machine = EM_NONE;
        if (size >= sizeof(Elf32_Ehdr))
            memcpy(&machine, (const char *)data + offsetof(Elf32_Ehdr, e_machine), sizeof machine);
        return machine == EM_CUDA ? IMAGE_CUBIN : IMAGE_HOST_ELF;
    }
    if (size >= 8 && (strncmp(data, "!<arch>\n", 8) == 0 || strncmp(data, "!<thin>\n", 8) == 0))
        return IMAGE_ARCHIVE;
    return looks_like_text(data, size) ? IMAGE_PTX : IMAGE_UNKNOWN;
}

// Of two targets that fit, the newer is better, and then the more specific.
static unsigned rank(ArchTarget target) {
    return 3 * target.number + (target.suffix == 'a' ? 2 : target.suffix == 'f');
}

bool fatbin_entry_is_better(const FatbinEntry *entry, const FatbinEntry *best, unsigned card) {
    bool runs = entry->kind == FATBIN_PTX ? arch_runs_ptx(card, entry->target)
                                          : arch_runs_cubin(card, entry->target);
    return runs && (!best || rank(entry->target) > rank(best->target));
}

static bool best_entry(const Fatbin *fatbin, FatbinKind kind, unsigned card, FatbinEntry *best) {
    bool found = false;
    for (FatbinEntry entry = {0}; fatbin_next(fatbin, &entry);) {
        if (entry.kind != kind || !fatbin_entry_is_better(&entry, found ? best : NULL, card))
            continue;
        *best = entry;
        found = true;
    }
    return found;
}

// The PTX that asks least of a device.
static bool plainest_ptx(const Fatbin *fatbin, FatbinEntry *best) {
    bool found = false;
    for (FatbinEntry entry = {0}; fatbin_next(fatbin, &entry);) {
        if (entry.kind != FATBIN_PTX) continue;
        if (!found || rank(entry.target) < rank(best->target)) *best = entry;
        found = true;
    }
    return found;
}

typedef struct Phrase {
    char text[320];
} Phrase;

// "machine code for sm_10, sm_13", or "no machine code".
static Phrase list_targets(const Fatbin *fatbin, FatbinKind kind) {
    const char *noun = kind == FATBIN_PTX ? "PTX" : "machine code";
    const char *prefix = kind == FATBIN_PTX ? "compute" : "sm";
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "no %s", noun);
    size_t used = 0;
    for (FatbinEntry entry = {0}; fatbin_next(fatbin, &entry) && used < sizeof phrase.text;)
        if (entry.kind == kind)
            used += (size_t)snprintf(phrase.text + used, sizeof phrase.text - used, "%s%s %s_%s",
                                     used ? "" : noun, used ? "," : " for", prefix,
                                     arch_target_name(entry.target).text);
    return phrase;
}

bool fatbin_choose(const Fatbin *fatbin, unsigned card, FatbinEntry *chosen, Error *error) {
    if (best_entry(fatbin, FATBIN_CUBIN, card, chosen) ||
        best_entry(fatbin, FATBIN_PTX, card, chosen))
        return true;
    const Arch *arch = arch_find(card);
    return error_set(error, ERROR_NO_BINARY_FOR_GPU,
                     "no kernel image runs on sm_%u (%s): the binary holds %s and %s. Rebuild it "
                     "with -gencode arch=compute_%u,code=[sm_%u,compute_%u]",
                     card, arch ? arch->generation : "a new architecture",
                     list_targets(fatbin, FATBIN_CUBIN).text, list_targets(fatbin, FATBIN_PTX).text,
                     card == 21 ? 20 : card, card, card == 21 ? 20 : card);
}

static bool lacks_ptx(Error *error, const char *holds, unsigned target) {
    return error_set(
        error, ERROR_NO_BINARY_FOR_GPU,
        "the CPU device runs PTX, and this binary holds %s and no PTX. Rebuild it with "
        "-gencode arch=compute_%u,code=compute_%u, or with `anywarp cc`",
        holds, target, target);
}

bool fatbin_choose_for_cpu(const Fatbin *fatbin, const Arch *card, FatbinEntry *chosen,
                           Error *error) {
    // Without a card, prefer the code written for the capability that the device reports.
    unsigned number = card ? card->number : ARCH_OF_THE_CPU_DEVICE;
    if (card && !fatbin_choose(fatbin, number, chosen, error)) return false;
    if (best_entry(fatbin, FATBIN_PTX, number, chosen) || plainest_ptx(fatbin, chosen)) return true;
    return lacks_ptx(error, list_targets(fatbin, FATBIN_CUBIN).text, number);
}

static bool choose_text(const char *text, size_t size, const Arch *card, FatbinEntry *entry,
                        Error *error) {
    // The parser gives the better message for a bad header.
    if (!fatbin_entry_from_ptx(entry, text, size, error)) return true;
    if (!card || arch_runs_ptx(card->number, entry->target)) return true;
    return error_set(error, ERROR_INVALID_PTX,
                     "the PTX is for sm_%s, which sm_%u (%s) cannot run. Compile it with "
                     "-arch=compute_%u",
                     arch_target_name(entry->target).text, card->number, card->generation,
                     card->number);
}

static bool refuse_cubin(const void *data, size_t size, Error *error) {
    FatbinEntry entry;
    if (!elf_cubin_entry(&entry, data, size, error)) return false;
    Phrase holds;
    snprintf(holds.text, sizeof holds.text, "machine code for sm_%s",
             arch_target_name(entry.target).text);
    return lacks_ptx(error, holds.text, entry.target.number);
}

static bool choose(const void *data, size_t size, const Arch *card, FatbinEntry *entry,
                   Error *error) {
    Fatbin fatbin;
    switch (image_kind(data, size)) {
    case IMAGE_PTX: return choose_text(data, size, card, entry, error);
    case IMAGE_CUBIN: return refuse_cubin(data, size, error);
    case IMAGE_FATBIN:
        return fatbin_open(&fatbin, data, size, error) &&
               fatbin_choose_for_cpu(&fatbin, card, entry, error);
    default:
        return error_set(error, ERROR_INVALID_IMAGE,
                         "the image is not PTX, a cubin or a fat binary");
    }
}

char *image_ptx_for_cpu(const void *data, size_t size, const Arch *card, Error *error) {
    FatbinEntry entry;
    return choose(data, size, card, &entry, error) ? fatbin_unpack(&entry, NULL, error) : NULL;
}
