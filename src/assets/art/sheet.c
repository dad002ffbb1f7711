#include "assets/art/sheet.h"

#include "assets/art/formats/aseprite.h"
#include "assets/art/formats/screen_tool.h"
#include "base/path.h"

bool sheet_read_drawing(ArtFiles *files, const char *path, SheetFormat format, Sheet *sheet) {
    Drawing *drawing = &sheet->drawing;
    Picture picture;
    if (!art_read_png(files, path, &picture)) return false;
    if (format.scale > 1) {
        if (!picture_has_scale(&picture, format.scale))
            return art_refuse(files, path, "scale it without smoothing, or give its true scale",
                              "the picture is not made of %ux%u squares", format.scale, format.scale);
        picture_shrink(&picture, format.scale);
    }
    for (uint32_t scale = 2; scale <= 4 && format.scale <= 1; scale++)
        if (picture_has_scale(&picture, scale)) sheet->likely_scale = scale;
    if (format.clear)
        picture_clear_color(&picture, *format.clear);
    else
        picture_clear_background(&picture);
    *drawing = drawing_from_picture(files->arena, path, &picture, &files->matcher);
    drawing->scale = MAX(1, format.scale);
    return true;
}

static bool read_grid(ArtFiles *files, const char *path, SheetFormat format, Sheet *sheet) {
    const Drawing *drawing = &sheet->drawing;
    if (!sheet_read_drawing(files, path, format, sheet)) return false;
    uint32_t width = format.frame_width ? format.frame_width : drawing->width,
             height = format.frame_height ? format.frame_height : drawing->height;
    if (drawing->width % width || drawing->height % height) {
        diag_remedy(diag_add_file(files->diags, DIAG_PICTURE_SIZE, path,
                                  "the sheet is %ux%u, which is not whole frames of %ux%u", drawing->width,
                                  drawing->height, width, height),
                    "give the size of one frame, and export the sheet with no margin or spacing");
        return false;
    }
    sheet->frame_width = width;
    sheet->frame_height = height;
    for (uint32_t y = 0; y < drawing->height && sheet->frames.count <= SHEET_MOST_FRAMES; y += height)
        for (uint32_t x = 0; x < drawing->width; x += width)
            ARRAY_PUSH(files->arena, &sheet->frames, ((SheetFrame){x, y, width, height, 0, 0, DEFAULT_FRAME_TICKS}));
    return true;
}

bool sheet_read(ArtFiles *files, const char *path, SheetFormat format, Sheet *sheet) {
    *sheet = (Sheet){0};
    if (path_has_extension(path, ".nss")) return screen_tool_read_sprites(files, path, sheet);
    if (!(path_has_extension(path, ".json") ? aseprite_read : read_grid)(files, path, format, sheet)) return false;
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
