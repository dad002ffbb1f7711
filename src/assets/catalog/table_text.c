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

void write_numbers(Text *text, const char *name, const Ids *values) {
    uint32_t most = 0;
    ARRAY_FOR (value, values) most = MAX(most, *value);
    write_table(text, name, most > UINT16_MAX ? "longword" : type_holding(most), values);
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

Chunks chunks_start(Text *text, const char *prefix, uint32_t chunk_bytes) {
    return (Chunks){.text = text,
                    .pointers = {.arena = text->arena},
                    .chunk = {.arena = text->arena},
                    .prefix = prefix,
                    .chunk_bytes = chunk_bytes};
}

static void close_chunk(Chunks *chunks) {
    Arena *arena = chunks->text->arena;
    write_bytes(chunks->text, string_format(arena, "%s%u", chunks->prefix, chunks->chunk_count++),
                text_bytes(&chunks->chunk));
    chunks->chunk.length = 0;
}

void chunks_add(Chunks *chunks, Bytes run) {
    Arena *arena = chunks->text->arena;
    /* An empty run gets an address too, so that no pointer is nil and all can be told a bank. */
    if (!run.size) run = (Bytes){(const uint8_t *)"", 1};
    const char *pointer = table_find(&chunks->known, run.data, run.size);
    if (!pointer) {
        if (chunks->chunk.length && chunks->chunk.length + run.size > chunks->chunk_bytes) close_chunk(chunks);
        pointer =
            string_format(arena, "@%s%u[%u]", chunks->prefix, chunks->chunk_count, (uint32_t)chunks->chunk.length);
        table_add(arena, &chunks->known, run.data, run.size, (void *)pointer);
        text_append(&chunks->chunk, run.data, run.size);
    }
    text_printf(&chunks->pointers, "%s%s", chunks->run_count++ ? "," : "", pointer);
}

void chunks_finish(Chunks *chunks, const char *table_name) {
    if (!chunks->run_count) return;
    close_chunk(chunks);
    text_printf(chunks->text, "  %s: array[0..%u] of pbyte = (%s);\n", table_name, chunks->run_count - 1,
                text_string(&chunks->pointers));
}

const char *type_holding(size_t most) { return most > UINT8_MAX ? "word" : "byte"; }

void write_index_type(Text *text, const char *name, size_t most) {
    text_printf(text, "type\n  %s = %s;\nconst\n", name, type_holding(most));
}
