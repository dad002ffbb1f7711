#include "assets/text/border.h"

#include "assets/color/oklab.h"

enum { SIDE = 3 * TILE_SIDE, LEAST_INK_CONTRAST = 40, LIGHT_PAPER = 60 };

/* The top left of the frame, which is mirrored for the rest, and then the signs. */
static const char *const STANDARD[] = {
    "             #                      ", //
    "   ######### ##                     ", //
    "  ##++++++++ ###    #######    #    ", //
    " ##+         ####    #####    ###   ", //
    " #+          ###      ###    #####  ", //
    " #+          ##        #    ####### ", //
    " #+          #                      ", //
    " #+                                 ", //
};

enum { STANDARD_FRAME_WIDTH = 12 };

static uint8_t role_of(char drawn) { return drawn == '#' ? ROLE_INK : drawn == '+' ? ROLE_TRIM : ROLE_PAPER; }

static void cut_frame(const uint8_t *roles, Border *border) {
    for (unsigned tile = 0; tile < BORDER_CURSOR; tile++) {
        uint8_t slots[TILE_PIXELS] = {ROLE_PAPER};
        for (unsigned i = 0; i < TILE_PIXELS && tile != BORDER_PAPER; i++)
            slots[i] = roles[(tile / 3 * TILE_SIDE + i / TILE_SIDE) * SIDE + tile % 3 * TILE_SIDE + i % TILE_SIDE];
        border->tiles[tile] = pattern_from_slots(slots);
    }
}

Border border_standard(void) {
    Border border = {
        .colors = {[ROLE_PAPER] = NES_BLACK, [ROLE_SHADOW] = 0x00, [ROLE_TRIM] = 0x11, [ROLE_INK] = NES_WHITE}};
    uint8_t roles[SIDE * SIDE];
    for (unsigned y = 0; y < SIDE; y++)
        for (unsigned x = 0; x < SIDE; x++)
            roles[y * SIDE + x] = role_of(STANDARD[MIN(MIN(y, SIDE - 1 - y), TILE_SIDE - 1U)][MIN(x, SIDE - 1 - x)]);
    cut_frame(roles, &border);
    for (unsigned sign = 0; sign < BORDER_TILE_COUNT - BORDER_CURSOR; sign++) {
        uint8_t slots[TILE_PIXELS];
        for (unsigned i = 0; i < TILE_PIXELS; i++)
            slots[i] = role_of(STANDARD[i / TILE_SIDE][STANDARD_FRAME_WIDTH + sign * TILE_SIDE + i % TILE_SIDE]);
        border.tiles[BORDER_CURSOR + sign] = pattern_from_slots(slots);
    }
    return border;
}

static uint8_t middle_color(const Drawing *drawing, unsigned pixel) {
    return drawing->colors[(TILE_SIDE + pixel / TILE_SIDE) * SIDE + TILE_SIDE + pixel % TILE_SIDE];
}

static uint8_t find_paper(const Drawing *drawing) {
    unsigned counts[CLEAR + 1] = {0};
    uint8_t paper = middle_color(drawing, 0);
    for (unsigned i = 0; i < TILE_PIXELS; i++)
        if (++counts[middle_color(drawing, i)] > counts[paper]) paper = middle_color(drawing, i);
    return paper == CLEAR ? NES_BLACK : paper;
}

/* CLEAR if the set is empty. */
static uint8_t farthest_in_lightness(const LabPalette *lab, ColorSet colors, uint8_t from, int *contrast) {
    uint8_t farthest = CLEAR;
    *contrast = -1;
    for (unsigned color = 0; color < NES_COLOR_COUNT; color++) {
        int difference = (int)lab->colors[color].l - (int)lab->colors[from].l;
        if (difference < 0) difference = -difference;
        if (!(colors & color_bit(color)) || difference <= *contrast) continue;
        farthest = (uint8_t)color;
        *contrast = difference;
    }
    return farthest;
}

/* That of a mark in the middle tile; else the frame's clearest colour; else white or black, if there is room. */
static uint8_t find_ink(const Drawing *drawing, ColorSet others, uint8_t paper) {
    MasterPalette master = master_palette(PPU_2C02);
    LabPalette lab = lab_palette(&master);
    ColorSet marked = 0;
    for (unsigned i = 0; i < TILE_PIXELS; i++) marked |= color_bit(middle_color(drawing, i)) & others;
    int contrast;
    uint8_t ink = farthest_in_lightness(&lab, marked ? marked : others, paper, &contrast);
    if (marked || contrast >= LEAST_INK_CONTRAST || color_set_size(others) == ROLE_COUNT - 1) return ink;
    return lab.colors[paper].l > LIGHT_PAPER ? NES_BLACK : NES_WHITE;
}

bool border_read(ArtFiles *files, const char *path, Border *border) {
    Drawing drawing;
    if (!art_read_background(files, path, false, &drawing)) return false;
    if (drawing.width != SIDE || drawing.height != SIDE) {
        diag_remedy(diag_add_file(files->diags, DIAG_PICTURE_SIZE, path,
                                  "the picture is %ux%u, but a window's frame is 24x24", drawing.width, drawing.height),
                    "draw a window of 3 by 3 tiles: four corners, four edges and the paper");
        return false;
    }
    *border = border_standard();
    uint8_t paper = border->colors[ROLE_PAPER] = find_paper(&drawing);
    ColorSet others = 0;
    for (unsigned i = 0; i < SIDE * SIDE; i++) others |= color_bit(drawing.colors[i]) & ~color_bit(paper);
    if (color_set_size(others) >= ROLE_COUNT) {
        diag_remedy(diag_add_file(files->diags, DIAG_CELL_COLORS, path,
                                  "the frame has %u colours beside its paper's, %s, and a palette has room for 3",
                                  color_set_size(others), color_set_text(files->arena, others)),
                    "draw it in fewer, without smoothing");
        return false;
    }
    border->colors[ROLE_INK] = find_ink(&drawing, others, paper);
    others &= ~color_bit(border->colors[ROLE_INK]);
    for (unsigned role = ROLE_TRIM; others; role--, others &= others - 1)
        border->colors[role] = color_set_first(others);
    uint8_t role_of_color[CLEAR + 1] = {ROLE_PAPER}, roles[SIDE * SIDE];
    for (unsigned role = ROLE_SHADOW; role < ROLE_COUNT; role++) role_of_color[border->colors[role]] = (uint8_t)role;
    role_of_color[paper] = ROLE_PAPER;
    for (unsigned i = 0; i < SIDE * SIDE; i++) roles[i] = role_of_color[drawing.colors[i]];
    cut_frame(roles, border);
    return true;
}
