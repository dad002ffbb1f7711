#include "tools/lsp/positions.h"

#include <utf8proc.h>

/* Steps over one character, and returns its code units. A byte that is not UTF-8 is a character in an editor too. */
static uint32_t step(const char *chars, size_t size, size_t *at) {
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)chars + *at, (utf8proc_ssize_t)(size - *at), &code);
    *at += length > 0 ? (size_t)length : 1;
    return code > UINT16_MAX ? 2 : 1;
}

uint32_t utf16_length(const char *chars, size_t size) {
    uint32_t length = 0;
    for (size_t at = 0; at < size;) length += step(chars, size, &at);
    return length;
}

bool position_read(const Sources *sources, uint32_t file, json_t *position, uint32_t *offset) {
    json_int_t line, column;
    if (json_unpack(position, "{s:I, s:I}", "line", &line, "character", &column) || line < 0 || column < 0)
        return false;
    const SourceFile *source = sources_file(sources, file);
    *offset = source->length;
    if (line >= source->line_starts.count) return true;
    Span span = sources_line(sources, file, (uint32_t)line + 1);
    size_t at = span.start;
    while (column > 0 && at < span.end) column -= step(source->chars, span.end, &at);
    *offset = (uint32_t)at;
    return true;
}

static json_t *position_write(const Sources *sources, ColumnMark *mark, uint32_t file, uint32_t offset) {
    const SourceFile *source = sources_file(sources, file);
    uint32_t line = sources_line_number(sources, (Span){file, offset, offset});
    Span span = sources_line(sources, file, line);
    offset = MIN(offset, span.end);
    if (mark->file != file || mark->offset < span.start || mark->offset > offset)
        *mark = (ColumnMark){file, span.start, 0};
    mark->column += utf16_length(source->chars + mark->offset, offset - mark->offset);
    mark->offset = offset;
    return json_pack("{s:i, s:i}", "line", (int)line - 1, "character", (int)mark->column);
}

json_t *range_write(const Sources *sources, ColumnMark *mark, Span span) {
    json_t *start = position_write(sources, mark, span.file, span.start);
    ColumnMark end = *mark;
    return json_pack("{s:o, s:o}", "start", start, "end", position_write(sources, &end, span.file, span.end));
}
