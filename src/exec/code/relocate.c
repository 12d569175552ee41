#include "exec/code/relocate.h"

#include <elf.h>
#include <string.h>

typedef struct Patch {
    uint8_t *place;
    size_t room;
    // Each with the addend.
    uint64_t target, table_entry, jump;
} Patch;

Stub stub_for(unsigned machine, uint64_t target) {
    if (machine == EM_X86_64) // jmp *2(%rip); ud2
        return (Stub){{0xff, 0x25, 0x02, 0x00, 0x00, 0x00, 0x0f, 0x0b}, target};
    // ldr x16, .+8; br x16
    return (Stub){{0x50, 0x00, 0x00, 0x58, 0x00, 0x02, 0x1f, 0xd6}, target};
}

static bool fits(int64_t value, unsigned bits) {
    return value >= -(INT64_C(1) << (bits - 1)) && value < INT64_C(1) << (bits - 1);
}

static int64_t distance(const Patch *patch, uint64_t address) {
    return (int64_t)(address - (uintptr_t)patch->place);
}

static bool put(const Patch *patch, uint64_t value, size_t size) {
    if (size > patch->room) return false;
    memcpy(patch->place, &value, size);
    return true;
}

static bool put_distance(const Patch *patch, uint64_t address) {
    int64_t value = distance(patch, address);
    return fits(value, 32) && put(patch, (uint64_t)value, 4);
}

static bool relocate_x86_64(unsigned type, const Patch *patch) {
    switch (type) {
    case R_X86_64_64: return put(patch, patch->target, 8);
    case R_X86_64_PC64: return put(patch, (uint64_t)distance(patch, patch->target), 8);
    case R_X86_64_PC32: return put_distance(patch, patch->target);
    case R_X86_64_PLT32:
        return put_distance(patch, patch->target) || put_distance(patch, patch->jump);
    case R_X86_64_GOTPCREL:
    case R_X86_64_GOTPCRELX:
    case R_X86_64_REX_GOTPCRELX: return put_distance(patch, patch->table_entry);
    default: return false;
    }
}

// Sets `bits` bits of an instruction, from bit `first` up.
static bool put_field(const Patch *patch, uint64_t value, unsigned first, unsigned bits) {
    uint32_t instruction, mask = ((1U << bits) - 1) << first;
    if (patch->room < sizeof instruction) return false;
    memcpy(&instruction, patch->place, sizeof instruction);
    return put(patch, (instruction & ~mask) | (value << first & mask), sizeof instruction);
}

static bool put_branch(const Patch *patch, uint64_t address, unsigned first, unsigned bits) {
    int64_t words = distance(patch, address) / 4;
    return fits(words, bits) && put_field(patch, (uint64_t)words, first, bits);
}

static bool put_page(const Patch *patch, uint64_t address) {
    uint64_t pages = (address >> 12) - ((uintptr_t)patch->place >> 12);
    return fits((int64_t)pages, 21) && put_field(patch, pages, 29, 2) &&
           put_field(patch, pages >> 2, 5, 19);
}

static bool put_page_offset(const Patch *patch, uint64_t address, unsigned scale) {
    return address % scale == 0 && put_field(patch, (address & 0xfff) / scale, 10, 12);
}

static bool relocate_aarch64(unsigned type, const Patch *patch) {
    switch (type) {
    case R_AARCH64_ABS64: return put(patch, patch->target, 8);
    case R_AARCH64_PREL64: return put(patch, (uint64_t)distance(patch, patch->target), 8);
    case R_AARCH64_PREL32: return put_distance(patch, patch->target);
    case R_AARCH64_CALL26:
    case R_AARCH64_JUMP26:
        return put_branch(patch, patch->target, 0, 26) || put_branch(patch, patch->jump, 0, 26);
    case R_AARCH64_CONDBR19: return put_branch(patch, patch->target, 5, 19);
    case R_AARCH64_TSTBR14: return put_branch(patch, patch->target, 5, 14);
    case R_AARCH64_ADR_PREL_PG_HI21: return put_page(patch, patch->target);
    case R_AARCH64_ADD_ABS_LO12_NC:
    case R_AARCH64_LDST8_ABS_LO12_NC: return put_page_offset(patch, patch->target, 1);
    case R_AARCH64_LDST16_ABS_LO12_NC: return put_page_offset(patch, patch->target, 2);
    case R_AARCH64_LDST32_ABS_LO12_NC: return put_page_offset(patch, patch->target, 4);
    case R_AARCH64_LDST64_ABS_LO12_NC: return put_page_offset(patch, patch->target, 8);
    case R_AARCH64_LDST128_ABS_LO12_NC: return put_page_offset(patch, patch->target, 16);
    case R_AARCH64_ADR_GOT_PAGE: return put_page(patch, patch->table_entry);
    case R_AARCH64_LD64_GOT_LO12_NC: return put_page_offset(patch, patch->table_entry, 8);
    default: return false;
    }
}

bool relocate(unsigned machine, unsigned type, uint8_t *place, size_t room, const Stub *symbol,
              int64_t addend) {
    Patch patch = {place, room, symbol->target + (uint64_t)addend,
                   (uintptr_t)&symbol->target + (uint64_t)addend,
                   (uintptr_t)symbol->jump + (uint64_t)addend};
    return machine == EM_X86_64 ? relocate_x86_64(type, &patch) : relocate_aarch64(type, &patch);
}
