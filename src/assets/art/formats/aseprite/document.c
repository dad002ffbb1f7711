#include "assets/art/formats/aseprite/document.h"

#include "base/cursor.h"

enum { HEADER_BYTES = 128, FRAME_MAGIC = 0xF1FA, CHUNK_HEADER_BYTES = 6 };
enum { MOST_LAYERS = 1024, MOST_TILESETS = 256, MOST_CELS = 1 << 17 };
enum { HAS_LAYER_OPACITY = 1, HAS_GROUP_BLENDING = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { LAYER_GROUP = 1, LAYER_TILEMAP = 2 };
enum { TILESET_EXTERNAL = 1, TILESET_EMBEDDED = 2 };
enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_SIX_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_TILESET = 0x2023,
};

typedef struct {
    const PictureFile *file;
    AseDocument *document;
    uint32_t flags, frame_count, cel_count, default_milliseconds;
    Ids open_groups; /* The last layer read at each level of nesting. */
    AsePalette *palette;
    bool is_palette_shared; /* An earlier frame has it, so a change needs a copy. */
    bool has_new_palette;   /* Then the old chunks, which lack alpha, only repeat it. */
} Parser;

static const char *read_string(Parser *parser, Cursor *cursor) {
    Bytes bytes = cursor_take(cursor, cursor_word(cursor));
    return string_printable(parser->file->arena, (const char *)bytes.data, bytes.size);
}

static bool is_within_limit(const Parser *parser, uint32_t count, int limit, const char *what) {
    return count <= (uint32_t)limit ||
           film_refuse(parser->file, "split the file", "the file has more than the limit of %d %s", limit, what);
}

static bool read_layer(Parser *parser, Cursor *cursor) {
    AseDocument *document = parser->document;
    uint32_t flags = cursor_word(cursor), type = cursor_word(cursor), level = cursor_word(cursor);
    cursor_take(cursor, 4);
    uint32_t blend_mode = cursor_word(cursor), opacity = cursor_byte(cursor);
    cursor_take(cursor, 3);
    AseLayer layer = {.name = read_string(parser, cursor),
                      .is_shown = flags & LAYER_VISIBLE && !(flags & LAYER_REFERENCE),
                      .is_background = flags & LAYER_BACKGROUND,
                      .opacity = OPAQUE_ALPHA};
    if (type == LAYER_TILEMAP) layer.tileset = cursor_long(cursor);
    if (!layer.is_background && (type != LAYER_GROUP || parser->flags & HAS_GROUP_BLENDING)) {
        if (parser->flags & HAS_LAYER_OPACITY) layer.opacity = (uint8_t)opacity;
        if (blend_mode || (type == LAYER_GROUP && layer.opacity != OPAQUE_ALPHA)) layer.blender = layer.name;
    }
    layer.is_shown &= layer.opacity > 0;
    if (level > parser->open_groups.count) return ase_is_damaged(parser->file, "a layer is in a group that is missing");
    if (level) {
        const AseLayer *group = &document->layers.items[parser->open_groups.items[level - 1]];
        layer.is_shown &= group->is_shown;
        if (group->blender) layer.blender = group->blender;
    }
    parser->open_groups.count = level;
    ARRAY_PUSH(parser->file->arena, &parser->open_groups, document->layers.count);
    ARRAY_PUSH(parser->file->arena, &document->layers, layer);
    return is_within_limit(parser, document->layers.count, MOST_LAYERS, "layers");
}

static bool follow_link(const Parser *parser, uint32_t frame, AseCel *cel) {
    const AseDocument *document = parser->document;
    if (frame + 1 < document->frames.count)
        ARRAY_FOR (original, &document->frames.items[frame].cels) {
            if (original->layer != cel->layer) continue;
            AseCel linked = *cel;
            *cel = *original;
            cel->x = linked.x, cel->y = linked.y, cel->opacity = linked.opacity, cel->z_index = linked.z_index;
            return true;
        }
    return ase_is_damaged(parser->file, "a cel is linked to one that is missing");
}

static bool read_cel(Parser *parser, Cursor *cursor) {
    AseCel cel = {.layer = cursor_word(cursor)};
    cel.x = (int16_t)cursor_word(cursor);
    cel.y = (int16_t)cursor_word(cursor);
    cel.opacity = cursor_byte(cursor);
    uint32_t kind = cursor_word(cursor);
    cel.z_index = (int16_t)cursor_word(cursor);
    cursor_take(cursor, 5);
    AseFrame *frame = &ARRAY_LAST(&parser->document->frames);
    if (kind > CEL_TILEMAP || cel.layer >= parser->document->layers.count ||
        frame->cels.count == parser->document->layers.count)
        return ase_is_damaged(parser->file, "a cel has no layer, or is of an unknown kind");
    if (kind == CEL_LINKED) {
        if (!follow_link(parser, cursor_word(cursor), &cel)) return false;
    } else {
        cel.kind = (CelKind)kind;
        cel.width = cursor_word(cursor);
        cel.height = cursor_word(cursor);
        if (kind == CEL_TILEMAP) {
            if (cursor_word(cursor) != 32) return ase_is_damaged(parser->file, "a tilemap's numbers are not 32 bits");
            uint32_t *masks[] = {&cel.id_mask, &cel.x_flip, &cel.y_flip, &cel.axis_swap};
            for (size_t i = 0; i < COUNT_OF(masks); i++) *masks[i] = cursor_long(cursor);
            cursor_take(cursor, 10);
        }
        cel.data = cursor->rest;
    }
    cel.place = parser->cel_count++;
    ARRAY_PUSH(parser->file->arena, &frame->cels, cel);
    return is_within_limit(parser, parser->cel_count, MOST_CELS, "cels");
}

static bool read_tags(Parser *parser, Cursor *cursor) {
    uint32_t count = cursor_word(cursor);
    cursor_take(cursor, 8);
    if (!is_within_limit(parser, parser->document->tags.count + count, FILM_MOST_TAGS, "tags")) return false;
    for (uint32_t i = 0; i < count; i++) {
        FilmTag tag = {.first = cursor_word(cursor)};
        /* Deleting frames can leave a tag reaching past the last. */
        uint32_t last = cursor_word(cursor), order = cursor_byte(cursor);
        tag.last = MIN(last, parser->frame_count - 1);
        tag.order = order < PLAY_ORDER_COUNT ? (PlayOrder)order : PLAY_FORWARD;
        tag.repeats = cursor_word(cursor);
        cursor_take(cursor, 10);
        tag.name = read_string(parser, cursor);
        if (tag.first <= tag.last) ARRAY_PUSH(parser->file->arena, &parser->document->tags, tag);
    }
    return true;
}

static AsePalette *palette_to_change(Parser *parser) {
    if (parser->is_palette_shared)
        parser->palette = arena_copy(parser->file->arena, parser->palette, 1, sizeof(AsePalette));
    parser->is_palette_shared = false;
    return parser->palette;
}

static Rgb read_rgb(Cursor *cursor) {
    uint32_t bytes = cursor_number(cursor, 3);
    return rgb_make(bytes & 0xFF, bytes >> 8 & 0xFF, bytes >> 16);
}

/* Only an RGB file can have more than 256 entries, and it does not use them. */
static void read_palette(Parser *parser, Cursor *cursor) {
    AsePalette *palette = palette_to_change(parser);
    uint32_t count = cursor_long(cursor), first = cursor_long(cursor), last = cursor_long(cursor);
    cursor_take(cursor, 8);
    palette->count = MIN(count, (uint32_t)PICTURE_MOST_ENTRIES);
    for (uint32_t i = first; i <= last && i < PICTURE_MOST_ENTRIES; i++) {
        bool has_name = cursor_word(cursor) & 1;
        Rgb color = read_rgb(cursor);
        palette->colors[i] = rgba_make(color, cursor_byte(cursor));
        if (has_name) cursor_take(cursor, cursor_word(cursor));
    }
    parser->has_new_palette = true;
}

static void read_old_palette(Parser *parser, Cursor *cursor, bool has_six_bits) {
    if (parser->has_new_palette) return;
    AsePalette *palette = palette_to_change(parser);
    uint32_t next = 0;
    for (uint32_t packets = cursor_word(cursor); packets && !cursor->is_cut; packets--) {
        next += cursor_byte(cursor);
        uint32_t count = cursor_byte(cursor);
        for (count = count ? count : PICTURE_MOST_ENTRIES; count; count--, next++) {
            Rgb color = read_rgb(cursor);
            if (has_six_bits) color = (color & 0x3F3F3F) << 2 | (color & 0x303030) >> 4;
            if (next < PICTURE_MOST_ENTRIES) palette->colors[next] = rgba_make(color, OPAQUE_ALPHA);
        }
    }
    palette->count = MAX(palette->count, MIN(next, (uint32_t)PICTURE_MOST_ENTRIES));
}

static bool read_tileset(Parser *parser, Cursor *cursor) {
    AseTileset tileset = {.id = cursor_long(cursor)};
    uint32_t flags = cursor_long(cursor);
    tileset.tile_count = cursor_long(cursor);
    tileset.tile_width = cursor_word(cursor);
    tileset.tile_height = cursor_word(cursor);
    cursor_take(cursor, 16);
    read_string(parser, cursor);
    if (flags & TILESET_EXTERNAL) cursor_take(cursor, 8);
    if (flags & TILESET_EMBEDDED) tileset.packed = cursor_take(cursor, cursor_long(cursor));
    ARRAY_PUSH(parser->file->arena, &parser->document->tilesets, tileset);
    return is_within_limit(parser, parser->document->tilesets.count, MOST_TILESETS, "tilesets");
}

/* Slices, user data, colour profiles and the like do not change the pixels. */
static bool read_chunk(Parser *parser, uint32_t type, Cursor *cursor) {
    if (type == CHUNK_PALETTE) read_palette(parser, cursor);
    if (type == CHUNK_OLD_PALETTE || type == CHUNK_SIX_BIT_PALETTE)
        read_old_palette(parser, cursor, type == CHUNK_SIX_BIT_PALETTE);
    return type == CHUNK_LAYER     ? read_layer(parser, cursor)
           : type == CHUNK_CEL     ? read_cel(parser, cursor)
           : type == CHUNK_TAGS    ? read_tags(parser, cursor)
           : type == CHUNK_TILESET ? read_tileset(parser, cursor)
                                   : true;
}

static bool read_frame(Parser *parser, Cursor *whole) {
    const PictureFile *file = parser->file;
    uint32_t size = cursor_long(whole);
    Cursor cursor = {.rest = cursor_take(whole, MAX(size, 4U) - 4)};
    if (whole->is_cut) return ase_is_damaged(file, "the file ends too soon");
    if (cursor_word(&cursor) != FRAME_MAGIC) return ase_is_damaged(file, "a frame does not start as one should");
    uint32_t old_count = cursor_word(&cursor), milliseconds = cursor_word(&cursor);
    cursor_take(&cursor, 2);
    uint32_t new_count = cursor_long(&cursor);
    ARRAY_PUSH(file->arena, &parser->document->frames,
               (AseFrame){.milliseconds = milliseconds ? milliseconds : parser->default_milliseconds});
    for (uint32_t left = new_count ? new_count : old_count; left; left--) {
        uint32_t chunk_size = cursor_long(&cursor), type = cursor_word(&cursor);
        Cursor chunk = {.rest = cursor_take(&cursor, MAX(chunk_size, 6U) - CHUNK_HEADER_BYTES)};
        if (cursor.is_cut) return ase_is_damaged(file, "a chunk passes the end of its frame");
        if (!read_chunk(parser, type, &chunk)) return false;
        if (chunk.is_cut) return ase_is_damaged(file, "a chunk is too short for its content");
    }
    ARRAY_LAST(&parser->document->frames).palette = parser->palette;
    parser->is_palette_shared = true;
    return true;
}

bool ase_parse(const PictureFile *file, AseDocument *document) {
    Cursor whole = {.rest = file->content};
    Cursor header = {.rest = cursor_take(&whole, HEADER_BYTES)};
    Parser parser = {.file = file, .document = document, .palette = ARENA_NEW(file->arena, AsePalette)};
    *document = (AseDocument){0};
    cursor_take(&header, 6);
    parser.frame_count = cursor_word(&header);
    document->width = cursor_word(&header);
    document->height = cursor_word(&header);
    uint32_t depth = cursor_word(&header);
    parser.flags = cursor_long(&header);
    parser.default_milliseconds = cursor_word(&header);
    cursor_take(&header, 8);
    document->clear_number = cursor_byte(&header);
    if (whole.is_cut) return ase_is_damaged(file, "the file ends too soon");
    if (depth != 8 && depth != 16 && depth != 32) return ase_is_damaged(file, "its depth is not 8, 16 or 32 bits");
    document->format = (PixelFormat)(depth / 8);
    uint32_t wanted = file->wants_every_frame ? parser.frame_count : MIN(parser.frame_count, 1U);
    if (!is_within_limit(&parser, wanted, FILM_MOST_FRAMES, "frames")) return false;
    for (uint32_t frame = 0; frame < wanted; frame++)
        if (!read_frame(&parser, &whole)) return false;
    return true;
}
