/* Compresses the passages of one language, for lib/nes/text/reading.pas.
 *
 * Byte-pair encoding first gives frequent pairs of symbols a symbol of their own: `t` `h` becomes `th`, and `th` `e`
 * becomes `the`. Then each symbol gets a canonical Huffman code. The symbols are numbered in the order of their codes,
 * letters apart from pairs, so the code takes no table but the counts of each length. */
#pragma once

#include "base/array.h"
#include "base/text.h"

/* A text is letters, which are below 256, and bytes that are stored as they are, which are PACK_RAW plus the byte. */
enum { PACK_RAW = 0x100, PACK_MOST_SYMBOLS = 255 };

typedef struct {
    Ids letter_counts, pair_counts; /* By the length of a code, from 1. At each length the letters come first. */
    Ids letters;                    /* By symbol. The symbols from its count on are the pairs. */
    Ids firsts, seconds;            /* By pair. */
    uint32_t depth;                 /* The most seconds that wait at once while a pair is spelled out. */
    Bytes *texts;                   /* The first bit of each is the highest of its first byte. */
} Book;

/* The texts use at most PACK_MOST_SYMBOLS different letters. */
Book book_pack(Arena *arena, const Ids *texts, uint32_t count);
