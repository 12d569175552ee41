// A PTX module, parsed and verified: names are resolved, every instruction matches a form of the
// instruction table, and every operand carries the type at which its instruction uses it.
// A module never changes once ptx_parse has returned it, so threads may share it.
#ifndef ANYWARP_PTX_PTX_H
#define ANYWARP_PTX_PTX_H

#include "base/map.h"
#include "ptx/isa.h"

typedef struct PtxFunction PtxFunction;
typedef struct PtxVariable PtxVariable;
typedef VEC(PtxFunction *) PtxFunctions;
typedef VEC(PtxVariable *) PtxVariables;

typedef enum PtxLinkage {
    PTX_LINKAGE_INTERNAL,
    PTX_LINKAGE_VISIBLE,
    PTX_LINKAGE_WEAK,
    PTX_LINKAGE_COMMON,
    PTX_LINKAGE_EXTERN, // declared here and not defined
} PtxLinkage;

// An address in a variable's initial value: store the low `size` bytes of
// (address + addend) >> shift at `offset`.
typedef struct PtxRelocation {
    uint64_t offset;
    uint8_t size, shift;
    bool generic; // a generic address, not one within the variable's own space
    int64_t addend;
    PtxVariable *variable; // one of these two is set
    PtxFunction *function;
} PtxRelocation;

struct PtxVariable {
    const char *name;
    PtxSpace space; // a texture, sampler or surface reference is global
    PtxType type;   // of an element; PTX_TYPE_TEXREF, _SAMPLERREF or _SURFREF for a reference
    PtxLinkage linkage;
    bool managed;
    bool unsized; // declared with `[]` and no initial value, as dynamic shared memory is
    uint32_t alignment;
    uint64_t size;
    // A constant's place in the module's constant memory, a kernel parameter's in the parameter
    // buffer, or the register that holds a function's .reg parameter.
    uint64_t offset;
    const uint8_t *initial; // the first `initial_size` bytes; the rest are zero
    uint64_t initial_size;
    VEC(PtxRelocation) relocations;
    PtxFunction *owner; // null at module scope
    // In the owner's `frame` for its local and parameter variables, else in the module's
    // `variables`.
    uint32_t index;
    uint32_t line;
};

// Always scalar: a vector register is one of these per element.
typedef struct PtxRegister {
    const char *name; // for %r12 out of `%r<20>`, "%r"
    int32_t number;   // and 12; else -1
    PtxType type;
} PtxRegister;

typedef PTX_SMALL_ENUM PtxOperandKind{
    PTX_OPERAND_SINK,      // `_`
    PTX_OPERAND_REGISTER,  // reg; a source may add `offset`
    PTX_OPERAND_SPECIAL,   // special; `offset` is the axis of %tid.y or the number of %envreg3
    PTX_OPERAND_IMMEDIATE, // bits: already converted to `type`, and zero above its width
    PTX_OPERAND_VARIABLE,  // the address of `variable` in its own space, plus `offset`
    PTX_OPERAND_FUNCTION,  // function
    PTX_OPERAND_LABEL,     // target
    PTX_OPERAND_ADDRESS,   // [elements[0] + offset]: a register, a variable or an immediate
    PTX_OPERAND_VECTOR,    // {elements}, each of the operand's `type`
    PTX_OPERAND_IMAGE,     // [texture or surface, sampler if any, vector of coordinates if any]
    PTX_OPERAND_LIST,      // (elements) of a call, or the labels of a .branchtargets
} PtxOperandKind;

// A register may be wider than its operand's type in ld, st and cvt, and nowhere else.
typedef struct PtxOperand {
    PtxOperandKind kind;
    PtxType type;
    bool negated; // !p, or the -a of vmad
    // A video instruction's selector: .b3210 is {'b', 4, 0x3210}, .h1 is {'h', 1, 0x1}, none is
    // zero.
    struct {
        char unit;
        uint8_t count;
        uint16_t digits;
    } selector;
    uint32_t count; // of elements
    union {
        uint32_t reg; // in the function's `registers`
        PtxSpecial special;
        uint64_t bits;
        PtxVariable *variable;
        PtxFunction *function;
        uint32_t target; // in the function's `instructions`; may be one past the last
        struct PtxOperand *elements;
    };
    int64_t offset;
} PtxOperand;

// From .loc.
typedef struct PtxLocation {
    const char *file;
    uint32_t line, column;
    const struct PtxLocation *inlined_at;
} PtxLocation;

// The operands are in the order written, with two exceptions. The `p` of `d|p` is `second`. And a
// call always has three: a list of results, the callee (a function or a register), a list of
// arguments. An element of those lists that is a variable stands for its contents.
typedef struct PtxInstruction {
    PtxOpcode opcode;
    PtxType types[4]; // in the order written, then PTX_TYPE_NONE
    PtxSpace space;   // the first one written, else PTX_SPACE_GENERIC
    uint8_t vector;   // 2, 4 or 8 for .v2, .v4 or .v8, else 1
    uint8_t operand_count;
    uint32_t line;                // in the PTX
    const char *name;             // as written: "ld.global.v2.f32"
    const PtxModifier *modifiers; // the rest, in the order written, then PTX_MOD_NONE
    const PtxForm *form;
    PtxOperand *operands;
    PtxOperand *second, *guard;  // null if absent
    const PtxLocation *location; // null if unknown
} PtxInstruction;

static inline bool ptx_has(const PtxInstruction *instruction, PtxModifier modifier) {
    for (const PtxModifier *at = instruction->modifiers; *at; at++)
        if (*at == modifier) return true;
    return false;
}

// The first modifier written that lies in a range of modifiers.def, else PTX_MOD_NONE.
static inline PtxModifier ptx_choice(const PtxInstruction *instruction, PtxModifier first,
                                     PtxModifier last) {
    const PtxModifier *at = instruction->modifiers;
    while (*at && (*at < first || *at > last)) at++;
    return *at;
}

typedef struct PtxLabel {
    const char *name;
    uint32_t target;
} PtxLabel;

// What the %reserved_smem_offset registers describe: scratch space for NVIDIA's device headers.
enum { PTX_RESERVED_SHARED_BYTES = 1024 };

// Where a kernel keeps a shared variable.
typedef struct PtxPlacement {
    PtxVariable *variable;
    uint32_t offset;
} PtxPlacement;

struct PtxFunction {
    const char *name;
    PtxLinkage linkage;
    bool is_kernel, is_defined, no_return;
    bool address_taken; // by an instruction or an initial value anywhere in the module
    bool calls_indirectly, uses_reserved_shared;
    uint32_t index; // in the module's `functions`
    uint32_t line;
    PtxVariables parameters, results;
    PtxVariables frame; // all its .local and .param variables, and its .reg parameters
    VEC(PtxRegister) registers;
    VEC(PtxInstruction) instructions;
    VEC(PtxLabel) labels;
    PtxFunctions callees; // called directly, each once
    PtxVariables uses;    // the module's variables that it names, each once

    // The rest is for kernels. A directive that is absent leaves zeros.
    uint32_t parameter_bytes;
    uint32_t max_threads[3], required_threads[3], required_cluster[3];
    uint32_t min_blocks_per_sm, max_registers, max_cluster_rank;
    bool explicit_cluster;
    PtxFunctions reach; // the kernel, then every function that it may call, directly or not
    VEC(PtxPlacement) shared;
    uint32_t shared_bytes;           // static shared memory
    uint32_t reserved_shared_offset; // of PTX_RESERVED_SHARED_BYTES, if a function uses them
    uint32_t dynamic_shared_offset;  // where every unsized shared array starts
    uint64_t local_bytes;            // the .local variables of all of `reach`
};

// A .section of debug data: the text between its braces.
typedef struct PtxSection {
    const char *name, *text;
} PtxSection;

typedef struct PtxModule {
    Arena arena;
    unsigned version;      // 78 for ISA 7.8
    unsigned target;       // 90 for sm_90a
    char target_suffix;    // 'a', 'f' or zero
    unsigned address_size; // 0 if it does not say
    bool debug, map_f64_to_f32, independent_textures;
    PtxFunctions functions;
    // All but those in a function's `frame`. Names may repeat among those that have an owner.
    PtxVariables variables;
    uint64_t constant_bytes;
    VEC(PtxSection) sections;
    Map symbols;
} PtxModule;

// Null on failure. The text need not end in a zero byte, ends at one if it has one, and is not
// kept. A module may refer to what another defines, and may hold instructions that the engine
// lacks.
PtxModule *ptx_parse(const char *text, size_t size, Error *error);
void ptx_free(PtxModule *module);

// By name at module scope; null if absent.
PtxFunction *ptx_find_function(const PtxModule *module, const char *name);
PtxVariable *ptx_find_variable(const PtxModule *module, const char *name);

// `variable` is a shared variable that `kernel` reaches.
uint32_t ptx_shared_offset(const PtxFunction *kernel, const PtxVariable *variable);

// Whether the two are of one kind, with parameters and results of the same sizes.
bool ptx_same_signature(const PtxFunction *first, const PtxFunction *second);
// Whether a call through a pointer could have `callee` as its target.
bool ptx_call_fits(const PtxInstruction *call, const PtxFunction *callee);

// The functions that a module may call without defining them.
typedef enum PtxSystemCall {
    PTX_SYSTEM_NONE,
    PTX_SYSTEM_VPRINTF,
    PTX_SYSTEM_MALLOC,
    PTX_SYSTEM_FREE,
    PTX_SYSTEM_ASSERTFAIL,
    PTX_SYSTEM_SET_CONDITIONAL, // of a graph
    PTX_SYSTEM_DEVICE_RUNTIME,  // any call of NVIDIA's runtime for dynamic parallelism
} PtxSystemCall;
PtxSystemCall ptx_system_call(const PtxFunction *function);

// Fails if a kernel or an initial value needs a symbol that is not defined, or if the module is for
// 32-bit addresses.
bool ptx_check_complete(const PtxModule *module, Error *error);
// Fails if an instruction is newer than the module's own .version or .target.
bool ptx_check_target(const PtxModule *module, Error *error);

// The oldest architecture and ISA that have a feature.
typedef struct PtxNeed {
    unsigned architecture; // 30 for sm_30
    unsigned version;
    const char *feature; // what sets `architecture`: "texture objects", "double precision"
    const PtxInstruction *instruction; // where; null if nothing needs more than sm_10
} PtxNeed;
PtxNeed ptx_instruction_need(const PtxInstruction *instruction);
// The same, but for what a compiler for sm_1x would have expressed in other ways: generic
// addresses, and the arithmetic that came with sm_20. LLVM emits those whatever the source asks
// for.
PtxNeed ptx_source_need(const PtxInstruction *instruction);
// The greatest source need of any instruction that the kernel reaches.
PtxNeed ptx_kernel_need(const PtxFunction *kernel);

#endif
