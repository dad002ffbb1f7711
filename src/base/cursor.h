/* Reads little-endian fields in turn. Past the end it gives zeros and sets `is_cut`, so one check serves many reads. */
#pragma once

#include "base/text.h"

typedef struct {
    Bytes rest;
    bool is_cut;
} Cursor;

/* Empty if there are fewer. */
static inline Bytes cursor_take(Cursor *cursor, size_t size) {
    cursor->is_cut |= size > cursor->rest.size;
    if (cursor->is_cut) return (Bytes){cursor->rest.data, 0};
    Bytes taken = {cursor->rest.data, size};
    cursor->rest = (Bytes){cursor->rest.data + size, cursor->rest.size - size};
    return taken;
}

static inline uint32_t cursor_number(Cursor *cursor, size_t size) {
    Bytes bytes = cursor_take(cursor, size);
    uint32_t number = 0;
    for (size_t i = 0; i < bytes.size; i++) number |= (uint32_t)bytes.data[i] << 8 * i;
    return number;
}

static inline uint8_t cursor_byte(Cursor *cursor) { return (uint8_t)cursor_number(cursor, 1); }
static inline uint16_t cursor_word(Cursor *cursor) { return (uint16_t)cursor_number(cursor, 2); }
static inline uint32_t cursor_long(Cursor *cursor) { return cursor_number(cursor, 4); }
