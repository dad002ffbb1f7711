/* nespas color compose. */
#include <string.h>
#include <strings.h>

#include "tools/cli/art/board_options.h"
#include "tools/cli/art/picture_options.h"
#include "tools/host/file.h"

static bool read_layer(Invocation *invocation, const char *path, Picture *layer, const char *rear_path,
                       const Picture *rear) {
    if (!read_png_file(invocation, path, layer)) return false;
    Diags *diags = invocation->diags;
    if (!layer->numbers) {
        diag_remedy(
            diag_add_file(diags, DIAG_COLOR_BOARD_LAYER, path, "a layer needs pixel numbers, but this has colours"),
            "save it as an indexed or an 8-bit grey PNG");
        return false;
    }
    if (layer->width != rear->width || layer->height != rear->height) {
        diag_remedy(diag_add_file(diags, DIAG_COLOR_BOARD_LAYER, path, "this layer is %ux%u, but %s is %ux%u",
                                  layer->width, layer->height, rear_path, rear->width, rear->height),
                    "give every layer the same size");
        return false;
    }
    for (uint32_t i = 0; i < layer->width * layer->height; i++) {
        if (layer->numbers[i] < COLOR_BOARD_ROW_ENTRIES) continue;
        diag_remedy(diag_add_file(diags, DIAG_COLOR_BOARD_LAYER, path,
                                  "pixel (%u,%u) is %u, but a layer's output is 0 to 15", i % layer->width,
                                  i / layer->width, layer->numbers[i]),
                    "use only the first 16 entries of the picture's palette");
        return false;
    }
    return true;
}

static int find_layer_paths(Invocation *invocation, const LoadedBoard *loaded, const char **paths) {
    const ColorBoard *board = &loaded->board;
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

static int run(Invocation *invocation) {
    const char *output = option_value(invocation, "output", NULL), *paths[COLOR_BOARD_MOST_LAYERS] = {0};
    if (!output) return command_misuse(invocation, "it needs '-o PNG'");
    LoadedBoard loaded = {0};
    int status = load_board(invocation, &loaded);
    if (status) return status;
    const ColorBoard *board = &loaded.board;
    if (!board->layers.count) return command_misuse(invocation, "%s describes no layers to mix", loaded.name);
    long top = (long)board->visible.first_line;
    if (!option_integer(invocation, "top", 0, UINT16_MAX, &top) || find_layer_paths(invocation, &loaded, paths))
        return STATUS_MISUSE;

    Picture layers[COLOR_BOARD_MOST_LAYERS] = {0}, *rear = &layers[board->layers.count - 1];
    for (uint32_t i = board->layers.count; i-- > 0;)
        if (paths[i] && !read_layer(invocation, paths[i], &layers[i], paths[board->layers.count - 1], rear))
            return command_report(invocation->diags);
    for (uint32_t at = 0; at < rear->width * rear->height; at++) {
        uint8_t outputs[COLOR_BOARD_MOST_LAYERS];
        for (uint32_t i = 0; i < board->layers.count; i++)
            outputs[i] = paths[i] ? layers[i].numbers[at] : (uint8_t)board->layers.items[i].clear;
        rear->pixels[at] =
            loaded.colors[color_board_address(board, outputs, at % rear->width, (uint32_t)top + at / rear->width)];
    }
    file_write(invocation->diags, output, png_encode_rgb(invocation->arena, rear->width, rear->height, rear->pixels));
    return STATUS_DONE;
}

static const Option options[] = {{"layer", 0, "NAME=PNG...", "what a layer puts out, as pixel numbers 0 to 15"},
                                 {"top", 0, "LINE", "the scan line of row 0 (default: the first visible one)"},
                                 {"output", 'o', "PNG", "the picture to write"},
                                 {0}};

const Command color_compose_command = {
    .name = "color compose",
    .operands = "BOARD",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Mix layers into a picture as an arcade board does",
    .example = "nespas color compose polepos --prom r.bin g.bin b.bin --layer picture=road.png -o frame.png",
    .options = {prom_options, options},
    .run = run,
};
