/* A symbol in words: its declaration, and the comment that explains it. */
#pragma once

#include "tools/lsp/analysis.h"

/* Bytes of a heading's text. */
typedef struct {
    uint32_t start, end;
} Extent;

typedef struct {
    const char *text;
    ARRAY(Extent) parameters;
    bool repeats_last; /* It takes any number of the last parameter. */
} Heading;

/* Of a routine, a built-in one, or a variable of a routine's type. */
Heading describe_heading(const Analysis *analysis, const Symbol *symbol);
/* As Pascal would declare it, without the attributes. */
const char *describe_declaration(const Analysis *analysis, const Symbol *symbol);
/* May be empty. */
const char *describe_purpose(const Analysis *analysis, const Symbol *symbol);
