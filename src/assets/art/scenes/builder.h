/* What the steps of art_project_build share. Private to them. */
#pragma once

#include "assets/art/background/background.h"
#include "assets/art/project.h"
#include "assets/color/oklab.h"

typedef struct WindowScene WindowScene;

typedef struct {
    ArtFiles *files;
    ArtProject *project;
    Layout *layouts;     /* By asset. */
    Tiling *tilings;     /* By asset, for those solved with the images. */
    PatternTable common; /* The tiles of the images and the fonts; reserved are those that page 0 had. */
    uint32_t noted_count, last_page;
    uint16_t free_image_entries; /* As in a Background. */
    ARRAY(WindowScene *) window_scenes;
    unsigned kept_roles; /* A bit for each role of the windows that must stay in the slot of its own number. */
    const LabPalette *lab;
} Builder;

#define FOR_ASSETS(asset, project)                                                                                     \
    for (ArtAsset *asset = (project)->assets; asset < (project)->assets + (project)->asset_count; asset++)

/* builder.c */
/* If it fits, the palettes come out finished. */
bool builder_solve(Builder *builder, const BackgroundRequest *request, Background *background);
/* Reports why it does not, and returns false. */
bool builder_refuse(Builder *builder, const BackgroundRequest *request, const Background *background);

/* common_tiles.c */
/* Numbers the tiles of the fonts and the images, and chooses the images' palettes. A failure adds a diagnostic. */
bool common_tiles_build(Builder *builder);

typedef struct {
    bool has[TABLE_TILES];
    uint32_t count;
    uint32_t printed_count, window_count; /* Of those: the glyphs of nes.print, and what the windows add. */
} TileSet;

/* The common tiles that may show at a stage. */
TileSet common_tiles_of_stage(const Builder *builder, uint32_t stage);

/* scenes.c */
/* Gives each scene its page, tiles and palettes. A failure adds a diagnostic. */
bool scenes_place(Builder *builder);

/* window_colors.c: each does nothing in a program that has no windows. */
/* Reserves their tiles among the common ones. A failure adds a diagnostic. */
bool window_tiles_place(Builder *builder);
/* The scene goes on its page with these palettes, which must stay where they are. `asset` is NULL for the time before
 * the first scene. If `is_choosy`, it gives false where the windows of that page's scenes would look much worse
 * together. */
bool window_colors_add(Builder *builder, const ArtAsset *asset, Palettes *palettes, uint16_t free_entries,
                       bool is_choosy);
/* Once all are placed: draws the tiles on each page, and fills in the scenes' palettes. */
void window_colors_finish(Builder *builder);

/* animation.c */
/* The map's drawing, with each animated tile made of the colours that its frames have. */
const Drawing *animation_stand_in(Arena *arena, const ArtAsset *map);

/* A map's animated tiles, before they have numbers. */
typedef struct {
    ARRAY(ChangingTiles) paces;             /* One for each list of durations. */
    Ids places, pace_numbers, tile_numbers; /* For each animated tile of the tiling: which it is. */
    uint32_t tile_count;
} MapAnimation;

/* Draws the frames in the palettes that were chosen for the stand-ins, and takes those out of the tiling. */
MapAnimation animation_take(Arena *arena, const ArtAsset *map, Tiling *tiling, const Palettes *palettes);
/* Gives them the highest free tiles of `page`, or those of an earlier map there, and numbers them in the map's TileMap.
 * If they do not fit, it returns false and the project is unchanged. */
bool animation_place(Builder *builder, const MapAnimation *animation, ArtAsset *map, PatternTable *page);

/* changing_tiles.c */
/* The place of a tile that goes through these frames, or NO_TILE. */
int changing_tiles_find(const ChangingTiles *tiles, const Pattern *frames);
/* The same, but it adds one that is new. */
uint32_t changing_tiles_add(Arena *arena, ChangingTiles *tiles, const Pattern *frames);
/* The first of that many free tiles in a row: the lowest such run, or the highest. NO_TILE if there is none. */
int changing_tiles_find_room(const PatternTable *table, uint32_t count, bool wants_highest);
/* Marks their numbers in the table, and puts their first frame there. */
void changing_tiles_claim(const ChangingTiles *tiles, PatternTable *table);
