/* Paints the layers over each other as Tiled does, and cuts the result into cells. The map's drawing is a column that
 * has each different cell once, so finding palettes and tiles takes no longer for a larger map. */
#include <string.h>
#include <strings.h>

#include "maps/tiled_parts.h"

enum { CELL_PIXELS = CELL_SIDE * CELL_SIDE, MOST_PAINTED_PIXELS = 1 << 28, MOST_MARKS = 1 << 20 };

typedef struct {
    Tiled *tiled;
    int64_t width, height;
    Ink *canvas;
    Interner pictures, marks;
    ARRAY(Corner) corners;     /* Where each picture first shows. */
    bool is_without_removable; /* The second pass. */
    bool has_removable, is_numbered;
    const Picture *numbering; /* The indexed picture whose entries every other has too. */
    int64_t painted_pixels;
} Painter;

/* Where a patch goes, and what it gives to the cells there. */
typedef struct {
    const Layer *layer;
    const DescribedTile *tile;
    int64_t x, y, width, height;
    uint32_t flips;
} Stamp;

static CellLook *look_at(const Painter *painter, size_t cell) {
    MapCell *cells = painter->tiled->map->cells;
    return painter->is_without_removable ? &cells[cell].removed : &cells[cell].whole;
}

static uint32_t add_mark(Painter *painter, uint32_t under, uint32_t number, const MapNames *names) {
    if (!names->count) return under;
    Map *map = painter->tiled->map;
    uint32_t key[] = {under, number}, mark = interner_add(&painter->marks, key) + 1;
    if (mark == map->marks.count) ARRAY_PUSH(painter->tiled->arena, &map->marks, (MapMark){under, names});
    return mark;
}

static void mark_cells(Painter *painter, const Stamp *stamp) {
    const LayerStyle *style = &stamp->layer->style;
    int64_t right = MIN(stamp->x + stamp->width, painter->width), left = MAX(stamp->x, 0);
    int64_t bottom = MIN(stamp->y + stamp->height, painter->height), top = MAX(stamp->y, 0);
    for (int64_t row = top / CELL_SIDE; top < bottom && row * CELL_SIDE < bottom; row++)
        for (int64_t column = left / CELL_SIDE; left < right && column * CELL_SIDE < right; column++) {
            CellLook *look = look_at(painter, (size_t)(row * painter->tiled->map->columns + column));
            look->mark = add_mark(painter, look->mark, style->number, style->names);
            if (stamp->tile) look->mark = add_mark(painter, look->mark, stamp->tile->number, &stamp->tile->names);
        }
}

static void note_numbering(Painter *painter, const Picture *picture) {
    const Picture *first = painter->numbering = painter->numbering ? painter->numbering : picture;
    painter->is_numbered &= picture->palette_count && picture->palette_count <= PALETTE_ENTRIES &&
                            picture->palette_count == first->palette_count &&
                            !memcmp(picture->palette, first->palette, first->palette_count * sizeof(Rgba));
}

/* The diagonal flip comes first, so it is undone last. */
static void paint_patch(Painter *painter, const Stamp *stamp, Patch patch) {
    const Map *map = painter->tiled->map;
    int64_t stride = patch.image->picture.width;
    const Ink *corner = patch.image->inks + patch.y * stride + patch.x;
    int64_t step_x = stamp->flips & FLIP_DIAGONAL ? stride : 1, step_y = stamp->flips & FLIP_DIAGONAL ? 1 : stride;
    int64_t right = MIN(stamp->width, map->width - stamp->x), bottom = MIN(stamp->height, map->height - stamp->y);
    for (int64_t y = MAX(-stamp->y, 0); y < bottom; y++) {
        const Ink *line = corner + (stamp->flips & FLIP_DOWN ? stamp->height - 1 - y : y) * step_y;
        for (int64_t x = MAX(-stamp->x, 0); x < right; x++) {
            Ink ink = line[(stamp->flips & FLIP_ACROSS ? stamp->width - 1 - x : x) * step_x];
            if (ink) painter->canvas[(stamp->y + y) * painter->width + stamp->x + x] = ink;
        }
    }
}

static bool says_removable(const MapNames *names) {
    ARRAY_FOR (name, names)
        if (!strcasecmp(*name, "removable")) return true;
    return false;
}

static void apply(Painter *painter, const Stamp *stamp, Patch patch) {
    const LayerStyle *style = &stamp->layer->style;
    bool is_removable = says_removable(style->names) || (stamp->tile && says_removable(&stamp->tile->names));
    painter->has_removable |= is_removable;
    if (is_removable && painter->is_without_removable) return;
    painter->painted_pixels += stamp->width * stamp->height + (stamp->tile ? stamp->tile->names.count : 0);
    if (painter->painted_pixels > MOST_PAINTED_PIXELS || painter->tiled->map->marks.count > MOST_MARKS) {
        xml_refuse(&painter->tiled->xml, stamp->layer->node->span, "merge some layers, or split the map",
                   "with this layer the tiles pass the limit of %d pixels, or %d ways of stacking their flags",
                   MOST_PAINTED_PIXELS, MOST_MARKS);
        return;
    }
    mark_cells(painter, stamp);
    if (!style->is_visible) return;
    if (style->blender)
        xml_refuse(&painter->tiled->xml, style->blender->span,
                   "make it opaque and plain, or hide it: a hidden layer still gives its flags",
                   "'%.40s' is translucent or tinted, and the console cannot blend colours",
                   xml_text(style->blender, "name", ""));
    note_numbering(painter, &patch.image->picture);
    paint_patch(painter, stamp, patch);
}

/* A tile stands on the bottom left corner of its place. */
static void paint_tile(Painter *painter, const Layer *layer, int64_t column, int64_t row, uint32_t number) {
    Tiled *tiled = painter->tiled;
    uint32_t id = 0;
    Tileset *tileset = tiled_find_tileset(&tiled->tilesets, number, &id);
    Patch patch = tileset ? tiled_tile_patch(tiled, tileset, id) : (Patch){0};
    if (!patch.image) {
        xml_refuse(&tiled->xml, layer->node->span, "paint over it, or restore the tileset's image",
                   "column %lld of row %lld has tile number %u, which is in no tileset", (long long)column,
                   (long long)row, number & MOST_TILE_ID);
        return;
    }
    if ((patch.width != tiled->tile_width || patch.height != tiled->tile_height) &&
        !strcmp(xml_text(tileset->node, "tilerendersize", ""), "grid"))
        xml_refuse(&tiled->xml, tileset->node->span, "set its Tile Render Size to Tile Size, or resize the image",
                   "this tileset is stretched to the grid, which would change its pixels");
    Stamp stamp = {.layer = layer, .tile = tiled_find_tile(tileset, id), .flips = number};
    stamp.width = number & FLIP_DIAGONAL ? patch.height : patch.width;
    stamp.height = number & FLIP_DIAGONAL ? patch.width : patch.height;
    stamp.x = column * tiled->tile_width + tileset->offset_x + layer->style.x - tiled->left;
    stamp.y = (row + 1) * tiled->tile_height - stamp.height + tileset->offset_y + layer->style.y - tiled->top;
    apply(painter, &stamp, patch);
}

static void paint_tiles(Painter *painter, const Layer *layer) {
    const char *order = xml_text(painter->tiled->root, "renderorder", "");
    bool goes_left = strstr(order, "left"), goes_up = strstr(order, "up");
    for (int64_t i = 0; i < layer->columns * layer->rows && !painter->tiled->xml.has_failed; i++) {
        int64_t column = goes_left ? layer->columns - 1 - i % layer->columns : i % layer->columns;
        int64_t row = goes_up ? layer->rows - 1 - i / layer->columns : i / layer->columns;
        uint32_t number = layer->tiles[row * layer->columns + column];
        if (number & MOST_TILE_ID) paint_tile(painter, layer, layer->column + column, layer->row + row, number);
    }
}

static void paint_image(Painter *painter, const Layer *layer) {
    Tiled *tiled = painter->tiled;
    XmlReader *xml = &tiled->xml;
    const XmlNode *node = xml_child(layer->node, "image");
    bool is_shown = layer->style.is_visible && node && (*xml_text(node, "source", "") || node->first_child);
    const Image *image = is_shown ? tiled_read_image(tiled, node) : NULL;
    if (!image) return;
    Patch patch = {image, 0, 0, image->picture.width, image->picture.height};
    int64_t left = xml_integer(xml, layer->node, "x", -MOST_COORDINATE, MOST_COORDINATE, 0) + layer->style.x;
    int64_t top = xml_integer(xml, layer->node, "y", -MOST_COORDINATE, MOST_COORDINATE, 0) + layer->style.y;
    left -= tiled->left;
    top -= tiled->top;
    int64_t right = left + 1, bottom = top + 1;
    if (xml_integer(xml, layer->node, "repeatx", 0, 1, 0)) {
        left = left % patch.width - patch.width;
        right = painter->width;
    }
    if (xml_integer(xml, layer->node, "repeaty", 0, 1, 0)) {
        top = top % patch.height - patch.height;
        bottom = painter->height;
    }
    for (int64_t y = top; y < bottom; y += patch.height)
        for (int64_t x = left; x < right && !xml->has_failed; x += patch.width)
            apply(painter, &(Stamp){layer, NULL, x, y, patch.width, patch.height, 0}, patch);
}

static void cut_cells(Painter *painter) {
    const Map *map = painter->tiled->map;
    Ink inks[CELL_PIXELS];
    uint32_t last = 0;
    for (uint32_t i = 0; i < map->columns * map->rows; i++) {
        Corner corner = {i % map->columns * CELL_SIDE, i / map->columns * CELL_SIDE};
        for (int64_t y = 0; y < CELL_SIDE; y++)
            memcpy(inks + y * CELL_SIDE, painter->canvas + (corner.y + y) * painter->width + corner.x,
                   CELL_SIDE * sizeof(Ink));
        /* Most cells are like the one before, or as they were in the first pass, and comparing is quicker. */
        if (painter->is_without_removable) last = map->cells[i].whole.picture;
        if (!painter->corners.count || memcmp(interner_key(&painter->pictures, last), inks, sizeof inks) != 0)
            last = interner_add(&painter->pictures, inks);
        if (last == painter->corners.count) ARRAY_PUSH(painter->tiled->arena, &painter->corners, corner);
        look_at(painter, i)->picture = last;
    }
}

static void paint_layers(Painter *painter) {
    painter->painted_pixels = 0;
    ARRAY_FOR (layer, &painter->tiled->layers) {
        if (layer->tiles)
            paint_tiles(painter, layer);
        else
            paint_image(painter, layer);
    }
    if (!painter->tiled->xml.has_failed) cut_cells(painter);
}

/* Where no tile is, the map's background colour shows, and that becomes the backdrop. */
static void make_drawing(Painter *painter, Rgba background) {
    Tiled *tiled = painter->tiled;
    Picture picture = {.width = CELL_SIDE, .height = painter->corners.count * CELL_SIDE};
    size_t count = (size_t)picture.width * picture.height;
    if (painter->is_numbered && painter->numbering) {
        picture.palette_count = painter->numbering->palette_count;
        picture.palette = arena_copy(tiled->arena, painter->numbering->palette, picture.palette_count, sizeof(Rgba));
        picture.numbers = ARENA_ARRAY(tiled->arena, uint8_t, count);
        if (!rgba_is_clear(background)) picture.palette[0] = background;
    }
    picture.pixels = ARENA_ARRAY(tiled->arena, Rgba, count);
    const Ink *inks = interner_key(&painter->pictures, 0);
    for (size_t i = 0; i < count; i++) {
        picture.pixels[i] = inks[i] ? rgba_color(inks[i]) | 0xFF000000 : rgba_color(background);
        if (picture.numbers) picture.numbers[i] = (uint8_t)((inks[i] >> INK_ENTRY_SHIFT) % PALETTE_ENTRIES);
    }
    ColorMatcher *matcher = &tiled->xml.files->matcher;
    Drawing *drawing = &tiled->map->drawing;
    *drawing = drawing_from_picture(tiled->arena, tiled->map->path, &picture, matcher);
    drawing->corners = painter->corners.items;
    if (drawing->entries)
        drawing->clear_color = drawing->palettes.colors[0];
    else if (!color_is_known(matcher, rgba_color(background)))
        color_match(matcher, &(Rgb){rgba_color(background)}, 1, 0, &drawing->clear_color);
}

void tiled_paint(Tiled *tiled) {
    Map *map = tiled->map;
    Painter painter = {.tiled = tiled,
                       .width = (int64_t)map->columns * CELL_SIDE,
                       .height = (int64_t)map->rows * CELL_SIDE,
                       .pictures = {.arena = tiled->arena, .key_bytes = CELL_PIXELS * sizeof(Ink)},
                       .marks = {.arena = tiled->arena, .key_bytes = 2 * sizeof(uint32_t)},
                       .is_numbered = true};
    size_t count = (size_t)(painter.width * painter.height);
    painter.canvas = ARENA_ARRAY(tiled->arena, Ink, count);
    paint_layers(&painter);
    if (painter.has_removable) {
        memset(painter.canvas, 0, count * sizeof(Ink));
        painter.is_without_removable = true;
        paint_layers(&painter);
    } else {
        for (uint32_t i = 0; i < map->columns * map->rows; i++) map->cells[i].removed = map->cells[i].whole;
    }
    Rgba background = tiled_color(tiled, tiled->root, "backgroundcolor");
    if (!tiled->xml.has_failed) make_drawing(&painter, rgba_is_clear(background) ? 0 : background);
}
