#include "assets/art/font.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "assets/color/oklab.h"

enum { MOST_INKS = 3 };

typedef struct {
    Rgba paper;
    Rgb colors[MOST_INKS];
    unsigned count;
} Inks;

static bool is_paper(const Inks *inks, Rgba pixel) {
    return rgba_is_clear(pixel) || (!rgba_is_clear(inks->paper) && rgba_color(pixel) == rgba_color(inks->paper));
}

static unsigned ink_number(const Inks *inks, Rgba pixel) {
    unsigned number = 0;
    while (number < inks->count && inks->colors[number] != rgba_color(pixel)) number++;
    return number;
}

/* The brightest first. */
static bool find_inks(ArtFiles *files, const char *path, const Picture *picture, Inks *inks) {
    for (uint32_t i = 0; i < picture->width * picture->height; i++) {
        Rgba pixel = picture->pixels[i];
        if (is_paper(inks, pixel) || ink_number(inks, pixel) < inks->count) continue;
        if (inks->count == MOST_INKS) {
            diag_remedy(
                diag_add_file(files->diags, DIAG_CELL_COLORS, path,
                              "(%u,%u): a font has at most 3 colours beside that of the space, and #%06X is a fourth",
                              i % picture->width, i / picture->width, rgba_color(pixel)),
                "draw it without smoothing");
            return false;
        }
        unsigned at = inks->count++;
        for (; at && lab_from_rgb(inks->colors[at - 1]).l < lab_from_rgb(rgba_color(pixel)).l; at--)
            inks->colors[at] = inks->colors[at - 1];
        inks->colors[at] = rgba_color(pixel);
    }
    return true;
}

uint32_t character_at(Bytes text, size_t *size) {
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate(text.data, (utf8proc_ssize_t)text.size, &code);
    *size = length > 0 ? (size_t)length : 1;
    return length > 0 ? (uint32_t)code : text.data[0];
}

const char *characters_composed(Arena *arena, const char *text) {
    char *composed = (char *)utf8proc_NFC((const uint8_t *)text);
    if (!composed) return text;
    text = string_format(arena, "%s", composed);
    free(composed);
    return text;
}

bool character_is_accent(uint32_t code) { return utf8proc_category((utf8proc_int32_t)code) == UTF8PROC_CATEGORY_MN; }

const char *character_text(Arena *arena, uint32_t code) {
    if (utf8proc_category((utf8proc_int32_t)code) == UTF8PROC_CATEGORY_CC) return string_format(arena, "#%u", code);
    uint8_t bytes[5] = {0};
    utf8proc_encode_char((utf8proc_int32_t)code, bytes);
    return string_format(arena, code < 0x80 ? "'%s'" : "'%s' (U+%04X)", (const char *)bytes, code);
}

static int by_code(const void *left, const void *right) {
    uint32_t a = ((const Glyph *)left)->code, b = ((const Glyph *)right)->code;
    return (a > b) - (a < b);
}

void font_sort(Font *font) { sort_stably(font->glyphs.items, font->glyphs.count, sizeof(Glyph), by_code); }

static const Glyph *find_exactly(const Font *font, uint32_t code) {
    return bsearch(&(Glyph){.code = code}, font->glyphs.items, font->glyphs.count, sizeof(Glyph), by_code);
}

static uint32_t plainer(uint32_t code) {
    static const struct {
        uint16_t code, plain;
    } forms[] = {{0x00A0, ' '},  {0x2010, '-'}, {0x2011, '-'}, {0x2013, '-'}, {0x2014, '-'}, {0x2018, '\''},
                 {0x2019, '\''}, {0x201C, '"'}, {0x201D, '"'}, {0x202F, ' '}, {0x2212, '-'}, {0x3000, ' '}};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (forms[i].code == code) return forms[i].plain;
    return (uint32_t)utf8proc_toupper((utf8proc_int32_t)code);
}

const Glyph *font_find(const Font *font, uint32_t code) {
    const Glyph *glyph = find_exactly(font, code);
    return glyph ? glyph : find_exactly(font, plainer(code));
}

/* The character of each place on the sheet, as far as they are named. */
static bool name_places(ArtFiles *files, const char *path, const char *characters, uint32_t place_count, Ids *codes) {
    for (uint32_t place = 0; !characters && place < place_count; place++)
        ARRAY_PUSH(files->arena, codes, FONT_FIRST_CHARACTER + place);
    Interner seen = {.arena = files->arena, .key_bytes = sizeof(uint32_t)};
    Bytes rest = {(const uint8_t *)characters, characters ? strlen(characters) : 0};
    for (size_t size; rest.size; rest = (Bytes){rest.data + size, rest.size - size}) {
        uint32_t code = character_at(rest, &size), known = interner_count(&seen);
        bool is_mark = character_is_accent(code);
        if (code < ' ' || is_mark || (code != ' ' && interner_add(&seen, &code) < known))
            return art_refuse(
                files, path,
                is_mark ? "write each accented letter as one character" : "name each glyph once; a space skips a place",
                "character %u of the font's list, %s, %s", codes->count + 1, character_text(files->arena, code),
                code < ' ' || is_mark ? "has no glyph of its own" : "is there twice");
        ARRAY_PUSH(files->arena, codes, code);
    }
    if (codes->count <= place_count) return true;
    diag_remedy(diag_add_file(files->diags, DIAG_PICTURE_SIZE, path,
                              "the font's list has %u characters, but the picture holds %u glyphs of 8x8", codes->count,
                              place_count),
                "list the characters as they stand in the picture, row by row");
    return false;
}

static uint32_t corner_of(const Picture *picture, uint32_t place) {
    uint32_t columns = picture->width / TILE_SIDE;
    return place / columns * TILE_SIDE * picture->width + place % columns * TILE_SIDE;
}

/* With no space to show it, the paper is the colour that most glyphs have in their last corner, between the letters. */
static uint32_t find_paper(const Picture *picture, const Ids *codes, Arena scratch) {
    Interner colors = {.arena = &scratch, .key_bytes = sizeof(Rgba)};
    uint32_t best = 0, most = 0;
    for (uint32_t place = 0; place < codes->count; place++) {
        if (codes->items[place] == ' ') return corner_of(picture, place);
        uint32_t at = corner_of(picture, place) + (TILE_SIDE - 1) * (picture->width + 1);
        uint32_t number = interner_add(&colors, &picture->pixels[at]);
        if (colors.uses.items[number] <= most) continue;
        most = colors.uses.items[number];
        best = at;
    }
    return best;
}

static Pattern read_glyph(const Picture *picture, const Inks *inks, bool is_numbered, uint32_t place) {
    uint8_t slots[TILE_PIXELS];
    for (unsigned i = 0; i < TILE_PIXELS; i++) {
        uint32_t at = corner_of(picture, place) + i / TILE_SIDE * picture->width + i % TILE_SIDE;
        unsigned ink = ink_number(inks, picture->pixels[at]);
        slots[i] = is_numbered                           ? picture->numbers[at]
                   : is_paper(inks, picture->pixels[at]) ? 0
                   : ink == 0                            ? 3
                   : ink + 1 == inks->count              ? 1
                                                         : 2;
    }
    return pattern_from_slots(slots);
}

bool font_read(ArtFiles *files, const char *path, const char *characters, Font *font) {
    Picture picture;
    if (!art_read_picture(files, path, &picture)) return false;
    uint32_t place_count = picture.width / TILE_SIDE * (picture.height / TILE_SIDE);
    uint32_t most = characters ? FONT_MOST_GLYPHS : FONT_MOST_UNNAMED;
    if (picture.width % TILE_SIDE || picture.height % TILE_SIDE || place_count > most) {
        diag_remedy(
            diag_add_file(files->diags, DIAG_PICTURE_SIZE, path,
                          "the picture is %ux%u, but a font is up to %u whole glyphs of 8x8", picture.width,
                          picture.height, most),
            "start with the space, unscaled and with no gaps; 128x48 holds all of ASCII. For another order, list "
            "the characters after the file's name");
        return false;
    }
    Ids codes = {0};
    if (!name_places(files, path, characters, place_count, &codes)) return false;
    uint32_t paper = find_paper(&picture, &codes, *files->arena);
    Inks inks = {.paper = picture.pixels[paper]};
    if (!find_inks(files, path, &picture, &inks)) return false;
    bool is_numbered = picture.palette_count == PALETTE_SLOTS && picture.numbers[paper] == 0, has_space = false;
    *font = (Font){0};
    for (uint32_t place = 0; place < codes.count; place++) {
        uint32_t code = codes.items[place];
        if (code == ' ' && has_space) continue;
        has_space |= code == ' ';
        ARRAY_PUSH(files->arena, &font->glyphs, (Glyph){code, read_glyph(&picture, &inks, is_numbered, place)});
    }
    if (!has_space) ARRAY_PUSH(files->arena, &font->glyphs, (Glyph){.code = ' '});
    font_sort(font);
    return true;
}
