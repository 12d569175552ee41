// What an instruction's name says. A module repeats few names, so each is decoded once.
#ifndef ANYWARP_PTX_PARSE_MNEMONICS_H
#define ANYWARP_PTX_PARSE_MNEMONICS_H

#include "ptx/parse/parser.h"

enum { ANY_COUNT = UINT8_MAX };

// One operand of a form's pattern, with the instruction's types filled in.
typedef struct Rule {
    char role;
    PtxType type;  // none for the operand's own
    uint8_t count; // of a vector's elements; 0 for a scalar
    bool is_part;  // the elements share the width of `type`
    bool may_invert, may_negate, may_be_wider, may_select, may_pair, optional;
} Rule;

typedef struct Candidate {
    const PtxForm *form;
    Rule rules[MAX_OPERANDS];
    uint8_t required, count;
} Candidate;

typedef struct Mnemonic {
    PtxInstruction blank;
    VEC(Candidate) candidates; // the forms with these suffixes; the operands choose among them
} Mnemonic;

const Mnemonic *decode_mnemonic(Parser *p, Text name, uint32_t line);

#endif
