#include "assets/catalog/table_text.h"

void start_unit(Text *text, const char *name) {
    text_printf(text, "unit %s;\ninterface\nimplementation\nconst\n", name);
}

Bytes finish_unit(Text *text) {
    text_printf(text, "end.\n");
    return text_bytes(text);
}

void write_flag(Text *text, const char *name, bool value) {
    text_printf(text, "  %s = %s;\n", name, value ? "true" : "false");
}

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

void write_pointers(Text *text, const char *name, const char *prefix, const uint32_t *numbers, uint32_t count) {
    text_printf(text, "  %s: array[0..%u] of pbyte = (%s", name, MAX(count, 1U) - 1, count ? "" : "nil");
    for (uint32_t i = 0; i < count; i++) text_printf(text, "%s@%s%u", i ? "," : "", prefix, numbers ? numbers[i] : i);
    text_printf(text, ");\n");
}

const char *type_holding(size_t most) { return most > UINT8_MAX ? "word" : "byte"; }

void write_index_type(Text *text, const char *name, size_t most) {
    text_printf(text, "type\n  %s = %s;\nconst\n", name, type_holding(most));
}
