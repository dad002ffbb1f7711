#include "assets/text/packing.h"

#include <string.h>

enum {
    SYMBOL_ROOM = 256,
    END_OF_TEXT = 2 * PACK_RAW,
    MOST_DEPTH = 6,
    FRACTION_BITS = 12,
    PAIR_COST = 18 << FRACTION_BITS, /* Two bytes of the table, and a little for the rounding of code lengths. */
};

typedef struct {
    bool is_pair;
    uint8_t letter, first, second, depth;
    uint32_t uses, code_length;
    uint64_t code;
    uint32_t number; /* In the Book. */
} Symbol;

typedef struct {
    Arena *arena;
    uint16_t *tokens; /* All the texts in a row: symbols, raw bytes and END_OF_TEXT. */
    uint32_t token_count, symbol_uses;
    Symbol symbols[SYMBOL_ROOM];
    uint32_t symbol_count;
    uint32_t *pair_uses; /* By first and second. */
    int64_t *weights;    /* By count: count * log2(count), with FRACTION_BITS. */
} Packer;

/* By repeated squaring, so that no library's rounding can change a ROM. */
static int64_t log2_of(uint32_t number) {
    int64_t logarithm = 0;
    while (number >> logarithm > 1) logarithm++;
    uint64_t rest = ((uint64_t)number << 30) >> logarithm;
    for (int bit = 0; bit < FRACTION_BITS + 8; bit++) {
        rest = rest * rest >> 30;
        logarithm = 2 * logarithm + (int64_t)(rest >> 31);
        rest >>= rest >> 31;
    }
    return logarithm;
}

static void gather(Packer *packer, const Ids *texts, uint32_t count) {
    size_t total = count;
    for (uint32_t i = 0; i < count; i++) total += texts[i].count;
    packer->tokens = ARENA_ARRAY(packer->arena, uint16_t, total);
    uint32_t symbol_after[PACK_RAW] = {0}; /* By letter: its symbol plus 1. */
    for (const Ids *text = texts; text < texts + count; text++) {
        ARRAY_FOR (item, text) {
            uint32_t token = *item;
            if (token < PACK_RAW) {
                if (!symbol_after[token]) {
                    packer->symbols[packer->symbol_count].letter = (uint8_t)token;
                    symbol_after[token] = ++packer->symbol_count;
                }
                token = symbol_after[token] - 1;
                packer->symbols[token].uses++;
                packer->symbol_uses++;
            }
            packer->tokens[packer->token_count++] = (uint16_t)token;
        }
        packer->tokens[packer->token_count++] = END_OF_TEXT;
    }
    packer->weights = ARENA_ARRAY(packer->arena, int64_t, packer->symbol_uses + 1);
    for (uint32_t uses = 2; uses <= packer->symbol_uses; uses++) packer->weights[uses] = uses * log2_of(uses) >> 8;
}

/* ---- Pairs ---- */

/* `aaa` has room for only one `aa`. */
static void count_pairs(Packer *packer) {
    memset(packer->pair_uses, 0, (size_t)packer->symbol_count * SYMBOL_ROOM * sizeof *packer->pair_uses);
    bool follows_twins = false;
    for (uint32_t at = 1; at < packer->token_count; at++) {
        uint32_t first = packer->tokens[at - 1], second = packer->tokens[at];
        bool overlaps = follows_twins && first == second;
        if ((first | second) < PACK_RAW && !overlaps) packer->pair_uses[first * SYMBOL_ROOM + second]++;
        follows_twins = first == second && !overlaps;
    }
}

/* An ideal code takes weight(all uses) less the sum of weight(uses) over the symbols. This is how far that falls. */
static int64_t bits_saved(const Packer *packer, uint32_t first, uint32_t second, uint32_t uses) {
    const int64_t *weights = packer->weights;
    uint32_t first_uses = packer->symbols[first].uses, second_uses = packer->symbols[second].uses;
    int64_t lost = first == second ? weights[first_uses] - weights[first_uses - 2 * uses]
                                   : weights[first_uses] - weights[first_uses - uses] + weights[second_uses] -
                                         weights[second_uses - uses];
    return weights[packer->symbol_uses] - weights[packer->symbol_uses - uses] + weights[uses] - lost;
}

static bool find_best_pair(Packer *packer, Symbol *best) {
    count_pairs(packer);
    int64_t most = PAIR_COST;
    for (uint32_t first = 0; first < packer->symbol_count; first++)
        for (uint32_t second = 0; second < packer->symbol_count && packer->symbols[first].depth < MOST_DEPTH;
             second++) {
            uint32_t uses = packer->pair_uses[first * SYMBOL_ROOM + second];
            int64_t saved = uses > 1 ? bits_saved(packer, first, second, uses) : 0;
            if (saved <= most) continue;
            most = saved;
            *best = (Symbol){.is_pair = true,
                             .first = (uint8_t)first,
                             .second = (uint8_t)second,
                             .depth = (uint8_t)MAX(packer->symbols[first].depth + 1, packer->symbols[second].depth),
                             .uses = uses};
        }
    return most > PAIR_COST;
}

static void add_pair(Packer *packer, Symbol pair) {
    uint32_t kept = 0;
    for (uint32_t at = 0; at < packer->token_count; at++) {
        bool matches = packer->tokens[at] == pair.first && packer->tokens[at + 1] == pair.second;
        packer->tokens[kept++] = matches ? (uint16_t)packer->symbol_count : packer->tokens[at];
        at += matches;
    }
    packer->token_count = kept;
    packer->symbols[pair.first].uses -= pair.uses;
    packer->symbols[pair.second].uses -= pair.uses;
    packer->symbol_uses -= pair.uses;
    packer->symbols[packer->symbol_count++] = pair;
}

/* ---- Codes ---- */

/* Huffman's algorithm. A tree is known by one of its symbols. A lone symbol gets one bit. */
static uint32_t find_code_lengths(Packer *packer) {
    uint32_t tree_of[SYMBOL_ROOM], weights[SYMBOL_ROOM], longest = 0;
    for (uint32_t i = 0; i < packer->symbol_count; i++) tree_of[i] = i, weights[i] = packer->symbols[i].uses;
    for (;;) {
        uint32_t lightest = SYMBOL_ROOM, next = SYMBOL_ROOM;
        for (uint32_t i = 0; i < packer->symbol_count; i++) {
            if (!weights[i]) continue;
            if (lightest == SYMBOL_ROOM || weights[i] < weights[lightest])
                next = lightest, lightest = i;
            else if (next == SYMBOL_ROOM || weights[i] < weights[next])
                next = i;
        }
        if (next == SYMBOL_ROOM) {
            if (!longest && lightest != SYMBOL_ROOM) longest = packer->symbols[lightest].code_length = 1;
            return longest;
        }
        for (uint32_t i = 0; i < packer->symbol_count; i++) {
            if (tree_of[i] != lightest && tree_of[i] != next) continue;
            tree_of[i] = lightest;
            packer->symbols[i].code_length++;
            longest = MAX(longest, packer->symbols[i].code_length);
        }
        weights[lightest] += weights[next];
        weights[next] = 0;
    }
}

/* Gives the next codes and numbers to the letters or the pairs whose codes have that length. Returns how many. */
static uint32_t number_symbols(Packer *packer, uint32_t length, bool of_pairs, uint64_t *code, uint32_t *number) {
    uint32_t first = *number;
    for (Symbol *symbol = packer->symbols; symbol < packer->symbols + packer->symbol_count; symbol++) {
        if (symbol->code_length != length || symbol->is_pair != of_pairs) continue;
        symbol->code = (*code)++;
        symbol->number = (*number)++;
    }
    return *number - first;
}

static Ids zeros(Arena *arena, uint32_t count) { return (Ids){ARENA_ARRAY(arena, uint32_t, count), count, count}; }

/* Symbols that occur only inside pairs have no code, and come last. */
static void make_tables(Packer *packer, uint32_t letter_count, Book *book) {
    uint32_t longest = find_code_lengths(packer), next_letter = 0, next_pair = letter_count;
    uint64_t code = 0;
    for (uint32_t length = 1; length <= longest; length++, code *= 2) {
        ARRAY_PUSH(packer->arena, &book->letter_counts, number_symbols(packer, length, false, &code, &next_letter));
        ARRAY_PUSH(packer->arena, &book->pair_counts, number_symbols(packer, length, true, &code, &next_pair));
    }
    number_symbols(packer, 0, false, &code, &next_letter);
    number_symbols(packer, 0, true, &code, &next_pair);
    book->letters = zeros(packer->arena, letter_count);
    book->firsts = zeros(packer->arena, packer->symbol_count - letter_count);
    book->seconds = zeros(packer->arena, book->firsts.count);
    for (const Symbol *symbol = packer->symbols; symbol < packer->symbols + packer->symbol_count; symbol++) {
        book->depth = MAX(book->depth, symbol->depth);
        if (symbol->is_pair) {
            book->firsts.items[symbol->number - letter_count] = packer->symbols[symbol->first].number;
            book->seconds.items[symbol->number - letter_count] = packer->symbols[symbol->second].number;
        } else {
            book->letters.items[symbol->number] = symbol->letter;
        }
    }
}

static void write_texts(const Packer *packer, Bytes *texts) {
    Text text = {.arena = packer->arena};
    unsigned free_bits = 0;
    for (const uint16_t *token = packer->tokens; token < packer->tokens + packer->token_count; token++) {
        if (*token == END_OF_TEXT) {
            *texts++ = text_bytes(&text);
            text = (Text){.arena = packer->arena};
            free_bits = 0;
            continue;
        }
        Symbol coded = *token < PACK_RAW ? packer->symbols[*token] : (Symbol){.code = *token, .code_length = 8};
        for (uint32_t bit = coded.code_length; bit-- > 0;) {
            if (!free_bits) text_append(&text, "", 1), free_bits = 8;
            ((uint8_t *)text.chars)[text.length - 1] |= (uint8_t)((coded.code >> bit & 1) << --free_bits);
        }
    }
}

Book book_pack(Arena *arena, const Ids *texts, uint32_t count) {
    Packer *packer = ARENA_NEW(arena, Packer);
    packer->arena = arena;
    packer->pair_uses = ARENA_ARRAY(arena, uint32_t, (size_t)SYMBOL_ROOM * SYMBOL_ROOM);
    gather(packer, texts, count);
    uint32_t letter_count = packer->symbol_count;
    for (Symbol pair = {0}; packer->symbol_count < PACK_MOST_SYMBOLS && find_best_pair(packer, &pair);)
        add_pair(packer, pair);
    Book book = {.texts = ARENA_ARRAY(arena, Bytes, count)};
    make_tables(packer, letter_count, &book);
    write_texts(packer, book.texts);
    return book;
}
