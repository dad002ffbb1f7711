/* The text of a Pascal unit that holds only constants, which the checker declares inside unit nes. A table with no
 * items gets a zero, since an array cannot be empty. */
#pragma once

#include "base/array.h"
#include "base/text.h"

void start_unit(Text *text, const char *name);
Bytes finish_unit(Text *text);

void write_flag(Text *text, const char *name, bool value);
void write_table(Text *text, const char *name, const char *type, const Ids *values);
void write_bytes(Text *text, const char *name, Bytes bytes);
/* The addresses of constants that are called `prefix` and a number: those of `numbers`, or without them 0, 1, 2... */
void write_pointers(Text *text, const char *name, const char *prefix, const uint32_t *numbers, uint32_t count);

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
