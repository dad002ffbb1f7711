#include "assets/color/port.h"

#include "assets/color/oklab.h"

bool port_colors(Arena *arena, const Rgb *colors, size_t count, const MasterPalette *master, Port *port) {
    *port = (Port){.sources = {.arena = arena, .key_bytes = sizeof(Rgb)}};
    for (size_t i = 0; i < count; i++)
        if (interner_add(&port->sources, &colors[i]) >= PORT_MOST_COLORS) return false;
    port->count = interner_count(&port->sources);
    port->colors = ARENA_ARRAY(arena, PortedColor, port->count);
    LabPalette palette = lab_palette(master);
    uint64_t chosen = 0;
    for (uint32_t i = 0; i < port->count; i++) {
        PortedColor *color = &port->colors[i];
        *color = (PortedColor){.rgb = port->sources.words.items[i], .count = port->sources.uses.items[i]};
        Lab lab = lab_from_rgb(color->rgb);
        color->nes = lab_nearest_color(&palette, lab);
        color->error = lab_distance(lab, palette.colors[color->nes]);
        chosen |= (uint64_t)1 << color->nes;
        port->mean_error += color->error * color->count / (double)count;
        port->max_error = MAX(port->max_error, color->error);
    }
    port->nes_count = (uint32_t)__builtin_popcountll(chosen);
    return true;
}
