/* The text of a Pascal unit that holds only constants, for nes_generate. A table with no
 * items gets a zero, since an array cannot be empty. */
#pragma once

#include "base/array.h"
#include "base/table.h"
#include "base/text.h"

void start_unit(Text *text, const char *name);
Bytes finish_unit(Text *text);

void write_flag(Text *text, const char *name, bool value);
void write_table(Text *text, const char *name, const char *type, const Ids *values);
/* Of the narrowest type that holds the values. */
void write_numbers(Text *text, const char *name, const Ids *values);
void write_bytes(Text *text, const char *name, Bytes bytes);
/* The addresses of constants that are called `prefix` and a number: those of `numbers`, or without them 0, 1, 2... */
void write_pointers(Text *text, const char *name, const char *prefix, const uint32_t *numbers, uint32_t count);

/* Many short runs of bytes, and a table of pointers to them. The runs are gathered in numbered constants, each of which
 * the linker can put in any bank. Equal runs are kept once. */
typedef struct {
    Text *text, pointers, chunk;
    const char *prefix;
    Table known; /* A run's bytes to the text of its pointer. */
    uint32_t chunk_bytes, chunk_count, run_count;
} Chunks;

Chunks chunks_start(Text *text, const char *prefix, uint32_t chunk_bytes);
/* The bytes must last until chunks_finish. */
void chunks_add(Chunks *chunks, Bytes run);
void chunks_finish(Chunks *chunks, const char *table_name);

/* "byte" or "word", whichever is enough. */
const char *type_holding(size_t most);
/* Declares that type under a name. */
void write_index_type(Text *text, const char *name, size_t most);

/* A table of bytes with a row for each item of a list. `value` may use `item`. */
#define WRITE_COLUMN(text, name, list, value)                                                                          \
    do {                                                                                                               \
        Ids column = {0};                                                                                              \
        ARRAY_FOR (item, list) ARRAY_PUSH((text)->arena, &column, (uint8_t)(value));                                   \
        write_table(text, name, "byte", &column);                                                                      \
    } while (0)
