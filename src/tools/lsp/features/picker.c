/* The swatch beside each colour, and the editor's colour picker. */
#include <math.h>

#include "assets/color/oklab.h"
#include "tools/lsp/features/colors.h"
#include "tools/lsp/request.h"

enum { CHOICES_OFFERED = 4 };

json_t *color_write(Rgb rgb) {
    return json_pack("{s:f, s:f, s:f, s:f}", "red", rgb_red(rgb) / 255.0, "green", rgb_green(rgb) / 255.0, "blue",
                     rgb_blue(rgb) / 255.0, "alpha", 1.0);
}

json_t *answer_colors(Request *request) {
    Swatches swatches = colors_find(request->analysis, request->file);
    json_t *list = json_array();
    ARRAY_FOR (swatch, &swatches)
        json_array_append_new(list, json_pack("{s:o, s:o}", "range", analysis_range(request->analysis, swatch->span),
                                              "color", color_write(request->palette->colors[swatch->color])));
    return list;
}

static unsigned channel(json_t *color, const char *name) {
    return (unsigned)lround(255 * fmin(fmax(json_number_value(json_object_get(color, name)), 0), 1));
}

static json_t *choice(Request *request, uint8_t color) {
    const char *text = string_format(request->arena, "$%02X", color);
    return json_pack("{s:s, s:{s:O?, s:s}}", "label", text, "textEdit", "range",
                     json_object_get(request->params, "range"), "newText", text);
}

/* The colour that stands there now, if it looks like the one asked about: $20 and $30 are both white. */
static int present_twin(Request *request, Rgb rgb) {
    uint32_t offset;
    if (!position_read(&request->analysis->sources, request->file,
                       json_object_get(json_object_get(request->params, "range"), "start"), &offset))
        return -1;
    Swatches swatches = colors_find(request->analysis, request->file);
    ARRAY_FOR (swatch, &swatches)
        if (swatch->span.start == offset && request->palette->colors[swatch->color] == rgb) return swatch->color;
    return -1;
}

/* The nearest colours that the console has, the best first. */
json_t *answer_color_choice(Request *request) {
    json_t *color = json_object_get(request->params, "color"), *list = json_array();
    Rgb rgb = rgb_make(channel(color, "red"), channel(color, "green"), channel(color, "blue"));
    LabPalette palette = lab_palette(request->palette);
    int twin = present_twin(request, rgb);
    for (int i = 0; i < CHOICES_OFFERED; i++) {
        uint8_t nearest = !i && twin >= 0 ? (uint8_t)twin : lab_nearest_color(&palette, lab_from_rgb(rgb));
        json_array_append_new(list, choice(request, nearest));
        palette.colors[nearest].l = HUGE_VALF;
    }
    return list;
}
