#include "assets/art/picture.h"

static bool looks_same(Rgba first, Rgba second) {
    return rgba_is_clear(first) ? rgba_is_clear(second)
                                : !rgba_is_clear(second) && rgba_color(first) == rgba_color(second);
}

void picture_forget_numbers(Picture *picture) {
    picture->numbers = NULL;
    picture->palette_count = 0;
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

/* A bit for each of the first 16 entries that stands for transparent. NES Screen Tool exports all four palettes, each
 * starting with the backdrop. An entry that merely repeats that colour, such as a black outline, starts no palette. */
static unsigned clear_entries(const Picture *picture) {
    const Rgba *palette = picture->palette;
    unsigned used = 0, clear = 1;
    if (picture->palette_count != 16 || palette[4] != palette[0] || palette[8] != palette[0] ||
        palette[12] != palette[0])
        return clear;
    for (size_t i = 0; i < picture_area(picture); i++) used |= 1U << picture->numbers[i];
    for (unsigned first = 4; first < 16; first += 4)
        if (used >> first & 0xE) clear |= 1U << first;
    return clear;
}

static bool clear_key_color(Picture *picture) {
    static const Rgb keys[] = {0xFF00FF, 0x00FF00};
    size_t last = picture_area(picture) - 1, corners[] = {0, picture->width - 1, last + 1 - picture->width, last};
    for (size_t key = 0; key < sizeof keys / sizeof *keys; key++) {
        unsigned count = 0;
        for (size_t i = 0; i < 4; i++) count += rgba_color(picture->pixels[corners[i]]) == keys[key];
        if (count < 2) continue;
        picture_clear_color(picture, keys[key]);
        return true;
    }
    return false;
}

static bool has_opaque_border(const Picture *picture) {
    for (uint32_t y = 0; y < picture->height; y++)
        for (uint32_t x = 0; x < picture->width; x++) {
            bool is_border = !x || !y || x + 1 == picture->width || y + 1 == picture->height;
            if (is_border && picture->pixels[(size_t)y * picture->width + x] != picture->pixels[0]) return false;
        }
    return !rgba_is_clear(picture->pixels[0]);
}

bool picture_clear_background(Picture *picture) {
    size_t count = picture_area(picture), others = 0, zeros = 0;
    for (size_t i = 0; i < count; i++) {
        if (rgba_is_clear(picture->pixels[i])) return true;
        others += !looks_same(picture->pixels[i], picture->pixels[0]);
        zeros += picture->palette_count && !picture->numbers[i];
    }
    /* A picture of one colour is a solid block, not an empty one. */
    if ((picture->palette_count ? zeros == count : !others) || (others && clear_key_color(picture))) return true;
    if (!picture->palette_count) {
        picture_clear_color(picture, rgba_color(picture->pixels[0]));
        return true;
    }
    unsigned clear = clear_entries(picture);
    for (size_t i = 0; i < count; i++)
        if (picture->numbers[i] < 16 && clear >> picture->numbers[i] & 1)
            picture->pixels[i] = rgba_color(picture->pixels[i]);
    return !zeros || !has_opaque_border(picture);
}
