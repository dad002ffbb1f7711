#include "assets/maps/map.h"

#include <string.h>

#include "assets/art/formats/screen_tool/screen_tool.h"
#include "assets/maps/tiled/tiled.h"
#include "base/path.h"

bool map_set_size(ArtFiles *files, Map *map, int64_t width, int64_t height, Span span) {
    if (width > MAP_MOST_SIDE || height > MAP_MOST_SIDE ||
        map_pages_along((uint32_t)width) * map_pages_along((uint32_t)height) > MAP_MOST_PAGES) {
        Diag *diag = diag_add(files->diags, DIAG_MAP_TOO_LARGE, span,
                              "the map is %lldx%lld pixels; the limits are %d a side, and %d squares of 256x256",
                              (long long)width, (long long)height, MAP_MOST_SIDE, MAP_MOST_PAGES);
        diag->path = map->path;
        diag_remedy(diag, "split it into several maps");
        return false;
    }
    map->width = (uint32_t)width;
    map->height = (uint32_t)height;
    map->columns = (MAX(map->width, (uint32_t)SCREEN_WIDTH_PIXELS) + CELL_SIDE - 1) / CELL_SIDE;
    map->rows = (MAX(map->height, (uint32_t)SCREEN_HEIGHT_PIXELS) + CELL_SIDE - 1) / CELL_SIDE;
    map->cells = ARENA_ARRAY(files->arena, MapCell, (size_t)map->columns * map->rows);
    ARRAY_PUSH(files->arena, &map->marks, (MapMark){0, ARENA_NEW(files->arena, ArtNames)});
    return true;
}

static uint8_t *widen(Arena *arena, const Map *map, const uint8_t *pixels, uint8_t filler) {
    size_t width = (size_t)map->columns * CELL_SIDE, count = width * map->rows * CELL_SIDE;
    uint8_t *wider = memset(ARENA_ARRAY(arena, uint8_t, count), filler, count);
    for (size_t y = 0; y < map->height; y++) memcpy(wider + y * width, pixels + y * map->width, map->width);
    return wider;
}

/* Adds transparent pixels, which must not change the backdrop that the picture would have had. */
static void fill_last_cells(Arena *arena, Map *map) {
    Drawing *drawing = &map->drawing;
    size_t counts[CLEAR + 1] = {0};
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) counts[drawing->colors[i]]++;
    for (uint8_t color = 0; color < CLEAR && !counts[CLEAR]; color++)
        if (counts[color] > counts[drawing->clear_color]) drawing->clear_color = color;
    drawing->colors = widen(arena, map, drawing->colors, CLEAR);
    if (drawing->entries) drawing->entries = widen(arena, map, drawing->entries, 0);
    drawing->pixels = NULL;
    drawing->width = map->columns * CELL_SIDE;
    drawing->height = map->rows * CELL_SIDE;
}

static bool read_drawing(ArtFiles *files, const char *path, Drawing *drawing) {
    if (screen_tool_owns(path)) return screen_tool_read_background(files, path, drawing);
    Picture picture;
    if (!art_read_picture(files, path, &picture)) return false;
    *drawing = drawing_from_picture(files->arena, path, &picture, &files->matcher);
    return true;
}

bool map_read(ArtFiles *files, const char *path, NamedCells wanted, Map *map) {
    *map = (Map){.path = path, .named = wanted};
    if (path_has_extension(path, ".tmx") || path_has_extension(path, ".tmj") || path_has_extension(path, ".json"))
        return tiled_read(files, map);
    if (!read_drawing(files, path, &map->drawing) ||
        !map_set_size(files, map, map->drawing.width, map->drawing.height, (Span){0}))
        return false;
    if (map->width != map->columns * CELL_SIDE || map->height != map->rows * CELL_SIDE)
        fill_last_cells(files->arena, map);
    for (uint32_t i = 0; i < map->columns * map->rows; i++) map->cells[i] = (MapCell){{i, 0}, {i, 0}};
    return true;
}
