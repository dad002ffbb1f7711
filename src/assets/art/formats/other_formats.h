/* Formats that artists use and nespas does not read, so that an error can name one and say what to do. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name; /* Completes "this is". */
    const char *remedy;
} OtherFormat;

/* By the content if it has a signature, else by the extension. NULL if it is none of them. */
const OtherFormat *other_format(const char *path, Bytes content);
bool has_signature(Bytes content, size_t offset, const char *signature);
