/* A label for every object and routine: the user's own name where an assembler can take it, and unique. */
#pragma once

#include "link/link.h"

typedef struct {
    const char **of_object, **of_routine; /* By id. */
    IrObjects in_ram;                     /* By address. */
} Symbols;

Symbols symbols_make(const Image *image, Arena *arena);
const char *symbols_of_fragment(const Symbols *symbols, const Image *image, const Fragment *fragment);
