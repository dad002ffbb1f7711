/* A map as its file describes it: a grid of cells of 16x16 pixels, and objects. Every failure adds a diagnostic. */
#pragma once

#include "assets/art/formats/art_files.h"
#include "assets/art/names.h"

enum {
    MAP_PAGE_SIDE = 256, /* The cartridge holds a map in squares of this many pixels. */
    MAP_MOST_PAGES = 256,
    MAP_MOST_SIDE = 127 * MAP_PAGE_SIDE, /* So that every place on the screen is an `integer`. */
    MAP_MOST_OBJECTS = 255,
    SCREEN_WIDTH_PIXELS = SCREEN_COLUMNS * TILE_SIDE,
    SCREEN_HEIGHT_PIXELS = SCREEN_ROWS * TILE_SIDE,
};

/* The names that a tile or a layer gives to a cell, on top of those of an earlier mark. Mark 0 has none. */
typedef struct {
    uint32_t under;
    const ArtNames *names;
} MapMark;

typedef struct {
    uint32_t picture; /* Counts the drawing's cells, row after row. */
    uint32_t mark;
} CellLook;

typedef struct {
    CellLook whole, removed; /* They differ where there is a removable tile. */
} MapCell;

typedef struct {
    ArtName kind; /* Empty if it has none. */
    int32_t x, y, width, height, value;
} MapObject;

typedef struct {
    const char *path;
    uint32_t width, height;
    uint32_t columns, rows; /* Of cells. They cover at least a screen. */
    MapCell *cells;
    Drawing drawing;
    ARRAY(MapMark) marks;
    ArtNames tile_names; /* Of every tile in its tilesets, on the map or not. */
    ARRAY(MapObject) objects;
} Map;

/* A Tiled map, a picture, or a file of NEXXT or NES Screen Tool. */
bool map_read(ArtFiles *files, const char *path, Map *map);
/* For the readers: makes the cells, all with picture 0 and no mark. `span` may be nowhere. */
bool map_set_size(ArtFiles *files, Map *map, int64_t width, int64_t height, Span span);

static inline uint32_t map_pages_along(uint32_t pixels) { return (pixels + MAP_PAGE_SIDE - 1) / MAP_PAGE_SIDE; }
static inline bool cell_is_removable(const MapCell *cell) {
    return cell->whole.picture != cell->removed.picture || cell->whole.mark != cell->removed.mark;
}
