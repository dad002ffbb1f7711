#include "assets/art/formats/film.h"

#include "assets/art/formats/aseprite/aseprite.h"
#include "assets/art/formats/bmp.h"
#include "assets/art/formats/gif.h"
#include "assets/art/formats/other_formats.h"
#include "assets/art/formats/png.h"

bool film_refuse(const PictureFile *file, const char *remedy, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(file->arena, format, arguments);
    va_end(arguments);
    diag_remedy(diag_add_file(file->diags, DIAG_PICTURE_UNREADABLE, file->path, "%s", message), "%s", remedy);
    return false;
}

bool film_is_damaged(const PictureFile *file, const char *format_name, const char *fault) {
    return film_refuse(file, "save it again from the paint program", "the %s is damaged: %s", format_name, fault);
}

bool film_create(const PictureFile *file, uint32_t width, uint32_t height, uint32_t frame_count, Film *film) {
    if (!width || !height || !frame_count) return film_is_damaged(file, "picture", "it has no pixels");
    if (MAX(width, height) > PICTURE_MOST_SIDE || frame_count > FILM_MOST_FRAMES ||
        (uint64_t)width * height * frame_count > PICTURE_MOST_PIXELS) {
        const char *frames = frame_count > 1 ? string_format(file->arena, " in %u frames", frame_count) : "";
        diag_remedy(diag_add_file(file->diags, DIAG_PICTURE_SIZE, file->path,
                                  "the picture is %ux%u%s; the limit is %d pixels a side and %d in all, in %d frames",
                                  width, height, frames, PICTURE_MOST_SIDE, PICTURE_MOST_PIXELS, FILM_MOST_FRAMES),
                    "export it unscaled, or in parts");
        return false;
    }
    *film = (Film){.picture = {.width = width, .height = height * frame_count},
                   .frame_count = frame_count,
                   .milliseconds = ARENA_ARRAY(file->arena, uint32_t, frame_count)};
    film->picture.pixels = ARENA_ARRAY(file->arena, Rgba, picture_area(&film->picture));
    return true;
}

void film_add_numbers(const PictureFile *file, Film *film) {
    film->picture.numbers = ARENA_ARRAY(file->arena, uint8_t, picture_area(&film->picture));
    film->picture.palette = ARENA_ARRAY(file->arena, Rgba, PICTURE_MOST_ENTRIES);
}

bool film_decode(const PictureFile *file, Film *film) {
    if (has_signature(file->content, 0, "\x89PNG\r\n\x1A\n")) return png_decode(file, film);
    if (has_signature(file->content, 0, "BM")) return bmp_decode(file, film);
    if (has_signature(file->content, 0, "GIF8")) return gif_decode(file, film);
    if (has_signature(file->content, 4, "\xE0\xA5")) return aseprite_decode(file, film);
    if (has_signature(file->content, 1, "PNG"))
        return film_is_damaged(file, "PNG", "its first bytes were changed, as by a transfer in text mode");
    const OtherFormat *other = other_format(file->path, file->content);
    if (other) return film_refuse(file, other->remedy, "this is %s, which nespas does not read", other->name);
    return film_refuse(file, "export the picture as a PNG from the paint program", "%s",
                       file->content.size ? "this is not a PNG, BMP, GIF or Aseprite picture" : "the file is empty");
}
