/* Changes a program a token or a line at a time. A change of bytes seldom gets past the parser, and these often get as
 * far as the linker. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

enum { LONGEST_PIECE = 400 };

typedef struct {
    uint8_t *data;
    size_t size, max_size;
    unsigned seed;
} Input;

typedef struct {
    size_t start, end;
} Piece;

/* A word of one of these lists can often stand for another. */
static const char *const families[] = {
    " + - * div mod and or xor shl shr ",
    " = <> < <= > >= ",
    " byte shortint word integer smallint longint cardinal boolean char string pointer ",
    " to downto ",
    " inc dec ",
    " break continue exit ",
    " true false nil ",
    " low high sizeof ord chr succ pred abs length not ",
    " var const ",
};
static const char numbers[] = " 0 1 2 3 7 8 15 16 31 32 63 64 127 128 129 240 255 256 257 1000 2048 32767 32768 65535 "
                              "65536 2147483647 4294967295 (-1) (-128) (-32768) ";

static size_t below(Input *input, size_t limit) { return (size_t)rand_r(&input->seed) % limit; }

static int is_in_word(int byte) { return isalnum(byte) || byte == '_' || byte == '$'; }
static int is_in_operator(int byte) { return byte && strchr("+-*=<>:", byte); }
static int is_in_line(int byte) { return byte != '\n'; }

/* A longest run of such bytes, which is empty if there is none after a random place. */
static Piece pick(Input *input, int (*belongs)(int)) {
    size_t at = below(input, input->size);
    while (at < input->size && !belongs(input->data[at])) at++;
    Piece piece = {at, at};
    while (piece.start && belongs(input->data[piece.start - 1])) piece.start--;
    while (piece.end < input->size && belongs(input->data[piece.end])) piece.end++;
    return piece;
}

static void replace(Input *input, Piece old, const void *text, size_t length) {
    uint8_t copy[LONGEST_PIECE];
    size_t size = input->size - (old.end - old.start) + length;
    if (length > sizeof copy || size > input->max_size) return;
    memcpy(copy, text, length);
    memmove(input->data + old.start + length, input->data + old.end, input->size - old.end);
    memcpy(input->data + old.start, copy, length);
    input->size = size;
}

static void replace_from_list(Input *input, Piece old, const char *list) {
    const char *word = list + below(input, strlen(list) - 1);
    while (*word != ' ') word--;
    replace(input, old, word, strcspn(word + 1, " ") + 2);
}

static const char *family_of(const Input *input, Piece token) {
    char word[16] = " ";
    size_t length = token.end - token.start;
    if (!length || length + 3 > sizeof word) return NULL;
    for (size_t i = 0; i < length; i++) word[i + 1] = (char)tolower(input->data[token.start + i]);
    word[length + 1] = ' ';
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (strstr(families[i], word)) return families[i];
    return isdigit(word[1]) || word[1] == '$' ? numbers : NULL;
}

static void change_token(Input *input) {
    enum { TRIES = 20 };
    for (unsigned i = 0; i < TRIES; i++) {
        Piece token = pick(input, below(input, 4) ? is_in_word : is_in_operator);
        const char *family = family_of(input, token);
        if (!family) continue;
        replace_from_list(input, token, family);
        return;
    }
}

static void copy_word(Input *input) {
    Piece word = pick(input, is_in_word);
    replace(input, pick(input, is_in_word), input->data + word.start, word.end - word.start);
}

static void copy_line(Input *input) {
    Piece line = pick(input, is_in_line);
    size_t at = pick(input, is_in_line).start;
    replace(input, (Piece){at, at}, input->data + line.start, line.end - line.start);
}

static void clear_line(Input *input) { replace(input, pick(input, is_in_line), "", 0); }

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    static void (*const changes[])(Input *) = {change_token, change_token, change_token, copy_word, copy_word,
                                               copy_line,    clear_line,   NULL,         NULL};
    Input input = {data, size, max_size, seed};
    void (*change)(Input *) = changes[below(&input, COUNT_OF(changes))];
    if (!size || !change) return LLVMFuzzerMutate(data, size, max_size);
    change(&input);
    return input.size;
}
