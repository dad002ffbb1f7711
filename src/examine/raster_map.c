#include "examine/raster_map.h"

#include "console/ppu/ppu.h"

enum { INK_VBLANK = 0x1E3A2C };

int raster_lines(TvSystem tv_system) { return tv_system == TV_NTSC ? 262 : 312; }
int raster_map_height(TvSystem tv_system) { return raster_lines(tv_system) * RASTER_SCALE; }

int raster_map_y(const RasterMap *map, int scanline) {
    return map->y + (scanline + map->lines - VBLANK_LINE) % map->lines * RASTER_SCALE;
}

RasterMap raster_map_draw(Canvas *canvas, int x, int y, TvSystem tv_system, const uint16_t *picture, const Rgb *colors,
                          unsigned dimming) {
    RasterMap map = {x, y, raster_lines(tv_system)};
    int height = raster_map_height(tv_system), top = raster_map_y(&map, 0);
    canvas_fill(canvas, x, y, RASTER_WIDTH, height, INK_PANEL);
    canvas_fill(canvas, x, y, RASTER_WIDTH, top - y - RASTER_SCALE, INK_VBLANK);
    for (int i = 0; i < SCREEN_PIXELS; i++)
        canvas_fill(canvas, raster_map_x(&map, i % SCREEN_WIDTH + 1), raster_map_y(&map, i / SCREEN_WIDTH),
                    RASTER_SCALE, RASTER_SCALE, colors[picture[i]]);
    canvas_tint(canvas, raster_map_x(&map, 1), top, SCREEN_WIDTH * RASTER_SCALE, SCREEN_HEIGHT * RASTER_SCALE,
                INK_PAPER, dimming);
    canvas_frame(canvas, x, y, RASTER_WIDTH, height, INK_RULE);
    canvas_text(canvas, x + RASTER_WIDTH - 38 * GLYPH_WIDTH, top - 14, 1, INK_FAINT,
                "VBlank: video memory is free to write");
    canvas_text(canvas, raster_map_x(&map, 262), y + height - 24, 1, INK_FAINT, "HBlank: the beam returns");
    canvas_text(canvas, raster_map_x(&map, 262), y + height - 14, 1, INK_FAINT, "and sprites are fetched");
    for (int dot = 0; dot < LINE_DOTS; dot += 64) {
        canvas_fill(canvas, raster_map_x(&map, dot), y - 5, 1, 4, INK_FAINT);
        canvas_text(canvas, raster_map_x(&map, dot) + 3, y - 12, 1, INK_FAINT, dot ? "%d" : "dot %d", dot);
    }
    for (int line = 0; line <= VBLANK_LINE; line += line == 224 ? VBLANK_LINE - 224 : 32) {
        canvas_fill(canvas, x - 5, raster_map_y(&map, line), 4, 1, INK_FAINT);
        canvas_text(canvas, x - 26, raster_map_y(&map, line) - 3, 1, INK_FAINT, "%3d", line);
    }
    return map;
}
