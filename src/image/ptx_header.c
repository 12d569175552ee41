// Reads the two directives that open PTX text, for callers that have no need of the parser.
#include <ctype.h>
#include <string.h>

#include "image/fatbin.h"

typedef struct Scanner {
    const char *next, *end;
    char word[32];
} Scanner;

static bool looking_at(const Scanner *scanner, const char pair[2]) {
    return scanner->end - scanner->next >= 2 && memcmp(scanner->next, pair, 2) == 0;
}

static void skip_past(Scanner *scanner, const char *mark) {
    const char *found =
        memmem(scanner->next, (size_t)(scanner->end - scanner->next), mark, strlen(mark));
    scanner->next = found ? found + strlen(mark) : scanner->end;
}

static bool is_word_character(char c) { return isalnum((unsigned char)c) || c == '_' || c == '.'; }

static bool next_word(Scanner *scanner) {
    while (scanner->next < scanner->end && !is_word_character(*scanner->next)) {
        if (looking_at(scanner, "//") || *scanner->next == '#') {
            skip_past(scanner, "\n");
        } else if (looking_at(scanner, "/*")) {
            scanner->next += 2;
            skip_past(scanner, "*/");
        } else {
            scanner->next++;
        }
    }
    size_t length = 0;
    for (; scanner->next < scanner->end && is_word_character(*scanner->next); scanner->next++)
        if (length < sizeof scanner->word - 1) scanner->word[length++] = *scanner->next;
    scanner->word[length] = '\0';
    return length > 0;
}

static bool next_word_is(Scanner *scanner, const char *word) {
    return next_word(scanner) && strcmp(scanner->word, word) == 0;
}

bool fatbin_entry_from_ptx(FatbinEntry *entry, const char *ptx, size_t length, Error *error) {
    length = length == IMAGE_SIZE_UNKNOWN ? strlen(ptx) : strnlen(ptx, length);
    *entry =
        (FatbinEntry){.kind = FATBIN_PTX, .payload = ptx, .size = length, .unpacked_size = length};
    Scanner scanner = {ptx, ptx + length};

    ArchTarget version; // "7.8" has the form of a compute capability
    if (!next_word_is(&scanner, ".version") || !next_word(&scanner) ||
        !arch_target_parse(scanner.word, &version))
        return error_set(error, ERROR_INVALID_PTX, "the PTX does not start with .version");
    entry->version = version.number;

    // The architecture may follow options such as `texmode_independent`.
    if (next_word_is(&scanner, ".target"))
        while (next_word(&scanner) && scanner.word[0] != '.') {
            if (strcmp(scanner.word, "debug") == 0) entry->debug = true;
            if (!entry->target.number) arch_target_parse(scanner.word, &entry->target);
        }
    return entry->target.number ||
           error_set(error, ERROR_INVALID_PTX, "the PTX has no .target sm_NN after its .version");
}
