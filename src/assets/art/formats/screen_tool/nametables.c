/* The editors' backgrounds: the nametable of a session, and those saved by themselves. */
#include <string.h>

#include "assets/art/formats/screen_tool/likeness.h"
#include "assets/art/formats/screen_tool/screen_tool.h"
#include "assets/art/formats/screen_tool/tilesets.h"
#include "base/cursor.h"
#include "base/path.h"

enum { SCREEN_TILES = SCREEN_COLUMNS * SCREEN_ROWS, MAP_MOST_SIDE = 4096, MAP_TRAILER_BYTES = 4 };
enum { MOST_TILESETS_COMPARED = 4, CLEAR_LEAD = 30, LEAST_TILES_TO_JUDGE = 16 };

static bool is_map(const char *path) { return path_has_extension(path, ".map") || path_has_extension(path, ".mrle"); }

bool screen_tool_owns(const char *path) {
    return path_has_extension(path, ".nss") || path_has_extension(path, ".nam") || path_has_extension(path, ".rle") ||
           is_map(path);
}

/* The first byte is a tag. The tag and N repeat the last byte N more times, and N = 0 ends the data. It stops soon
 * after `most` bytes. */
static Bytes unpack_rle(Arena *arena, Bytes packed, size_t most) {
    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, most + UINT8_MAX + 1);
    size_t size = 0;
    for (size_t at = 1; at < packed.size && size <= most; at++) {
        if (packed.data[at] != packed.data[0]) {
            bytes[size++] = packed.data[at];
            continue;
        }
        if (++at == packed.size || !packed.data[at] || !size) break;
        memset(bytes + size, bytes[size - 1], packed.data[at]);
        size += packed.data[at];
    }
    return (Bytes){bytes, size};
}

static bool check_area(ArtFiles *files, const char *path, uint32_t columns, uint32_t rows) {
    return (uint64_t)columns * rows * TILE_PIXELS <= PICTURE_MOST_PIXELS ||
           art_refuse(files, path, "split the map", "the map is %ux%u tiles; the limit is %d in all", columns, rows,
                      PICTURE_MOST_PIXELS / TILE_PIXELS);
}

static bool read_map(ArtFiles *files, const char *path, Bytes content, TileMap *map) {
    Cursor cursor = {.rest = content};
    Bytes body = cursor_take(&cursor, MAX(content.size, (size_t)MAP_TRAILER_BYTES) - MAP_TRAILER_BYTES);
    uint32_t columns = cursor_word(&cursor), rows = cursor_word(&cursor);
    uint64_t count = (uint64_t)columns * rows, size = count + tile_map_attribute_bytes(columns, rows);
    if (path_has_extension(path, ".mrle")) {
        if (!check_area(files, path, columns, rows)) return false;
        body = unpack_rle(files->arena, body, (size_t)size);
    }
    if (!count || body.size != size)
        return art_refuse(files, path, "give a map saved by NES Screen Tool or NEXXT",
                          "a map ends with its size, but %zu bytes do not make one of %ux%u tiles", content.size,
                          columns, rows);
    if (!check_area(files, path, columns, rows)) return false;
    *map = tile_map_decode(files->arena, columns, rows, body.data, body.data + count);
    return true;
}

static bool read_tile_map(ArtFiles *files, const char *path, TileMap *map) {
    Bytes content;
    if (!art_read(files, path, &content)) return false;
    if (is_map(path)) return read_map(files, path, content, map);
    /* NEXXT packs a nametable without changing its extension, if it is told to. Packed data ends with its tag and 0. */
    bool looks_packed = content.size > 2 && content.size != SCREEN_TILES && content.size != SCREEN_BYTES &&
                        content.data[content.size - 2] == content.data[0] && !content.data[content.size - 1] &&
                        unpack_rle(files->arena, content, SCREEN_BYTES).size >= SCREEN_TILES - 1;
    bool is_packed = path_has_extension(path, ".rle") || looks_packed;
    if (is_packed) content = unpack_rle(files->arena, content, SCREEN_BYTES);
    /* Early versions left the last byte out of a packed file. */
    if (is_packed && (content.size == SCREEN_TILES - 1 || content.size == SCREEN_BYTES - 1)) content.size++;
    if (content.size != SCREEN_TILES && content.size != SCREEN_BYTES)
        return art_refuse(files, path, "save the nametable with its attributes",
                          "a nametable has 960 or 1024 bytes, but this %s %zu", is_packed ? "unpacks to" : "has",
                          content.size);
    *map = tile_map_decode(files->arena, SCREEN_COLUMNS, SCREEN_ROWS, content.data,
                           content.size == SCREEN_BYTES ? content.data + SCREEN_TILES : NULL);
    return true;
}

static bool read_session_map(const Session *session, TileMap *map) {
    uint32_t columns = SCREEN_COLUMNS, rows = SCREEN_ROWS;
    Bytes names, attributes;
    if (!session_number(session, "VarNameW", 1, MAP_MOST_SIDE, &columns) ||
        !session_number(session, "VarNameH", 1, MAP_MOST_SIDE, &rows) ||
        !check_area(session->files, session->path, columns, rows))
        return false;
    size_t count = (size_t)columns * rows, attribute_count = tile_map_attribute_bytes(columns, rows);
    if (!session_bytes(session, "NameTable", count, count, &names) ||
        !session_bytes(session, "AttrTable", 0, attribute_count, &attributes))
        return false;
    uint8_t *padded =
        memcpy(ARENA_ARRAY(session->files->arena, uint8_t, attribute_count), attributes.data, attributes.size);
    *map = tile_map_decode(session->files->arena, columns, rows, names.data, padded);
    return true;
}

typedef struct {
    int variety, seams;
} Score;

/* Each different pair of neighbours counts once, so that a large plain area does not decide. */
static Score score_tileset(const TileMap *map, const bool *is_used, const Pattern *tiles, Arena scratch) {
    bool *is_counted = ARENA_ARRAY(&scratch, bool, 2 * TABLE_TILES * TABLE_TILES);
    Likeness likeness = {0};
    for (uint32_t at = 0; at < map->columns * map->rows; at++)
        for (Side side = SIDE_RIGHT; side <= SIDE_BOTTOM; side++) {
            if (side == SIDE_RIGHT ? (at + 1) % map->columns == 0 : at / map->columns + 1 == map->rows) continue;
            unsigned tile = map->tiles[at], next = map->tiles[at + (side == SIDE_RIGHT ? 1 : map->columns)];
            bool *pair = &is_counted[(side * TABLE_TILES + tile) * TABLE_TILES + next];
            if (tile != next && !*pair) likeness_add_seam(&likeness, &tiles[tile], side, &tiles[next]);
            *pair = true;
        }
    return (Score){likeness_of_variety(tiles, is_used, false), likeness_of_seams(&likeness)};
}

/* Text has poor seams in any tileset. So the one on show stays unless another has no less variety and clearly better
 * seams, or it is blank where the other is not. */
static uint32_t choose_tileset(const Tilesets *tilesets, const TileMap *map, Arena scratch) {
    Pattern tiles[TABLE_TILES];
    bool is_used[TABLE_TILES] = {0};
    uint32_t best = tilesets->on_show, used_count = 0;
    for (uint32_t at = 0; at < map->columns * map->rows; at++) {
        used_count += !is_used[map->tiles[at]];
        is_used[map->tiles[at]] = true;
    }
    if (tilesets->is_chosen || tilesets->count == 1 || used_count < LEAST_TILES_TO_JUDGE) return best;
    tilesets_take(tilesets, best, tiles);
    Score shown = score_tileset(map, is_used, tiles, scratch);
    int to_beat = shown.variety + shown.seams + CLEAR_LEAD;
    for (uint32_t number = 0; number < MIN(tilesets->count, (uint32_t)MOST_TILESETS_COMPARED); number++) {
        tilesets_take(tilesets, number, tiles);
        Score score = score_tileset(map, is_used, tiles, scratch);
        if (score.variety < shown.variety || score.variety + score.seams <= to_beat) continue;
        to_beat = score.variety + score.seams;
        best = number;
    }
    return best;
}

bool screen_tool_read_background(ArtFiles *files, const char *path, Drawing *drawing) {
    Session session, *own = path_has_extension(path, ".nss") ? &session : NULL;
    TileMap map;
    Tilesets tilesets;
    bool is_read =
        own ? session_open(files, path, own) && read_session_map(own, &map) : read_tile_map(files, path, &map);
    if (!is_read ||
        !tilesets_read(files, (TileUser){path, own, false, {map.tiles, (size_t)map.columns * map.rows}}, &tilesets))
        return false;
    Pattern tiles[TABLE_TILES];
    tilesets_take(&tilesets, choose_tileset(&tilesets, &map, *files->arena), tiles);
    *drawing = drawing_from_tiles(files->arena, path, &map, tiles, &tilesets.palettes);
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
