#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

static char *extend(Text *text, size_t size) {
    if (text->length + size >= text->capacity) {
        text->capacity = text->length * 2 + size + 1;
        char *grown = ARENA_ARRAY(text->arena, char, text->capacity);
        if (text->length) memcpy(grown, text->chars, text->length);
        text->chars = grown;
    }
    text->length += size;
    text->chars[text->length] = '\0';
    return text->chars + text->length - size;
}

void text_append(Text *text, const void *data, size_t size) {
    if (size) memcpy(extend(text, size), data, size);
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(small, sizeof small, format, arguments);
    if (size < sizeof small)
        text_append(text, small, size);
    else
        vsnprintf(extend(text, size), size + 1, format, again);
    va_end(again);
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text) { return text->chars ? text->chars : ""; }

Bytes text_bytes(const Text *text) { return (Bytes){(const uint8_t *)text_string(text), text->length}; }

const char *string_vformat(Arena *arena, const char *format, va_list arguments) {
    Text text = {.arena = arena};
    text_vprintf(&text, format, arguments);
    return text_string(&text);
}

const char *string_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *string = string_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

const char *string_printable(Arena *arena, const char *chars, size_t length) {
    Text text = {.arena = arena};
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)chars + at, (utf8proc_ssize_t)(length - at), &code);
        if (size > 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC)
            text_append(&text, chars + at, (size_t)size);
        else
            text_append(&text, "?", 1);
        at += size > 0 ? (size_t)size : 1;
    }
    return text_string(&text);
}

unsigned blank_size(const char *chars) {
    return *chars == ' ' || *chars == '\t' ? 1 : chars[0] == '\xC2' && chars[1] == '\xA0' ? 2 : 0;
}
