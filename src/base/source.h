/* The text files that a command has read, and places in them. */
#pragma once

#include "base/array.h"
#include "base/text.h"

/* Bytes `start` to `end` (exclusive) of a file. Files count from 1, so a zeroed span is nowhere. */
typedef struct {
    uint32_t file, start, end;
} Span;

typedef struct {
    const char *path;
    const char *chars; /* Without any byte-order mark, and followed by a NUL. */
    uint32_t length;
    bool is_library; /* Part of the embedded runtime, not the user's. */
    Ids line_starts; /* LF, CRLF and a lone CR each end a line. */
} SourceFile;

typedef struct {
    Arena *arena;
    ARRAY(SourceFile *) files;
} Sources;

/* Both count from 1. The column counts characters, not bytes. */
typedef struct {
    uint32_t line, column;
} Position;

/* Copies the path and the content, which must be under 4 GiB. Returns the file's number. */
uint32_t sources_add(Sources *sources, const char *path, Bytes content);
SourceFile *sources_file(const Sources *sources, uint32_t file);
static inline bool sources_is_users(const Sources *sources, Span span) {
    return span.file && !sources_file(sources, span.file)->is_library;
}
uint32_t sources_line_number(const Sources *sources, Span span);
Position sources_position(const Sources *sources, Span span);
/* A line, without its ending. */
Span sources_line(const Sources *sources, uint32_t file, uint32_t line);

static inline Span span_join(Span first, Span last) {
    return first.file == last.file && last.end >= first.start ? (Span){first.file, first.start, last.end} : first;
}
