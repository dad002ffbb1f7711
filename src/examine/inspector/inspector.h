/* One labelled picture of everything that the PPU holds, and of what was written to it during a frame. */
#pragma once

#include "console/console.h"
#include "examine/canvas.h"

typedef struct Inspector Inspector;

/* Becomes the console's observer. */
Inspector *inspector_attach(Arena *arena, Console *console);
/* Call after each console_run_frame. */
void inspector_end_frame(Inspector *inspector);
/* Draws the last frame. `colors` is indexed by the console's pixel values. */
Canvas inspector_draw(Arena *arena, const Inspector *inspector, const Rgb *colors, const char *title);
