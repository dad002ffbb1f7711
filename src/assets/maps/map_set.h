/* The maps of one program. They share the numbers of their flags and kinds, the mirroring and the status bar. Every
 * failure adds a diagnostic. */
#pragma once

#include "assets/catalog/catalog.h"
#include "assets/maps/map.h"

enum {
    MAP_MOST_CELLS = 256,
    MAP_MOST_NAMED_CELLS = 128,
    MAP_FLAG_BITS = 8,
    MAP_MOST_REMOVAL_BYTES = 256,
    NO_NUMBER = -1
};

typedef struct {
    ArtName name;
    uint8_t number; /* A power of two for a flag, and never one for a name that only objects have. */
} NumberedName;

typedef struct {
    Map map;
    uint32_t entry;  /* In the catalog. */
    Ids cells_named; /* Those that the program names as this map's, among the set's. */
} ListedMap;

/* Start with `(MapSet){.catalog = catalog}`. */
typedef struct {
    Catalog *catalog;
    ARRAY(ListedMap) maps; /* By the number that the program knows each by. */
    ARRAY(NumberedName) names;
    uint32_t flag_count;
    uint8_t last_kind;
    ArtNames all_names; /* Of the first `maps_named` maps. */
    uint32_t maps_named;
    ArtNames cell_names;               /* The cell numbered N in every map is the one at N - 1. */
    uint32_t most_changed_cells;       /* 0 if the program does not say. */
    bool keeps_changes;                /* The program calls nes.keep_changes. */
    const struct ObjectFields *fields; /* May be NULL. */

    /* From `map_set_arrange`. */
    uint32_t bar_lines;
    bool passes_mirror; /* A map scrolls on the axis that has only one nametable. */
    bool mirrors_vertically, has_moving_bar, has_bar_below;
} MapSet;

/* Each returns a number, or NO_NUMBER. */
int map_set_add(MapSet *set, const char *path, TileSources sources, Span span);
/* A flag or a kind of object, which gets its number when it is first asked for. */
int map_set_number_of(MapSet *set, ArtName name, Span span);
/* The same, from what the program has written. */
int map_set_look_up(MapSet *set, const char *written, Span span);
/* The cell that a tile of that map gives. */
int map_set_name_cell(MapSet *set, uint32_t map, const char *written, Span span);
/* The first flags and kinds that the maps have. */
ArtNames map_set_names(const MapSet *set, uint32_t most);

typedef struct {
    const char *mirroring_given; /* The option's value, or NULL. */
    bool mirrors_vertically;     /* What the program would have without maps. */
    bool has_four_screens;
    uint32_t bar_lines; /* 0 if there is no status bar. */
    bool has_bar_below;
    Span bar_span;
} MapScreen;

/* Gives the maps the cells that the program has named. */
bool map_set_add_named_cells(MapSet *set);
/* Chooses how the maps lie in the nametables. */
bool map_set_arrange(MapSet *set, MapScreen screen);
/* Once the catalog is built: the text of a unit, with every table that lib/nes/maps reads. */
bool map_set_tables(MapSet *set, Bytes *text);

/* For map_tables.c: the flags of each of a map's marks, or NULL. Names that have no number take the bits left. */
const uint8_t *map_set_flags(MapSet *set, const ListedMap *listed);
