// Instruction statements.
#include "ptx/parse/mnemonics.h"

// Blanks may stand between the words of a name.
static Text parse_mnemonic(Parser *p) {
    enum { MAX_NAME = 1000 };
    Lexer *lexer = p->lexer;
    if (lexer->kind == TOKEN_NAME) lexer_join_words(lexer);
    Text name = expect_name(lexer, "an instruction");
    while (lexer->kind == TOKEN_WORD && name.size < MAX_NAME) {
        lexer_join_words(lexer);
        name.at =
            arena_format(p->arena, "%.*s.%.*s", (int)name.size, name.at, TEXT_ARGS(lexer->text));
        name.size = (uint32_t)strlen(name.at);
        lexer_advance(lexer);
    }
    return name;
}

// [operand ["|" predicate] {"," operand}]
static void parse_operands(Parser *p, PtxInstruction *in) {
    Lexer *lexer = p->lexer;
    PtxOperand operands[MAX_OPERANDS];
    if (lexer->kind == ';') return;
    do {
        if (in->operand_count == MAX_OPERANDS) fail(p, "it has too many operands");
        operands[in->operand_count++] = parse_operand(p);
        if (in->operand_count == 1 && accept(lexer, '|') && !accept(lexer, '_'))
            in->second = parse_predicate(p);
    } while (accept(lexer, ','));
    in->operands = keep_array(p, operands, in->operand_count, sizeof *operands);
}

// bra: label. brx.idx: index "," list.
static void parse_branch(Parser *p, PtxInstruction *in) {
    bool is_indexed = in->opcode == PTX_OP_BRX;
    in->operand_count = 1 + is_indexed;
    in->operands = arena_array(p->arena, PtxOperand, in->operand_count);
    if (is_indexed) {
        in->operands[0] = parse_operand(p);
        expect(p->lexer, ',');
    }
    in->operands[is_indexed].kind = is_indexed ? PTX_OPERAND_LIST : PTX_OPERAND_LABEL;
    use_label(p, &in->operands[is_indexed], expect_name(p->lexer, "a label"));
}

// Returns the function of a direct call, else null.
static PtxFunction *parse_callee(Parser *p, PtxOperand *callee) {
    Text name = expect_name(p->lexer, "a function or a register");
    uint32_t number;
    Symbol *symbol = use_symbol(p, name, &number);
    if (symbol->kind == SYMBOL_REGISTERS && symbol->registers.vector == 1 &&
        (ptx_bits(symbol->registers.type) == 32 || ptx_bits(symbol->registers.type) == 64)) {
        *callee = (PtxOperand){PTX_OPERAND_REGISTER,
                               ptx_type_of(PTX_KIND_BITS, ptx_bits(symbol->registers.type)),
                               .reg = register_index(p, symbol, number)};
        p->function->calls_indirectly = true;
        return NULL;
    }
    if (symbol->kind != SYMBOL_FUNCTION || symbol->function->is_kernel)
        fail(p, "`%.*s` is not a device function", TEXT_ARGS(name));
    if (symbol->last_user != p->function)
        vec_push(p->arena, &p->function->callees, symbol->function);
    symbol->last_user = p->function;
    *callee = (PtxOperand){PTX_OPERAND_FUNCTION, PTX_TYPE_U64, .function = symbol->function};
    return symbol->function;
}

// A .callprototype, a .calltargets list, or an array of functions.
static const PtxFunction *parse_signature(Parser *p) {
    Text name = expect_name(p->lexer, "a prototype or a list of targets");
    uint32_t number;
    const Symbol *symbol = use_symbol(p, name, &number);
    if (symbol->kind == SYMBOL_CALL_TARGETS) return symbol->function;
    if (symbol->kind == SYMBOL_VARIABLE)
        vec_each (relocation, &symbol->variable->relocations) {
            if (relocation.function) return relocation.function;
        }
    fail(p, "`%.*s` is neither a prototype nor a list of targets", TEXT_ARGS(name));
}

// ["(" results ")" ","] callee ["," "(" arguments ")"] ["," signature]
static const PtxFunction *parse_call(Parser *p, PtxInstruction *in) {
    Lexer *lexer = p->lexer;
    in->operand_count = 3;
    PtxOperand *operands = in->operands = arena_array(p->arena, PtxOperand, 3);
    operands[0].kind = operands[2].kind = PTX_OPERAND_LIST;
    if (accept(lexer, '(')) {
        operands[0] = parse_list(p, PTX_OPERAND_LIST, ')');
        expect(lexer, ',');
    }
    const PtxFunction *direct = parse_callee(p, &operands[1]);
    bool has_more = accept(lexer, ',');
    if (has_more && accept(lexer, '(')) {
        operands[2] = parse_list(p, PTX_OPERAND_LIST, ')');
        has_more = accept(lexer, ',');
    }
    if (!direct && !has_more) fail(p, "a call through a register needs a prototype");
    const PtxFunction *signature = has_more ? parse_signature(p) : NULL;
    return direct ? direct : signature;
}

// The engine cannot run this instruction, but the linker must still see the symbols that it names.
static void skip_operands(Parser *p) {
    for (Lexer *lexer = p->lexer; lexer->kind != ';' && lexer->kind != TOKEN_END;
         lexer_advance(lexer)) {
        uint32_t number;
        Symbol *symbol = lexer->kind == TOKEN_NAME ? find_symbol(p, lexer->text, &number) : NULL;
        if (symbol) record_use(p, symbol, lexer->text);
    }
}

void parse_instruction(Parser *p, PtxOperand *guard) {
    Lexer *lexer = p->lexer;
    uint32_t line = lexer->line;
    const Mnemonic *mnemonic = decode_mnemonic(p, parse_mnemonic(p), line);
    PtxInstruction in = mnemonic->blank;
    in.line = line;
    in.guard = guard;
    in.location = p->location;
    in.form = mnemonic->candidates.at[0].form;
    lexer->subject = in.name;
    const PtxFunction *signature = NULL;
    if (!in.form->supported)
        skip_operands(p);
    else if (in.opcode == PTX_OP_CALL)
        signature = parse_call(p, &in);
    else if (in.opcode == PTX_OP_BRA || in.opcode == PTX_OP_BRX)
        parse_branch(p, &in);
    else
        parse_operands(p, &in);
    if (lexer->kind != ';') fail_expected(lexer, "`;`");

    if (signature)
        verify_call(p, &in, signature);
    else if (in.form->supported)
        verify_operands(p, mnemonic, &in);
    vec_push(p->arena, &p->instructions, in);
    lexer->subject = NULL;
    lexer_advance(lexer);
}
