#include "image/arch.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

bool arch_target_parse(const char *text, ArchTarget *target) {
    if (strncmp(text, "sm_", 3) == 0)
        text += 3;
    else if (strncmp(text, "compute_", 8) == 0)
        text += 8;

    unsigned number = 0;
    for (; isdigit((unsigned char)*text) && number < 1000; text++)
        number = number * 10 + (unsigned)(*text - '0');
    if (*text == '.' && isdigit((unsigned char)text[1])) {
        number = number * 10 + (unsigned)(text[1] - '0');
        text += 2;
    }
    char suffix = 0;
    if (*text == 'a' || *text == 'f') suffix = *text++;
    if (*text || number < 10 || number > 999) return false;
    *target = (ArchTarget){number, suffix};
    return true;
}

ArchTargetName arch_target_name(ArchTarget target) {
    ArchTargetName name;
    snprintf(name.text, sizeof name.text, "%u%.1s", target.number, &target.suffix);
    return name;
}

// CUDA 13 renamed sm_101 to sm_110.
static unsigned current_number(unsigned number) { return number == 101 ? 110 : number; }

static bool in_family(unsigned card, unsigned target) {
    return card / 10 == target / 10 && card >= target;
}

static bool is_integrated(unsigned number) {
    const Arch *arch = arch_find(number);
    return arch && arch->integrated;
}

bool arch_runs_cubin(unsigned card, ArchTarget target) {
    unsigned number = current_number(target.number);
    card = current_number(card);
    if (card == number) return true;
    if (target.suffix == 'a') return false;
    // Tegra's machine code is not promised to run elsewhere, nor a desktop card's on Tegra.
    return in_family(card, number) && !is_integrated(card) && !is_integrated(number);
}

bool arch_runs_ptx(unsigned card, ArchTarget target) {
    unsigned number = current_number(target.number);
    card = current_number(card);
    if (target.suffix == 'a') return card == number;
    if (target.suffix == 'f') return in_family(card, number);
    return card >= target.number;
}

const Arch *arch_find(unsigned number) {
    size_t count;
    const Arch *table = arch_table(&count);
    for (size_t i = 0; i < count; i++)
        if (table[i].number == current_number(number)) return &table[i];
    return NULL;
}

const Arch *arch_find_by_name(const char *text) {
    ArchTarget target;
    return arch_target_parse(text, &target) ? arch_find(target.number) : NULL;
}
