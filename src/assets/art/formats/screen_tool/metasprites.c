/* The editors' bank of 256 metasprites, in a session or in a .msb file. */
#include <string.h>

#include "assets/art/formats/screen_tool/likeness.h"
#include "assets/art/formats/screen_tool/screen_tool.h"
#include "assets/art/formats/screen_tool/tilesets.h"
#include "base/path.h"

enum { METASPRITE_COUNT = 256, SPRITES_IN_ONE = 64, UNUSED_Y = 0xFF, ORIGIN_BYTES = 2, USUAL_ORIGIN = 64 };
enum { MOST_TILESETS_COMPARED = 4, CLEAR_LEAD = 20, BEHIND_BACKGROUND = 0x20, FLIPPED_DOWN = 0x80 };

typedef struct {
    uint8_t y, tile, attributes, x;
} OamEntry;

typedef OamEntry Figure[SPRITES_IN_ONE];

typedef struct {
    const Figure *figures;
    uint32_t count; /* Up to the last that is not empty. */
    uint32_t origin_x, origin_y, is_tall;
    uint32_t left, top, right, bottom; /* Around all of them and the origin. */
    Pattern tiles[2 * TABLE_TILES];
} Bank;

#define FOR_USED_SPRITES(sprite, figure)                                                                               \
    for (const OamEntry *sprite = (figure); sprite < (figure) + SPRITES_IN_ONE; sprite++)                              \
        if (sprite->y != UNUSED_Y)

bool screen_tool_has_sprites(const char *path) {
    return path_has_extension(path, ".nss") || path_has_extension(path, ".msb");
}

static const OamEntry *sprite_at(const OamEntry *figure, int x, int y) {
    FOR_USED_SPRITES(sprite, figure) {
        if (sprite->x == x && sprite->y == y) return sprite;
    }
    return NULL;
}

/* A .msb file does not say. Tall sprites stand 16 lines apart, and all take their tiles from one table. */
static bool looks_tall(const Figure *figures) {
    unsigned at_8 = 0, at_16 = 0, parities = 0;
    for (unsigned i = 0; i < METASPRITE_COUNT; i++) {
        FOR_USED_SPRITES(sprite, figures[i]) {
            const OamEntry *beside = sprite_at(figures[i], sprite->x + TILE_SIDE, sprite->y);
            at_8 += sprite_at(figures[i], sprite->x, sprite->y + TILE_SIDE) != NULL;
            at_16 += sprite_at(figures[i], sprite->x, sprite->y + 2 * TILE_SIDE) ||
                     (beside && beside->tile == sprite->tile + 2);
            parities |= 1U << sprite->tile % 2;
        }
    }
    return !at_8 && at_16 && parities != 3;
}

static bool read_bank_file(ArtFiles *files, const char *path, Bank *bank) {
    Bytes content;
    const size_t size = ORIGIN_BYTES + METASPRITE_COUNT * sizeof(Figure);
    if (!art_read(files, path, &content)) return false;
    if (content.size != size)
        return art_refuse(files, path, "save it again with Metasprites > Save Metasprite Bank, or name the session",
                          "a bank of metasprites has %zu bytes, but this has %zu", size, content.size);
    bank->origin_x = content.data[0];
    bank->origin_y = content.data[1];
    bank->figures = (const Figure *)(content.data + ORIGIN_BYTES);
    bank->is_tall = looks_tall(bank->figures);
    return true;
}

static bool read_session_bank(const Session *session, Bank *bank) {
    Bytes bytes;
    const size_t size = METASPRITE_COUNT * sizeof(Figure);
    bank->origin_x = bank->origin_y = USUAL_ORIGIN;
    if (!session_number(session, "BtnSprite8x16", 0, 1, &bank->is_tall) ||
        !session_number(session, "VarSpriteGridX", 0, UINT8_MAX, &bank->origin_x) ||
        !session_number(session, "VarSpriteGridY", 0, UINT8_MAX, &bank->origin_y) ||
        !session_bytes(session, "MetaSprites", size, size, &bytes))
        return false;
    bank->figures = (const Figure *)bytes.data;
    return true;
}

static void measure(Bank *bank) {
    bank->left = bank->right = bank->origin_x;
    bank->top = bank->bottom = bank->origin_y;
    for (uint32_t i = 0; i < METASPRITE_COUNT; i++) {
        FOR_USED_SPRITES(sprite, bank->figures[i]) {
            bank->count = i + 1;
            bank->left = MIN(bank->left, sprite->x);
            bank->top = MIN(bank->top, sprite->y);
            bank->right = MAX(bank->right, sprite->x + (uint32_t)TILE_SIDE);
            bank->bottom = MAX(bank->bottom, sprite->y + (bank->is_tall + 1) * TILE_SIDE);
        }
    }
}

/* A tall sprite's tiles are a pair, in the table that the lowest bit names. A flip makes them change places. */
static Pattern shown_half(const Bank *bank, const OamEntry *sprite, unsigned half) {
    unsigned tile = sprite->tile;
    if (bank->is_tall) tile = tile % 2 * TABLE_TILES + tile / 2 * 2 + (half ^ !!(sprite->attributes & FLIPPED_DOWN));
    return pattern_flipped(&bank->tiles[tile], sprite->attributes);
}

/* For 8x8 sprites, with the bank's present tiles. */
static int likeness_to_figures(const Bank *bank) {
    static const int steps[SIDE_COUNT][2] = {{TILE_SIDE, 0}, {0, TILE_SIDE}, {-TILE_SIDE, 0}, {0, -TILE_SIDE}};
    Likeness likeness = {0};
    bool is_used[TABLE_TILES] = {0};
    for (uint32_t i = 0; i < bank->count; i++) {
        FOR_USED_SPRITES(sprite, bank->figures[i]) {
            Pattern tile = shown_half(bank, sprite, 0);
            is_used[sprite->tile] = true;
            for (Side side = 0; side < SIDE_COUNT; side++) {
                const OamEntry *next =
                    sprite_at(bank->figures[i], sprite->x + steps[side][0], sprite->y + steps[side][1]);
                Pattern neighbour = next ? shown_half(bank, next, 0) : tile;
                if (!next) likeness_add_rim(&likeness, &tile, side);
                /* A tile agrees with its own mirror image in any tileset. */
                if (next && next->tile != sprite->tile) likeness_add_seam(&likeness, &tile, side, &neighbour);
            }
        }
    }
    int variety = likeness_of_variety(bank->tiles, is_used, true);
    return variety ? variety + likeness_of_seams(&likeness) + likeness_of_rim(&likeness) : INT16_MIN;
}

static bool draws_the_same(const Bank *bank, const Pattern *other_tiles) {
    for (uint32_t i = 0; i < bank->count; i++) {
        FOR_USED_SPRITES(sprite, bank->figures[i]) {
            if (!pattern_equal(&bank->tiles[sprite->tile], &other_tiles[sprite->tile])) return false;
        }
    }
    return true;
}

/* The tileset on show stays unless another is clearly more like figures. A near thing is a warning. */
static uint32_t choose_tileset(ArtFiles *files, const char *path, const Tilesets *tilesets, Bank *bank) {
    uint32_t rival = tilesets->on_show;
    Pattern shown[TABLE_TILES];
    tilesets_take(tilesets, tilesets->on_show, shown);
    memcpy(bank->tiles, shown, sizeof shown);
    int of_shown = likeness_to_figures(bank), of_rival = INT16_MIN;
    for (uint32_t number = 0; number < MIN(tilesets->count, (uint32_t)MOST_TILESETS_COMPARED); number++) {
        tilesets_take(tilesets, number, bank->tiles);
        int likeness = likeness_to_figures(bank);
        if (likeness <= of_rival || draws_the_same(bank, shown)) continue;
        of_rival = likeness;
        rival = number;
    }
    if (of_rival >= of_shown + CLEAR_LEAD) return rival;
    if (rival != tilesets->on_show && of_rival > of_shown - CLEAR_LEAD)
        diag_remedy(diag_add_file(files->diags, DIAG_ART_GUESSED, path,
                                  "the file does not say which tiles its metasprites have; these are from set %c, but "
                                  "set %c suits them about as well",
                                  'A' + (int)MIN(tilesets->on_show, 25U), 'A' + (int)rival),
                    "name the set, as in nes.sprites('%s', '%c'); a command takes '--bank %u'", path_name(path),
                    'A' + (int)rival, rival);
    return tilesets->on_show;
}

static void take_tiles(ArtFiles *files, const char *path, const Tilesets *tilesets, Bank *bank) {
    if (bank->is_tall) {
        uint32_t first = tilesets->is_chosen ? tilesets->on_show / 2 * 2 : 0;
        tilesets_take(tilesets, first, bank->tiles);
        tilesets_take(tilesets, MIN(first + 1, tilesets->count - 1), bank->tiles + TABLE_TILES);
    } else {
        uint32_t number = tilesets->is_chosen ? tilesets->on_show : choose_tileset(files, path, tilesets, bank);
        tilesets_take(tilesets, number, bank->tiles);
    }
}

static void add_frame(Arena *arena, const Bank *bank, uint32_t number, Sheet *sheet) {
    SheetFrame frame = {0, number * sheet->frame_height, sheet->frame_width, sheet->frame_height,
                        .ticks = DEFAULT_FRAME_TICKS};
    FOR_USED_SPRITES(sprite, bank->figures[number]) {
        PlacedSprite placed = {.left = sprite->x - bank->left,
                               .top = sprite->y - bank->top,
                               .palette = sprite->attributes % PALETTE_COUNT,
                               .is_behind = sprite->attributes & BEHIND_BACKGROUND};
        for (unsigned half = 0; half <= bank->is_tall; half++) placed.halves[half] = shown_half(bank, sprite, half);
        if (!pattern_is_blank(&placed.halves[0]) || !pattern_is_blank(&placed.halves[1]))
            ARRAY_PUSH(arena, &frame.placed, placed);
    }
    for (uint32_t i = frame.placed.count; i-- > 0;) {
        const PlacedSprite *placed = &frame.placed.items[i];
        for (unsigned half = 0; half <= bank->is_tall; half++)
            drawing_draw_tile(&sheet->drawing, placed->left, frame.y + placed->top + half * TILE_SIDE,
                              &placed->halves[half], placed->palette);
    }
    ARRAY_PUSH(arena, &sheet->frames, frame);
}

bool screen_tool_read_sprites(ArtFiles *files, const char *path, Sheet *sheet) {
    Session session, *own = path_has_extension(path, ".nss") ? &session : NULL;
    Bank bank = {0};
    Tilesets tilesets;
    bool is_read =
        own ? session_open(files, path, own) && read_session_bank(own, &bank) : read_bank_file(files, path, &bank);
    Bytes numbers = {(const uint8_t *)bank.figures, METASPRITE_COUNT * sizeof(Figure)};
    if (!is_read || !tilesets_read(files, (TileUser){path, own, true, numbers}, &tilesets)) return false;
    measure(&bank);
    if (!bank.count)
        return art_refuse(files, path, "draw some in the metasprite editor, or import it as a background",
                          "the %s has no metasprites", own ? "session" : "file");
    *sheet = (Sheet){.frame_width = bank.right - bank.left,
                     .frame_height = bank.bottom - bank.top,
                     .anchor_x = bank.origin_x - bank.left,
                     .anchor_y = bank.origin_y - bank.top,
                     .has_tall_placed = bank.is_tall};
    if (MAX(sheet->anchor_x, sheet->anchor_y) > FRAME_MOST_SIDE / 2 ||
        MAX(sheet->frame_width - sheet->anchor_x, sheet->frame_height - sheet->anchor_y) > FRAME_MOST_SIDE / 2)
        return art_refuse(files, path, "move the anchor nearer to them",
                          "some sprites are more than %d pixels from the anchor", FRAME_MOST_SIDE / 2);
    take_tiles(files, path, &tilesets, &bank);
    sheet->drawing =
        drawing_create(files->arena, path, sheet->frame_width, sheet->frame_height * bank.count, &tilesets.palettes);
    for (uint32_t i = 0; i < bank.count; i++) {
        add_frame(files->arena, &bank, i, sheet);
        const char *name = own ? session_text(own, string_format(files->arena, "MetaSprite%u", i)) : NULL;
        if (name && *name) sheet_add_tag(files->arena, sheet, (FilmTag){.name = name, .first = i, .last = i});
    }
    drawing_color_entries(&sheet->drawing, true);
    return true;
}
