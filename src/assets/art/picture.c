#include "assets/art/picture.h"

static bool looks_same(Rgba first, Rgba second) {
    return rgba_is_clear(first) ? rgba_is_clear(second)
                                : !rgba_is_clear(second) && rgba_color(first) == rgba_color(second);
}

bool picture_has_scale(const Picture *picture, uint32_t scale) {
    if (picture->width % scale || picture->height % scale) return false;
    for (uint32_t y = 0; y < picture->height; y++) {
        const Rgba *row = picture->pixels + (size_t)y * picture->width,
                   *first_row = row - (size_t)(y % scale) * picture->width;
        for (uint32_t x = 0; x < picture->width; x++)
            if (!looks_same(row[x], first_row[x - x % scale])) return false;
    }
    return true;
}

void picture_shrink(Picture *picture, uint32_t scale) {
    size_t to = 0;
    for (uint32_t y = 0; y < picture->height; y += scale)
        for (uint32_t x = 0; x < picture->width; x += scale, to++) {
            picture->pixels[to] = picture->pixels[(size_t)y * picture->width + x];
            if (picture->numbers) picture->numbers[to] = picture->numbers[(size_t)y * picture->width + x];
        }
    picture->width /= scale;
    picture->height /= scale;
}

void picture_clear_color(Picture *picture, Rgb color) {
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        if (rgba_color(picture->pixels[i]) == color) picture->pixels[i] = color;
}

void picture_clear_background(Picture *picture) {
    size_t count = (size_t)picture->width * picture->height, others = 0;
    for (size_t i = 0; i < count; i++) {
        if (rgba_is_clear(picture->pixels[i])) return;
        others +=
            picture->palette_count ? picture->numbers[i] != 0 : !looks_same(picture->pixels[i], picture->pixels[0]);
    }
    /* A picture of one colour is a solid block, not an empty one. */
    if (!others) return;
    if (!picture->palette_count) picture_clear_color(picture, rgba_color(picture->pixels[0]));
    for (size_t i = 0; i < count && picture->palette_count; i++)
        if (!picture->numbers[i]) picture->pixels[i] = rgba_color(picture->pixels[i]);
}
