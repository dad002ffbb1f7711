/* The lines of a script that start a passage. A file keeps to the style of its first, so that in one with `[Names]` a
 * line such as `Guard: Halt!` is text. */
#pragma once

#include "base/source.h"

typedef enum {
    HEADING_BRACKETS, /* [Name] */
    HEADING_COLONS,   /* :: Name */
    HEADING_EQUALS,   /* == Name == */
    HEADING_AT,       /* @Name */
    HEADING_KEY,      /* Name: or Name = */
    HEADING_HASH,     /* # Name */
} HeadingStyle;

typedef struct {
    Span name;
    Span text; /* What follows it on the line. May be empty. */
} Heading;

HeadingStyle heading_style_of(const Sources *sources, uint32_t number);
bool heading_read(const SourceFile *file, Span line, HeadingStyle style, Heading *heading);
bool line_is_comment(const SourceFile *file, Span line, HeadingStyle style);
Span line_trimmed(const SourceFile *file, Span line);
