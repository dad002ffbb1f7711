#include "assets/table_text.h"

void write_table(Text *text, const char *name, const char *type, const Ids *values) {
    text_printf(text, "  %s: array[0..%u] of %s = (%s", name, MAX(values->count, 1U) - 1, type,
                values->count ? "" : "0");
    ARRAY_FOR (value, values) text_printf(text, value == values->items ? "%u" : ",%u", *value);
    text_printf(text, ");\n");
}

void write_bytes(Text *text, const char *name, Bytes bytes) {
    Ids values = {0};
    for (size_t at = 0; at < bytes.size; at++) ARRAY_PUSH(text->arena, &values, bytes.data[at]);
    write_table(text, name, "byte", &values);
}
