#include "assets/art/formats/screen_tool.h"

#include <string.h>

#include "assets/art/formats/screen_tool_session.h"
#include "base/path.h"

enum {
    SCREEN_TILES = SCREEN_COLUMNS * SCREEN_ROWS,
    MAP_MOST_SIDE = 4096,
    MAP_TRAILER_BYTES = 4,
    MOST_CHR_BYTES = 2 << 20,
    METASPRITE_COUNT = 256,
    METASPRITE_BYTES = 256,
    UNUSED_SPRITE = 0xFF,
};

bool screen_tool_owns(const char *path) {
    return path_has_extension(path, ".nss") || path_has_extension(path, ".nam") || path_has_extension(path, ".rle") ||
           path_has_extension(path, ".map");
}

/* The first byte is a tag. The tag and N repeat the last byte N more times, and N = 0 ends the data. */
static Bytes unpack_rle(Arena *arena, Bytes packed) {
    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, SCREEN_BYTES + UINT8_MAX + 1);
    size_t size = 0;
    for (size_t at = 1; at < packed.size && size <= SCREEN_BYTES; at++) {
        if (packed.data[at] != packed.data[0]) {
            bytes[size++] = packed.data[at];
            continue;
        }
        if (++at == packed.size || !packed.data[at] || !size) break;
        memset(bytes + size, bytes[size - 1], packed.data[at]);
        size += packed.data[at];
    }
    /* Early versions left out the last byte. */
    return (Bytes){bytes, size == SCREEN_TILES - 1 || size == SCREEN_BYTES - 1 ? size + 1 : size};
}

static bool check_area(ArtFiles *files, const char *path, uint32_t columns, uint32_t rows) {
    return (uint64_t)columns * rows * TILE_PIXELS <= PICTURE_MOST_PIXELS ||
           art_refuse(files, path, "split the map", "the map is %ux%u tiles; the limit is %d in all", columns, rows,
                      PICTURE_MOST_PIXELS / TILE_PIXELS);
}

static bool read_tile_map(ArtFiles *files, const char *path, TileMap *map) {
    Bytes content;
    if (!art_read(files, path, &content)) return false;
    if (path_has_extension(path, ".map")) {
        uint8_t trailer[MAP_TRAILER_BYTES] = {0};
        if (content.size > MAP_TRAILER_BYTES)
            memcpy(trailer, content.data + content.size - MAP_TRAILER_BYTES, MAP_TRAILER_BYTES);
        uint32_t columns = trailer[0] + trailer[1] * 256U, rows = trailer[2] + trailer[3] * 256U;
        size_t count = (size_t)columns * rows;
        if (!count || content.size != count + tile_map_attribute_bytes(columns, rows) + MAP_TRAILER_BYTES)
            return art_refuse(files, path, "give a map saved by NES Screen Tool or NEXXT, without RLE",
                              "a map ends with its size, but %zu bytes do not make one of %ux%u tiles", content.size,
                              columns, rows);
        if (!check_area(files, path, columns, rows)) return false;
        *map = tile_map_decode(files->arena, columns, rows, content.data, content.data + count);
        return true;
    }
    bool is_packed = path_has_extension(path, ".rle");
    if (is_packed) content = unpack_rle(files->arena, content);
    if (content.size != SCREEN_TILES && content.size != SCREEN_BYTES)
        return art_refuse(files, path, "save the nametable with its attributes",
                          "a nametable has 960 or 1024 bytes, but this %s %zu", is_packed ? "unpacks to" : "has",
                          content.size);
    *map = tile_map_decode(files->arena, SCREEN_COLUMNS, SCREEN_ROWS, content.data,
                           content.size == SCREEN_BYTES ? content.data + SCREEN_TILES : NULL);
    return true;
}

/* Tiles past the end of a short file are blank. */
static bool take_table(ArtFiles *files, const char *path, Bytes chr, size_t start, Pattern *tiles) {
    if (files->bank >= 0) start = (size_t)files->bank * TABLE_BYTES;
    if (start >= chr.size)
        return art_refuse(files, path, "choose a lower bank; they count from 0",
                          "there is no bank %zu in %zu bytes of tiles", start / TABLE_BYTES, chr.size);
    memset(tiles, 0, TABLE_BYTES);
    memcpy(tiles, chr.data + start, MIN((size_t)TABLE_BYTES, chr.size - start));
    return true;
}

/* The bank and the set of palettes that were on show when it was saved. */
static bool read_view(const Session *session, Bytes *chr, uint32_t *bank_start, Palettes *palettes) {
    uint32_t set = 0;
    Bytes colors;
    *bank_start = 0;
    if (!session_number(session, "VarBankActive", 0, MOST_CHR_BYTES, bank_start) ||
        !session_number(session, "VarPalBank", 0, 3, &set) ||
        !session_bytes(session, "CHRMain", TILE_BYTES, MOST_CHR_BYTES, chr))
        return false;
    if (!session_bytes(session, "Palette", (set + 1) * PALETTE_ENTRIES, 4 * PALETTE_ENTRIES, &colors)) return false;
    *palettes = palettes_from_bytes(colors.data + set * PALETTE_ENTRIES);
    return true;
}

static bool read_session(ArtFiles *files, const char *path, TileMap *map, Pattern *tiles, Palettes *palettes) {
    Session session;
    uint32_t columns = SCREEN_COLUMNS, rows = SCREEN_ROWS, bank_start;
    Bytes chr, names, attributes;
    if (!session_open(files, path, &session) || !read_view(&session, &chr, &bank_start, palettes) ||
        !session_number(&session, "VarNameW", 1, MAP_MOST_SIDE, &columns) ||
        !session_number(&session, "VarNameH", 1, MAP_MOST_SIDE, &rows) || !check_area(files, path, columns, rows))
        return false;
    size_t count = (size_t)columns * rows, attribute_count = tile_map_attribute_bytes(columns, rows);
    if (!session_bytes(&session, "NameTable", count, count, &names) ||
        !session_bytes(&session, "AttrTable", 0, attribute_count, &attributes))
        return false;
    *map = tile_map_decode(files->arena, columns, rows, names.data, attributes.data);
    return take_table(files, path, chr, bank_start, tiles);
}

bool screen_tool_read_background(ArtFiles *files, const char *path, Drawing *drawing) {
    TileMap map;
    Pattern tiles[TABLE_TILES];
    Palettes palettes;
    if (path_has_extension(path, ".nss")) {
        if (!read_session(files, path, &map, tiles, &palettes) ||
            (files->palette_path && !art_read_palettes(files, files->palette_path, false, &palettes)))
            return false;
    } else {
        const char *chr_path = files->chr_path ? files->chr_path : art_sibling(files->arena, path, ".chr");
        const char *palette_path = files->palette_path ? files->palette_path : art_sibling(files->arena, path, ".pal");
        Bytes chr;
        if (!read_tile_map(files, path, &map)) return false;
        if (!art_read_tiles(files, chr_path, &chr) || !art_read_palettes(files, palette_path, false, &palettes)) {
            diag_note(ARRAY_LAST(&files->diags->list), (Span){0},
                      "%s holds only tile numbers, so it needs tiles and palettes", path);
            return false;
        }
        if (!take_table(files, chr_path, chr, 0, tiles)) return false;
    }
    *drawing = drawing_from_tiles(files->arena, path, &map, tiles, &palettes);
    return true;
}

typedef struct {
    const uint8_t *sprites; /* As in OAM: y, tile, attributes, x. */
    Pattern tiles[2 * TABLE_TILES];
    uint32_t is_tall, count, left, top, right, bottom;
} Metasprites;

static void measure(Metasprites *bank) {
    bank->left = bank->top = UINT8_MAX;
    for (uint32_t at = 0; at < METASPRITE_COUNT * METASPRITE_BYTES; at += 4) {
        const uint8_t *sprite = bank->sprites + at;
        if (sprite[0] == UNUSED_SPRITE) continue;
        bank->count = at / METASPRITE_BYTES + 1;
        bank->left = MIN(bank->left, sprite[3]);
        bank->top = MIN(bank->top, sprite[0]);
        bank->right = MAX(bank->right, sprite[3] + (uint32_t)TILE_SIDE);
        bank->bottom = MAX(bank->bottom, sprite[0] + (bank->is_tall + 1) * TILE_SIDE);
    }
}

/* Earlier sprites are in front. */
static void draw_metasprite(const Metasprites *bank, uint32_t number, Drawing *drawing, uint32_t top) {
    for (uint32_t at = METASPRITE_BYTES; at > 0; at -= 4) {
        const uint8_t *sprite = bank->sprites + number * METASPRITE_BYTES + at - 4;
        if (sprite[0] != UNUSED_SPRITE)
            drawing_draw_sprite(drawing, sprite[3] - bank->left, top + sprite[0] - bank->top, bank->tiles, sprite[1],
                                sprite[2], bank->is_tall);
    }
}

bool screen_tool_read_sprites(ArtFiles *files, const char *path, Sheet *sheet) {
    Session session;
    Metasprites bank = {0};
    uint32_t bank_start, origin_x = 64, origin_y = 64;
    Bytes chr, sprites;
    Palettes palettes;
    if (!session_open(files, path, &session) || !read_view(&session, &chr, &bank_start, &palettes) ||
        !session_number(&session, "BtnSprite8x16", 0, 1, &bank.is_tall) ||
        !session_number(&session, "VarSpriteGridX", 0, UINT8_MAX, &origin_x) ||
        !session_number(&session, "VarSpriteGridY", 0, UINT8_MAX, &origin_y) ||
        !session_bytes(&session, "MetaSprites", METASPRITE_COUNT * METASPRITE_BYTES,
                       METASPRITE_COUNT * METASPRITE_BYTES, &sprites) ||
        !take_table(files, path, chr, bank_start, bank.tiles))
        return false;
    if (bank.is_tall) memcpy(bank.tiles, chr.data, MIN(chr.size, sizeof bank.tiles));
    bank.sprites = sprites.data;
    measure(&bank);
    if (!bank.count)
        return art_refuse(files, path, "draw some in the metasprite editor, or import it as a background",
                          "the session has no metasprites");
    bank.left = MIN(bank.left, origin_x);
    bank.top = MIN(bank.top, origin_y);
    *sheet = (Sheet){.frame_width = MAX(bank.right, origin_x) - bank.left,
                     .frame_height = MAX(bank.bottom, origin_y) - bank.top,
                     .anchor_x = origin_x - bank.left,
                     .anchor_y = origin_y - bank.top};
    if (MAX(sheet->anchor_x, sheet->anchor_y) > FRAME_MOST_SIDE / 2 ||
        MAX(sheet->frame_width - sheet->anchor_x, sheet->frame_height - sheet->anchor_y) > FRAME_MOST_SIDE / 2)
        return art_refuse(files, path, "move the anchor nearer to them",
                          "some sprites are more than %d pixels from the anchor", FRAME_MOST_SIDE / 2);
    sheet->drawing =
        drawing_create(files->arena, path, sheet->frame_width, sheet->frame_height * bank.count, &palettes);
    for (uint32_t i = 0; i < bank.count; i++) {
        SheetFrame frame = {0, i * sheet->frame_height, sheet->frame_width, sheet->frame_height, 0,
                            0, DEFAULT_FRAME_TICKS};
        draw_metasprite(&bank, i, &sheet->drawing, frame.y);
        ARRAY_PUSH(files->arena, &sheet->frames, frame);
        Animation named = {.name = session_text(&session, string_format(files->arena, "MetaSprite%u", i))};
        if (!named.name || !*named.name) continue;
        ARRAY_PUSH(files->arena, &named.frames, i);
        ARRAY_PUSH(files->arena, &sheet->animations, named);
    }
    drawing_color_entries(&sheet->drawing, true);
    return true;
}

Bytes screen_tool_map(Arena *arena, const TileMap *map) {
    Bytes body = tile_map_encode(arena, map);
    Text out = {.arena = arena};
    text_append(&out, body.data, body.size);
    text_append(
        &out,
        (uint8_t[]){(uint8_t)map->columns, (uint8_t)(map->columns >> 8), (uint8_t)map->rows, (uint8_t)(map->rows >> 8)},
        MAP_TRAILER_BYTES);
    return text_bytes(&out);
}
