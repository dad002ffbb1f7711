/* A map as its file describes it: a grid of cells of 16x16 pixels, and objects. Every failure adds a diagnostic. */
#pragma once

#include "assets/art/names.h"
#include "assets/art/project.h"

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

/* A cell that the program names after a tile, for nes.set_cell. */
typedef struct {
    ArtName name;
    bool is_required; /* The program names it as this map's. Otherwise it is left out if it has other colours. */
    bool is_there;
    MapCell cell;
} NamedCell;
typedef ARRAY(NamedCell) NamedCells;

typedef enum {
    PROPERTY_BOOLEAN,
    PROPERTY_INTEGER,
    PROPERTY_REAL,
    PROPERTY_TEXT,
    PROPERTY_CHOICE, /* One of the names of an enumeration. */
    PROPERTY_FILE,
    PROPERTY_OBJECT,
    PROPERTY_OTHER,
} PropertyType;

typedef struct {
    ArtName name;
    PropertyType type;
    const char *text; /* As the file has it, but for a file's path, which starts where the program's do. */
    Span span;
    ArtName choice; /* The text of an enumeration's value as a name. Otherwise it is empty. */
} MapProperty;

typedef struct {
    ArtName kind; /* Empty if it has none. */
    int32_t x, y, width, height, value;
    uint32_t id; /* Tiled's. */
    ARRAY(MapProperty) properties;
} MapObject;

typedef struct {
    const char *path;
    uint32_t width, height;
    uint32_t columns, rows; /* Of cells. They cover at least a screen. */
    MapCell *cells;
    Drawing drawing;
    AnimatedCells animated;
    NamedCells named;
    ARRAY(MapMark) marks;
    ArtNames tile_names; /* Of every tile in its tilesets, on the map or not. */
    ARRAY(MapObject) objects;
} Map;

/* A Tiled map, a picture, or a file of NEXXT or NES Screen Tool. */
bool map_read(ArtFiles *files, const char *path, NamedCells wanted, Map *map);
/* For the readers: makes the cells, all with picture 0 and no mark. `span` may be nowhere. */
bool map_set_size(ArtFiles *files, Map *map, int64_t width, int64_t height, Span span);

static inline uint32_t map_pages_along(uint32_t pixels) { return (pixels + MAP_PAGE_SIDE - 1) / MAP_PAGE_SIDE; }
static inline bool cell_is_removable(const MapCell *cell) {
    return cell->whole.picture != cell->removed.picture || cell->whole.mark != cell->removed.mark;
}
