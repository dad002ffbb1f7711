/* How the emitted files name things: labels, segments and lines of the source. */
#pragma once

#include "compiler/link/link.h"

typedef struct {
    const char **of_object, **of_routine; /* By id. */
    IrObjects in_ram;                     /* By address. */
} Symbols;

/* A stretch of PRG ROM that the CPU sees in one piece. */
typedef struct {
    const char *name;
    uint32_t prg_offset, address, size;
} Segment;

/* In the order of the ROM. After the last, the size is 0. */
Segment symbols_segment(const Image *image, uint32_t number, Arena *arena);

typedef enum { FOR_ASSEMBLER, FOR_DEBUGGER } LabelUse;

/* A label for every object and routine: the user's own name where the reader can take it, and unique. */
Symbols symbols_make(const Image *image, LabelUse use, Arena *arena);
const char *symbols_of_fragment(const Symbols *symbols, const Image *image, const Fragment *fragment);
/* The innermost place in the user's source among an origin and its callers, or nowhere. */
Span symbols_user_span(const Image *image, const Sources *sources, uint32_t origin);
/* `game.pas:12  the line`, cut short and safe for a comment. */
const char *symbols_quote(const Sources *sources, Span span, Arena *arena);
