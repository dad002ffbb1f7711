#include "assets/art/formats/screen_tool/tilesets.h"

#include <string.h>

#include "base/path.h"

enum { MOST_CHR_BYTES = 4 << 20, SETS = 4, VIEW_BYTES = 4, MOST_NAMES_SHOWN = 6, MOST_SESSIONS_SEARCHED = 32 };

#define NAME_THEM                                                                                                      \
    "name the files after it, as in ('%s', 'game.chr', 'game.pal'), or a session that has both; a command takes "      \
    "'--chr' and '--pal'"

static const char *namesake(const ArtFiles *files, const char *path, const char *extension) {
    const char *found = art_find_named(files, path, path_name(art_sibling(files->arena, path, extension)));
    return art_file_exists(files, found) ? found : NULL;
}

/* A session beside the file that holds the very same numbers is the one that it was saved from. */
static const char *find_origin(const ArtFiles *files, TileUser user) {
    Paths sessions = art_files_beside(files, user.path, ".nss");
    for (uint32_t i = 0; i < MIN(sessions.count, (uint32_t)MOST_SESSIONS_SEARCHED); i++) {
        Arena scratch = *files->arena;
        Diags unseen = {.arena = &scratch, .sources = &(Sources){.arena = &scratch}};
        ArtFiles quiet = {.arena = &scratch, .diags = &unseen, .reader = files->reader};
        Session session;
        Bytes held;
        size_t size = user.numbers.size;
        if (session_open(&quiet, sessions.items[i], &session) &&
            session_bytes(&session, user.has_sprites ? "MetaSprites" : "NameTable", size, size, &held) &&
            !memcmp(held.data, user.numbers.data, size))
            return sessions.items[i];
    }
    return NULL;
}

/* The only file of that kind in the folder; or if that has none, in the one above. Failing both, the only session. */
static const char *find_only(ArtFiles *files, const char *path, const char *extension, const char *what) {
    Paths found = art_files_beside(files, path, extension);
    if (!found.count) found = art_files_beside(files, path_beside(files->arena, path, "../any"), extension);
    if (!found.count) found = art_files_beside(files, path, ".nss");
    if (found.count == 1) return found.items[0];
    Diag *diag = diag_add_file(files->diags, DIAG_FILE_ACCESS, path,
                               "this holds only tile numbers, and there is no %s with its %s",
                               path_name(art_sibling(files->arena, path, extension)), what);
    for (uint32_t i = 0; i < MIN(found.count, (uint32_t)MOST_NAMES_SHOWN); i++)
        diag_note(diag, (Span){0}, "they may be in %s", found.items[i]);
    diag_remedy(diag, NAME_THEM, path_name(path));
    diag->is_access_failure = true;
    return NULL;
}

static bool is_beside(const char *first, const char *second) {
    size_t length = (size_t)(path_name(first) - first);
    return length == (size_t)(path_name(second) - second) && !memcmp(first, second, length);
}

/* Fills in the paths that the user has not given. Two files that are only likely are a warning, unless they are plainly
 * a pair: of one name, and in the same folder. */
static bool find_sources(ArtFiles *files, TileUser user, TileSources *sources) {
    const char **tiles = &sources->chr_path, **palettes = &sources->palette_path, *path = user.path;
    if (!*palettes && *tiles && path_has_extension(*tiles, ".nss")) *palettes = *tiles;
    if (!*tiles) *tiles = user.session ? path : namesake(files, path, ".chr");
    if (!*palettes) *palettes = user.session ? path : namesake(files, path, ".pal");
    if (*tiles && *palettes) return true;
    const char *origin = namesake(files, path, ".nss");
    if (!origin) origin = find_origin(files, user);
    if (!*tiles) *tiles = origin ? origin : find_only(files, path, ".chr", "tiles");
    if (!*tiles) return false;
    if (!*palettes) *palettes = origin ? origin : namesake(files, *tiles, ".pal");
    bool is_sure = origin || (*palettes && (files->sources.chr_path || is_beside(*tiles, path)));
    if (!*palettes) *palettes = find_only(files, path, ".pal", "palettes");
    if (*palettes && !is_sure)
        diag_remedy(diag_add_file(files->diags, DIAG_ART_GUESSED, path,
                                  "this holds only tile numbers; it is drawn with %s and %s, the only ones near it",
                                  *tiles, *palettes),
                    NAME_THEM, path_name(path));
    return *palettes;
}

/* NEXXT 3 remembers one choice for its tab of metasprites and another for its map. Where the two are equal they may be
 * out of date. */
static bool read_choice(const Session *session, const char *name, uint32_t most, bool for_sprites, uint32_t *choice) {
    Arena *arena = session->files->arena;
    uint32_t of_map = 0, of_sprites = 0;
    if (!session_number(session, name, 0, most, choice) ||
        !session_number(session, string_format(arena, "%s_mapBuffer", name), 0, most, &of_map) ||
        !session_number(session, string_format(arena, "%s_msprBuffer", name), 0, most, &of_sprites))
        return false;
    if (of_map != of_sprites) *choice = for_sprites ? of_sprites : of_map;
    return true;
}

static bool read_session_tiles(const Session *session, bool for_sprites, Tilesets *tilesets) {
    uint32_t start = 0;
    if (!read_choice(session, "VarBankActive", MOST_CHR_BYTES, for_sprites, &start) ||
        !session_bytes(session, "CHRMain", TILE_BYTES, MOST_CHR_BYTES, &tilesets->chr))
        return false;
    tilesets->on_show = start / TABLE_BYTES;
    return !session_text(session, "32_BankViewTable") ||
           session_longs(session, "32_BankViewTable", 0, SETS * TABLE_TILES, &tilesets->views);
}

static bool read_session_palettes(const Session *session, bool for_sprites, Palettes *palettes) {
    uint32_t set = 0;
    Bytes colors;
    if (!read_choice(session, "VarPalBank", SETS - 1, for_sprites, &set)) return false;
    if (session->files->sources.palette_set) set = session->files->sources.palette_set - 1;
    if (!session_bytes(session, "Palette", (set + 1) * PALETTE_ENTRIES, SETS * PALETTE_ENTRIES, &colors)) return false;
    *palettes = palettes_from_bytes(colors.data + set * PALETTE_ENTRIES);
    return true;
}

static bool read_tiles(ArtFiles *files, TileUser user, Tilesets *tilesets) {
    if (user.session && tilesets->path == user.path)
        return read_session_tiles(user.session, user.has_sprites, tilesets);
    if (!path_has_extension(tilesets->path, ".nss")) return art_read_tiles(files, tilesets->path, &tilesets->chr);
    Session session;
    return session_open(files, tilesets->path, &session) && read_session_tiles(&session, user.has_sprites, tilesets);
}

static bool read_palettes(ArtFiles *files, TileUser user, const char *path, Palettes *palettes) {
    if (user.session && path == user.path) return read_session_palettes(user.session, user.has_sprites, palettes);
    if (!path_has_extension(path, ".nss")) return art_read_palettes(files, path, user.has_sprites, palettes);
    Session session;
    return session_open(files, path, &session) && read_session_palettes(&session, user.has_sprites, palettes);
}

bool tilesets_read(ArtFiles *files, TileUser user, Tilesets *tilesets) {
    TileSources sources = files->sources;
    if (!find_sources(files, user, &sources)) return false;
    *tilesets = (Tilesets){.path = sources.chr_path, .is_chosen = sources.tileset};
    if (!read_tiles(files, user, tilesets) || !read_palettes(files, user, sources.palette_path, &tilesets->palettes))
        return false;
    tilesets->count = (uint32_t)((tilesets->chr.size + TABLE_BYTES - 1) / TABLE_BYTES);
    if (tilesets->is_chosen) tilesets->on_show = files->sources.tileset - 1;
    return tilesets->on_show < tilesets->count ||
           art_refuse(files, tilesets->path, "choose a lower bank; they count from 0, or from A",
                      "there is no bank %u in %zu bytes of tiles", tilesets->on_show, tilesets->chr.size);
}

void tilesets_take(const Tilesets *tilesets, uint32_t number, Pattern *tiles) {
    for (size_t tile = 0; tile < TABLE_TILES; tile++) {
        uint32_t start = number * TABLE_BYTES;
        size_t view = ((size_t)number * TABLE_TILES + tile) * VIEW_BYTES;
        for (size_t i = 0; view < tilesets->views.size && i < VIEW_BYTES; i++)
            start = start << 8 | tilesets->views.data[view + i];
        start += (uint32_t)tile * TILE_BYTES;
        tiles[tile] = (Pattern){0};
        if ((uint64_t)start + TILE_BYTES <= tilesets->chr.size)
            memcpy(&tiles[tile], tilesets->chr.data + start, TILE_BYTES);
    }
}
