/* A WAV file, read by libsndfile, with its channels mixed into one. */
#pragma once

#include "base/diagnostics/diag.h"

typedef struct {
    const int16_t *values;
    int count, hertz;
} Wave;

/* Fails after adding a diagnostic. */
bool wave_file_read(Arena *arena, Diags *diags, const char *path, Bytes content, int most_seconds, Wave *wave);
