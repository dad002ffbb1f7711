/* Chooses the splits' clock, gives each write its line, and refuses what does not fit. A split at line 32 that sets
 * palette 0 becomes one write at the end of each of these lines:
 *
 *     29   the picture goes off
 *     30   the palette's four colours
 *     31   the scroll, and the background comes on
 *     32   the sprites come on */
#include <string.h>

#include "compiler/nes/rules.h"

enum {
    LAST_LINE = 239,
    OVERFLOW_SPRITES = 9,
    SPARE_SPRITES = 2,
};

static bool has_blank_lines(const Split *split) { return split->palettes || split->sets_backdrop; }

static bool has_color_splits(const Splits *splits) {
    ARRAY_FOR (split, &splits->list)
        if (has_blank_lines(split)) return true;
    return false;
}

static bool leaves_second_table(const Catalog *catalog) {
    ARRAY_FOR (entry, &catalog->entries) {
        const ArtAsset *art = &entry->art;
        if (art->kind != ART_FONT && art->kind != ART_IMAGES && (art->kind != ART_SCREEN || art->page)) return false;
    }
    return !catalog->has_tall_sprites;
}

/* The sprite 0 clock needs one opaque pixel of background under one of sprite 0, whatever the program draws. So
 * lines 0 and 1 show the second pattern table, which becomes blank but for one pixel of a marker tile. That tile
 * must be blank in the first table, which draws the rest of the sprite. Its number is stored among the attribute
 * bytes of the last row, where only the low four bits choose colours, so numbers that have those clear are tried
 * first. */
static bool plant_marker(Checker *checker) {
    NesGame *game = &checker->rules->game;
    if (!leaves_second_table(checker->rules->catalog)) return false;
    for (uint32_t i = 256; i-- > 0;) {
        uint32_t tile = (uint8_t)(~i >> 4 & 0x0F) | (i & 0x0F) << 4;
        if (!nes_tile_is_blank(game->chr, tile) || !tile) continue;
        uint8_t *chr = ARENA_ARRAY(checker->arena, uint8_t, (size_t)2 * TABLE_BYTES);
        if (game->chr.size) memcpy(chr, game->chr.data, MIN(game->chr.size, (size_t)TABLE_BYTES));
        chr[TABLE_BYTES + tile * TILE_BYTES + 7] = 0x80;
        game->chr = (Bytes){chr, (size_t)2 * TABLE_BYTES};
        game->splits.marker_tile = (uint8_t)tile;
        return true;
    }
    return false;
}

/* A board counts a line when the PPU turns from the first pattern table to the second. */
static void check_tall_sprites(Checker *checker) {
    const Catalog *catalog = checker->rules->catalog;
    ARRAY_FOR (entry, &catalog->entries) {
        bool uses_first_table = false;
        for (uint32_t frame = 0; entry->art.kind == ART_SPRITES && frame < entry->count; frame++)
            ARRAY_FOR (sprite, &entry->art.frames[frame].sprites) uses_first_table |= !(sprite->tile & 1);
        if (uses_first_table && catalog->has_tall_sprites)
            diag_remedy(report(checker, DIAG_SPLIT_HAS_NO_CLOCK, entry->art.span,
                               "the board can count lines only if all sprites fit in the second pattern table"),
                        "share the sheets among sets of at most 128 different sprites, with nes.sprite_set");
    }
}

static void choose_clock(Checker *checker, Splits *splits) {
    NesRules *nes = checker->rules;
    if (board_counts_lines(checker->rules->game.board)) {
        splits->clock = CLOCK_IRQ;
        check_tall_sprites(checker);
        return;
    }
    uint8_t first = ASSETS_OAM_SLOTS - OVERFLOW_SPRITES - (has_color_splits(splits) ? SPARE_SPRITES : 0);
    uint64_t taken = ~nes->free_slots;
    splits->clock = CLOCK_OVERFLOW;
    if ((taken >> first || nes->computes_sprites) && !(taken >> (ASSETS_OAM_SLOTS - 1)) && plant_marker(checker)) {
        splits->clock = CLOCK_SPRITE_ZERO;
        first = ASSETS_OAM_SLOTS - 1;
    } else if (taken >> first) {
        diag_remedy(report(checker, DIAG_SPLIT_HAS_NO_CLOCK, splits->list.items[0].span,
                           "without an IRQ a split is timed by sprites of its own, and the program takes sprite %d",
                           ASSETS_OAM_SLOTS - 1 - __builtin_clzll(taken)),
                    "use only sprites 0 to %d (to 62 with a blank tile and no sheets), or write %s", first - 1,
                    board_choices(checker->arena, board_counts_lines));
    }
    splits->first_clock_sprite = first;
    nes->free_slots &= (UINT64_C(1) << first) - 1;
}

static void list_steps(Checker *checker, Splits *splits, Split *split) {
    split->view_at = splits->record_size;
    splits->record_size += VIEW_BYTES;
    if (split->sets_backdrop && !(split->palettes & 1))
        ARRAY_PUSH(checker->arena, &split->steps, (SplitStep){.kind = STEP_ENTRY});
    for (uint8_t palette = 0; palette < 8; palette++) {
        if (!(split->palettes >> palette & 1)) continue;
        ARRAY_PUSH(
            checker->arena, &split->steps,
            (SplitStep){.kind = STEP_PALETTE, .entry = (uint8_t)(palette * 4), .colors_at = splits->record_size});
        splits->record_size += 3;
    }
}

/* With the picture off, the PPU shows the palette entry that its address points at. Before a palette is written that
 * is its own entry 0, and afterwards the next palette's. All of those must look like the backdrop. Entries 4, 8 and
 * 12 show nowhere else, so whoever writes one gives it the backdrop of the split that will show it next. If nobody
 * writes it between two splits with different backdrops, the first of them takes one more blank line to do so. */
static void plan_blank_colors(Checker *checker, Splits *splits) {
    Split *shown_by[4] = {0};
    const Split *last_change = NULL;
    ARRAY_FOR (split, &splits->list) {
        if (split->sets_backdrop) last_change = split;
        ARRAY_FOR (step, &split->steps) {
            for (unsigned side = 0; step->kind == STEP_PALETTE && side < 2; side++) {
                unsigned shown = (step->entry / 4u + side) % 4;
                if (shown && shown_by[shown] && last_change && last_change > shown_by[shown])
                    ARRAY_PUSH(checker->arena, &shown_by[shown]->steps,
                               (SplitStep){.kind = STEP_ENTRY, .entry = (uint8_t)(shown * 4)});
                shown_by[shown] = side ? split : NULL;
            }
        }
    }
    uint32_t *next_at = splits->blank_color_at;
    for (unsigned i = 0; i < 4; i++) next_at[i] = RECORD_TOP_VIEW + VIEW_BACKDROP;
    for (uint32_t i = splits->list.count; i-- > 0;) {
        const Split *split = &splits->list.items[i];
        uint32_t own_at = split->view_at + VIEW_BACKDROP;
        for (uint32_t j = split->steps.count; j-- > 0;) {
            SplitStep *step = &split->steps.items[j];
            unsigned written = step->entry / 4u % 4;
            if (step->kind == STEP_PALETTE) next_at[(written + 1) % 4] = own_at;
            step->first_at = written ? next_at[written] : own_at;
            next_at[written] = own_at;
        }
    }
}

/* The overflow clock can be 21 dots late, and the picture must go off within 22. A cycle is three dots, so on one
 * line in three the earliest write is two dots into that window, and the latest would miss it. */
static bool can_turn_off(SplitClock clock, int32_t line) {
    int32_t wait = (line + 1) * DOTS_PER_LINE + OFF_FIRST_DOT - FLAG_SEEN_DOT;
    int32_t late = (DOTS_PER_CYCLE - wait % DOTS_PER_CYCLE) % DOTS_PER_CYCLE;
    return clock != CLOCK_OVERFLOW || OFF_FIRST_DOT + late + FLAG_SPREAD_DOTS <= OFF_LAST_DOT;
}

static bool place_split(Checker *checker, Split *split, const Split *above) {
    int32_t first = (int32_t)split->line - 1 - (has_blank_lines(split) ? (int32_t)split->steps.count + 1 : 0);
    if (has_blank_lines(split) && first >= 0 && !can_turn_off(checker->rules->game.splits.clock, first)) {
        first--;
        ARRAY_PUSH(checker->arena, &split->steps, (SplitStep){.kind = STEP_IDLE});
    }
    int32_t earliest = above ? (int32_t)above->last_line + 1 : IRQ_LEAD_LINES, blank = (int32_t)split->line - 1 - first;
    if (first < earliest) {
        const char *price = blank ? string_format(checker->arena, "needs %d blank lines above it, and ", blank) : "";
        Diag *diag = report(checker, DIAG_SPLITS_TOO_CLOSE, split->span,
                            "the split at line %u %swould start on line %d; the first free line is %d", split->line,
                            price, first, earliest);
        if (above) diag_note(diag, above->span, "this one writes until the end of line %u", above->last_line);
        diag_remedy(diag, "move it down by %d or more%s", earliest - first,
                    blank ? ", or set fewer palettes in it" : "");
        return false;
    }
    uint32_t height = split->band ? split->band->type->size : 1;
    if (split->line + height - 1 > LAST_LINE) {
        diag_remedy(report(checker, DIAG_SPLITS_TOO_CLOSE, split->span,
                           "a band of %u lines from line %u would pass line %d, the picture's last", height,
                           split->line, LAST_LINE),
                    "shorten its table to %u entries, or start higher", LAST_LINE + 1 - split->line);
        return false;
    }
    split->first_line = (uint32_t)first;
    split->last_line = MAX(split->line + height - 2, has_blank_lines(split) ? split->line : 0);
    split->sets_scroll |= has_blank_lines(split);
    split->follows_closely = above && split->first_line < above->last_line + 2 + IRQ_LEAD_LINES;
    return true;
}

static uint32_t copy_cycles(const Symbol *table) {
    return table && !table->is_read_only ? table->type->size * BAND_COPY_CYCLES : 0;
}

/* With an IRQ the program runs between VBlank and a band, so the NMI first copies the tables that can change, in the
 * lines that the splits above leave it. */
static void check_copy_time(Checker *checker, const Splits *splits) {
    uint32_t cycles = 0, free_lines = 0, free_from = 0;
    ARRAY_FOR (split, &splits->list) {
        if (!split->follows_closely) free_lines += MAX(split->irq_line, free_from) - free_from;
        free_from = split->last_line + 2;
        cycles += copy_cycles(split->band) + copy_cycles(split->band_rows);
        uint32_t lines = (cycles + PAL_LINE_CYCLES - 1) / PAL_LINE_CYCLES;
        if (lines <= free_lines) continue;
        diag_remedy(report(checker, DIAG_SPLITS_TOO_CLOSE, split->span,
                           "copying the bands' tables takes %u lines after VBlank, and %u are free above this split",
                           lines, free_lines),
                    "move it down and away from the splits above, shorten the tables, or make them constants");
        return;
    }
}

void nes_plan_splits(Checker *checker) {
    Splits *splits = &checker->rules->game.splits;
    splits->record_size = RECORD_TOP_VIEW + VIEW_BYTES;
    if (!splits->list.count) return;
    choose_clock(checker, splits);
    ARRAY_FOR (split, &splits->list) list_steps(checker, splits, split);
    plan_blank_colors(checker, splits);
    ARRAY_FOR (split, &splits->list)
        if (!place_split(checker, split, split == splits->list.items ? NULL : split - 1)) return;
    Split *leader = splits->list.items;
    ARRAY_FOR (split, &splits->list) {
        if (!split->follows_closely) (leader = split)->irq_line = split->first_line - 1;
        if (has_blank_lines(split)) leader->irq_line = leader->first_line - IRQ_LEAD_LINES;
    }
    if (splits->clock == CLOCK_IRQ) check_copy_time(checker, splits);
}

static void write_recording(Text *text, const Split *split) {
    text_printf(text, "  SplitLine := %u;\n  call_hook(on_scanline, %u);\n  RecordView(%u);\n", split->line,
                split->hook, split->view_at);
    if (split->band_rows)
        text_printf(text, "  RecordRows(%u, %u);\n", split->view_at, split->line + split->band->type->size - 1);
    else if (split->band)
        text_printf(text, "  RecordBand(%u);\n", split->view_at);
    else if (split->sets_scroll)
        text_printf(text, "  if not (HasStrips and AreStripsHeld) then RecordScroll(%u, %u);\n", split->view_at,
                    split->line);
    ARRAY_FOR (step, &split->steps)
        if (step->kind == STEP_PALETTE) text_printf(text, "  RecordPalette(%u, %u);\n", step->colors_at, step->entry);
}

Bytes nes_split_declarations(Checker *checker) {
    const Splits *splits = &checker->rules->game.splits;
    Text text = {.arena = checker->arena};
    unsigned palettes = 0;
    bool has_bands = false;
    ARRAY_FOR (split, &splits->list) {
        palettes |= split->palettes;
        has_bands |= split->band != NULL;
    }
    text_printf(&text, "unit splits;\n{$mode objfpc}\ninterface\nimplementation\nconst\n");
    text_printf(&text, "  HasBands = %s;\n", has_bands ? "true" : "false");
    text_printf(&text, "  SplitClock = %d;\n  SplitPalettes = %u;\n  HasColorSplits = %s;\n", splits->clock, palettes,
                has_color_splits(splits) ? "true" : "false");
    text_printf(&text, "  MarkerTile = %u;\n  FirstClockSprite = %u;\n  FirstIrqLine = %u;\n", splits->marker_tile,
                splits->first_clock_sprite, splits->list.count ? splits->list.items->irq_line : 0);
    text_printf(&text, "  HoldsSplitValues = %s;\n", splits->holds_values ? "true" : "false");
    for (unsigned palette = 1; palette < 4; palette++)
        text_printf(&text, "  BlankColor%u = %u;\n", palette, splits->blank_color_at[palette]);
    text_printf(&text, "var\n  SplitRecord: array[0..%u] of byte;\n", splits->record_size - 1);
    text_printf(&text, "procedure RecordEachSplit; inline;\nbegin\n");
    ARRAY_FOR (split, &splits->list) write_recording(&text, split);
    text_printf(&text, "end;\nend.\n");
    return text_bytes(&text);
}
