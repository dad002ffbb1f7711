/* nespas color palette, board, compose and port. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "art/swatches.h"
#include "base/path.h"
#include "cli/picture_options.h"
#include "color/board_file.h"
#include "color/port.h"
#include "host/file.h"

enum { PROM_FILE_LIMIT_BYTES = 16 << 20, MOST_COLORS_LISTED = 256 };

typedef struct {
    const char *name;
    Board board;
    Rgb *colors;
} LoadedBoard;

static const Option table_options[] = {
    {"output", 'o', "FILE", "write the colours as .pal (raw), .gpl (GIMP, Aseprite) or .png"}, JSON_OPTION, {0}};
static const Option prom_options[] = {{"prom", 0, "FILE...", "the PROM dumps, in the board's order"}, {0}};

static json_t *json_color(Rgb rgb) { return json_sprintf("#%06X", rgb); }

static json_t *json_table(const Rgb *colors, uint32_t count, uint32_t distinct) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) json_array_append_new(list, json_color(colors[i]));
    return json_pack("{so si}", "colors", list, "distinct", (int)distinct);
}

static void print_table(const Rgb *colors, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (i % 16 == 0) printf("$%0*X ", count > 256 ? 4 : 2, i);
        printf(" %06X%s", colors[i], i % 16 == 15 || i + 1 == count ? "\n" : "");
    }
}

static int write_table(Invocation *invocation, const char *name, const Rgb *colors, uint32_t count) {
    const char *path = option_value(invocation, "output", NULL);
    if (!path) return STATUS_DONE;
    Bytes content;
    if (path_has_extension(path, ".pal"))
        content = swatches_pal(invocation->arena, colors, count);
    else if (path_has_extension(path, ".gpl"))
        content = swatches_gpl(invocation->arena, name, colors, count);
    else if (path_has_extension(path, ".png"))
        content = swatches_png(invocation->arena, colors, NULL, count);
    else
        return command_misuse(invocation, "'%s' must end in .pal, .gpl or .png", path);
    return file_write(invocation->diags, path, content) ? STATUS_DONE : command_report(invocation->diags);
}

static bool option_real(const Invocation *invocation, const char *name, double least, double most, double *number) {
    const char *value = option_value(invocation, name, NULL);
    if (!value) return true;
    char *end;
    *number = strtod(value, &end);
    if (end != value && !*end && *number >= least && *number <= most) return true;
    command_misuse(invocation, "'--%s' takes a number from %g to %g, not '%s'", name, least, most, value);
    return false;
}

static int run_palette(Invocation *invocation) {
    static const char *const chips[] = {[PPU_2C02] = "2C02", [PPU_2C07] = "2C07", [PPU_2C03] = "2C03"};
    const char *name = option_value(invocation, "ppu", chips[PPU_2C02]);
    unsigned chip = 0;
    while (chip < COUNT_OF(chips) && strcasecmp(name, chips[chip]) != 0) chip++;
    if (chip == COUNT_OF(chips))
        return command_misuse(invocation, "unknown PPU '%s'; choose 2c02 (NTSC), 2c07 (PAL) or 2c03 (RGB)", name);
    Television television = {.saturation = 1};
    if (!option_real(invocation, "hue", -360, 360, &television.hue_degrees) ||
        !option_real(invocation, "saturation", 0, 10, &television.saturation) ||
        !option_real(invocation, "skew", -30, 30, &television.skew_degrees))
        return STATUS_MISUSE;

    MasterPalette master = master_palette_tuned((PpuChip)chip, television);
    uint32_t count = option_given(invocation, "emphasis") ? MASTER_COLOR_COUNT : NES_COLOR_COUNT;
    int status = write_table(invocation, chips[chip], master.colors, count);
    if (status) return status;
    Interner distinct = {.arena = invocation->arena, .key_bytes = sizeof(Rgb)};
    for (uint32_t i = 0; i < count; i++) interner_add(&distinct, &master.colors[i]);
    if (option_given(invocation, "json")) {
        print_json_report(json_table(master.colors, count, interner_count(&distinct)));
        return STATUS_DONE;
    }
    if (!option_given(invocation, "output")) print_table(master.colors, count);
    printf("%s: %u entries, %u distinct colours\n", chips[chip], count, interner_count(&distinct));
    return STATUS_DONE;
}

static int read_proms(Invocation *invocation, LoadedBoard *loaded) {
    const Board *board = &loaded->board;
    ARRAY(const char *) paths = {0};
    ARRAY_FOR (given, &invocation->options)
        if (!strcmp(given->option->name, "prom")) ARRAY_PUSH(invocation->arena, &paths, given->value);
    if (paths.count != board->proms.count) {
        Text names = {.arena = invocation->arena};
        ARRAY_FOR (name, &board->proms) text_printf(&names, "%s%s", names.length ? ", " : "", *name);
        return command_misuse(invocation, "%s has %u PROM%s (%s), but '--prom' gives %u", loaded->name,
                              board->proms.count, board->proms.count == 1 ? "" : "s", text_string(&names), paths.count);
    }
    Bytes *proms = ARENA_ARRAY(invocation->arena, Bytes, paths.count);
    for (uint32_t i = 0; i < paths.count; i++) {
        if (!file_read(invocation->diags, paths.items[i], PROM_FILE_LIMIT_BYTES, &proms[i]) ||
            proms[i].size == board->entry_count)
            continue;
        Diag *diag = diag_add_file(invocation->diags, DIAG_PROM_SIZE, paths.items[i],
                                   "PROM '%s' of %s has %u entries, but this file has %zu bytes", board->proms.items[i],
                                   loaded->name, board->entry_count, proms[i].size);
        diag_remedy(diag, "give a raw dump with one byte an entry, also for a PROM of 4 bits");
    }
    if (invocation->diags->error_count) return command_report(invocation->diags);
    loaded->colors = board_colors(invocation->arena, board, proms);
    return STATUS_DONE;
}

static int load_board(Invocation *invocation, LoadedBoard *loaded) {
    const char *name = loaded->name = invocation->operands.items[0];
    Bytes text = board_built_in(name);
    if (!text.size && !strpbrk(name, "./") && !file_exists(name)) {
        command_misuse(invocation, "unknown board '%s'; give a board file, or " BOARD_BUILT_IN_NAMES, name);
        return STATUS_MISUSE;
    }
    if ((!text.size && !file_read(invocation->diags, name, BOARD_FILE_LIMIT_BYTES, &text)) ||
        !board_parse(invocation->diags, name, text, &loaded->board))
        return command_report(invocation->diags);
    return read_proms(invocation, loaded);
}

static void print_reason(uint32_t count, const char *reason) {
    if (count) printf("%7u %s\n", count, reason);
}

static int run_board(Invocation *invocation) {
    LoadedBoard loaded = {0};
    int status = load_board(invocation, &loaded);
    uint32_t count = loaded.board.entry_count;
    if (!status) status = write_table(invocation, loaded.name, loaded.colors, count);
    if (status) return status;
    BoardCensus census = board_census(&loaded.board, loaded.colors, *invocation->arena);
    if (option_given(invocation, "json")) {
        json_t *report = json_table(loaded.colors, count, census.distinct);
        json_object_set_new(report, "entries",
                            json_pack("{si si si si si}", "blanked", (int)census.blanked, "in_copied_rows",
                                      (int)census.in_copied_rows, "unreachable", (int)census.unreachable, "repeated",
                                      (int)census.repeated, "visible", (int)census.visible));
        print_json_report(report);
        return STATUS_DONE;
    }
    if (!option_given(invocation, "output")) print_table(loaded.colors, count);
    printf("%s: %u entries, %u distinct colours\n", loaded.name, count, census.distinct);
    print_reason(census.blanked, "entries are read only while the picture is blanked");
    print_reason(census.in_copied_rows, "are in rows of 16 that repeat an earlier row");
    print_reason(census.unreachable, "are never selected by the mixer");
    print_reason(census.repeated, "repeat the colour of another entry");
    print_reason(census.visible, "are left: the colours that the picture can show");
    return STATUS_DONE;
}

static bool read_layer(Invocation *invocation, const char *path, Picture *layer, const char *rear_path,
                       const Picture *rear) {
    if (!read_png_file(invocation, path, layer)) return false;
    Diags *diags = invocation->diags;
    if (!layer->numbers) {
        diag_remedy(diag_add_file(diags, DIAG_BOARD_LAYER, path, "a layer needs pixel numbers, but this has colours"),
                    "save it as an indexed or an 8-bit grey PNG");
        return false;
    }
    if (layer->width != rear->width || layer->height != rear->height) {
        diag_remedy(diag_add_file(diags, DIAG_BOARD_LAYER, path, "this layer is %ux%u, but %s is %ux%u", layer->width,
                                  layer->height, rear_path, rear->width, rear->height),
                    "give every layer the same size");
        return false;
    }
    for (uint32_t i = 0; i < layer->width * layer->height; i++) {
        if (layer->numbers[i] < BOARD_ROW_ENTRIES) continue;
        diag_remedy(diag_add_file(diags, DIAG_BOARD_LAYER, path, "pixel (%u,%u) is %u, but a layer's output is 0 to 15",
                                  i % layer->width, i / layer->width, layer->numbers[i]),
                    "use only the first 16 entries of the picture's palette");
        return false;
    }
    return true;
}

static int find_layer_paths(Invocation *invocation, const LoadedBoard *loaded, const char **paths) {
    const Board *board = &loaded->board;
    Text names = {.arena = invocation->arena};
    ARRAY_FOR (layer, &board->layers) text_printf(&names, "%s%s", names.length ? ", " : "", layer->name);
    ARRAY_FOR (given, &invocation->options) {
        if (strcmp(given->option->name, "layer") != 0) continue;
        int length = (int)strcspn(given->value, "=");
        if (!given->value[length])
            return command_misuse(invocation, "'--layer' takes NAME=PNG, not '%s'", given->value);
        const char *name = string_format(invocation->arena, "%.*s", length, given->value);
        uint32_t i = 0;
        while (i < board->layers.count && strcasecmp(name, board->layers.items[i].name) != 0) i++;
        if (i == board->layers.count)
            return command_misuse(invocation, "%s has no layer '%s'; it has %s", loaded->name, name,
                                  text_string(&names));
        if (paths[i]) return command_misuse(invocation, "the layer '%s' is given twice", name);
        paths[i] = given->value + length + 1;
    }
    if (paths[board->layers.count - 1]) return STATUS_DONE;
    return command_misuse(invocation, "it needs the rearmost layer: '--layer %s=PNG'", ARRAY_LAST(&board->layers).name);
}

static int run_compose(Invocation *invocation) {
    const char *output = option_value(invocation, "output", NULL), *paths[BOARD_MOST_LAYERS] = {0};
    if (!output) return command_misuse(invocation, "it needs '-o PNG'");
    LoadedBoard loaded = {0};
    int status = load_board(invocation, &loaded);
    if (status) return status;
    const Board *board = &loaded.board;
    if (!board->layers.count) return command_misuse(invocation, "%s describes no layers to mix", loaded.name);
    long top = board->visible.first_line;
    if (!option_integer(invocation, "top", 0, UINT16_MAX, &top) || find_layer_paths(invocation, &loaded, paths))
        return STATUS_MISUSE;

    Picture layers[BOARD_MOST_LAYERS] = {0}, *rear = &layers[board->layers.count - 1];
    for (uint32_t i = board->layers.count; i-- > 0;)
        if (paths[i] && !read_layer(invocation, paths[i], &layers[i], paths[board->layers.count - 1], rear))
            return command_report(invocation->diags);
    for (uint32_t at = 0; at < rear->width * rear->height; at++) {
        uint8_t outputs[BOARD_MOST_LAYERS];
        for (uint32_t i = 0; i < board->layers.count; i++)
            outputs[i] = paths[i] ? layers[i].numbers[at] : (uint8_t)board->layers.items[i].clear;
        rear->pixels[at] =
            loaded.colors[board_address(board, outputs, at % rear->width, (uint32_t)top + at / rear->width)];
    }
    file_write(invocation->diags, output, png_encode_rgb(invocation->arena, rear->width, rear->height, rear->pixels));
    return STATUS_DONE;
}

static double hundredths(double value) { return round(value * 100) / 100; }

static void report_port(const Invocation *invocation, const Port *port, const MasterPalette *master) {
    if (option_given(invocation, "json")) {
        json_t *list = json_array();
        for (const PortedColor *color = port->colors; color < port->colors + port->count; color++)
            json_array_append_new(list,
                                  json_pack("{so si si sf}", "rgb", json_color(color->rgb), "count", (int)color->count,
                                            "nes", color->nes, "error", hundredths(color->error)));
        print_json_report(json_pack("{so si si sf sf}", "colors", list, "distinct", (int)port->count, "nes_distinct",
                                    (int)port->nes_count, "mean_error", hundredths(port->mean_error), "max_error",
                                    hundredths(port->max_error)));
        return;
    }
    puts("Source     Count  NES  Shown as  Error");
    for (uint32_t i = 0; i < MIN(port->count, (uint32_t)MOST_COLORS_LISTED); i++) {
        const PortedColor *color = &port->colors[i];
        printf("#%06X %8u  $%02X  #%06X  %6.2f\n", color->rgb, color->count, color->nes, master->colors[color->nes],
               color->error);
    }
    if (port->count > MOST_COLORS_LISTED) printf("and %u more, which --json lists\n", port->count - MOST_COLORS_LISTED);
    printf("%u distinct colours become %u NES colours; mean error %.2f, worst %.2f\n", port->count, port->nes_count,
           port->mean_error, port->max_error);
}

static const PortedColor *ported(const Port *port, Rgb rgb) {
    return &port->colors[interner_find(&port->sources, &rgb)];
}

static int port_board(Invocation *invocation, const MasterPalette *master, Port *port, Bytes *png) {
    LoadedBoard loaded = {0};
    int status = load_board(invocation, &loaded);
    if (status) return status;
    uint32_t count = loaded.board.entry_count;
    port_colors(invocation->arena, loaded.colors, count, master, port);
    if (!png) return STATUS_DONE;
    uint8_t *labels = ARENA_ARRAY(invocation->arena, uint8_t, count);
    for (uint32_t i = 0; i < count; i++) {
        labels[i] = ported(port, loaded.colors[i])->nes;
        loaded.colors[i] = master->colors[labels[i]];
    }
    *png = swatches_png(invocation->arena, loaded.colors, labels, count);
    return STATUS_DONE;
}

/* Clear pixels have no colour, and stay clear. */
static int port_picture(Invocation *invocation, const MasterPalette *master, Port *port, Bytes *png) {
    const char *path = invocation->operands.items[0];
    Picture picture;
    if (!read_png_file(invocation, path, &picture)) return command_report(invocation->diags);
    size_t count = (size_t)picture.width * picture.height, opaque_count = 0;
    Rgb *opaque = ARENA_ARRAY(invocation->arena, Rgb, count);
    for (size_t i = 0; i < count; i++)
        if (!rgba_is_clear(picture.pixels[i])) opaque[opaque_count++] = rgba_color(picture.pixels[i]);
    if (!port_colors(invocation->arena, opaque, opaque_count, master, port)) {
        diag_remedy(diag_add_file(invocation->diags, DIAG_PICTURE_SIZE, path,
                                  "the picture has more than the limit of %d colours", PORT_MOST_COLORS),
                    "scale it down, or reduce its colours");
        return STATUS_FAULT;
    }
    if (!png) return STATUS_DONE;
    for (Rgba *pixel = picture.pixels; pixel < picture.pixels + count; pixel++)
        *pixel = rgba_is_clear(*pixel) ? 0 : 0xFF000000 | master->colors[ported(port, rgba_color(*pixel))->nes];
    *png = (opaque_count < count ? png_encode_rgba : png_encode_rgb)(invocation->arena, picture.width, picture.height,
                                                                     picture.pixels);
    return STATUS_DONE;
}

static int run_port(Invocation *invocation) {
    const char *source = invocation->operands.items[0], *output = option_value(invocation, "output", NULL);
    MasterPalette master;
    if (!read_master_option(invocation, &master)) return command_report(invocation->diags);
    bool is_board =
        option_given(invocation, "prom") || board_built_in(source).size || path_has_extension(source, ".board");
    Port port = {0};
    Bytes png = {0};
    int status = (is_board ? port_board : port_picture)(invocation, &master, &port, output ? &png : NULL);
    if (!status && (!output || file_write(invocation->diags, output, png))) report_port(invocation, &port, &master);
    return status;
}

static const Option palette_options[] = {
    {"ppu", 0, "CHIP", "2c02 (NTSC, the default), 2c07 (PAL) or 2c03 (RGB)"},
    {"emphasis", 0, NULL, "all 512 colours, with every combination of emphasis bits"},
    {"hue", 0, "DEGREES", "turn every hue, as a television's tint knob does"},
    {"saturation", 0, "X", "scale the saturation (default 1)"},
    {"skew", 0, "DEGREES", "turn each brighter row further; a 2C02G has about -5"},
    {0}};
static const Option compose_options[] = {{"layer", 0, "NAME=PNG...", "what a layer puts out, as pixel numbers 0 to 15"},
                                         {"top", 0, "LINE", "the scan line of row 0 (default: the first visible one)"},
                                         {"output", 'o', "PNG", "the picture to write"},
                                         {0}};
static const Option port_options[] = {
    MASTER_OPTION, {"output", 'o', "PNG", "write the picture, or the board's table, in NES colours"}, JSON_OPTION, {0}};

const Command color_palette_command = {
    .name = "color palette",
    .operands = "",
    .summary = "Compute a PPU's colours from its video signal",
    .example = "nespas color palette --ppu 2c02 -o nes.gpl",
    .options = {palette_options, table_options},
    .run = run_palette,
};

const Command color_board_command = {
    .name = "color board",
    .operands = "BOARD",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Compute an arcade board's colours from its PROMs and resistors",
    .example = "nespas color board polepos --prom red.bin green.bin blue.bin -o table.png\n\n"
               "BOARD is a board file, or " BOARD_BUILT_IN_NAMES ".",
    .options = {prom_options, table_options},
    .run = run_board,
};

const Command color_compose_command = {
    .name = "color compose",
    .operands = "BOARD",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Mix layers into a picture as an arcade board does",
    .example = "nespas color compose polepos --prom r.bin g.bin b.bin --layer picture=road.png -o frame.png",
    .options = {prom_options, compose_options},
    .run = run_compose,
};

const Command color_port_command = {
    .name = "color port",
    .operands = "BOARD|PNG",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Find the nearest NES colours for a board or a picture",
    .example = "nespas color port frame.png -o frame-nes.png",
    .options = {prom_options, port_options},
    .run = run_port,
};
