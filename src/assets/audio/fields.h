/* Reads the numbers of a tracker's own file, and holds each to its range. Only the first fault is reported; after it
 * numbers read as their lowest value, so a reader's loops end by themselves. */
#pragma once

#include "base/cursor.h"
#include "base/diagnostics/diag.h"

typedef struct {
    Diags *diags;
    const char *path;
    const char *part; /* What is being read, such as "FRAMES block". NULL for the file as a whole. */
    Cursor cursor;
    bool failed;
} FieldReader;

/* `what` names the number in a message, as in "the number of rows". */
int field_byte(FieldReader *reader, int low, int high, const char *what);
int field_long(FieldReader *reader, int low, int high, const char *what);
static inline int field_signed_byte(FieldReader *reader) { return (cursor_byte(&reader->cursor) ^ 0x80) - 0x80; }
/* Whether there has been no fault. Having read past the end is one, which this reports. */
bool fields_ok(FieldReader *reader);

void fields_refuse(FieldReader *reader, const char *remedy, const char *format, ...) PRINTF_LIKE(3, 4);
/* No tracker would have written it. */
void fields_damaged(FieldReader *reader, const char *format, ...) PRINTF_LIKE(2, 3);
