/* nes.sample: a recording, made into a sample for the DPCM channel. */
#pragma once

#include "assets/audio/dpcm.h"
#include "base/diagnostics/diag.h"

typedef struct {
    Bytes bytes;
    uint8_t rate;
} Recording;

/* The file is a WAV, or else a .dmc, which holds the channel's own bytes. The rate is the channel's nearest to `hertz`;
 * for a WAV that is too long for it, the highest that holds it. It lives in the arena of the diagnostics, and fails
 * after adding one. */
bool recording_read(Diags *diags, const char *path, Bytes content, int hertz, Recording *recording);
