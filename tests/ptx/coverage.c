// Prints docs/ptx-instructions.md from the instruction table.
#include <stdio.h>
#include <string.h>

#include "ptx/isa.h"

static bool has_word(const char *pattern, const char *word) {
    size_t size = strlen(word);
    for (const char *at = pattern; (at = strstr(at, word)); at += size)
        if ((at == pattern || strchr(" |", at[-1])) && strchr(" |?", at[size])) return true;
    return false;
}

static void print_types(const PtxForm *first, const PtxForm *end) {
    for (int type = 1; type < PTX_TYPE_COUNT; type++) {
        const PtxForm *form = first;
        while (form < end && !(form->supported && has_word(form->suffixes, ptx_types[type].name)))
            form++;
        if (form < end) printf(" %s", ptx_types[type].name);
    }
}

static void print_gaps(const PtxForm *first, const PtxForm *end) {
    const char *separator = " ";
    for (const PtxForm *form = first; form < end; form++) {
        if (form->supported) continue;
        printf("%s%s", separator,
               *form->suffixes == '*' ? first == form ? "**all**" : "the rest" : ".");
        for (const char *at = form->suffixes; *at != '*' && at[1] != '*'; at++)
            printf(*at == '|' ? ", ." : *at == ' ' ? "." : "%c", *at);
        separator = ", ";
    }
}

static void print_opcode(const PtxForm *first, const PtxForm *end) {
    PtxSince oldest = first->since;
    for (const PtxForm *form = first; form < end; form++) {
        if (form->since.version < oldest.version) oldest.version = form->since.version;
        if (form->since.architecture < oldest.architecture)
            oldest.architecture = form->since.architecture;
    }
    printf("| `%s` | %d.%d | sm_%d |", ptx_opcodes[first->opcode].name, oldest.version / 10,
           oldest.version % 10, oldest.architecture);
    print_types(first, end);
    printf(" |");
    print_gaps(first, end);
    puts(" |");
}

int main(void) {
    static const char *const titles[PTX_FAMILY_COUNT] = {
        "Arithmetic", "Logic, bit fields and comparison",
        "Conversion", "Video",
        "Matrices",   "Textures and surfaces",
        "Memory",     "Control and barriers",
        "Warps"};
    puts("# PTX instructions\n\n"
         "Each instruction, with the oldest ISA and architecture that have any form of it, the "
         "types that\n"
         "the CPU device runs, and the forms that it [lacks](ptx.md#what-the-cpu-device-lacks).\n"
         "This page is generated from `src/ptx/table`: `build/tests/ptx/ptx_coverage > "
         "docs/ptx-instructions.md`.");
    const PtxForm *last = ptx_forms + ptx_form_count;
    for (unsigned family = 0; family < PTX_FAMILY_COUNT; family++) {
        printf("\n## %s\n\n| Instruction | ISA | From | Types | Lacks |\n|---|---|---|---|---|\n",
               titles[family]);
        for (const PtxForm *first = ptx_forms, *end = first; first < last; first = end) {
            while (end < last && end->opcode == first->opcode) end++;
            if (ptx_opcodes[first->opcode].family == family) print_opcode(first, end);
        }
    }
    return 0;
}
