#include "assets/art/sheet.h"

#include "assets/art/formats/aseprite/export.h"
#include "assets/art/formats/screen_tool/screen_tool.h"
#include "base/path.h"

bool sheet_take_picture(ArtFiles *files, const char *path, SheetFormat format, Picture *picture, Sheet *sheet) {
    Drawing *drawing = &sheet->drawing;
    if (format.scale > 1) {
        if (!picture_has_scale(picture, format.scale))
            return art_refuse(files, path, "scale it without smoothing, or give its true scale",
                              "the picture is not made of %ux%u squares", format.scale, format.scale);
        picture_shrink(picture, format.scale);
    }
    for (uint32_t scale = 2; scale <= 4 && format.scale <= 1; scale++)
        if (picture_has_scale(picture, scale)) sheet->likely_scale = scale;
    if (format.clear)
        picture_clear_color(picture, *format.clear);
    else if (!picture_clear_background(picture))
        diag_remedy(
            diag_add_file(files->diags, DIAG_ART_GUESSED, path,
                          "the picture has no transparency, so entry 0 of its palette is taken for that; but the "
                          "colour all round its edge is entry %u",
                          picture->numbers[0]),
            "erase what should be transparent, and save it as a PNG with alpha");
    *drawing = drawing_from_picture(files->arena, path, picture, &files->matcher);
    drawing->scale = MAX(1, format.scale);
    return true;
}

/* A ping-pong shows the frame at each turn once: frames 0 to 2, three times, are 0 1 2 1 0 1 2. */
void sheet_add_tag(Arena *arena, Sheet *sheet, FilmTag tag) {
    Animation animation = {.name = tag.name, .rounds = tag.repeats};
    bool starts_at_end = tag.order == PLAY_REVERSE || tag.order == PLAY_PING_PONG_REVERSE;
    uint32_t sweep = tag.last - tag.first, count = sweep + 1;
    if (sweep && (tag.order == PLAY_PING_PONG || tag.order == PLAY_PING_PONG_REVERSE)) {
        count = tag.repeats ? MIN(tag.repeats * sweep + 1, (uint32_t)SHEET_MOST_FRAMES) : 2 * sweep;
        animation.rounds = MIN(tag.repeats, 1U);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t phase = sweep ? i % (2 * sweep) : 0, distance = MIN(phase, 2 * sweep - phase);
        ARRAY_PUSH(arena, &animation.frames, starts_at_end ? tag.last - distance : tag.first + distance);
    }
    ARRAY_PUSH(arena, &sheet->animations, animation);
}

static bool refuse_size(ArtFiles *files, const char *path, const Film *film, const Sheet *sheet) {
    const Drawing *drawing = &sheet->drawing;
    bool is_animated = film->frame_count > 1;
    diag_remedy(diag_add_file(files->diags, DIAG_PICTURE_SIZE, path,
                              is_animated ? "the file has frames of its own, of %ux%u and not %ux%u"
                                          : "the sheet is %ux%u, which is not whole frames of %ux%u",
                              drawing->width, drawing->height / film->frame_count, sheet->frame_width,
                              sheet->frame_height),
                is_animated ? "leave the size out"
                            : "give the size of one frame, and export the sheet with no margin or spacing");
    return false;
}

/* The frames of an animation lie one below another, so they too are a grid. */
static bool read_grid(ArtFiles *files, const char *path, SheetFormat format, Sheet *sheet) {
    const Drawing *drawing = &sheet->drawing;
    Film film;
    if (!art_read_film(files, path, &film) || !sheet_take_picture(files, path, format, &film.picture, sheet))
        return false;
    uint32_t width = sheet->frame_width = format.frame_width ? format.frame_width : drawing->width;
    uint32_t height = sheet->frame_height =
        format.frame_height ? format.frame_height : MAX(1, drawing->height / film.frame_count);
    bool has_own_frames = width == drawing->width && (uint64_t)height * film.frame_count == drawing->height;
    if (drawing->width % width || drawing->height % height || (film.frame_count > 1 && !has_own_frames))
        return refuse_size(files, path, &film, sheet);
    for (uint32_t y = 0; y < drawing->height && sheet->frames.count <= SHEET_MOST_FRAMES; y += height)
        for (uint32_t x = 0; x < drawing->width; x += width) {
            uint32_t milliseconds = has_own_frames ? film.milliseconds[y / height] : 0;
            SheetFrame frame = {x, y, width, height,
                                .ticks = milliseconds ? ticks_from_milliseconds(milliseconds) : DEFAULT_FRAME_TICKS};
            ARRAY_PUSH(files->arena, &sheet->frames, frame);
        }
    if (!has_own_frames) return true;
    ARRAY_FOR (tag, &film.tags) sheet_add_tag(files->arena, sheet, *tag);
    if (!film.tags.count && film.frame_count > 1)
        sheet_add_tag(files->arena, sheet, (FilmTag){.name = "All", .last = film.frame_count - 1});
    return true;
}

bool sheet_read(ArtFiles *files, const char *path, SheetFormat format, Sheet *sheet) {
    *sheet = (Sheet){0};
    if (screen_tool_has_sprites(path)) return screen_tool_read_sprites(files, path, sheet);
    if (!(path_has_extension(path, ".json") ? aseprite_read_export : read_grid)(files, path, format, sheet))
        return false;
    sheet->anchor_x = sheet->frame_width / 2;
    sheet->anchor_y = sheet->frame_height / 2;
    if (sheet->frames.count > SHEET_MOST_FRAMES)
        return art_refuse(files, path, "check the size of a frame, or split the sheet",
                          "the sheet has more than the limit of %d frames", SHEET_MOST_FRAMES);
    if (MAX(sheet->frame_width, sheet->frame_height) <= FRAME_MOST_SIDE) return true;
    diag_remedy(diag_add_file(files->diags, DIAG_FRAME_TOO_LARGE, path,
                              "a frame is %ux%u; the limit is %d pixels a side", sheet->frame_width,
                              sheet->frame_height, FRAME_MOST_SIDE),
                "give the size of one frame");
    return false;
}
