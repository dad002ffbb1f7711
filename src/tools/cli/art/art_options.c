#include "tools/cli/art/art_options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tools/cli/outputs.h"

const Option art_import_options[] = {
    {"output", 'o', "PREFIX", "the start of each output file's name"},
    MASTER_OPTION,
    {"palette", 0, "N=C1,C2,C3", "fix palette N, as in 1=16,27,30; '-' leaves a slot free; repeatable"},
    {"reserve", 0, "FIRST-LAST", "leave these tiles alone, as in 0-95, or the first N; repeatable"},
    {"tiles", 0, "CHR", "start with these tiles, at their numbers, and use them where they fit"},
    {"chr", 0, "FILE", "for a file of tile numbers: its tiles, from a .chr file, a ROM or a session"},
    {"pal", 0, "FILE", "for a file of tile numbers: its palettes, from a .pal file or a session"},
    {"bank", 0, "N", "for such a file or a session: which 4 KiB of the tiles to use"},
    JSON_OPTION,
    {0}};

static bool read_color(const char **text, uint8_t *color) {
    const char *digits = *text + (**text == '$');
    char *end;
    unsigned long value = strtoul(digits, &end, 16);
    *color = (uint8_t)value;
    *text = end;
    return isxdigit((uint8_t)*digits) && value < NES_COLOR_COUNT && value != 0x0D;
}

static bool read_palette(const char *text, Palettes *fixed) {
    if (text[0] < '0' || text[0] >= '0' + PALETTE_COUNT || text[1] != '=') return false;
    uint8_t *colors = fixed->colors + (text[0] - '0') * PALETTE_SLOTS;
    text++;
    for (unsigned slot = 1; slot < PALETTE_SLOTS; slot++) {
        if (*text++ != (slot == 1 ? '=' : ',')) return false;
        if (*text == '-')
            text++;
        else if (!read_color(&text, &colors[slot]))
            return false;
    }
    return !*text;
}

static bool read_range(const char *text, PatternTable *table) {
    char *end;
    unsigned long first = 0, stop = strtoul(text, &end, 10);
    if (*end == '-' && isdigit((uint8_t)end[1])) {
        first = stop;
        stop = strtoul(end + 1, &end, 10) + 1;
    }
    if (!isdigit((uint8_t)*text) || *end || stop > TABLE_TILES || (first && first >= stop)) return false;
    memset(table->states + first, TILE_RESERVED, stop - first);
    return true;
}

/* Blank tiles at the end are padding, not part of what the user has settled. */
static bool read_given_tiles(ArtImport *import, const char *path) {
    static const Pattern blank;
    Bytes chr;
    if (!art_read_tiles(&import->files, path, &chr)) return false;
    size_t count = chr.size / TILE_BYTES;
    while (count && !memcmp(chr.data + (count - 1) * TILE_BYTES, blank.planes, TILE_BYTES)) count--;
    if (count > TABLE_TILES)
        return art_refuse(&import->files, path, "give one pattern table",
                          "there are %zu tiles, and a pattern table holds 256", count);
    memcpy(import->tables[0].tiles, chr.data, count * TILE_BYTES);
    memset(import->tables[0].states, TILE_USED, count);
    return true;
}

int art_import_start(Invocation *invocation, ArtImport *import) {
    *import = (ArtImport){.prefix = option_value(invocation, "output", ""), .fixed = palettes_empty()};
    if (!*import->prefix) return command_misuse(invocation, "it needs '-o PREFIX'");
    const char *tiles = option_value(invocation, "tiles", NULL);
    if (!open_art_files(invocation, &import->files) || (tiles && !read_given_tiles(import, tiles)))
        return command_report(invocation->diags);
    long bank = -1;
    if (!option_integer(invocation, "bank", 0, UINT16_MAX, &bank)) return STATUS_MISUSE;
    import->files.sources.tileset = (uint32_t)(bank + 1);
    ARRAY_FOR (given, &invocation->options) {
        const char *name = given->option->name, *rest = given->value;
        if (!strcmp(name, "palette") && !read_palette(rest, &import->fixed))
            return command_misuse(invocation,
                                  "'--palette' takes a number from 0 to 3 and three colours from 00 to 3F except 0D, "
                                  "as in 1=16,27,30, not '%s'",
                                  given->value);
        if (!strcmp(name, "backdrop") && (!read_color(&rest, &import->fixed.colors[0]) || *rest))
            return command_misuse(invocation, "'--backdrop' takes a colour from 00 to 3F except 0D, not '%s'",
                                  given->value);
        if (!strcmp(name, "reserve") && !read_range(rest, &import->tables[0]))
            return command_misuse(invocation, "'--reserve' takes tile numbers from 0 to 255, as in 0-95, not '%s'",
                                  given->value);
    }
    return STATUS_DONE;
}

OutputFile art_output(const ArtImport *import, const char *extension, Bytes content) {
    return (OutputFile){string_format(import->files.arena, "%s%s", import->prefix, extension), content};
}

int art_write(Invocation *invocation, const OutputFile *outputs, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!output_spares_inputs(invocation, outputs[i].path)) return command_report(invocation->diags);
    return files_write(invocation->diags, outputs, count) ? STATUS_DONE : command_report(invocation->diags);
}

void art_print_colors(const Palettes *palettes, const Drawing *drawing) {
    printf("Palettes:");
    for (unsigned i = 0; i < PALETTE_ENTRIES; i++)
        printf("%s$%02X", i % PALETTE_SLOTS ? " " : "  ", palettes->colors[i]);
    putchar('\n');
    if (drawing->match.palette_name) printf("Every colour is in the %s palette.\n", drawing->match.palette_name);
    if (drawing->match.max_error > 0)
        printf("Colours became the nearest NES colours; the worst error is %.1f.\n", drawing->match.max_error);
}

void art_add_colors(json_t *report, const Palettes *palettes, const Drawing *drawing) {
    json_t *colors = json_array();
    for (unsigned i = 0; i < PALETTE_ENTRIES; i++) json_array_append_new(colors, json_integer(palettes->colors[i]));
    json_object_set_new(report, "palettes", colors);
    json_object_set_new(report, "drawn_with",
                        drawing->match.palette_name ? json_string(drawing->match.palette_name) : json_null());
}
