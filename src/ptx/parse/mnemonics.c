// Matches an instruction's name against the patterns of the table.
#include "ptx/parse/mnemonics.h"

#include <assert.h>

enum { MAX_WORDS = 24, MAX_GROUPS = 16 };

typedef struct Words {
    Text at[MAX_WORDS];
    PtxType types[MAX_WORDS];
    unsigned count;
} Words;

typedef struct Group {
    Text choices;
    bool optional, used;
} Group;

PtxType find_type(Text name) {
    for (int type = 1; type < PTX_TYPE_COUNT; type++)
        if (text_is(name, ptx_types[type].name)) return (PtxType)type;
    return PTX_TYPE_NONE;
}

PtxSpace find_space(Text name) {
    const char *colon = memchr(name.at, ':', name.size);
    if (colon) name.size = (uint32_t)(colon - name.at);
    for (int space = 1; space <= PTX_SPACE_REG; space++)
        if (text_is(name, ptx_space_names[space])) return (PtxSpace)space;
    return PTX_SPACE_GENERIC;
}

static PtxModifier find_modifier(Text name) {
    for (int modifier = 1; modifier < PTX_MOD_COUNT; modifier++)
        if (text_is(name, ptx_modifiers[modifier].name)) return (PtxModifier)modifier;
    return PTX_MOD_NONE;
}

// The opcode with the longest name that starts `name`. Returns the length, or 0.
static size_t find_opcode(const char *name, PtxOpcode *opcode) {
    size_t longest = 0;
    for (int i = 0; i < PTX_OP_COUNT; i++) {
        const char *own = ptx_opcodes[i].name;
        size_t size = *own == *name ? strlen(own) : 0;
        if (size <= longest || strncmp(name, own, size) != 0 || (name[size] && name[size] != '.'))
            continue;
        longest = size;
        *opcode = (PtxOpcode)i;
    }
    return longest;
}

static bool offers(Text choices, Text word) {
    for (const char *at = choices.at, *end = at + choices.size; at < end; at++) {
        const char *start = at;
        while (at < end && *at != '|') at++;
        if (at - start == word.size && memcmp(start, word.at, word.size) == 0) return true;
    }
    return false;
}

static unsigned split_groups(const char *pattern, Group *groups, bool *is_open) {
    unsigned count = 0;
    for (const char *at = pattern; *(at += strspn(at, " "));) {
        Text text = {at, (uint32_t)strcspn(at, " ")};
        at += text.size;
        bool optional = at[-1] == '?';
        text.size -= optional;
        assert(count < MAX_GROUPS);
        if (*text.at == '*')
            *is_open = true;
        else
            groups[count++] = (Group){text, optional};
    }
    return count;
}

// How far the forms of an opcode came, for the message when none fits.
typedef struct Misfit {
    uint32_t known; // a bit for each word that some form offers
    Text missing;   // a group that alone kept some form from fitting
} Misfit;

// NVIDIA's assembler lets a modifier be repeated.
static bool is_repeated(const Words *words, unsigned index) {
    Text word = words->at[index];
    for (unsigned w = 0; w < index && !words->types[index]; w++)
        if (words->at[w].size == word.size && memcmp(words->at[w].at, word.at, word.size) == 0)
            return true;
    return false;
}

static bool suffixes_fit(const char *pattern, const Words *words, Misfit *misfit) {
    Group groups[MAX_GROUPS];
    bool is_open = false, fits = true;
    unsigned count = split_groups(pattern, groups, &is_open), last_type = 0;
    for (unsigned w = 0; w < words->count; w++) {
        bool placed = false;
        for (unsigned g = 0; g < count && !placed; g++) {
            if (!offers(groups[g].choices, words->at[w])) continue;
            misfit->known |= 1U << w;
            if (groups[g].used || (words->types[w] && g < last_type)) continue;
            placed = groups[g].used = true;
            if (words->types[w]) last_type = g;
        }
        fits &= placed || is_open || is_repeated(words, w);
    }
    for (unsigned g = 0; fits && g < count; g++) {
        if (groups[g].used || groups[g].optional) continue;
        if (!misfit->missing.size && !is_open) misfit->missing = groups[g].choices;
        return false;
    }
    return fits;
}

static _Noreturn void explain_misfit(Parser *p, const PtxInstruction *in, const Words *words,
                                     const Misfit *misfit) {
    const char *opcode = ptx_opcodes[in->opcode].name;
    for (unsigned w = 0; w < words->count; w++)
        if (!(misfit->known >> w & 1))
            fail_at(p->lexer, in->line, "`%s` has no %s .%.*s", opcode,
                    words->types[w] ? "type" : "modifier", TEXT_ARGS(words->at[w]));
    if (!misfit->missing.size)
        fail_at(p->lexer, in->line, "no form of `%s` has these suffixes together", opcode);
    char *list = arena_alloc(p->arena, misfit->missing.size + 1, 3), *out = list;
    for (uint32_t i = 0; i < misfit->missing.size; i++)
        if (misfit->missing.at[i] == '|')
            out = stpcpy(out, ", .");
        else
            *out++ = misfit->missing.at[i];
    fail_at(p->lexer, in->line, "it needs %s.%s", strchr(list, ',') ? "one of " : "", list);
}

static bool skip(const char **at, const char *text) {
    size_t size = strlen(text);
    if (strncmp(*at, text, size) != 0) return false;
    *at += size;
    return true;
}

static void read_rule_type(const char **at, const PtxInstruction *in, Rule *rule) {
    Text name = {*at, (uint32_t)strcspn(*at, "+.|?,")};
    *at += name.size;
    if (name.size == 1)
        rule->type = in->types[*name.at - '1'];
    else if (text_is(name, "wide"))
        rule->type = ptx_type_of(ptx_kind(rule->type), 2 * ptx_bits(rule->type));
    else if (text_is(name, "part"))
        rule->is_part = true;
    else
        rule->type = find_type(name);
}

static Rule read_rule(const char **at, const PtxInstruction *in) {
    Rule rule = {.type = in->types[0]};
    rule.may_invert = skip(at, "!");
    rule.may_negate = skip(at, "-");
    rule.role = *(*at)++;
    if (skip(at, "{")) {
        char count = **at;
        *at += 2;
        rule.count = count == '*'     ? ANY_COUNT
                     : count != 'v'   ? (uint8_t)(count - '0')
                     : in->vector > 1 ? in->vector
                                      : 0;
    }
    if (skip(at, ":")) read_rule_type(at, in, &rule);
    rule.may_be_wider = skip(at, "+");
    rule.may_select = skip(at, ".");
    rule.may_pair = skip(at, "|p");
    rule.optional = skip(at, "?");
    assert(!**at || **at == ',');
    skip(at, ",");
    return rule;
}

static Candidate read_candidate(const PtxForm *form, const PtxInstruction *in) {
    Candidate candidate = {form};
    for (const char *at = form->operands; *at;) {
        assert(candidate.count < MAX_OPERANDS);
        Rule rule = candidate.rules[candidate.count++] = read_rule(&at, in);
        candidate.required += !rule.optional;
    }
    return candidate;
}

// Sorts the words into types, a space, a vector size and modifiers.
static void read_words(Parser *p, const char *at, Words *words, PtxInstruction *in) {
    PtxModifier modifiers[MAX_WORDS + 1];
    unsigned type_count = 0, modifier_count = 0;
    for (; *at++ == '.'; words->count++) {
        if (words->count == MAX_WORDS) fail_at(p->lexer, in->line, "it has too many suffixes");
        Text word = words->at[words->count] = (Text){at, (uint32_t)strcspn(at, ".")};
        at += word.size;
        PtxType type = words->types[words->count] = find_type(word);
        if (type) {
            if (type_count < COUNT_OF(in->types)) in->types[type_count++] = type;
        } else if (word.size == 2 && *word.at == 'v' && strchr("248", word.at[1])) {
            in->vector = (uint8_t)(word.at[1] - '0');
        } else {
            if (!in->space) in->space = find_space(word);
            if ((modifiers[modifier_count] = find_modifier(word))) modifier_count++;
        }
    }
    modifiers[modifier_count] = PTX_MOD_NONE;
    in->modifiers = keep_array(p, modifiers, modifier_count + 1, sizeof *modifiers);
}

const Mnemonic *decode_mnemonic(Parser *p, Text name, uint32_t line) {
    Mnemonic *mnemonic = map_get(&p->mnemonics, name.at, name.size);
    if (mnemonic) return mnemonic;
    mnemonic = arena_new(p->arena, Mnemonic);
    PtxInstruction *in = &mnemonic->blank;
    *in = (PtxInstruction){.vector = 1, .line = line, .name = keep_text(p, name)};
    p->lexer->subject = in->name;
    size_t opcode_size = find_opcode(in->name, &in->opcode);
    if (!opcode_size) fail_at(p->lexer, line, "there is no such instruction");

    Words words = {0};
    read_words(p, in->name + opcode_size, &words, in);
    Misfit misfit = {0};
    for (const PtxForm *form = ptx_forms; form < ptx_forms + ptx_form_count; form++) {
        if (form->opcode != in->opcode || !suffixes_fit(form->suffixes, &words, &misfit)) continue;
        if (form->supported || !mnemonic->candidates.count)
            vec_push(p->arena, &mnemonic->candidates, read_candidate(form, in));
        if (!form->supported) break;
    }
    if (!mnemonic->candidates.count) explain_misfit(p, in, &words, &misfit);
    *map_slot(p->arena, &p->mnemonics, name.at, name.size) = mnemonic;
    return mnemonic;
}
