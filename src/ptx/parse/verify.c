// Checks operands against the rules of a form, and gives each the type at which it is used.
#include <inttypes.h>

#include "ptx/parse/mnemonics.h"

// Operands are checked against each candidate, and changed only for the one that fits.
typedef struct Check {
    Parser *p;
    const PtxInstruction *in;
    bool applying;
    bool explaining; // a misfit fails the parse
    unsigned position;
} Check;

PRINTF_LIKE(2) static bool misfit(const Check *c, const char *format, ...) {
    if (!c->explaining) return false;
    Error reason;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&reason, ERROR_INVALID_PTX, format, arguments);
    va_end(arguments);
    fail_at(c->p->lexer, c->in->line, "%s %u %s",
            c->in->opcode == PTX_OP_CALL ? "value" : "operand", c->position + 1, reason.message);
}

static bool is_integer(PtxType type) {
    PtxTypeKind kind = ptx_kind(type);
    return kind == PTX_KIND_BITS || kind == PTX_KIND_UNSIGNED || kind == PTX_KIND_SIGNED;
}

static bool register_fits(PtxType own, PtxType used, bool may_be_wider) {
    if (own == used) return true;
    bool is_wider = ptx_bits(own) > ptx_bits(used);
    if (is_wider ? !may_be_wider || ptx_bits(own) > 64 : ptx_bits(own) < ptx_bits(used))
        return false;
    if (ptx_kind(own) == PTX_KIND_BITS || ptx_kind(used) == PTX_KIND_BITS) return true;
    if (own == PTX_TYPE_F16X2) return is_integer(used);
    // Old compilers keep halves and pairs in integer registers.
    return is_integer(own) && used != PTX_TYPE_F32 && used != PTX_TYPE_F64;
}

static bool check_register(const Check *c, const Rule *rule, PtxType type,
                           const PtxOperand *operand) {
    if (operand->offset && (rule->role == 'd' || !is_integer(type)))
        return misfit(c, "cannot have an offset");
    if (register_fits(operand->type, type, rule->may_be_wider)) return true;
    const PtxRegister *reg = &c->p->registers.at[operand->reg];
    return misfit(c, "must be .%s, but %s%.*d is .%s", ptx_types[type].name, reg->name,
                  reg->number >= 0, reg->number < 0 ? 0 : reg->number, ptx_types[reg->type].name);
}

static bool check_scalar(const Check *c, const Rule *rule, PtxType type, PtxOperand *operand) {
    if (operand->kind > PTX_OPERAND_FUNCTION) return misfit(c, "must be a single value");
    if (operand->negated && !(type == PTX_TYPE_PRED || !type ? rule->may_invert : rule->may_negate))
        return misfit(c, "cannot be negated");
    if (operand->selector.unit && !rule->may_select) return misfit(c, "cannot select a part");
    if (rule->role == 'd' && operand->kind > PTX_OPERAND_REGISTER)
        return misfit(c, "must be a register");
    if (rule->role == 'i' && operand->kind != PTX_OPERAND_IMMEDIATE)
        return misfit(c, "must be a constant");
    if (!type) {
        bool is_whole = operand->kind == PTX_OPERAND_IMMEDIATE && is_integer(operand->type);
        type = is_whole || !operand->type ? PTX_TYPE_B32 : operand->type;
        if (type == PTX_TYPE_B128) return misfit(c, "cannot be .b128");
    }
    uint64_t bits = operand->bits;
    switch (operand->kind) {
    case PTX_OPERAND_SINK:
        if (rule->role != 'd') return misfit(c, "is read, so it cannot be `_`");
        break;
    case PTX_OPERAND_REGISTER:
        if (!check_register(c, rule, type, operand)) return false;
        break;
    case PTX_OPERAND_IMMEDIATE:
        if (!convert_literal((Literal){operand->type, bits}, type, &bits))
            return misfit(c, "is a constant that cannot be .%s", ptx_types[type].name);
        break;
    default:
        if (operand->type == PTX_TYPE_PRED ? type != PTX_TYPE_PRED
                                           : !is_integer(type) || ptx_bits(type) > 64)
            return misfit(c, "is %s, which cannot be .%s",
                          operand->kind == PTX_OPERAND_SPECIAL ? "a special register"
                                                               : "an address",
                          ptx_types[type].name);
    }
    if (c->applying) {
        operand->type = type;
        operand->bits = bits;
    }
    return true;
}

static void make_vector(const Check *c, PtxOperand *operand) {
    if (operand->kind == PTX_OPERAND_VECTOR) return;
    *operand = (PtxOperand){PTX_OPERAND_VECTOR, operand->type, .count = 1,
                            .elements = keep_array(c->p, operand, 1, sizeof *operand)};
}

// Braces around a single value may be added or left out.
static bool check_value(const Check *c, const Rule *rule, PtxOperand *operand) {
    bool is_vector = operand->kind == PTX_OPERAND_VECTOR;
    uint32_t count = is_vector ? operand->count : 1;
    PtxOperand *elements = is_vector ? operand->elements : operand;
    PtxType type = rule->type;
    if (!rule->count && count != 1) return misfit(c, "must be a single value");
    if (rule->count && rule->count != ANY_COUNT && count != rule->count)
        return misfit(c, "must be a vector of %u", rule->count);
    if (rule->is_part) {
        if ((count != 2 && count != 4) || ptx_bits(type) / count < 8)
            return misfit(c, "cannot be %u parts of a .%s", count, ptx_types[type].name);
        type = ptx_type_of(PTX_KIND_BITS, ptx_bits(type) / count);
    }
    for (uint32_t i = 0; i < count; i++)
        if (!check_scalar(c, rule, type, &elements[i])) return false;
    if (!c->applying) return true;
    operand->type = elements[0].type;
    if (rule->count)
        make_vector(c, operand);
    else if (is_vector)
        *operand = elements[0];
    return true;
}

static bool is_address_part(const PtxOperand *operand) {
    if (operand->negated || operand->selector.unit) return false;
    return operand->kind == PTX_OPERAND_VARIABLE ||
           ((operand->kind == PTX_OPERAND_REGISTER || operand->kind == PTX_OPERAND_IMMEDIATE) &&
            is_integer(operand->type) && ptx_bits(operand->type) <= 64);
}

static bool check_address(const Check *c, PtxOperand *operand) {
    bool is_element = operand->kind == PTX_OPERAND_VARIABLE; // table[2]
    if (!is_element && operand->kind != PTX_OPERAND_ADDRESS)
        return misfit(c, "must be an address in brackets");
    const PtxOperand *base = is_element ? operand : operand->elements;
    if (!is_address_part(base))
        return misfit(c, "must have an integer register, a variable or a number as its base");
    PtxSpace space =
        c->in->opcode == PTX_OP_CP_ASYNC && c->position ? PTX_SPACE_GLOBAL : c->in->space;
    if (base->kind == PTX_OPERAND_VARIABLE && space && base->variable->space != space)
        return misfit(c, "must be in .%s space, but `%s` is in .%s", ptx_space_names[space],
                      base->variable->name, ptx_space_names[base->variable->space]);
    if (is_element && c->applying) {
        *operand = (PtxOperand){PTX_OPERAND_ADDRESS, .count = 1, .offset = base->offset,
                                .elements = keep_array(c->p, base, 1, sizeof *base)};
        operand->elements->offset = 0;
    }
    return true;
}

// A coordinate may be a layer's index, so any 32 bits will do.
static bool check_coordinates(const Check *c, PtxType type, PtxOperand *operand) {
    bool is_vector = operand->kind == PTX_OPERAND_VECTOR;
    if (is_vector && operand->count > 4) return misfit(c, "has more than 4 coordinates");
    bool has_layer =
        ptx_has(c->in, PTX_MOD_A1D) || ptx_has(c->in, PTX_MOD_A2D) || ptx_has(c->in, PTX_MOD_ACUBE);
    for (uint32_t i = 0; i < (is_vector ? operand->count : 1); i++) {
        PtxOperand *element = is_vector ? &operand->elements[i] : operand;
        PtxType used = has_layer && !i ? PTX_TYPE_B32 : type;
        bool is_loose = element->kind == PTX_OPERAND_REGISTER;
        if (!check_scalar(c, &(Rule){'s'}, is_loose ? PTX_TYPE_B32 : used, element)) return false;
        if (c->applying) element->type = used;
    }
    if (c->applying) {
        make_vector(c, operand);
        operand->type = type;
    }
    return true;
}

static bool check_image(const Check *c, const Rule *rule, PtxOperand *operand) {
    bool is_query = c->in->opcode == PTX_OP_TXQ || c->in->opcode == PTX_OP_SUQ;
    if (operand->kind != (is_query ? PTX_OPERAND_ADDRESS : PTX_OPERAND_IMAGE) || operand->offset)
        return misfit(c, "must be a texture or a surface%s in brackets",
                      is_query ? "" : " with coordinates,");
    uint32_t handles = operand->count - !is_query;
    for (uint32_t i = 0; i < handles; i++) {
        const PtxOperand *handle = &operand->elements[i];
        if (!is_address_part(handle) || handle->offset ||
            (handle->kind == PTX_OPERAND_VARIABLE
                 ? ptx_kind(handle->variable->type) != PTX_KIND_OPAQUE
                 : ptx_bits(handle->type) != 64))
            return misfit(c, "must start with a reference or a 64-bit handle");
    }
    if (c->applying) operand->kind = PTX_OPERAND_IMAGE;
    return is_query || check_coordinates(c, rule->type, &operand->elements[handles]);
}

static bool check_operand(const Check *c, const Rule *rule, PtxOperand *operand) {
    if (!c->position && c->in->second && (!rule->may_pair || c->in->second->negated))
        return misfit(c, "cannot have a second result");
    switch (rule->role) {
    case 'l':
    case 'b': return true;
    case 'm': return check_address(c, operand);
    case 't': return check_image(c, rule, operand);
    default: return check_value(c, rule, operand);
    }
}

// Returns how many operands fit before the first that does not.
static unsigned check_candidate(Check *c, const Candidate *candidate) {
    for (c->position = 0; c->position < c->in->operand_count; c->position++)
        if (!check_operand(c, &candidate->rules[c->position], &c->in->operands[c->position])) break;
    return c->position;
}

static const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

static _Noreturn void explain_count(Parser *p, const Mnemonic *mnemonic, const PtxInstruction *in) {
    unsigned least = MAX_OPERANDS, most = 0;
    for (uint32_t i = 0; i < mnemonic->candidates.count; i++) {
        const Candidate *candidate = &mnemonic->candidates.at[i];
        if (candidate->required < least) least = candidate->required;
        if (candidate->count > most) most = candidate->count;
    }
    if (least == most)
        fail_at(p->lexer, in->line, "it takes %u operand%s, not %u", most, plural(most),
                in->operand_count);
    fail_at(p->lexer, in->line, "it takes %u to %u operands, not %u", least, most,
            in->operand_count);
}

void verify_operands(Parser *p, const Mnemonic *mnemonic, PtxInstruction *in) {
    Check c = {p, in};
    const Candidate *best = NULL;
    unsigned best_reach = 0;
    for (uint32_t i = 0; i < mnemonic->candidates.count; i++) {
        const Candidate *candidate = &mnemonic->candidates.at[i];
        if (in->operand_count < candidate->required || in->operand_count > candidate->count)
            continue;
        unsigned reach = mnemonic->candidates.count > 1 ? check_candidate(&c, candidate) : 0;
        if (best && reach <= best_reach) continue;
        best = candidate;
        best_reach = reach;
        if (reach == in->operand_count) break;
    }
    if (!best) explain_count(p, mnemonic, in);
    c.applying = c.explaining = true;
    check_candidate(&c, best);
    in->form = best->form;
}

static void check_passed(Check *c, const PtxOperand *list, const PtxVariables *formals, char role) {
    for (uint32_t i = 0; i < list->count; i++, c->position++) {
        PtxOperand *operand = &list->elements[i];
        const PtxVariable *formal = formals->at[i];
        if (operand->kind == PTX_OPERAND_VARIABLE && operand->variable->space == PTX_SPACE_PARAM) {
            if (operand->offset || operand->negated) misfit(c, "must be a whole .param variable");
            if (operand->variable->size != formal->size && !formal->unsized)
                misfit(c, "has %" PRIu64 " bytes, but the function has %" PRIu64 " for it",
                       operand->variable->size, formal->size);
            continue;
        }
        // A register may stand for an array of its size.
        unsigned bits = ptx_bits(formal->type);
        bool is_array = formal->size != (bits + 7) / 8;
        unsigned count =
            is_array && formal->space == PTX_SPACE_REG ? (unsigned)formal->size * 8 / bits : 0;
        PtxType type = formal->type;
        if (is_array && !count)
            type = formal->size <= 16 ? ptx_type_of(PTX_KIND_BITS, (unsigned)formal->size * 8) : 0;
        if (!type || operand->kind == PTX_OPERAND_VARIABLE) misfit(c, "must be a .param variable");
        check_value(c, &(Rule){role, type, (uint8_t)count}, operand);
    }
}

void verify_call(Parser *p, PtxInstruction *in, const PtxFunction *signature) {
    const PtxOperand *results = &in->operands[0], *arguments = &in->operands[2];
    uint32_t taken = signature->parameters.count, given = signature->results.count;
    if (arguments->count != taken)
        fail_at(p->lexer, in->line, "`%s` takes %u argument%s, not %u", signature->name, taken,
                plural(taken), arguments->count);
    if (results->count != given)
        fail_at(p->lexer, in->line, "`%s` gives %u result%s, not %u", signature->name, given,
                plural(given), results->count);
    Check c = {p, in, true, true};
    check_passed(&c, results, &signature->results, 'd');
    check_passed(&c, arguments, &signature->parameters, 's');
}
