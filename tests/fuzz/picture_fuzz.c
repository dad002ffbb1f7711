// Pictures: PNG, BMP, GIF and Aseprite's files.
// Seed: docs/images/art-robot.png
#include "assets/art/formats/film.h"
#include "fuzz.h"

enum { MOST_PIXELS_CHECKED = 1 << 16 };

void fuzz_one(const Fuzz *fuzz) {
    Film film;
    if (!film_decode(&(PictureFile){fuzz->arena, fuzz->diags, fuzz->path, fuzz->content, true}, &film)) {
        assert(fuzz->diags->error_count);
        return;
    }
    const Picture *picture = &film.picture;
    assert(film.frame_count && picture->height % film.frame_count == 0);
    ARRAY_FOR (tag, &film.tags) assert(tag->first <= tag->last && tag->last < film.frame_count);
    for (size_t i = 0; i < MIN(picture_area(picture), MOST_PIXELS_CHECKED) && picture->palette_count; i++)
        assert(picture->numbers[i] < picture->palette_count &&
               picture->pixels[i] == picture->palette[picture->numbers[i]]);
}
