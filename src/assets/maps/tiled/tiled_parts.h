/* What the parts of the Tiled reader share. Private to this folder. */
#pragma once

#include "assets/maps/map.h"
#include "assets/maps/tiled/xml.h"

enum {
    MOST_COORDINATE = 1 << 24,
    MOST_TILE_ID = 0x0FFFFFFF, /* The bits above it in a layer's numbers are flips. */
    MOST_LAYER_TILES = 1 << 23,
};
static const uint32_t FLIP_ACROSS = 1U << 31, FLIP_DOWN = 1U << 30, FLIP_DIAGONAL = 1U << 29;

/* A pixel of a tile or of the map: its colour, whether it is opaque, and its entry in an indexed picture. */
typedef uint32_t Ink;
static const Ink INK_OPAQUE = 1U << 31;
static const Ink INK_FAINT = 1U << 30; /* It is translucent in its file. */
enum { INK_ENTRY_SHIFT = 24 };

typedef struct {
    const char *path;
    Rgba key; /* The colour that counts as transparent, or 0. */
    Picture picture;
    Ink *inks;
} Image;

typedef struct {
    const Image *image;
    int64_t x, y, width, height;
} Patch;

static inline const Ink *patch_inks(Patch patch) {
    return patch.image->inks + patch.y * patch.image->picture.width + patch.x;
}

typedef struct {
    Patch patch;
    uint32_t ticks;
} TileFrame;

typedef struct Layer Layer;

/* A tile that its tileset says something about. */
typedef struct {
    const XmlNode *node;
    uint32_t id, number; /* The second tells its names from those of any other tile or layer. */
    ArtNames names;
    Patch patch;             /* Read when first needed. */
    ARRAY(TileFrame) frames; /* The same. */
    /* Where the map first draws it: on which layer, and over what. */
    const Layer *first_layer;
    MapCell first_ground;
} DescribedTile;

typedef struct {
    const char *path; /* NULL if it is inside the map. */
    const XmlNode *node, *image_node;
    const Image *image; /* Read when first needed, so a tileset that is only for objects may hold any art. */
    int64_t tile_width, tile_height, spacing, margin, offset_x, offset_y;
    ARRAY(DescribedTile) tiles; /* By id. */
} Tileset;

typedef struct {
    uint32_t first_id;
    Tileset *tileset;
} TilesetUse;
typedef ARRAY(TilesetUse) TilesetUses;

/* What a layer has from itself and from the groups around it. */
typedef struct {
    int64_t x, y;
    bool is_visible;
    const ArtNames *names;
    uint32_t number;
    const XmlNode *fader, *blender; /* What makes it translucent; and tinted or blended. Either may be NULL. */
} LayerStyle;

/* A tile layer, one chunk of it, or an image layer. */
struct Layer {
    const XmlNode *node;
    LayerStyle style;
    int64_t column, row, columns, rows;
    const uint32_t *tiles; /* NULL for an image layer. */
};

typedef struct {
    const char *path;
    const XmlNode *object;
    TilesetUses tilesets;
} Template;

typedef struct {
    XmlReader xml;
    Arena *arena;
    Map *map;
    const XmlNode *root;
    int64_t tile_width, tile_height;
    int64_t left, top; /* Tiled's coordinates of the map's first pixel. */
    TilesetUses tilesets;
    ARRAY(Tileset *) known_tilesets;
    ARRAY(Image *) images;
    ARRAY(Template) templates;
    ARRAY(Layer) layers;
    uint32_t numbers_given;
    uint64_t layer_tiles, image_pixels;
    const XmlNode *classes; /* Those of the Tiled project. Read when first needed. */
} Tiled;

/* tiled_data.c */
bool tiled_decode_bytes(Tiled *tiled, const XmlNode *data, Bytes *bytes);
/* `holder` is `data` itself or one of its chunks. */
const uint32_t *tiled_decode_tiles(Tiled *tiled, const XmlNode *data, const XmlNode *holder, size_t count);
/* "#RRGGBB" or "#AARRGGBB"; 0 if it is absent. */
Rgba tiled_color(Tiled *tiled, const XmlNode *node, const char *name);

/* tiled_properties.c */
typedef struct {
    ArtName name;
    const XmlNode *node;
} Property;
typedef ARRAY(Property) Properties;

/* Empty if it has none. */
const char *tiled_class(const XmlNode *node);
/* The properties of the nodes, which may be NULL, and then the members of the class. The first of each name counts. */
Properties tiled_properties(Tiled *tiled, const XmlNode *const *nodes, size_t count, const char *class_name);
/* Adds its class, and its properties that are true. */
void tiled_add_names(Tiled *tiled, const XmlNode *node, ArtNames *names);

/* tiled_tileset.c */
/* Those that stand directly in a map or a template. */
TilesetUses tiled_read_tilesets(Tiled *tiled, const XmlNode *owner);
/* The tileset of a layer's number, whose flips are ignored, and the tile's id in it. NULL if there is none. */
Tileset *tiled_find_tileset(const TilesetUses *uses, uint32_t number, uint32_t *id);
DescribedTile *tiled_find_tile(const Tileset *tileset, uint32_t id);
/* Its image is NULL if there is no such tile, or after a failure. */
Patch tiled_tile_patch(Tiled *tiled, Tileset *tileset, uint32_t id);
/* What a tile shows at first, which for an animated one is its first frame. It reads the tile's frames. */
Patch tiled_shown_patch(Tiled *tiled, Tileset *tileset, uint32_t id);
/* Of a tileset that is one image: the id of the tile so many to the right and down. False if there is none. */
bool tiled_neighbour(const Tileset *tileset, uint32_t id, int64_t right, int64_t down, uint32_t *neighbour);
const Image *tiled_read_image(Tiled *tiled, const XmlNode *node);

/* tiled_objects.c */
void tiled_read_object(Tiled *tiled, const XmlNode *node, const LayerStyle *style);

/* tiled_paint.c */
/* Gives the map, which has its size, the cells and the drawing that the layers make. */
void tiled_paint(Tiled *tiled);
