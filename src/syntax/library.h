/* The files of lib/, which the build embeds in the program. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name; /* Relative to lib/. */
    Bytes content;
} LibraryFile;

/* Ends with a NULL name. */
extern const LibraryFile library_files[];
