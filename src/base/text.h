/* Bytes, and text built up in an arena. */
#pragma once

#include <stdarg.h>

#include "base/arena.h"

#ifdef __clang__
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else /* To GCC on Windows, plain `printf` means Microsoft's dialect. */
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#endif

/* A view: whoever made the bytes owns them. */
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* Start with `(Text){.arena = arena}`. It may hold any bytes, and a NUL always follows them. */
typedef struct {
    Arena *arena;
    char *chars;
    size_t length, capacity;
} Text;

void text_append(Text *text, const void *data, size_t size);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
const char *text_string(const Text *text);
Bytes text_bytes(const Text *text);

const char *string_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
const char *string_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* A copy that is safe in JSON or on one line: control characters and invalid UTF-8 become '?'. */
const char *string_printable(Arena *arena, const char *chars, size_t length);
/* The bytes of the space, tab or no-break space that `chars` starts with, or 0. */
unsigned blank_size(const char *chars);
