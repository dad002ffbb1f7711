/* The console's sound as a WAV file: 16-bit mono PCM. */
#pragma once

#include "console/console.h"

/* Start with `(Wav){.bytes.arena = arena}`. */
typedef struct {
    Text bytes;
} Wav;

void wav_add(Wav *wav, Sound sound);
/* Fills in the header. The bytes are the Wav's own. */
Bytes wav_finish(Wav *wav);
