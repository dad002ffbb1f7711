/* Tilesets, inside the map or in files of their own, and their images. */
#include <stdlib.h>
#include <string.h>

#include "assets/maps/tiled/tiled_pictures.h"

enum {
    MOST_MILLISECONDS = 1000000,
    MOST_TILESETS = 256,
    MOST_IMAGES = 4096,
    MOST_IMAGE_PIXELS = 2 * PICTURE_MOST_PIXELS
};

static bool decode_image(Tiled *tiled, const XmlNode *node, Image *image) {
    ArtFiles *files = tiled->xml.files;
    if (xml_text(node, "source", NULL))
        return art_read_picture(files, image->path, &image->picture) || xml_blame(&tiled->xml, node);
    const XmlNode *data = xml_child(node, "data");
    if (!data) return xml_refuse(&tiled->xml, node->span, "choose its file in Tiled", "this image has no file");
    PictureFile file = {.arena = tiled->arena, .diags = files->diags, .path = tiled->map->path};
    Film film;
    if (!tiled_decode_bytes(tiled, data, &file.content)) return false;
    if (!film_decode(&file, &film)) return xml_blame(&tiled->xml, node);
    image->picture = film.picture;
    return true;
}

static void make_inks(Arena *arena, Image *image) {
    const Picture *picture = &image->picture;
    size_t count = (size_t)picture->width * picture->height;
    bool has_entries = picture->palette_count && picture->palette_count <= PALETTE_ENTRIES;
    image->inks = ARENA_ARRAY(arena, Ink, count);
    for (size_t i = 0; i < count; i++) {
        Rgba pixel = picture->pixels[i];
        if (rgba_is_clear(pixel) || (image->key && rgba_color(pixel) == rgba_color(image->key))) continue;
        Ink entry = has_entries ? picture->numbers[i] % PALETTE_ENTRIES : 0;
        image->inks[i] = INK_OPAQUE | (rgba_alpha(pixel) < OPAQUE_ALPHA ? INK_FAINT : 0) | entry << INK_ENTRY_SHIFT |
                         rgba_color(pixel);
    }
}

const Image *tiled_read_image(Tiled *tiled, const XmlNode *node) {
    Image *image = ARENA_NEW(tiled->arena, Image);
    *image = (Image){.path = xml_path(&tiled->xml, node, "source"), .key = tiled_color(tiled, node, "trans")};
    ARRAY_FOR (twin, &tiled->images)
        if (xml_text(node, "source", NULL) && (*twin)->key == image->key && !strcmp((*twin)->path, image->path))
            return *twin;
    if (tiled->xml.has_failed || !decode_image(tiled, node, image)) return NULL;
    tiled->image_pixels += (uint64_t)image->picture.width * image->picture.height;
    if (tiled->images.count == MOST_IMAGES || tiled->image_pixels > MOST_IMAGE_PIXELS) {
        xml_refuse(&tiled->xml, node->span, "gather the tiles that the map uses in one small image",
                   "with this the map passes the limit of %d images or %d pixels in them", MOST_IMAGES,
                   MOST_IMAGE_PIXELS);
        return NULL;
    }
    make_inks(tiled->arena, image);
    ARRAY_PUSH(tiled->arena, &tiled->images, image);
    return image;
}

static int by_id(const void *left, const void *right) {
    const DescribedTile *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static void describe_tiles(Tiled *tiled, Tileset *tileset) {
    XML_CHILDREN (node, tileset->node) {
        if (!xml_is(node, "tile")) continue;
        DescribedTile tile = {.node = node,
                              .id = (uint32_t)xml_integer(&tiled->xml, node, "id", 0, MOST_TILE_ID, -1),
                              .number = ++tiled->numbers_given};
        tiled_add_names(tiled, node, &tile.names);
        const XmlNode *shapes = xml_child(node, "objectgroup");
        for (const XmlNode *shape = shapes ? shapes->first_child : NULL; shape; shape = shape->next)
            if (xml_is(shape, "object")) tiled_add_names(tiled, shape, &tile.names);
        ARRAY_FOR (name, &tile.names) ARRAY_PUSH(tiled->arena, &tiled->map->tile_names, *name);
        ARRAY_PUSH(tiled->arena, &tileset->tiles, tile);
    }
    sort_stably(tileset->tiles.items, tileset->tiles.count, sizeof(DescribedTile), by_id);
}

static Tileset *read_tileset(Tiled *tiled, const XmlNode *node) {
    XmlReader *xml = &tiled->xml;
    const char *path = xml_text(node, "source", NULL) ? xml_path(xml, node, "source") : NULL;
    ARRAY_FOR (twin, &tiled->known_tilesets)
        if (path && (*twin)->path && !strcmp((*twin)->path, path)) return *twin;
    if (tiled->known_tilesets.count == MOST_TILESETS)
        xml_refuse(xml, node->span, "remove those that it does not use", "a map can have %d tilesets", MOST_TILESETS);
    if (path) node = xml_read(xml, path, "tileset", node);
    if (xml->has_failed) return NULL;
    Tileset *tileset = ARENA_NEW(tiled->arena, Tileset);
    const XmlNode *image = xml_child(node, "image"), *offset = xml_child(node, "tileoffset");
    *tileset = (Tileset){.path = path, .node = node, .image_node = image};
    tileset->tile_width = xml_integer(xml, node, "tilewidth", image != NULL, PICTURE_MOST_SIDE, 0);
    tileset->tile_height = xml_integer(xml, node, "tileheight", image != NULL, PICTURE_MOST_SIDE, 0);
    tileset->spacing = xml_integer(xml, node, "spacing", 0, PICTURE_MOST_SIDE, 0);
    tileset->margin = xml_integer(xml, node, "margin", 0, PICTURE_MOST_SIDE, 0);
    if (offset) {
        tileset->offset_x = xml_integer(xml, offset, "x", -MOST_COORDINATE, MOST_COORDINATE, 0);
        tileset->offset_y = xml_integer(xml, offset, "y", -MOST_COORDINATE, MOST_COORDINATE, 0);
    }
    describe_tiles(tiled, tileset);
    ARRAY_PUSH(tiled->arena, &tiled->known_tilesets, tileset);
    return tileset;
}

TilesetUses tiled_read_tilesets(Tiled *tiled, const XmlNode *owner) {
    TilesetUses uses = {0};
    XML_CHILDREN (node, owner) {
        if (!xml_is(node, "tileset")) continue;
        /* A tileset without tiles has the same first number as the next. */
        int64_t least = uses.count ? ARRAY_LAST(&uses).first_id : 1;
        TilesetUse use = {.first_id = (uint32_t)xml_integer(&tiled->xml, node, "firstgid", least, MOST_TILE_ID, 0)};
        use.tileset = read_tileset(tiled, node);
        if (!use.tileset) break;
        ARRAY_PUSH(tiled->arena, &uses, use);
    }
    return uses;
}

Tileset *tiled_find_tileset(const TilesetUses *uses, uint32_t number, uint32_t *id) {
    number &= MOST_TILE_ID;
    uint32_t low = 0, high = uses->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (uses->items[middle].first_id <= number)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low) return NULL;
    *id = number - uses->items[low - 1].first_id;
    return uses->items[low - 1].tileset;
}

DescribedTile *tiled_find_tile(const Tileset *tileset, uint32_t id) {
    if (!tileset->tiles.count) return NULL;
    return bsearch(&(DescribedTile){.id = id}, tileset->tiles.items, tileset->tiles.count, sizeof(DescribedTile),
                   by_id);
}

/* In a collection, each tile has an image or a part of one. */
static Patch own_patch(Tiled *tiled, DescribedTile *tile) {
    if (!tile || tile->patch.image) return tile ? tile->patch : (Patch){0};
    const XmlNode *node = xml_child(tile->node, "image");
    const Image *image = node ? tiled_read_image(tiled, node) : NULL;
    if (!image) return (Patch){0};
    int64_t width = image->picture.width, height = image->picture.height;
    int64_t x = xml_integer(&tiled->xml, tile->node, "x", 0, width - 1, 0);
    int64_t y = xml_integer(&tiled->xml, tile->node, "y", 0, height - 1, 0);
    width = xml_integer(&tiled->xml, tile->node, "width", 1, width - x, width - x);
    height = xml_integer(&tiled->xml, tile->node, "height", 1, height - y, height - y);
    return tile->patch = (Patch){image, x, y, width, height};
}

static int64_t count_along(int64_t pixels, int64_t tile_side, const Tileset *tileset) {
    return (pixels - tileset->margin + tileset->spacing) / (tile_side + tileset->spacing);
}

bool tiled_neighbour(const Tileset *tileset, uint32_t id, int64_t right, int64_t down, uint32_t *neighbour) {
    int64_t columns = tileset->image ? count_along(tileset->image->picture.width, tileset->tile_width, tileset) : 0;
    *neighbour = (uint32_t)(id + down * columns + right);
    return (!right && !down) || (columns > 0 && id % columns + right < columns);
}

/* As in Tiled, the image's real size decides the columns, and the margin is needed only at the top and the left. */
Patch tiled_tile_patch(Tiled *tiled, Tileset *tileset, uint32_t id) {
    if (!tileset->image_node) return own_patch(tiled, tiled_find_tile(tileset, id));
    if (!tileset->image) tileset->image = tiled_read_image(tiled, tileset->image_node);
    if (!tileset->image) return (Patch){0};
    const Picture *picture = &tileset->image->picture;
    int64_t step_x = tileset->tile_width + tileset->spacing, step_y = tileset->tile_height + tileset->spacing;
    int64_t columns = count_along(picture->width, tileset->tile_width, tileset);
    int64_t rows = count_along(picture->height, tileset->tile_height, tileset);
    if (columns <= 0 || id / columns >= rows) return (Patch){0};
    return (Patch){tileset->image, tileset->margin + id % columns * step_x, tileset->margin + id / columns * step_y,
                   tileset->tile_width, tileset->tile_height};
}

/* Each frame ends on the tick nearest to its time, so that rounding does not change the animation's pace. */
static void read_frames(Tiled *tiled, Tileset *tileset, DescribedTile *tile, const XmlNode *animation) {
    XmlReader *xml = &tiled->xml;
    int64_t milliseconds = 0, ticks = 0;
    XML_CHILDREN (node, animation) {
        Patch patch = tiled_tile_patch(tiled, tileset, (uint32_t)xml_integer(xml, node, "tileid", 0, MOST_TILE_ID, -1));
        int64_t duration = xml_integer(xml, node, "duration", 0, MOST_MILLISECONDS, -1);
        const Patch *first = tile->frames.count ? &tile->frames.items->patch : &patch;
        if (!patch.image || patch.width != first->width || patch.height != first->height)
            xml_refuse(xml, node->span, "choose another in Tiled's animation editor", "this frame %s",
                       patch.image ? "has another size than the first" : "is a tile that the tileset does not have");
        if (tile->frames.count == MOST_REEL_FRAMES)
            xml_refuse(xml, node->span, "use fewer", "an animation can have %d frames", MOST_REEL_FRAMES);
        if (!duration && tile->frames.count)
            xml_refuse(xml, node->span, "give it a duration; for a change that happens once, call nes.set_cell",
                       "a duration of 0 stops the animation at this frame, and here animations only repeat");
        if (xml->has_failed) return;
        milliseconds += duration;
        int64_t length = MAX(1, (milliseconds * 60 + 500) / 1000 - ticks);
        ticks += length;
        ARRAY_PUSH(tiled->arena, &tile->frames, (TileFrame){patch, (uint32_t)length});
        if (!duration) return;
    }
}

Patch tiled_shown_patch(Tiled *tiled, Tileset *tileset, uint32_t id) {
    DescribedTile *tile = tiled_find_tile(tileset, id);
    const XmlNode *animation = tile && !tile->frames.count ? xml_child(tile->node, "animation") : NULL;
    if (animation) read_frames(tiled, tileset, tile, animation);
    if (tiled->xml.has_failed) return (Patch){0};
    return tile && tile->frames.count ? tile->frames.items->patch : tiled_tile_patch(tiled, tileset, id);
}
