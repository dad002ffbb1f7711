/* The assets that a program declares as constants. Each is read when the checker meets it, since its frames and their
 * names belong to its type; tiles and palettes are shared out once all are known. A failure adds a diagnostic. */
#pragma once

#include "assets/art/names.h"
#include "assets/art/project.h"
#include "assets/catalog/assets.h"
#include "base/import_cache.h"

enum {
    CATALOG_MOST_OF_A_KIND = 256, /* The program holds each as a byte. */
    CATALOG_MOST_FRAMES = 4096,   /* Past 256 of them a frame is a word, and the same goes for animations. */
    CATALOG_MOST_STEPS = 256,     /* Of one animation. */
    CATALOG_MOST_STAGES = 2 * CATALOG_MOST_OF_A_KIND + 1,
};

typedef struct {
    uint16_t frame;
    uint8_t ticks;
} ClipStep;

typedef struct {
    ArtName name; /* Its title is NULL if it belongs to no sheet. */
    uint32_t entry;
    ARRAY(ClipStep) steps;
    bool loops;
} Clip;

/* One file, cut in one way. */
typedef struct {
    ArtAsset art;
    uint32_t first, count; /* The numbers of its screen, font, images or frames, among all of that kind. */
    bool has_given_tiles;  /* 0.5's format: its frames are made of the tiles of --chr. */
} CatalogEntry;

/* Start with `catalog_create`. Font 0 is the standard one. */
typedef struct {
    ArtFiles files;
    ImportCache *imports; /* An editor's, or NULL. With one, the catalog cannot be built. */
    ARRAY(CatalogEntry) entries;
    ARRAY(Clip) clips;
    PlanSets sprite_sets;          /* Their sheets are numbers of entries. */
    WideNumbers wide;              /* As the program is being checked. */
    WideNumbers too_many;          /* For a byte. That is an error, which checking again with words mends. */
    uint32_t totals[ART_FONT + 1]; /* By kind. */

    /* What the caller finds out about the program, before `catalog_build`. */
    uint32_t spare_pages; /* Of 256 tiles, that the board can put in place of the first pattern table. */
    bool has_tall_sprites;
    bool prints_utf8; /* Some character takes more than one byte. */
    Span open_text;   /* As in ArtProject. */
    TileHardware hardware;
    WindowArt *windows; /* NULL if it has none. */
    TileHardware sprite_hardware;
    bool names_sprite_entries; /* See PlanRequest. */

    /* Results. */
    SpritePlan sprite_plan;
    Ids set_banks; /* By set and window: the KiB of `chr` that it shows. */
    Bytes chr;
    Palettes sprite_palettes, image_palettes;
    Bytes changing_tables; /* The text of a unit. */
} Catalog;

Catalog *catalog_create(Arena *arena, Diags *diags, FileReader reader);
/* For a caller that reads art itself, so that its colours are matched with the others. */
ArtFiles *catalog_files(Catalog *catalog);
/* `wanted` has a kind, a path, a span, and perhaps a size or a drawing. NULL after a failure. The next call may move
 * the entry. */
const CatalogEntry *catalog_add(Catalog *catalog, ArtAsset wanted);
/* The entry that the same file, cut in the same way, already has; or NULL. */
const CatalogEntry *catalog_find(const Catalog *catalog, ArtAsset wanted);
/* The frames from `first` to `last`, forwards or backwards. Returns its number, or -1. */
int catalog_add_clip(Catalog *catalog, uint16_t first, uint16_t last, uint8_t ticks, bool loops, Span span);
/* `given_chr` may be empty. Its tiles keep their numbers. */
bool catalog_build(Catalog *catalog, Bytes given_chr);

/* Numbers what can be on show: NO_SCENE_STAGE, then the screens, then the maps. */
static inline uint32_t catalog_stage(const Catalog *catalog, ArtKind kind, uint32_t number) {
    return 1 + number + (kind == ART_MAP ? catalog->totals[ART_SCREEN] : 0);
}
static inline uint32_t catalog_stage_count(const Catalog *catalog) {
    return catalog_stage(catalog, ART_MAP, catalog->totals[ART_MAP]);
}

/* The standard font joins the catalog when it is first asked for. */
ArtAsset *catalog_font(Catalog *catalog, uint32_t number);
/* Before the catalog is built: the font may have to print this at those stages. Returns whether it has the glyph. */
bool catalog_note_printed(Catalog *catalog, uint32_t font, uint32_t code, Bitset stages);
/* The text of a unit, with the tables of the backgrounds and fonts. */
Bytes catalog_tables(const Catalog *catalog, bool mirrors_vertically);
