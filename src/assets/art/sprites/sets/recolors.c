/* Finds the sheets that are another sheet in other colours. They take its cut, and so its tiles. */
#include <string.h>

#include "assets/art/sprites/sets/planner.h"

static bool has_same_place(const SheetFrame *a, const SheetFrame *b) {
    return a->width == b->width && a->height == b->height && a->left == b->left && a->top == b->top;
}

static const uint8_t *row_of(const Sheet *sheet, const SheetFrame *frame, uint32_t y) {
    return sheet->drawing.colors + (size_t)(frame->y + y) * sheet->drawing.width + frame->x;
}

/* Whether each colour of `from` is one colour in `to`, frame by frame. `colors` then says which, or has NO_COLOR. */
static bool map_colors(const Sheet *from, const Sheet *to, uint8_t colors[CLEAR + 1]) {
    if (to->frames.count > from->frames.count || to->anchor_x != from->anchor_x || to->anchor_y != from->anchor_y)
        return false;
    memset(colors, NO_COLOR, CLEAR);
    colors[CLEAR] = CLEAR;
    for (uint32_t number = 0; number < to->frames.count; number++) {
        const SheetFrame *source = &from->frames.items[number], *target = &to->frames.items[number];
        if (!has_same_place(source, target) || source->placed.count || target->placed.count) return false;
        for (uint32_t y = 0; y < source->height; y++) {
            const uint8_t *old = row_of(from, source, y), *new = row_of(to, target, y);
            for (uint32_t x = 0; x < source->width; x++) {
                if (colors[old[x]] == NO_COLOR && new[x] != CLEAR) colors[old[x]] = new[x];
                if (colors[old[x]] != new[x]) return false;
            }
        }
    }
    return true;
}

static bool is_recolor(const Planner *planner, uint32_t original, uint32_t sheet) {
    uint8_t colors[CLEAR + 1];
    const Sheet *target = planner_sheet(planner, sheet);
    return !(planner->request->names_entries && target->drawing.entries) &&
           map_colors(planner_sheet(planner, original), target, colors);
}

/* A recolouring may join two colours, so the sheet with more of them is the original, even if it is declared later. */
bool find_recolors(Planner *planner) {
    bool has_any = false;
    for (uint32_t sheet = 0; sheet < planner->request->sheet_count; sheet++) {
        SheetState *states = planner->sheets;
        for (uint32_t other = 0; other < sheet && states[sheet].set_count && states[sheet].original == sheet; other++) {
            if (states[other].original != other || !states[other].set_count) continue;
            if (is_recolor(planner, other, sheet))
                states[sheet].original = other;
            else if (is_recolor(planner, sheet, other))
                for (uint32_t kin = 0; kin < sheet; kin++)
                    states[kin].original = states[kin].original == other ? sheet : states[kin].original;
            else
                continue;
            has_any = true;
        }
    }
    return has_any;
}

Palettes recolor_palettes(const Planner *planner, uint32_t sheet, const Palettes *of_original) {
    uint8_t colors[CLEAR + 1] = {0};
    map_colors(planner_sheet(planner, planner->sheets[sheet].original), planner_sheet(planner, sheet), colors);
    Palettes palettes = *of_original;
    for (unsigned i = 0; i < PALETTE_ENTRIES; i++)
        if (palettes.colors[i] != NO_COLOR) palettes.colors[i] = colors[palettes.colors[i]];
    return palettes;
}
