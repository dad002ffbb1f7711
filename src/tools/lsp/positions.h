/* The protocol counts lines from 0, and columns in UTF-16 code units. */
#pragma once

#include <jansson.h>

#include "tools/lsp/analysis.h"

uint32_t utf16_length(const char *chars, size_t size);
/* A place past the end of a line, or of the file, means that end. False if it is no Position. */
bool position_read(const Sources *sources, uint32_t file, json_t *position, uint32_t *offset);
/* `mark` starts zeroed, and belongs with these sources. */
json_t *range_write(const Sources *sources, ColumnMark *mark, Span span);

static inline json_t *analysis_range(Analysis *analysis, Span span) {
    return range_write(&analysis->sources, &analysis->mark, span);
}
