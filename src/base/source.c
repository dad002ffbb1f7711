#include "base/source.h"

#include <string.h>

/* A line ends with LF, CR LF or CR. */
static void find_lines(SourceFile *file, Arena *arena) {
    ARRAY_PUSH(arena, &file->line_starts, 0);
    for (uint32_t at = 0; (at += (uint32_t)strcspn(file->chars + at, "\r\n")) < file->length; at++)
        if (file->chars[at] == '\n' || (file->chars[at] == '\r' && file->chars[at + 1] != '\n'))
            ARRAY_PUSH(arena, &file->line_starts, at + 1);
}

uint32_t sources_add(Sources *sources, const char *path, Bytes content) {
    if (content.size >= 3 && !memcmp(content.data, "\xEF\xBB\xBF", 3))
        content = (Bytes){content.data + 3, content.size - 3};
    Text copy = {.arena = sources->arena};
    text_append(&copy, content.data, content.size);

    SourceFile *file = ARENA_NEW(sources->arena, SourceFile);
    file->path = string_format(sources->arena, "%s", path);
    file->chars = text_string(&copy);
    file->length = (uint32_t)content.size;
    find_lines(file, sources->arena);
    ARRAY_PUSH(sources->arena, &sources->files, file);
    return sources->files.count;
}

SourceFile *sources_file(const Sources *sources, uint32_t file) { return sources->files.items[file - 1]; }

uint32_t sources_line_number(const Sources *sources, Span span) {
    const SourceFile *file = sources_file(sources, span.file);
    uint32_t low = 0, high = file->line_starts.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (file->line_starts.items[middle] <= span.start)
            low = middle;
        else
            high = middle;
    }
    return low + 1;
}

Position sources_position(const Sources *sources, Span span) {
    const SourceFile *file = sources_file(sources, span.file);
    Position position = {sources_line_number(sources, span), 1};
    for (uint32_t at = file->line_starts.items[position.line - 1]; at < span.start && at < file->length; at++)
        position.column += (file->chars[at] & 0xC0) != 0x80;
    return position;
}

Span sources_line(const Sources *sources, uint32_t file, uint32_t line) {
    const SourceFile *source = sources_file(sources, file);
    Span span = {file, source->line_starts.items[line - 1],
                 line < source->line_starts.count ? source->line_starts.items[line] : source->length};
    while (span.end > span.start && (source->chars[span.end - 1] == '\n' || source->chars[span.end - 1] == '\r'))
        span.end--;
    return span;
}
