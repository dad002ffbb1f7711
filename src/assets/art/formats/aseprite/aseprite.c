/* Flattens each frame as Aseprite shows it: the cels of the visible layers, from the back to the front. */
#include "assets/art/formats/aseprite/aseprite.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "assets/art/formats/aseprite/document.h"
#include "base/cursor.h"

enum { MOST_CEL_PIXELS = 4 * PICTURE_MOST_PIXELS };

typedef struct {
    const PictureFile *file;
    AseDocument *document;
    uint64_t cel_pixels; /* Unpacked or drawn so far. */
    bool has_mixed;      /* Some pixel is a blend, and so has no entry in the palette. */

    /* The cel that is being drawn, and its frame. */
    const AseLayer *layer;
    unsigned opacity;
    const AsePalette *palette;
    Rgba *pixels;
    uint8_t *numbers; /* NULL unless the file is indexed. */
} Flattener;

static unsigned scaled(unsigned value, unsigned opacity) { return (value * opacity + OPAQUE_ALPHA / 2) / OPAQUE_ALPHA; }

/* Porter and Duff's "over". */
static Rgba mix(Rgba back, Rgb front, unsigned front_alpha) {
    unsigned alpha = front_alpha + rgba_alpha(back) - scaled(rgba_alpha(back), front_alpha);
    Rgb color = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        int from = (int)(back >> shift & 0xFF), to = (int)(front >> shift & 0xFF);
        color |= (Rgb)(from + (to - from) * (int)front_alpha / (int)alpha) << shift;
    }
    return rgba_make(color, alpha);
}

static Rgba color_of(const Flattener *flattener, const uint8_t *sample) {
    const AseDocument *document = flattener->document;
    switch (document->format) {
    case PIXELS_RGBA: return rgba_make(rgb_make(sample[0], sample[1], sample[2]), sample[3]);
    case PIXELS_GREY: return rgba_make(rgb_make(sample[0], sample[0], sample[0]), sample[1]);
    case PIXELS_INDEXED: break;
    }
    bool is_clear = *sample == document->clear_number && !flattener->layer->is_background;
    return is_clear || *sample >= flattener->palette->count ? 0 : flattener->palette->colors[*sample];
}

static void draw_pixel(Flattener *flattener, int64_t x, int64_t y, const uint8_t *sample) {
    const AseDocument *document = flattener->document;
    if (x < 0 || y < 0 || x >= document->width || y >= document->height) return;
    Rgba color = color_of(flattener, sample);
    unsigned alpha = scaled(rgba_alpha(color), flattener->opacity);
    if (!alpha) return;
    size_t at = (size_t)(y * document->width + x);
    flattener->has_mixed |= alpha != OPAQUE_ALPHA;
    flattener->pixels[at] = alpha == OPAQUE_ALPHA ? color : mix(flattener->pixels[at], rgba_color(color), alpha);
    if (flattener->numbers) flattener->numbers[at] = *sample;
}

static bool count_pixels(Flattener *flattener, uint64_t width, uint64_t height) {
    const uint64_t too_many = MOST_CEL_PIXELS + 1;
    uint64_t area = MIN(width, too_many) * MIN(height, too_many);
    flattener->cel_pixels += area;
    return (area <= PICTURE_MOST_PIXELS && flattener->cel_pixels <= MOST_CEL_PIXELS) ||
           film_refuse(flattener->file, "merge or hide some layers, or split the file",
                       "the visible cels pass the limit of %d pixels each and %d in all", PICTURE_MOST_PIXELS,
                       MOST_CEL_PIXELS);
}

/* NULL if the data is damaged or of another size. */
static const uint8_t *unpack(Arena *arena, Bytes packed, size_t size) {
    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, size + 1);
    uLongf unpacked = (uLongf)size;
    return uncompress(bytes, &unpacked, packed.data, (uLong)packed.size) == Z_OK && unpacked == size ? bytes : NULL;
}

static bool draw_image(Flattener *flattener, const AseCel *cel) {
    if (!count_pixels(flattener, cel->width, cel->height)) return false;
    PixelFormat step = flattener->document->format;
    size_t size = (size_t)cel->width * cel->height * step;
    Arena scratch = *flattener->file->arena;
    const uint8_t *sample = cel->kind == CEL_PACKED  ? unpack(&scratch, cel->data, size)
                            : cel->data.size >= size ? cel->data.data
                                                     : NULL;
    if (!sample && size) return ase_is_damaged(flattener->file, "the pixels of a cel cannot be unpacked");
    for (int64_t y = 0; y < cel->height && size; y++)
        for (int64_t x = 0; x < cel->width; x++, sample += step) draw_pixel(flattener, cel->x + x, cel->y + y, sample);
    return true;
}

/* NULL after a failure. */
static const AseTileset *unpack_tileset(Flattener *flattener) {
    ARRAY_FOR (tileset, &flattener->document->tilesets) {
        if (tileset->id != flattener->layer->tileset || !tileset->packed.size) continue;
        if (tileset->pixels) return tileset;
        uint64_t height = (uint64_t)tileset->tile_height * tileset->tile_count;
        if (!count_pixels(flattener, tileset->tile_width, height)) return NULL;
        size_t size = (size_t)(tileset->tile_width * height) * flattener->document->format;
        tileset->pixels = size ? unpack(flattener->file->arena, tileset->packed, size) : NULL;
        return tileset->pixels || ase_is_damaged(flattener->file, "a tileset cannot be unpacked") ? tileset : NULL;
    }
    film_refuse(flattener->file, "convert the layer to a plain one, with Layer > Convert To",
                "the tiles of the layer '%s' are not in this file", flattener->layer->name);
    return NULL;
}

/* Tile 0 is empty. The axes are swapped after the flips. */
static void draw_tile(Flattener *flattener, const AseCel *cel, const AseTileset *tileset, uint32_t place,
                      uint32_t number) {
    int64_t id = number & cel->id_mask, width = tileset->tile_width, height = tileset->tile_height;
    if (id >= tileset->tile_count) return;
    for (int64_t y = 0; y < height; y++)
        for (int64_t x = 0; x < width; x++) {
            int64_t across = number & cel->x_flip ? width - 1 - x : x, down = number & cel->y_flip ? height - 1 - y : y;
            int64_t from_x = number & cel->axis_swap ? down : across, from_y = number & cel->axis_swap ? across : down;
            if (from_x < width && from_y < height)
                draw_pixel(flattener, cel->x + place % cel->width * width + x, cel->y + place / cel->width * height + y,
                           tileset->pixels + ((id * height + from_y) * width + from_x) * flattener->document->format);
        }
}

static bool draw_tilemap(Flattener *flattener, const AseCel *cel) {
    const AseTileset *tileset = unpack_tileset(flattener);
    if (!tileset || !count_pixels(flattener, (uint64_t)cel->width * tileset->tile_width,
                                  (uint64_t)cel->height * tileset->tile_height))
        return false;
    uint32_t count = cel->width * cel->height;
    Arena scratch = *flattener->file->arena;
    size_t size = count * sizeof(uint32_t);
    Cursor numbers = {.rest = {unpack(&scratch, cel->data, size), size}};
    if (!numbers.rest.data) return ase_is_damaged(flattener->file, "a tilemap cannot be unpacked");
    for (uint32_t place = 0; place < count; place++) {
        uint32_t number = cursor_long(&numbers);
        if (number & cel->id_mask) draw_tile(flattener, cel, tileset, place, number);
    }
    return true;
}

/* A cel's z-index moves it that many layers to the front, and in front of the cel that is there. */
static int back_to_front(const void *left, const void *right) {
    const AseCel *a = left, *b = right;
    int32_t order = (int32_t)a->layer + a->z_index - ((int32_t)b->layer + b->z_index);
    if (order) return order;
    return a->z_index != b->z_index ? a->z_index - b->z_index : (int)a->place - (int)b->place;
}

static bool draw_frame(Flattener *flattener, AseFrame *frame) {
    if (frame->cels.count) sort_stably(frame->cels.items, frame->cels.count, sizeof(AseCel), back_to_front);
    flattener->palette = frame->palette;
    ARRAY_FOR (cel, &frame->cels) {
        const AseLayer *layer = flattener->layer = &flattener->document->layers.items[cel->layer];
        if (!layer->is_shown) continue;
        if (layer->blender)
            return film_refuse(flattener->file, "make it Normal and opaque, hide it, or flatten the layers",
                               "'%s' has a blend mode or is a translucent group, and the console cannot blend colours",
                               layer->blender);
        flattener->opacity = layer->is_background ? OPAQUE_ALPHA : scaled(cel->opacity, layer->opacity);
        if (!(cel->kind == CEL_TILEMAP ? draw_tilemap : draw_image)(flattener, cel)) return false;
    }
    return true;
}

/* The picture stays indexed if one palette explains every pixel, as in the PNG that Aseprite would export. */
static void keep_numbers_if_true(const Flattener *flattener, Picture *picture) {
    const AseDocument *document = flattener->document;
    const AsePalette *palette = document->frames.items->palette;
    memcpy(picture->palette, palette->colors, sizeof palette->colors);
    picture->palette_count = palette->count;
    Rgba *clear = &picture->palette[document->clear_number];
    for (size_t i = 0; i < picture_area(picture); i++)
        if (!rgba_alpha(picture->pixels[i])) picture->pixels[i] = *clear = rgba_color(*clear);
    bool is_true = !flattener->has_mixed;
    for (size_t i = 0; i < picture_area(picture); i++)
        is_true &= picture->numbers[i] < palette->count && picture->pixels[i] == picture->palette[picture->numbers[i]];
    if (!is_true) picture_forget_numbers(picture);
}

bool aseprite_decode(const PictureFile *file, Film *film) {
    AseDocument document;
    if (!ase_parse(file, &document) || !film_create(file, document.width, document.height, document.frames.count, film))
        return false;
    Picture *picture = &film->picture;
    if (document.format == PIXELS_INDEXED) {
        film_add_numbers(file, film);
        memset(picture->numbers, document.clear_number, picture_area(picture));
    }
    Flattener flattener = {.file = file, .document = &document};
    for (uint32_t frame = 0; frame < film->frame_count; frame++) {
        size_t start = (size_t)document.width * document.height * frame;
        flattener.pixels = picture->pixels + start;
        flattener.numbers = picture->numbers ? picture->numbers + start : NULL;
        film->milliseconds[frame] = document.frames.items[frame].milliseconds;
        if (!draw_frame(&flattener, &document.frames.items[frame])) return false;
    }
    if (picture->numbers) keep_numbers_if_true(&flattener, picture);
    ARRAY_FOR (tag, &document.tags)
        if (tag->last < film->frame_count) ARRAY_PUSH(file->arena, &film->tags, *tag);
    return true;
}
