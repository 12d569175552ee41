// Initial values of variables.
#include "ptx/parse/parser.h"

enum { MAX_INITIAL_BYTES = 1 << 30 };

typedef struct Image {
    PtxVariable *variable;
    const Dimensions *dimensions;
    unsigned element_bytes;
    uint8_t *bytes;
    uint64_t capacity;
} Image;

static void put_element(Parser *p, Image *image, uint64_t offset, uint64_t bits) {
    uint64_t end = offset + image->element_bytes;
    if (end > image->capacity) {
        uint64_t whole = image->variable->size;
        image->capacity = end * 4 < 256 ? 256 : end * 4;
        if (whole >= end && whole < image->capacity) image->capacity = whole;
        uint8_t *larger = arena_alloc(p->arena, image->capacity, 1);
        if (image->bytes) memcpy(larger, image->bytes, image->variable->initial_size);
        image->bytes = larger;
    }
    memcpy(image->bytes + offset, &bits, image->element_bytes < 8 ? image->element_bytes : 8);
    image->variable->initial = image->bytes;
    image->variable->initial_size = end;
}

static bool at_address(const Parser *p) {
    return p->lexer->kind == TOKEN_NAME && !at_name(p->lexer, "WARP_SZ");
}

// (name | "generic" "(" name ")") [offset]
static void parse_address(Parser *p, Image *image, PtxRelocation relocation) {
    Text name = expect_name(p->lexer, "a name");
    relocation.generic = text_is(name, "generic") && accept(p->lexer, '(');
    if (relocation.generic) name = expect_name(p->lexer, "a variable");
    uint32_t number;
    const Symbol *symbol = use_symbol(p, name, &number);
    if (symbol->kind == SYMBOL_FUNCTION) {
        relocation.function = symbol->function;
        relocation.function->address_taken = true;
    } else if (symbol->kind == SYMBOL_VARIABLE && (symbol->variable->space == PTX_SPACE_GLOBAL ||
                                                   symbol->variable->space == PTX_SPACE_CONST)) {
        relocation.variable = symbol->variable;
    } else {
        fail(p,
             "an initial value can hold the address only of a function, or of a .global or "
             ".const variable, and `%.*s` is none of those",
             TEXT_ARGS(name));
    }
    if (relocation.generic) expect(p->lexer, ')');
    relocation.addend = parse_offset(p);
    vec_push(p->arena, &image->variable->relocations, relocation);
}

// mask "(" (address | expression) ")", which picks one byte.
static uint64_t parse_masked(Parser *p, Image *image, uint64_t offset, uint64_t mask) {
    uint8_t shift = mask ? (uint8_t)__builtin_ctzll(mask) : 0;
    if (shift % 8 || mask >> shift != 0xff) fail(p, "a mask must cover exactly one byte");
    uint64_t bits = 0;
    if (at_address(p))
        parse_address(p, image, (PtxRelocation){offset, 1, shift});
    else
        bits = (parse_integer(p, "a masked value", UINT64_MAX) & mask) >> shift;
    expect(p->lexer, ')');
    return bits;
}

static void parse_element(Parser *p, Image *image, uint64_t offset) {
    PtxType type = image->variable->type == PTX_TYPE_B128 ? PTX_TYPE_B64 : image->variable->type;
    uint64_t bits = 0;
    if (at_address(p)) {
        if (ptx_bits(type) < 32 || ptx_kind(type) == PTX_KIND_FLOAT)
            fail(p, "an address does not fit in .%s", ptx_types[type].name);
        parse_address(p, image, (PtxRelocation){offset, (uint8_t)(ptx_bits(type) / 8)});
    } else {
        Literal literal = parse_expression(p);
        if (accept(p->lexer, '('))
            bits = parse_masked(p, image, offset, literal.bits);
        else if (!convert_literal(literal, type, &bits))
            fail(p, "this constant cannot be a .%s", ptx_types[type].name);
    }
    put_element(p, image, offset, bits);
}

// value = element | "{" [value, ...] "}". Returns how many values the braces hold.
static uint64_t parse_value(Parser *p, Image *image, unsigned depth, uint64_t offset) {
    const Dimensions *dimensions = image->dimensions;
    if (depth == dimensions->count) {
        parse_element(p, image, offset);
        return 1;
    }
    uint64_t stride = image->element_bytes, count = 0;
    for (unsigned i = depth + 1; i < dimensions->count; i++) stride *= dimensions->extents[i];
    expect(p->lexer, '{');
    if (accept(p->lexer, '}')) return 0;
    do {
        if (count == dimensions->extents[depth] && (depth || !image->variable->unsized))
            fail(p, "`%s` has more initial values than elements", image->variable->name);
        if (offset + count * stride > MAX_INITIAL_BYTES)
            fail(p, "an initial value may take at most 1 GiB");
        parse_value(p, image, depth + 1, offset + count++ * stride);
    } while (accept(p->lexer, ','));
    expect(p->lexer, '}');
    return count;
}

void parse_initializer(Parser *p, PtxVariable *variable, Dimensions *dimensions) {
    if (ptx_kind(variable->type) == PTX_KIND_OPAQUE)
        fail(p, "initial properties of a .%s are not supported; set them from the host",
             ptx_types[variable->type].name);
    Image image = {variable, dimensions, ptx_bits(variable->type) / 8};
    uint64_t count = parse_value(p, &image, 0, 0);
    if (variable->unsized) dimensions->extents[0] = count;
}
