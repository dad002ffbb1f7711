#include "assets/art/formats/aseprite.h"

#include <stdlib.h>
#include <string.h>

#include "assets/art/formats/art_json.h"
#include "base/path.h"

enum { MOST_TAGS = 1024, MOST_MILLISECONDS = 65535 };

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
                         frame.left / scale, frame.top / scale, frame.ticks};
    if (frame.x + frame.width > sheet->drawing.width || frame.y + frame.height > sheet->drawing.height)
        return art_refuse(files, path, export_again, "frame %u lies outside %s, which is %ux%u", number,
                          sheet->drawing.path, sheet->drawing.width * scale, sheet->drawing.height * scale);
    int milliseconds;
    if (art_json_integer(object, "duration", 0, MOST_MILLISECONDS, &milliseconds))
        frame.ticks = MAX(1, ((uint32_t)milliseconds * 60 + 500) / 1000);
    sheet->frame_width = MAX(sheet->frame_width, MAX(width / scale, frame.left + frame.width));
    sheet->frame_height = MAX(sheet->frame_height, MAX(height / scale, frame.top + frame.height));
    ARRAY_PUSH(files->arena, &sheet->frames, frame);
    return true;
}

/* Aseprite counts each sweep of a ping-pong as a repeat, and shows the frame at a turn once. */
static void list_frames(Arena *arena, Animation *animation, int from, int to, bool turns) {
    int step = from <= to ? 1 : -1, length = abs(to - from);
    if (!turns || !length) {
        for (int i = 0; i <= length; i++) ARRAY_PUSH(arena, &animation->frames, (uint32_t)(from + i * step));
        return;
    }
    int count = animation->rounds ? MIN((int)animation->rounds * length + 1, SHEET_MOST_FRAMES) : 2 * length;
    for (int i = 0; i < count; i++)
        ARRAY_PUSH(arena, &animation->frames, (uint32_t)(from + (length - abs(length - i % (2 * length))) * step));
    animation->rounds = MIN(animation->rounds, 1U);
}

static bool read_tag(ArtFiles *files, const char *path, const json_t *tag, Sheet *sheet) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *name = json_string_value(json_object_get(tag, "name")),
               *direction = json_string_value(json_object_get(tag, "direction"));
    if (!name) return art_refuse(files, path, export_again, "tag %u has no name", sheet->animations.count);
    Animation animation = {.name = string_printable(files->arena, name, strlen(name))};
    int from, to, last = (int)sheet->frames.count - 1;
    if (!art_json_integer(tag, "from", 0, last, &from) || !art_json_integer(tag, "to", from, last, &to))
        return art_refuse(files, path, export_every_frame, "the tag '%s' does not lie within frames 0 to %d",
                          animation.name, last);
    unsigned kind = 0;
    while (direction && kind < COUNT_OF(directions) && strcmp(direction, directions[kind]) != 0) kind++;
    if (kind == COUNT_OF(directions))
        return art_refuse(files, path, export_again, "the tag '%s' has the unknown direction '%s'", animation.name,
                          direction);
    const json_t *repeat = json_object_get(tag, "repeat");
    long long rounds =
        json_is_string(repeat) ? strtoll(json_string_value(repeat), NULL, 10) : json_integer_value(repeat);
    animation.rounds = (uint32_t)MAX(0, MIN(rounds, UINT16_MAX));
    list_frames(files->arena, &animation, kind & 1 ? to : from, kind & 1 ? from : to, kind & 2);
    ARRAY_PUSH(files->arena, &sheet->animations, animation);
    return true;
}

/* Aseprite writes the picture's name alone. Old versions wrote the path that they were given, which may be whole or
 * start from any folder, so where it leads nowhere only its last part counts. */
static const char *picture_path(const ArtFiles *files, const char *path, const char *image) {
    if (!image) return art_sibling(files->arena, path, ".png");
    const char *name = image;
    for (const char *separator; (separator = strpbrk(name, "/\\"));) name = separator + 1;
    const char *as_written = string_format(files->arena, "%s%s", path_folder(files->arena, path), image);
    Bytes content;
    if (name == image ||
        !files->reader.read(files->reader.context, files->arena, as_written, PICTURE_FILE_LIMIT_BYTES, &content))
        return as_written;
    return path_beside(files->arena, path, name);
}

/* The number in a name such as "hero 12.aseprite", which Aseprite gives a frame unless told otherwise; or -1. */
static long number_in_name(const char *name) {
    const char *space = name ? strrchr(name, ' ') : NULL;
    char *end;
    long number = space ? strtol(space + 1, &end, 10) : -1;
    return space && end != space + 1 && *end == '.' && number <= UINT16_MAX ? number : -1;
}

/* Tags count the frames of the drawing, and Ignore Empty leaves some out of the sheet without a word. */
static bool has_every_frame(ArtFiles *files, const char *path, json_t *frames) {
    void *member = json_object_iter(frames);
    long last = -1;
    for (size_t i = 0; member || i < json_array_size(frames); i++) {
        long number =
            number_in_name(member ? json_object_iter_key(member)
                                  : json_string_value(json_object_get(json_array_get(frames, i), "filename")));
        if (last >= 0 && number > last + 1)
            return art_refuse(files, path, export_every_frame, "frame %ld is missing, so the tags would slip",
                              last + 1);
        last = number;
        member = json_object_iter_next(frames, member);
    }
    return true;
}

static bool read_export(ArtFiles *files, const char *path, SheetFormat format, const json_t *root, Sheet *sheet) {
    json_t *frames = json_object_get(root, "frames"), *meta = json_object_get(root, "meta"),
           *tags = json_object_get(meta, "frameTags");
    if (!meta || !(json_array_size(frames) + json_object_size(frames)))
        return art_refuse(files, path, export_again, "this is not a sheet from Aseprite: it has no \"%s\"",
                          meta ? "frames" : "meta");
    if (json_array_size(tags) > MOST_TAGS)
        return art_refuse(files, path, "split the sheet", "the sheet has more than the limit of %d tags", MOST_TAGS);
    if (json_array_size(tags) && !has_every_frame(files, path, frames)) return false;
    if (!sheet_read_drawing(files, picture_path(files, path, json_string_value(json_object_get(meta, "image"))), format,
                            sheet))
        return false;
    for (size_t i = 0; i < json_array_size(frames); i++)
        if (!read_frame(files, path, json_array_get(frames, i), sheet)) return false;
    for (void *member = json_object_iter(frames); member; member = json_object_iter_next(frames, member))
        if (!read_frame(files, path, json_object_iter_value(member), sheet)) return false;
    for (size_t i = 0; i < json_array_size(tags) && sheet->frames.count <= SHEET_MOST_FRAMES; i++)
        if (!read_tag(files, path, json_array_get(tags, i), sheet)) return false;
    return true;
}

bool aseprite_read(ArtFiles *files, const char *path, SheetFormat format, Sheet *sheet) {
    json_t *root = art_read_json(files, path);
    bool is_read = root && read_export(files, path, format, root, sheet);
    json_decref(root);
    return is_read;
}
