/* A frame as the beam travels it: 341 dots by 262 or 312 lines, with the picture where it is drawn. */
#pragma once

#include "console/console.h"
#include "examine/canvas.h"

enum { RASTER_SCALE = 2, RASTER_WIDTH = 341 * RASTER_SCALE };

typedef struct {
    int x, y, lines;
} RasterMap;

/* Draws the map and its axes, which need 28 pixels to the left and 14 above. `dimming` is a percentage. */
RasterMap raster_map_draw(Canvas *canvas, int x, int y, TvSystem tv_system, const uint16_t *picture, const Rgb *colors,
                          unsigned dimming);
/* The last of them is the pre-render line. */
int raster_lines(TvSystem tv_system);
int raster_map_height(TvSystem tv_system);
/* VBlank comes first, because what is written in it makes the picture below. */
int raster_map_y(const RasterMap *map, int scanline);
static inline int raster_map_x(const RasterMap *map, int dot) { return map->x + dot * RASTER_SCALE; }
