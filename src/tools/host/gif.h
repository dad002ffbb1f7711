/* The console's pictures as a looping GIF. Viewers slow down anything faster than 50 pictures a second, so it
 * keeps every second frame. Each holds only the rectangle that changed. */
#pragma once

#include "assets/color/rgb.h"
#include "console/console.h"

typedef struct Gif Gif;

/* `colors` has an entry for each of the console's 512 pixel values, and must outlive the GIF. */
Gif *gif_start(Arena *arena, const Rgb *colors, double frame_rate);
void gif_add(Gif *gif, const uint16_t *picture);
/* Must be called, once: it releases the encoder. */
Bytes gif_finish(Gif *gif);
