#include "assets/art/formats/aseprite/export.h"

#include <stdlib.h>
#include <string.h>

#include "assets/art/formats/art_json.h"
#include "assets/art/formats/aseprite/frame_names.h"

enum { MOST_MILLISECONDS = 65535 };

static const char *const export_again =
    "export it again with File > Export Sprite Sheet, with JSON Data and Tags ticked";
static const char *const export_every_frame = "export All frames, and leave Ignore Empty unticked";

static bool read_rectangle(const json_t *object, uint32_t *x, uint32_t *y, uint32_t *width, uint32_t *height) {
    static const char *const names[] = {"x", "y", "w", "h"};
    uint32_t *fields[] = {x, y, width, height};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        int value;
        if (!fields[i]) continue;
        if (!art_json_integer(object, names[i], 0, PICTURE_MOST_SIDE, &value)) return false;
        *fields[i] = (uint32_t)value;
    }
    return true;
}

static bool read_frame(ArtFiles *files, const char *path, const json_t *object, Sheet *sheet) {
    SheetFrame frame = {.ticks = DEFAULT_FRAME_TICKS};
    uint32_t number = sheet->frames.count, width = 0, height = 0, scale = sheet->drawing.scale;
    const json_t *trimmed = json_object_get(object, "spriteSourceSize"), *whole = json_object_get(object, "sourceSize");
    if (!read_rectangle(json_object_get(object, "frame"), &frame.x, &frame.y, &frame.width, &frame.height) ||
        (trimmed && !read_rectangle(trimmed, &frame.left, &frame.top, NULL, NULL)) ||
        (whole && !read_rectangle(whole, NULL, NULL, &width, &height)))
        return art_refuse(files, path, export_again, "frame %u lacks its place or its size", number);
    if (json_is_true(json_object_get(object, "rotated")))
        return art_refuse(files, path, "pack the sheet without rotation", "frame %u is rotated", number);
    /* Inner padding makes the rectangle larger than the pixels that it stands for, equally on all sides. */
    uint32_t inner_width = frame.width, inner_height = frame.height;
    if (read_rectangle(trimmed, NULL, NULL, &inner_width, &inner_height) && inner_width < frame.width &&
        inner_height < frame.height) {
        frame.x += (frame.width - inner_width) / 2;
        frame.y += (frame.height - inner_height) / 2;
        frame.width = inner_width;
        frame.height = inner_height;
    }
    frame = (SheetFrame){frame.x / scale,    frame.y / scale,   frame.width / scale, frame.height / scale,
                         frame.left / scale, frame.top / scale, .ticks = frame.ticks};
    if (frame.x + frame.width > sheet->drawing.width || frame.y + frame.height > sheet->drawing.height)
        return art_refuse(files, path, export_again, "frame %u lies outside %s, which is %ux%u", number,
                          sheet->drawing.path, sheet->drawing.width * scale, sheet->drawing.height * scale);
    int milliseconds;
    if (art_json_integer(object, "duration", 0, MOST_MILLISECONDS, &milliseconds))
        frame.ticks = ticks_from_milliseconds((uint32_t)milliseconds);
    sheet->frame_width = MAX(sheet->frame_width, MAX(width / scale, frame.left + frame.width));
    sheet->frame_height = MAX(sheet->frame_height, MAX(height / scale, frame.top + frame.height));
    ARRAY_PUSH(files->arena, &sheet->frames, frame);
    return true;
}

static void draw_layer(Drawing *joined, uint32_t top, const Drawing *drawing, const SheetFrame *layer) {
    for (uint32_t y = 0; y < layer->height; y++)
        for (uint32_t x = 0; x < layer->width; x++) {
            size_t from = (size_t)(layer->y + y) * drawing->width + layer->x + x;
            size_t to = (size_t)(top + layer->top + y) * joined->width + layer->left + x;
            if (drawing->colors[from] == CLEAR) continue;
            joined->colors[to] = drawing->colors[from];
            if (drawing->entries) joined->entries[to] = drawing->entries[from];
        }
}

/* Split Layers exports each layer's frames by themselves, the lowest layer first. This lays them on each other again.
 */
static bool join_layers(ArtFiles *files, const char *path, const FrameNames *names, Sheet *sheet) {
    uint32_t width = sheet->frame_width, height = sheet->frame_height, count = names->frames.count;
    if (MAX(width, height) > FRAME_MOST_SIDE) return true; /* The caller refuses it. */
    if ((uint64_t)width * height * count > PICTURE_MOST_PIXELS)
        return art_refuse(files, path, "split the sheet", "the frames have more than the limit of %d pixels",
                          PICTURE_MOST_PIXELS);
    Sheet split = *sheet;
    Drawing *joined = &sheet->drawing;
    *joined = drawing_create(files->arena, split.drawing.path, width, height * count, &split.drawing.palettes);
    memset(joined->colors, CLEAR, (size_t)width * height * count);
    joined->palettes = split.drawing.palettes;
    joined->match = split.drawing.match;
    if (!split.drawing.entries) joined->entries = NULL;
    sheet->frames.items = ARENA_ARRAY(files->arena, SheetFrame, count);
    sheet->frames.count = sheet->frames.capacity = count;
    for (uint32_t i = 0; i < split.frames.count; i++) {
        uint32_t frame = names->frame_of_item[i];
        sheet->frames.items[frame] =
            (SheetFrame){0, frame * height, width, height, .ticks = split.frames.items[i].ticks};
        draw_layer(joined, frame * height, &split.drawing, &split.frames.items[i]);
    }
    return true;
}

static bool read_tag(ArtFiles *files, const char *path, const json_t *object, const FrameNames *names, Sheet *sheet) {
    static const char *const orders[PLAY_ORDER_COUNT] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *name = json_string_value(json_object_get(object, "name")),
               *direction = json_string_value(json_object_get(object, "direction"));
    if (!name) return art_refuse(files, path, export_again, "tag %u has no name", sheet->animations.count);
    FilmTag tag = {.name = string_printable(files->arena, name, strlen(name))};
    int from, to, last = (int)sheet->frames.count - 1;
    if (names->has_split_tags) {
        if (!frame_names_find_tag(names, name, &tag)) return true; /* It was not among those exported. */
    } else if (art_json_integer(object, "from", 0, last, &from) && art_json_integer(object, "to", from, last, &to)) {
        tag.first = (uint32_t)from;
        tag.last = (uint32_t)to;
    } else {
        return art_refuse(files, path, export_every_frame, "the tag '%s' does not lie within frames 0 to %d", tag.name,
                          last);
    }
    while (direction && tag.order < PLAY_ORDER_COUNT && strcmp(direction, orders[tag.order]) != 0) tag.order++;
    if (tag.order == PLAY_ORDER_COUNT)
        return art_refuse(files, path, export_again, "the tag '%s' has the unknown direction '%s'", tag.name,
                          string_printable(files->arena, direction, strlen(direction)));
    const json_t *repeat = json_object_get(object, "repeat");
    long long rounds =
        json_is_string(repeat) ? strtoll(json_string_value(repeat), NULL, 10) : json_integer_value(repeat);
    tag.repeats = (uint32_t)MAX(0, MIN(rounds, UINT16_MAX));
    sheet_add_tag(files->arena, sheet, tag);
    return true;
}

static bool starts_a_tag(const json_t *tags, uint32_t frame) {
    for (size_t i = 0; i < json_array_size(tags); i++)
        if (json_integer_value(json_object_get(json_array_get(tags, i), "from")) == frame) return true;
    return false;
}

/* Tags count the frames of one drawing. Ignore Empty leaves some out of the sheet, and a sheet of several drawings
 * counts each from 0, both without a word. Names may also count from the start of each tag. */
static bool has_every_frame(ArtFiles *files, const char *path, const FrameNames *names, const json_t *tags) {
    for (uint32_t i = 1; i < names->frames.count; i++) {
        int number = names->frames.items[i].number, before = names->frames.items[i - 1].number;
        if (number == NO_FRAME_NUMBER || before == NO_FRAME_NUMBER) continue;
        if (number > before + 1 && !names->has_split_tags)
            return art_refuse(files, path, export_every_frame, "frame %d is missing, so the others would slip",
                              before + 1);
        if (number <= before && !names->has_split_tags && !starts_a_tag(tags, i))
            return art_refuse(files, path, "export one drawing to a sheet, or name the .aseprite file itself",
                              "'%s' counts the frames again from %d, so they would play out of order",
                              names->frames.items[i].key, number);
    }
    return true;
}

static bool read_picture(ArtFiles *files, const char *path, const char *name, SheetFormat format, Sheet *sheet) {
    const char *picture_path = name ? art_find_named(files, path, name) : art_sibling(files->arena, path, ".png");
    Picture picture;
    return art_read_picture(files, picture_path, &picture) &&
           sheet_take_picture(files, picture_path, format, &picture, sheet);
}

static bool read_export(ArtFiles *files, const char *path, SheetFormat format, const json_t *root, Sheet *sheet) {
    json_t *frames = json_object_get(root, "frames"), *meta = json_object_get(root, "meta"),
           *tags = json_object_get(meta, "frameTags");
    size_t item_count = json_array_size(frames) + json_object_size(frames);
    if (!meta || !item_count)
        return art_refuse(files, path, export_again, "this is not a sheet from Aseprite: it has no \"%s\"",
                          meta ? "frames" : "meta");
    if (item_count > SHEET_MOST_FRAMES || json_array_size(tags) > FILM_MOST_TAGS)
        return art_refuse(files, path, "split the sheet", "the sheet has more than the limit of %d frames or %d tags",
                          SHEET_MOST_FRAMES, FILM_MOST_TAGS);
    FrameNames names = frame_names_read(files->arena, frames, meta);
    bool has_split_layers = names.frames.count < item_count;
    if ((json_array_size(tags) || has_split_layers) && !has_every_frame(files, path, &names, tags)) return false;
    if (!read_picture(files, path, json_string_value(json_object_get(meta, "image")), format, sheet)) return false;
    for (size_t i = 0; i < json_array_size(frames); i++)
        if (!read_frame(files, path, json_array_get(frames, i), sheet)) return false;
    for (void *member = json_object_iter(frames); member; member = json_object_iter_next(frames, member))
        if (!read_frame(files, path, json_object_iter_value(member), sheet)) return false;
    if (has_split_layers && !join_layers(files, path, &names, sheet)) return false;
    for (size_t i = 0; i < json_array_size(tags); i++)
        if (!read_tag(files, path, json_array_get(tags, i), &names, sheet)) return false;
    return true;
}

bool aseprite_read_export(ArtFiles *files, const char *path, SheetFormat format, Sheet *sheet) {
    json_t *root = art_read_json(files, path);
    bool is_read = root && read_export(files, path, format, root, sheet);
    json_decref(root);
    return is_read;
}
