#include "assets/art/formats/art_files.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <strings.h>

#include "assets/art/formats/screen_tool/screen_tool.h"
#include "base/path.h"

enum { SCREEN_WIDTH = 256, SCREEN_HEIGHT = 240, CROPPED_HEIGHT = 224, ROM_HEADER_BYTES = 16, TRAINER_BYTES = 512 };

ArtFiles art_files(Arena *arena, Diags *diags, FileReader reader, const MasterPalette *master) {
    return (ArtFiles){.arena = arena, .diags = diags, .reader = reader, .matcher = color_matcher(arena, master)};
}

static const char *parse_source(Arena *arena, const char *source_path, const char *text, uint32_t *number) {
    size_t length = strlen(text);
    int letter = length ? toupper((uint8_t)text[length - 1]) : 0;
    if (letter >= 'A' && letter <= 'D' && (length == 1 || text[length - 2] == '#')) {
        *number = (uint32_t)(letter - 'A' + 1);
        length -= MIN(length, 2U);
    }
    return length ? path_beside(arena, source_path, string_format(arena, "%.*s", (int)length, text)) : NULL;
}

TileSources tile_sources_parse(Arena *arena, const char *source_path, const char *tiles, const char *palettes) {
    TileSources sources = {0};
    sources.chr_path = parse_source(arena, source_path, tiles, &sources.tileset);
    sources.palette_path = parse_source(arena, source_path, palettes, &sources.palette_set);
    return sources;
}

const char *tile_sources_text(Arena *arena, TileSources sources) {
    return string_format(arena, "%s#%u\n%s#%u", sources.chr_path ? sources.chr_path : "", sources.tileset,
                         sources.palette_path ? sources.palette_path : "", sources.palette_set);
}

bool art_read(ArtFiles *files, const char *path, Bytes *content) {
    int error = files->reader.read(files->reader.context, files->arena, path, PICTURE_FILE_LIMIT_BYTES, content);
    if (error == EFBIG)
        return art_refuse(files, path, "check that this is the file you meant",
                          "the file is larger than the limit of %d bytes", PICTURE_FILE_LIMIT_BYTES);
    if (!error) return true;
    Diag *diag = diag_add_file(files->diags, DIAG_FILE_ACCESS, path, "cannot read the file: %s", strerror(error));
    diag_remedy(diag, "check the path, with its letter case, and the file's permissions");
    diag->is_access_failure = true;
    return false;
}

static bool read_frames(ArtFiles *files, const char *path, bool wants_every_frame, Film *film) {
    PictureFile file = {files->arena, files->diags, path, {0}, wants_every_frame};
    return art_read(files, path, &file.content) && film_decode(&file, film);
}

bool art_read_film(ArtFiles *files, const char *path, Film *film) { return read_frames(files, path, true, film); }

bool art_read_picture(ArtFiles *files, const char *path, Picture *picture) {
    Film film;
    if (!read_frames(files, path, false, &film)) return false;
    *picture = film.picture;
    return true;
}

bool art_file_exists(const ArtFiles *files, const char *path) {
    Arena scratch = *files->arena;
    return files->reader.read(files->reader.context, &scratch, path, 0, &(Bytes){0}) != ENOENT;
}

Paths art_files_beside(const ArtFiles *files, const char *neighbour, const char *extension) {
    Arena *arena = files->arena;
    const char *folder = path_folder(arena, neighbour), *pattern = string_format(arena, "%s*%s", folder, extension);
    Paths paths = {0};
    Bytes names;
    if (files->reader.read(files->reader.context, arena, pattern, PICTURE_FILE_LIMIT_BYTES, &names)) return paths;
    for (size_t at = 0; at < names.size; at += strlen((const char *)names.data + at) + 1)
        ARRAY_PUSH(arena, &paths, string_format(arena, "%s%s", folder, (const char *)names.data + at));
    return paths;
}

/* NULL if there is no such file in any letter case. */
static const char *find_in_any_case(const ArtFiles *files, const char *path) {
    Paths paths = art_files_beside(files, path, path_extension(path));
    const char *found = NULL;
    ARRAY_FOR (other, &paths)
        if (!strcasecmp(*other, path) && (!found || !strcmp(*other, path))) found = *other;
    return found;
}

const char *art_find_named(const ArtFiles *files, const char *owner, const char *name) {
    const char *as_written = path_beside(files->arena, owner, name);
    if (art_file_exists(files, as_written)) return as_written;
    const char *found = find_in_any_case(files, as_written);
    if (!found) found = find_in_any_case(files, path_beside(files->arena, owner, path_name(as_written)));
    return found ? found : as_written;
}

const char *art_sibling(Arena *arena, const char *path, const char *extension) {
    const char *old = path_extension(path);
    Text sibling = {.arena = arena};
    text_append(&sibling, path, (size_t)(old - path));
    for (; *extension; extension++)
        text_printf(&sibling, "%c", *old && isupper((uint8_t)old[1]) ? toupper(*extension) : *extension);
    return text_string(&sibling);
}

bool art_refuse(ArtFiles *files, const char *path, const char *remedy, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(files->arena, format, arguments);
    va_end(arguments);
    diag_remedy(diag_add_file(files->diags, DIAG_ART_FILE_FORMAT, path, "%s", message), "%s", remedy);
    return false;
}

static bool make_drawing(ArtFiles *files, const char *path, const Picture *picture, uint32_t height, Drawing *drawing) {
    if (picture->width % TILE_SIDE || height % TILE_SIDE) {
        diag_remedy(diag_add_file(files->diags, DIAG_PICTURE_SIZE, path,
                                  "the picture is %ux%u, which is not whole tiles of 8x8", picture->width, height),
                    "crop or extend it; a screen is 256x240");
        return false;
    }
    *drawing = drawing_from_picture(files->arena, path, picture, &files->matcher);
    return true;
}

bool art_read_images(ArtFiles *files, const char *path, Drawing *drawing, uint32_t *frame_height) {
    Film film = {.frame_count = 1};
    bool is_read = screen_tool_owns(path)
                       ? screen_tool_read_background(files, path, drawing)
                       : art_read_film(files, path, &film) &&
                             make_drawing(files, path, &film.picture, film.picture.height / film.frame_count, drawing);
    if (is_read) *frame_height = drawing->height / film.frame_count;
    return is_read;
}

bool art_read_background(ArtFiles *files, const char *path, bool may_be_scaled, Drawing *drawing) {
    if (screen_tool_owns(path)) return screen_tool_read_background(files, path, drawing);
    Picture picture;
    if (!art_read_picture(files, path, &picture)) return false;
    uint32_t scale = picture.width / SCREEN_WIDTH;
    if (!may_be_scaled || scale < 2 || picture.width != scale * SCREEN_WIDTH ||
        (picture.height != scale * SCREEN_HEIGHT && picture.height != scale * CROPPED_HEIGHT) ||
        !picture_has_scale(&picture, scale))
        scale = 1;
    if (scale > 1) picture_shrink(&picture, scale);
    if (!make_drawing(files, path, &picture, picture.height, drawing)) return false;
    drawing->scale = scale;
    return true;
}

/* NES 2.0 adds four high bits to a size, and with all four set the byte is 2^E * (2M + 1) instead. */
static uint64_t rom_part_bytes(const uint8_t *header, unsigned part, uint64_t unit_bytes) {
    unsigned low = header[4 + part], high = (header[7] & 0x0C) == 8 ? (unsigned)header[9] >> 4 * part & 15 : 0;
    return high == 15 ? ((uint64_t)1 << MIN(low >> 2, 40U)) * (low % 4 * 2 + 1) : (high << 8 | low) * unit_bytes;
}

bool art_read_tiles(ArtFiles *files, const char *path, Bytes *tiles) {
    if (!art_read(files, path, tiles)) return false;
    const uint8_t *header = tiles->data;
    if (tiles->size >= ROM_HEADER_BYTES && !memcmp(header, "NES\x1A", 4)) {
        uint64_t start = ROM_HEADER_BYTES + (header[6] & 4 ? TRAINER_BYTES : 0U) + rom_part_bytes(header, 0, 16384),
                 size = rom_part_bytes(header, 1, 8192);
        if (!size)
            return art_refuse(files, path, "see the tiles that it loads with 'nespas inspect'",
                              "this ROM has no tiles of its own: it fills CHR RAM as it runs");
        if (start + size > tiles->size)
            return art_refuse(files, path, "build or copy it again",
                              "the ROM is cut short: its header calls for %llu bytes, but it has %zu",
                              (unsigned long long)start + size, tiles->size);
        *tiles = (Bytes){header + start, (size_t)size};
    } else if (path_has_extension(path, ".nes")) {
        return art_refuse(files, path, "give a ROM in iNES or NES 2.0 format",
                          "this does not start as a .nes file does");
    }
    return (tiles->size && tiles->size % TILE_BYTES == 0) ||
           art_refuse(files, path, "give raw CHR data", "a tile has 16 bytes, and %zu bytes are not whole tiles",
                      tiles->size);
}

bool art_read_palettes(ArtFiles *files, const char *path, bool for_sprites, Palettes *palettes) {
    Bytes content;
    if (!art_read(files, path, &content)) return false;
    if (content.size != PALETTE_ENTRIES && content.size != 2 * PALETTE_ENTRIES)
        return art_refuse(files, path, "give 16 NES colour numbers; an emulator's RGB palette goes with '--master'",
                          "a set of palettes has 16 or 32 bytes, but this has %zu", content.size);
    for (size_t i = 0; i < content.size; i++)
        if (content.data[i] >= NES_COLOR_COUNT)
            return art_refuse(files, path, "give 16 NES colour numbers",
                              "byte %zu is $%02X, but NES colours end at $3F", i, content.data[i]);
    *palettes = palettes_from_bytes(content.data + (for_sprites ? content.size - PALETTE_ENTRIES : 0));
    return true;
}
