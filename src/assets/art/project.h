/* All the art of one program, sharing the pattern tables and the palettes.
 *
 * A page is 256 tiles. Pages 0 and 1 are the two pattern tables; a board that switches tiles may have more. Sprites
 * fill page 1 from its end. Each scene (a screen or a map) lies on one page and has its own palettes. Images and glyphs
 * have the same numbers on every page, but a scene that is short of tiles can have those that it never shows. Images
 * have their palettes in common with each scene that may show them and has room, maps before screens. */
#pragma once

#include "assets/art/font.h"
#include "assets/art/sprites/sets/sprite_plan.h"
#include "assets/art/window_art.h"

enum { SPRITE_PAGE = 1 };
/* A stage is what is on show: a scene, or before the first of those, none. */
enum { NO_SCENE_STAGE = 0 };

/* A character that a font may have to print, and the stages at which. */
typedef struct {
    uint32_t code;
    Bitset stages;
    uint8_t tile; /* The result. */
} GlyphUse;

/* The pictures through which one cell of a map's drawing goes. */
typedef struct {
    uint32_t cell;
    Ids ticks;                       /* By frame: how long it shows. */
    const uint8_t *colors, *entries; /* The frames, one below another. As in a Drawing, the second may be NULL. */
} AnimatedCell;
typedef ARRAY(AnimatedCell) AnimatedCells;

/* Tiles whose pixels change while their numbers stay: those of a map that move at one pace, or of streamed images. */
typedef struct {
    uint32_t first_tile, tile_count, frame_count;
    Ids ticks;               /* By frame. Streamed images have none: the program chooses their frame. */
    uint32_t page;           /* Streamed images are on every page that needs them. */
    ARRAY(Pattern) patterns; /* The frames of the first tile, then those of the next. */
} ChangingTiles;

typedef enum { ART_SCREEN, ART_MAP, ART_IMAGES, ART_SPRITES, ART_FONT } ArtKind;

typedef struct {
    /* Given by the caller, who has read the file. */
    ArtKind kind;
    const char *path;
    TileSources sources;
    Span span;              /* Where the program names it, for a note on its faults. May be nowhere. */
    uint32_t width, height; /* Of one image or frame, in pixels; 0 for the whole picture, or what the file says. */
    const Drawing *drawing; /* Of a scene or of images. */
    uint32_t frame_height;  /* Of images: that of one picture in their file, which may hold an animation. */
    Sheet sheet;            /* Of sprites. */
    Font font;
    const char *characters;  /* Of a font: see font_read. */
    ARRAY(GlyphUse) printed; /* Of a font. The space is the first. */
    AnimatedCells animated;  /* Of a map. */
    uint32_t stage;          /* Of a scene. */
    Bitset stages;           /* Of images: those at which they may be drawn. With no words, all. */
    bool is_streamed;

    /* Scenes and images. A screen's map is 32x30. Images lie in one map, as in their sheet. */
    TileMap map;
    Palettes palettes;
    uint32_t page;
    bool suits_images; /* The scene has the images' palettes. */
    Ids changes;       /* In the project's: a map's animations, or the one of streamed images. */
    bool *is_blank;    /* Of images: by tile of the map. */
    /* Sprites. */
    const Metasprite *frames;
} ArtAsset;

typedef struct {
    ArtAsset *assets;
    uint32_t asset_count;
    bool has_tall_sprites;
    WindowArt *windows;  /* May be NULL. */
    Span open_text;      /* The first text that could hold any character, or nowhere. */
    PlanRequest sprites; /* Its sets, its hardware and `names_entries`. The sets count the sheets among the assets. */
    SpritePlan sprite_plan; /* The result. A sheet's `frames` are those of its first outfit, or blank. */
    PatternTable *pages;    /* At least two. They may start with tiles that are used or reserved. */
    uint32_t page_count;    /* Building cuts it to those in use. */
    Palettes sprite_palettes, image_palettes; /* Results. Every Palettes that comes out is finished. */
    ARRAY(ChangingTiles) changes;
} ArtProject;

static inline bool art_is_scene(const ArtAsset *asset) { return asset->kind == ART_SCREEN || asset->kind == ART_MAP; }
static inline bool art_stages_have(Bitset stages, uint32_t stage) {
    return !stages.word_count || bitset_has(stages, stage);
}

/* Gives images that have no size that of their `drawing`, and checks that the drawing is whole images. */
bool art_size_images(ArtFiles *files, ArtAsset *asset);
/* Fills in the assets and the pages. A failure adds a diagnostic. */
bool art_project_build(ArtFiles *files, ArtProject *project);
