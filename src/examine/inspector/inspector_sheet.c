/* Draws the inspector's picture, a panel at a time. */
#include "examine/inspector/inspector_state.h"
#include "examine/raster_map.h"

enum {
    WIDTH = 1424,
    MARGIN = 24,
    UPPER_Y = 100,
    LOWER_Y = 700,
    RIGHT_X = 776,
    INK_WINDOW = 0xFF40D0,
    INK_SPRITE_0 = 0xFFD040
};

static const struct {
    const char *label;
    Rgb ink;
} write_kinds[WRITE_KINDS] = {{"$2000 control", 0xFF5A50},     {"$2001 mask", 0xFFA030},
                              {"$2002 (read-only)", 0x909090}, {"$2003 OAM address", 0xB0A0FF},
                              {"$2004 OAM data", 0x8060FF},    {"$2005 scroll", 0x50E070},
                              {"$2006 address", 0x40C8FF},     {"$2007 data", 0xFFF060},
                              {"$4014 OAM DMA", 0xFF70D8},     {"cartridge", 0xFFFFFF}};

typedef struct {
    Canvas canvas;
    const Inspector *inspector;
    const Console *console;
    const Probe *probe;
    const Rgb *colors;
} Sheet;

static void heading(Sheet *sheet, int x, int y, const char *title, const char *caption) {
    canvas_text(&sheet->canvas, x, y - 46, 2, INK_TEXT, "%s", title);
    canvas_text(&sheet->canvas, x, y - 26, 1, INK_FAINT, "%s", caption);
}

enum { GREY_PALETTE = 8 };

static void draw_tile_row(Sheet *sheet, int x, int y, int scale, unsigned address, unsigned palette, bool is_flipped) {
    static const Rgb greys[4] = {0x000000, 0x606060, 0xB0B0B0, 0xFFFFFF};
    uint64_t pixels = ppu_row_pixels(probe_video(sheet->probe, address), probe_video(sheet->probe, address + 8));
    for (int i = 0; i < 8; i++, pixels >>= 8) {
        unsigned pixel = pixels & 3;
        if (palette != GREY_PALETTE && !pixel) continue;
        canvas_fill(&sheet->canvas, x + (is_flipped ? 7 - i : i) * scale, y, scale, scale,
                    palette == GREY_PALETTE ? greys[pixel]
                                            : sheet->colors[sheet->probe->ppu->palette[palette * 4 + pixel]]);
    }
}

static void draw_screen(Sheet *sheet, int x, int y) {
    heading(sheet, x, y, "Screen", "The background, from the nametables, with the sprites over or behind it.");
    const uint16_t *picture = console_picture(sheet->console);
    for (int i = 0; i < SCREEN_PIXELS; i++)
        canvas_fill(&sheet->canvas, x + i % SCREEN_WIDTH * 2, y + i / SCREEN_WIDTH * 2, 2, 2,
                    sheet->colors[picture[i]]);
    canvas_frame(&sheet->canvas, x, y, 512, 480, INK_RULE);
    const Ppu *ppu = sheet->probe->ppu;
    canvas_text(&sheet->canvas, x, y + 490, 1, INK_FAINT, "$2000 = $%02X: NMI %s, sprites 8x%u, $2007 steps by %d",
                ppu->control, ppu->control & CONTROL_NMI ? "on" : "off", ppu_sprite_height(ppu),
                ppu->control & CONTROL_STEP_32 ? 32 : 1);
    canvas_text(&sheet->canvas, x, y + 502, 1, INK_FAINT,
                "$2001 = $%02X: background %s, sprites %s, greyscale %s, emphasis %d", ppu->mask,
                ppu->mask & MASK_BACKGROUND ? "on" : "off", ppu->mask & MASK_SPRITES ? "on" : "off",
                ppu->mask & MASK_GREYSCALE ? "on" : "off", ppu->mask >> 5);
}

static bool continues(const LineScroll *above, const LineScroll *below) {
    return above->is_drawn && below->is_drawn && above->x == below->x && (above->y + 1) % 480 == below->y;
}

/* Each line is outlined where it was really drawn from, so a split screen shows as several windows. */
static void draw_scroll_window(Sheet *sheet, int x, int y) {
    const LineScroll *lines = sheet->inspector->lines;
    int parts = 0;
    for (int line = 0; line < SCREEN_HEIGHT; line++) {
        const LineScroll *scroll = &lines[line];
        if (!scroll->is_drawn || scroll->y >= 480) continue;
        bool is_top = line == 0 || !continues(scroll - 1, scroll);
        bool is_edge = is_top || line == SCREEN_HEIGHT - 1 || !continues(scroll, scroll + 1);
        bool is_alone = is_top && (line == SCREEN_HEIGHT - 1 || !continues(scroll, scroll + 1));
        for (int i = 0; i < SCREEN_WIDTH; i++)
            if ((is_edge && !is_alone) || i < 2 || i >= SCREEN_WIDTH - 2)
                canvas_fill(&sheet->canvas, x + (scroll->x + i) % 512, y + scroll->y - (is_edge && !is_top), 1,
                            1 + is_edge, INK_WINDOW);
        if (is_top && parts++ < 3)
            canvas_text(&sheet->canvas, x, y + 490 + parts * 12, 1, INK_WINDOW,
                        "From line %d the screen shows X %d, Y %d", line, scroll->x, scroll->y);
    }
    if (parts > 3) canvas_text(&sheet->canvas, x + 280, y + 526, 1, INK_WINDOW, "Further changes: %d", parts - 3);
}

/* Games change tiles and colours partway down. A row takes those of the line that showed it, else the top line's. */
static LineScroll look_of_row(const Sheet *sheet, unsigned table, int y) {
    const int32_t *pages = &sheet->probe->video_pages[8];
    const LineScroll *lines = sheet->inspector->lines;
    for (const LineScroll *line = lines; line < lines + SCREEN_HEIGHT; line++)
        if (line->is_drawn && line->y % SCREEN_HEIGHT == y &&
            pages[line->y / SCREEN_HEIGHT % 2 * 2 + (line->x + 128) / SCREEN_WIDTH % 2] == pages[table])
            return *line;
    LineScroll look = lines[0];
    if (!look.is_drawn) inspector_note_look(&look, sheet->probe);
    return look;
}

static void draw_nametable_row(Sheet *sheet, int left, int top, unsigned table, int y) {
    const Probe *probe = sheet->probe;
    LineScroll look = look_of_row(sheet, table, y);
    for (int column = 0; column < 32; column++) {
        unsigned address = table << 10 | (unsigned)(y / 8 * 32 + column),
                 tile = probe_video(probe, ppu_name_address(address));
        unsigned palette = probe_video(probe, ppu_attribute_address(address)) >> ppu_attribute_shift(address) & 3;
        const uint8_t *planes = probe->cells + look.pattern_pages[tile / 64] + tile % 64 * 16 + y % 8;
        uint64_t pixels = ppu_row_pixels(planes[0], planes[8]);
        for (int i = 0; i < 8; i++, pixels >>= 8)
            canvas_fill(&sheet->canvas, left + column * 8 + i, top + y, 1, 1,
                        sheet->colors[look.palette[pixels & 3 ? palette * 4 + (pixels & 3) : 0]]);
    }
}

static void draw_nametables(Sheet *sheet, int x, int y) {
    const Probe *probe = sheet->probe;
    Canvas *canvas = &sheet->canvas;
    heading(sheet, x, y, "Nametables", "A tile number for each 8x8 cell. The pink window is what the screen shows.");
    for (unsigned table = 0; table < 4; table++) {
        int left = x + (int)table % 2 * SCREEN_WIDTH, top = y + (int)table / 2 * SCREEN_HEIGHT;
        for (int row = 0; row < SCREEN_HEIGHT; row++) draw_nametable_row(sheet, left, top, table, row);
        for (int at = 0; at < SCREEN_WIDTH; at += 16) {
            unsigned strength = !at ? 100 : at % 32 ? 18 : 40;
            canvas_tint(canvas, left + at, top, 1, SCREEN_HEIGHT, INK_FAINT, strength);
            if (at < SCREEN_HEIGHT) canvas_tint(canvas, left, top + at, SCREEN_WIDTH, 1, INK_FAINT, strength);
        }
        unsigned same = 0;
        while (probe->video_pages[8 + same] != probe->video_pages[8 + table]) same++;
        int end = canvas_text(canvas, left, table < 2 ? y - 11 : y + 483, 1, INK_TEXT, "$%04X", 0x2000 + table * 0x400);
        if (same != table)
            canvas_text(canvas, end, table < 2 ? y - 11 : y + 483, 1, INK_FAINT, " mirrors $%04X",
                        0x2000 + same * 0x400);
    }
    canvas_frame(canvas, x, y, 512, 480, INK_RULE);
    canvas_text(canvas, x + 280, y + 502, 1, INK_FAINT, "Grid: each 16x16 square has one palette,");
    canvas_text(canvas, x + 280, y + 514, 1, INK_FAINT, "and each 32x32 one attribute byte.");
    draw_scroll_window(sheet, x, y);
}

static void draw_patterns(Sheet *sheet, int x, int y) {
    heading(sheet, x - 12, y, "Pattern tables", "256 tiles each: row, then column, in hex.");
    uint8_t control = sheet->probe->ppu->control;
    for (unsigned table = 0; table < 2; table++, y += 278) {
        bool has_background = !(control & CONTROL_BACKGROUND_TABLE) == !table;
        bool has_sprites = control & CONTROL_TALL_SPRITES || !(control & CONTROL_SPRITE_TABLE) == !table;
        canvas_text(&sheet->canvas, x, y - 11, 1, INK_TEXT, "$%04X %s%s%s", table << 12,
                    has_background ? "background" : "", has_background && has_sprites ? " and " : "",
                    has_sprites ? "sprites" : "");
        for (int row = 0; row < 256 * 8; row++)
            draw_tile_row(sheet, x + row / 8 % 16 * 16, y + row / 128 * 16 + row % 8 * 2, 2,
                          table << 12 | (unsigned)(row / 8 * 16 + row % 8), GREY_PALETTE, false);
        for (int i = 0; i < 16; i++) {
            canvas_text(&sheet->canvas, x - 10, y + i * 16 + 4, 1, INK_FAINT, "%X", (unsigned)i);
            if (table) canvas_text(&sheet->canvas, x + i * 16 + 5, y + 260, 1, INK_FAINT, "%X", (unsigned)i);
        }
        canvas_frame(&sheet->canvas, x, y, 256, 256, INK_RULE);
    }
}

static void draw_palettes(Sheet *sheet, int x, int y) {
    heading(sheet, x, y, "Palettes",
            "A tile's pixels are 0 to 3. Every 0 shows the backdrop, $3F00, whatever its own entry holds.");
    for (unsigned entry = 0; entry < 32; entry++) {
        int left = x + (int)(entry % 16 * 36 + entry % 16 / 4 * 14), top = y + (int)entry / 16 * 58;
        unsigned color = sheet->probe->ppu->palette[ppu_palette_cell(entry)];
        if (entry % 4 == 0)
            canvas_text(&sheet->canvas, left, top - 11, 1, INK_TEXT, "$%04X %s %u", PALETTE_START + entry,
                        entry < 16 ? "background" : "sprite", entry / 4 % 4);
        canvas_fill(&sheet->canvas, left, top, 35, 26, sheet->colors[color]);
        canvas_frame(&sheet->canvas, left, top, 35, 26, INK_RULE);
        canvas_text(&sheet->canvas, left + 8, top + 30, 1, entry % 4 || !entry ? INK_FAINT : INK_RULE, "$%02X", color);
    }
}

static void draw_sprites(Sheet *sheet, int x, int y) {
    const Ppu *ppu = sheet->probe->ppu;
    Canvas *canvas = &sheet->canvas;
    heading(sheet, x, y, "Sprites",
            "Number, then X, Y and tile. Lower numbers are in front; only eight fit on a line.");
    int height = (int)ppu_sprite_height(ppu), scale = 32 / height;
    for (int number = 0; number < 64; number++) {
        const uint8_t *sprite = ppu->oam + number * 4;
        int left = x + number % 16 * 39, top = y + number / 16 * 88;
        bool is_hidden = sprite[0] >= SCREEN_HEIGHT - 1;
        canvas_text(canvas, left, top - 10, 1, number ? INK_TEXT : INK_SPRITE_0, "%d", number);
        canvas_fill(canvas, left, top, 34, 34, INK_RULE);
        for (int row = 0; row < height; row++)
            draw_tile_row(sheet, left + 17 - 4 * scale, top + 1 + row * scale, scale,
                          ppu_sprite_row_address(ppu, sprite, (unsigned)row), 4 + (sprite[2] & 3u),
                          sprite[2] & SPRITE_FLIP_X);
        if (is_hidden) {
            canvas_tint(canvas, left, top - 10, 34, 44, INK_PAPER, 75);
            canvas_text(canvas, left, top + 38, 1, INK_RULE, "hidden");
            continue;
        }
        canvas_text(canvas, left, top + 38, 1, INK_FAINT, "x %u", sprite[3]);
        canvas_text(canvas, left, top + 48, 1, INK_FAINT, "y %u", sprite[0]);
        canvas_text(canvas, left, top + 58, 1, INK_FAINT, "$%02X%s", sprite[1], sprite[2] & SPRITE_BEHIND ? " b" : "");
    }
    canvas_text(canvas, x, y + 4 * 88 - 6, 1, INK_FAINT,
                "b: behind the background. A sprite is drawn one line below its Y.");
}

static void draw_writes(Sheet *sheet, int x, int y) {
    Canvas *canvas = &sheet->canvas;
    TvSystem tv_system = console_tv_system(sheet->console);
    heading(sheet, MARGIN, y, "When the PPU was written",
            "Time runs left to right, then down. Each mark is one write, at its scanline and dot.");
    RasterMap map = raster_map_draw(canvas, x, y, tv_system, console_picture(sheet->console), sheet->colors, 55);
    uint32_t counts[WRITE_KINDS] = {0};
    ARRAY_FOR (write, &sheet->inspector->writes) {
        counts[write->kind]++;
        int transfer_dots = write->kind != OAM_TRANSFER ? 0 : tv_system == TV_NTSC ? 514 * 3 : 514 * 16 / 5;
        for (int dot = write->beam.dot; dot < write->beam.dot + transfer_dots; dot++)
            canvas_tint(canvas, raster_map_x(&map, dot % LINE_DOTS),
                        raster_map_y(&map, write->beam.scanline + dot / LINE_DOTS), RASTER_SCALE, RASTER_SCALE,
                        write_kinds[OAM_TRANSFER].ink, 35);
    }
    ARRAY_FOR (write, &sheet->inspector->writes)
        canvas_fill(canvas, raster_map_x(&map, write->beam.dot) - 1, raster_map_y(&map, write->beam.scanline) - 1, 4, 4,
                    write_kinds[write->kind].ink);
    for (int kind = 0, shown = 0; kind < WRITE_KINDS; kind++) {
        if (kind == PPU_STATUS && !counts[kind]) continue;
        int left = x + shown % 5 * 140, top = y + raster_map_height(tv_system) + 10 + shown / 5 * 14;
        shown++;
        canvas_fill(canvas, left, top, 7, 7, write_kinds[kind].ink);
        canvas_text(canvas, left + 11, top, 1, counts[kind] ? INK_TEXT : INK_FAINT, "%s: %u", write_kinds[kind].label,
                    counts[kind]);
    }
}

Canvas inspector_draw(Arena *arena, const Inspector *inspector, const Rgb *colors, const char *title) {
    const Console *console = inspector->console;
    Sheet sheet = {canvas_create(arena, WIDTH, LOWER_Y + raster_map_height(console_tv_system(console)) + 52), inspector,
                   console, &inspector->probe, colors};
    int end = canvas_text(&sheet.canvas, MARGIN, 16, 2, INK_TEXT, "%s", title);
    canvas_text(&sheet.canvas, end, 16, 2, INK_FAINT, "  after %u frames, %s, mapper %d", console_frames(console),
                console_tv_system(console) == TV_NTSC ? "NTSC" : "PAL", (int)inspector->probe.board->mapper);
    canvas_fill(&sheet.canvas, MARGIN, 42, WIDTH - 2 * MARGIN, 1, INK_RULE);
    draw_screen(&sheet, MARGIN, UPPER_Y);
    draw_nametables(&sheet, 572, UPPER_Y);
    draw_patterns(&sheet, 1144, UPPER_Y);
    draw_writes(&sheet, MARGIN + 28, LOWER_Y);
    draw_palettes(&sheet, RIGHT_X, LOWER_Y);
    draw_sprites(&sheet, RIGHT_X, LOWER_Y + 170);
    return sheet.canvas;
}
