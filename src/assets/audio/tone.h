/* nes.tone: an effect that is written in the source, as in 'B5 E6'. */
#pragma once

#include "assets/audio/performance.h"

/* Notes have their usual names, with A4 at 440 Hz on the triangle too. A noise is a digit from 0 (low) to F. `-` is a
 * rest, and `.` holds what came before. NULL after adding a diagnostic at `span`. */
const Performance *tone_play(Arena *arena, Diags *diags, Span span, AudioChannel channel, Bytes notes,
                             uint32_t ticks_each);
