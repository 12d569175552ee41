// The tables behind isa.h.
#include "ptx/isa.h"

#include "base/arena.h"

const PtxTypeInfo ptx_types[PTX_TYPE_COUNT] = {
    {"none"},
#define TYPE(id, name, kind, bits, ...) {name, PTX_KIND_##kind, bits, {__VA_ARGS__}},
#include "ptx/table/types.def"
#undef TYPE
};

const PtxModifierInfo ptx_modifiers[PTX_MOD_COUNT] = {
    {"none"},
#define MODIFIER(id, name, ...) {name, {__VA_ARGS__}},
#include "ptx/table/modifiers.def"
#undef MODIFIER
};

const PtxSpecialInfo ptx_specials[PTX_SPECIAL_COUNT] = {
#define SPECIAL(id, name, type, count, ...) {name, PTX_TYPE_##type, count, {__VA_ARGS__}},
#include "ptx/table/specials.def"
#undef SPECIAL
};

const PtxOpcodeInfo ptx_opcodes[PTX_OP_COUNT] = {
#define OPCODE(id, name, feature) {name, feature, FAMILY},
#include "ptx/table/instructions.def"
};

const char *const ptx_space_names[PTX_SPACE_REG + 1] = {"generic", "global", "shared", "local",
                                                        "const",   "param",  "reg"};

const PtxForm ptx_forms[] = {
#define FORM(id, suffixes, operands, ...) {PTX_OP_##id, true, {__VA_ARGS__}, suffixes, operands},
#define LACKING(id, suffixes, ...) {PTX_OP_##id, false, {__VA_ARGS__}, suffixes, ""},
#include "ptx/table/instructions.def"
};
const size_t ptx_form_count = COUNT_OF(ptx_forms);

PtxType ptx_type_of(PtxTypeKind kind, unsigned bits) {
    for (int type = 1; type < PTX_TYPE_COUNT; type++)
        if (ptx_types[type].kind == kind && ptx_types[type].bits == bits) return (PtxType)type;
    return PTX_TYPE_NONE;
}
