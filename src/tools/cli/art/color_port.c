/* nespas color port. */
#include <math.h>
#include <stdio.h>

#include "assets/art/palettes/swatches.h"
#include "assets/color/port.h"
#include "base/path.h"
#include "tools/cli/art/board_options.h"
#include "tools/cli/art/color_table.h"
#include "tools/cli/art/picture_options.h"
#include "tools/host/file.h"

enum { MOST_COLORS_LISTED = 256 };

static double hundredths(double value) { return round(value * 100) / 100; }

static void report_port(const Invocation *invocation, const Port *port, const MasterPalette *master) {
    if (option_given(invocation, "json")) {
        json_t *list = json_array();
        for (const PortedColor *color = port->colors; color < port->colors + port->count; color++)
            json_array_append_new(list,
                                  json_pack("{so si si sf}", "rgb", color_json(color->rgb), "count", (int)color->count,
                                            "nes", color->nes, "error", hundredths(color->error)));
        command_print_json(json_pack("{so si si sf sf}", "colors", list, "distinct", (int)port->count, "nes_distinct",
                                     (int)port->nes_count, "mean_error", hundredths(port->mean_error), "max_error",
                                     hundredths(port->max_error)),
                           1);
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

static int run(Invocation *invocation) {
    const char *source = invocation->operands.items[0], *output = option_value(invocation, "output", NULL);
    MasterPalette master;
    if (!read_master_option(invocation, &master)) return command_report(invocation->diags);
    bool is_board =
        option_given(invocation, "prom") || color_board_built_in(source).size || path_has_extension(source, ".board");
    Port port = {0};
    Bytes png = {0};
    int status = (is_board ? port_board : port_picture)(invocation, &master, &port, output ? &png : NULL);
    if (!status && (!output || file_write(invocation->diags, output, png))) report_port(invocation, &port, &master);
    return status;
}

static const Option options[] = {
    MASTER_OPTION, {"output", 'o', "PNG", "write the picture, or the board's table, in NES colours"}, JSON_OPTION, {0}};

const Command color_port_command = {
    .name = "color port",
    .operands = "BOARD|PNG",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Find the nearest NES colours for a board or a picture",
    .example = "nespas color port frame.png -o frame-nes.png",
    .options = {prom_options, options},
    .run = run,
};
