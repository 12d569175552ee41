// PTX's vocabulary, and the table of instruction forms. The rows are in table/.
#ifndef ANYWARP_PTX_ISA_H
#define ANYWARP_PTX_ISA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PTX_SMALL_ENUM enum __attribute__((packed))

enum { PTX_NEWEST_MAJOR_VERSION = 9 };

typedef PTX_SMALL_ENUM PtxSpace{
    PTX_SPACE_GENERIC, PTX_SPACE_GLOBAL, PTX_SPACE_SHARED, PTX_SPACE_LOCAL,
    PTX_SPACE_CONST,   PTX_SPACE_PARAM,  PTX_SPACE_REG,
} PtxSpace;

typedef PTX_SMALL_ENUM PtxTypeKind{
    PTX_KIND_NONE,   PTX_KIND_PREDICATE, PTX_KIND_BITS, PTX_KIND_UNSIGNED, PTX_KIND_SIGNED,
    PTX_KIND_FLOAT,  // .f16, .f32 and .f64
    PTX_KIND_PACKED, // pairs, and formats that live in .b registers: .f16x2, .bf16, .tf32
    PTX_KIND_OPAQUE,
} PtxTypeKind;

typedef PTX_SMALL_ENUM PtxType{PTX_TYPE_NONE,
#define TYPE(id, ...) PTX_TYPE_##id,
#include "ptx/table/types.def"
#undef TYPE
                               PTX_TYPE_COUNT} PtxType;

typedef PTX_SMALL_ENUM PtxModifier{PTX_MOD_NONE,
#define MODIFIER(id, ...) PTX_MOD_##id,
#include "ptx/table/modifiers.def"
#undef MODIFIER
                                   PTX_MOD_COUNT} PtxModifier;

typedef PTX_SMALL_ENUM PtxSpecial{
#define SPECIAL(id, ...) PTX_SPECIAL_##id,
#include "ptx/table/specials.def"
#undef SPECIAL
    PTX_SPECIAL_COUNT} PtxSpecial;

typedef PTX_SMALL_ENUM PtxOpcode{
#define OPCODE(id, ...) PTX_OP_##id,
#include "ptx/table/instructions.def"
    PTX_OP_COUNT} PtxOpcode;

// The oldest ISA version (78 for 7.8) and architecture (90 for sm_90) that have something.
typedef struct PtxSince {
    uint8_t version, architecture;
} PtxSince;

typedef struct PtxTypeInfo {
    const char *name; // without the dot, as are all names here
    PtxTypeKind kind;
    uint8_t bits;
    PtxSince since;
} PtxTypeInfo;

typedef struct PtxModifierInfo {
    const char *name;
    PtxSince since;
} PtxModifierInfo;

typedef struct PtxSpecialInfo {
    const char *name;
    PtxType type;
    uint8_t count; // 1; 4 for a vector such as %tid; or how many are numbered, as %envreg is
    PtxSince since;
} PtxSpecialInfo;

// The files of the table.
typedef enum PtxFamily {
    PTX_FAMILY_ARITHMETIC,
    PTX_FAMILY_LOGIC,
    PTX_FAMILY_CONVERSION,
    PTX_FAMILY_VIDEO,
    PTX_FAMILY_MATRIX,
    PTX_FAMILY_TEXTURE,
    PTX_FAMILY_MEMORY,
    PTX_FAMILY_CONTROL,
    PTX_FAMILY_WARP,
    PTX_FAMILY_COUNT,
} PtxFamily;

typedef struct PtxOpcodeInfo {
    const char *name;
    const char *feature; // what messages call it: "warp shuffles"
    PtxFamily family;
} PtxOpcodeInfo;

// One way to write an instruction. table/instructions.def explains the two patterns.
typedef struct PtxForm {
    PtxOpcode opcode;
    bool supported;
    PtxSince since;
    const char *suffixes, *operands;
} PtxForm;

extern const PtxTypeInfo ptx_types[PTX_TYPE_COUNT];
extern const PtxModifierInfo ptx_modifiers[PTX_MOD_COUNT];
extern const PtxSpecialInfo ptx_specials[PTX_SPECIAL_COUNT];
extern const PtxOpcodeInfo ptx_opcodes[PTX_OP_COUNT];
extern const char *const ptx_space_names[PTX_SPACE_REG + 1];
extern const PtxForm ptx_forms[]; // an opcode's forms are adjacent
extern const size_t ptx_form_count;

static inline unsigned ptx_bits(PtxType type) { return ptx_types[type].bits; }
static inline PtxTypeKind ptx_kind(PtxType type) { return ptx_types[type].kind; }

// The type of that kind and width, else PTX_TYPE_NONE.
PtxType ptx_type_of(PtxTypeKind kind, unsigned bits);

#endif
