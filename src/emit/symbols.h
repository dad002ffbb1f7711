/* A label for every object and routine: the user's own name where an assembler can take it, and unique. */
#pragma once

#include "link/link.h"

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

Symbols symbols_make(const Image *image, Arena *arena);
const char *symbols_of_fragment(const Symbols *symbols, const Image *image, const Fragment *fragment);
