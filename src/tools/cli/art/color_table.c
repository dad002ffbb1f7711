#include "tools/cli/art/color_table.h"

#include <stdio.h>

#include "assets/art/palettes/swatches.h"
#include "base/path.h"
#include "tools/host/file.h"

const Option color_table_options[] = {
    {"output", 'o', "FILE", "write the colours as .pal (raw), .gpl (GIMP, Aseprite) or .png"}, JSON_OPTION, {0}};

json_t *color_json(Rgb rgb) { return json_sprintf("#%06X", rgb); }

json_t *color_table_json(const Rgb *colors, uint32_t count, uint32_t distinct) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) json_array_append_new(list, color_json(colors[i]));
    return json_pack("{so si}", "colors", list, "distinct", (int)distinct);
}

void color_table_print(const Rgb *colors, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (i % 16 == 0) printf("$%0*X ", count > 256 ? 4 : 2, i);
        printf(" %06X%s", colors[i], i % 16 == 15 || i + 1 == count ? "\n" : "");
    }
}

int color_table_write(Invocation *invocation, const char *name, const Rgb *colors, uint32_t count) {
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
