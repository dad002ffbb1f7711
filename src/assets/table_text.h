/* Tables as Pascal's typed constants. One with no items gets a zero, since an array cannot be empty. */
#pragma once

#include "base/array.h"
#include "base/text.h"

void write_table(Text *text, const char *name, const char *type, const Ids *values);
void write_bytes(Text *text, const char *name, Bytes bytes);

/* A table of bytes with a row for each item of a list. `value` may use `item`. */
#define WRITE_COLUMN(text, name, list, value)                                                                          \
    do {                                                                                                               \
        Ids column = {0};                                                                                              \
        ARRAY_FOR (item, list) ARRAY_PUSH((text)->arena, &column, (uint8_t)(value));                                   \
        write_table(text, name, "byte", &column);                                                                      \
    } while (0)
