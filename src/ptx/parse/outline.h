// Where things stand in a module's text, for the linker, which copies and edits that text.
#ifndef ANYWARP_PTX_PARSE_OUTLINE_H
#define ANYWARP_PTX_PARSE_OUTLINE_H

#include "ptx/ptx.h"

typedef enum MarkKind {
    MARK_SYMBOL,   // the name of a module-scope function or variable
    MARK_LOCATION, // a whole .loc
    MARK_DEBUG,    // a whole .file or .section
} MarkKind;

typedef struct Mark {
    MarkKind kind;
    const char *start, *end;
    const char *name;
    const PtxLocation *location;
} Mark;

// A statement at module scope, without its linkage. One that declares several variables is one
// item for each, with the `prefix` that they share.
typedef struct Item {
    PtxFunction *function; // both are null for registers
    PtxVariable *variable;
    bool is_definition;
    const char *prefix, *prefix_end;
    const char *start, *head_end, *end; // the head precedes a body or a value; an .alias has none
} Item;

typedef struct Outline {
    VEC(Item) items;
    VEC(Mark) marks; // in the order of the text
} Outline;

// The outline lives in the module's arena and points into `text`, which ends in a zero byte.
PtxModule *ptx_parse_outlined(const char *text, Outline *outline, Error *error);

#endif
