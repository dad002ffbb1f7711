/* The writes of one split. docs/splits.md gives the window of each. */
#include "compiler/check/program.h"
#include "compiler/lower/splits/split_player.h"

enum {
    PALETTE_PAGE = 0x3F,
    MASK_TINTS = 0xE1,
    MASK_LEFT_EDGE = 0x06,
    MASK_SPRITES = 0x14,

    HBLANK_DOT = 262, /* The earliest write. Dot 257 copies the scroll, and a write just then can spoil the copy. */
    COLORS_DOT = 259,
};

static void send(Player *player, uint32_t at, int32_t port) {
    player_access(player, M_LDA, at);
    timed_port(&player->timed, M_STA, port);
}

static void aim_at_entry(Timed *timed, int32_t entry) {
    timed_immediate(timed, M_LDA, PALETTE_PAGE);
    timed_port(timed, M_STA, PPU_ADDRESS);
    timed_immediate(timed, M_LDA, entry);
    timed_port(timed, M_STA, PPU_ADDRESS);
}

/* The first two writes change only the PPU's temporary address. Fine X acts at once, so it waits for HBlank. */
void player_write_scroll(Player *player, uint32_t view, uint32_t line, uint32_t last_at, int32_t last_port) {
    Timed *timed = &player->timed;
    timed_wait(timed, line, HBLANK_DOT, 32);
    send(player, view + VIEW_NAMETABLE, PPU_ADDRESS);
    send(player, view + VIEW_Y, PPU_SCROLL);
    player_access(player, M_LDA, view + VIEW_X);
    player_access(player, M_LDX, view + VIEW_ADDRESS);
    player_access(player, M_LDY, last_at);
    timed_port(timed, M_STA, PPU_SCROLL);
    timed_port(timed, M_STX, PPU_ADDRESS);
    timed_port(timed, M_STY, last_port);
}

static void write_mask(Player *player, uint32_t view, uint32_t line) {
    timed_wait(&player->timed, line, HBLANK_DOT, 8);
    send(player, view + VIEW_MASK, PPU_MASK);
}

/* Hiding the left edge first hides the next line's first pixels, should the picture go off a little late. */
static void turn_off(Player *player, uint32_t view_above, uint32_t line) {
    Timed *timed = &player->timed;
    bool needs_spares = player->splits->clock == CLOCK_OVERFLOW && timed->cycle_ticks == PAL_CYCLE_TICKS;
    timed_wait(timed, line, needs_spares ? OFF_SPARED_DOT : OFF_FIRST_DOT, 22);
    player_access(player, M_LDA, view_above + VIEW_MASK);
    timed_immediate(timed, M_AND, MASK_TINTS);
    timed_implied(timed, M_TAX);
    player_access(player, M_LDA, view_above + VIEW_MASK);
    timed_immediate(timed, M_AND, UINT8_MAX & ~MASK_LEFT_EDGE);
    timed_port(timed, M_STA, PPU_MASK);
    timed_port(timed, M_STX, PPU_MASK);
}

/* Returns the entry that the PPU's address is left on. */
static int32_t write_step(Player *player, const SplitStep *step, uint32_t line) {
    Timed *timed = &player->timed;
    if (step->kind == STEP_ENTRY) {
        timed_wait(timed, line, HBLANK_DOT, 12);
        timed_immediate(timed, M_LDX, PALETTE_PAGE);
        timed_immediate(timed, M_LDY, 0);
        send(player, step->first_at, PPU_DATA);
        timed_port(timed, M_STX, PPU_ADDRESS);
        timed_port(timed, M_STY, PPU_ADDRESS);
        return 0;
    }
    timed_wait(timed, line, COLORS_DOT, 16);
    player_access(player, M_LDX, step->colors_at);
    player_access(player, M_LDY, step->colors_at + 1);
    send(player, step->first_at, PPU_DATA);
    timed_port(timed, M_STX, PPU_DATA);
    timed_port(timed, M_STY, PPU_DATA);
    send(player, step->colors_at + 2, PPU_DATA);
    return step->entry + 4;
}

static void write_colors(Player *player, const Split *split, uint32_t view_above) {
    Timed *timed = &player->timed;
    uint32_t line = split->first_line, view = split->view_at;
    turn_off(player, view_above, line);
    int32_t entry = -1;
    ARRAY_FOR (step, &split->steps) {
        if (step->kind == STEP_IDLE) continue;
        if (step->entry != entry) aim_at_entry(timed, step->entry);
        entry = write_step(player, step, ++line);
    }
    /* Some consoles damage a colour if the address leaves palette memory from any other entry. */
    if (entry) aim_at_entry(timed, 0);
    send(player, view + VIEW_NAMETABLE, PPU_ADDRESS);
    send(player, view + VIEW_Y, PPU_SCROLL);
    send(player, view + VIEW_X, PPU_SCROLL);
    timed_wait(timed, split->line - 1, HBLANK_DOT, 16);
    player_access(player, M_LDA, view + VIEW_MASK);
    timed_immediate(timed, M_AND, UINT8_MAX & ~MASK_SPRITES);
    timed_implied(timed, M_TAX);
    send(player, view + VIEW_ADDRESS, PPU_ADDRESS);
    timed_port(timed, M_STX, PPU_MASK);
}

/* The coarse part of X has to be written before dot 257, and the fine part after it. */
static void prepare_across(Player *player, const Split *split, BandTables tables) {
    Timed *timed = &player->timed;
    uint32_t last_x = RECORD_LAST_X;
    timed_load_indexed(timed, tables.across);
    player_access(player, M_STA, RECORD_NEXT_X);
    if (split->band_is_signed) {
        timed_implied(timed, M_ASL);
        player_access(player, M_LDA, RECORD_CONTROL);
        timed_immediate(timed, M_ADC, 0);
        timed_port(timed, M_STA, PPU_CONTROL);
        player_access(player, M_LDA, RECORD_NEXT_X);
    }
    player_access(player, M_EOR, last_x);
    timed_immediate(timed, M_AND, 0xF8);
    player_access(player, M_EOR, last_x);
    timed_port(timed, M_STA, PPU_SCROLL);
    timed_port(timed, M_STA, PPU_SCROLL);
    player_access(player, M_LDA, RECORD_NEXT_X);
    player_access(player, M_STA, last_x);
    timed_delay(timed, 7);
}

/* The four writes of player_write_scroll, with the address worked out on the way. */
static void prepare_rows(Player *player, const Split *split, BandTables tables) {
    Timed *timed = &player->timed;
    timed_load_indexed(timed, tables.across);
    player_access(player, M_STA, RECORD_NEXT_X);
    for (int i = 0; i < 3; i++) timed_implied(timed, M_LSR);
    player_access(player, M_STA, RECORD_NEXT_COLUMN);
    /* The sign moves to the nametable's bit. */
    for (int i = 0; i < 2; i++) timed_implied(timed, M_LSR);
    timed_immediate(timed, M_AND, split->band_is_signed ? 0x04 : 0);
    timed_port(timed, M_STA, PPU_ADDRESS);
    timed_load_indexed(timed, tables.rows);
    timed_port(timed, M_STA, PPU_SCROLL);
    timed_immediate(timed, M_AND, 0xF8);
    for (int i = 0; i < 2; i++) timed_implied(timed, M_ASL);
    player_access(player, M_ORA, RECORD_NEXT_COLUMN);
    timed_implied(timed, M_TAX);
    player_access(player, M_LDA, RECORD_NEXT_X);
}

/* Scrolls the next line by the tables' entry Y. Returns the cycles up to and with its first write in HBlank. */
static int32_t write_band_row(Player *player, const Split *split) {
    Timed *timed = &player->timed;
    BandTables tables = player->tables[split - player->splits->list.items];
    int32_t start = timed->now;
    (tables.rows ? prepare_rows : prepare_across)(player, split, tables);
    timed_port(timed, M_STA, PPU_SCROLL);
    int32_t lead_cycles = (timed->now - start) / timed->cycle_ticks;
    timed_port(timed, tables.rows ? M_STX : M_STA, tables.rows ? PPU_ADDRESS : PPU_SCROLL);
    timed_implied(timed, M_INY);
    return lead_cycles;
}

/* A line takes 113 2/3 cycles on NTSC, and a trip of the loop takes 113. Each trip adds the fraction to a byte, and
 * when that carries, a taken branch makes the trip a cycle longer. */
static void write_band_loop(Player *player, const Split *split, uint32_t line, int32_t lead_cycles) {
    enum { FIRST_FRACTION = 0x80 };
    Timed *timed = &player->timed;
    int32_t trips = (int32_t)(split->last_line + 1 - line), whole = TICKS_PER_LINE / timed->cycle_ticks;
    int32_t fraction = (TICKS_PER_LINE % timed->cycle_ticks * 256 + timed->cycle_ticks / 2) / timed->cycle_ticks;
    uint32_t top = timed_new_label(timed), carried = timed_new_label(timed), done = timed_new_label(timed);
    timed_immediate(timed, M_LDA, FIRST_FRACTION);
    player_access(player, M_STA, RECORD_FRACTION);
    timed_wait(timed, line, HBLANK_DOT, lead_cycles);
    int32_t start = timed->now;
    timed_place(timed, top, (uint32_t)trips);
    write_band_row(player, split);
    timed_immediate(timed, M_CPY, (int32_t)split->band->type->size);
    timed_jump(timed, M_BEQ, done);
    int32_t last_trip = timed->now + timed->cycle_ticks - start;
    player_access(player, M_LDA, RECORD_FRACTION);
    timed_immediate(timed, M_ADC, fraction); /* The comparison has cleared the carry. */
    player_access(player, M_STA, RECORD_FRACTION);
    timed_jump(timed, M_BCS, carried);
    timed_place(timed, carried, 0);
    timed_delay(timed, whole - (timed->now - start) / timed->cycle_ticks - 3);
    timed_jump(timed, M_JMP, top);
    timed_place(timed, done, 0);
    int32_t earlier_cycles = (trips - 1) * whole + (FIRST_FRACTION + (trips - 1) * fraction) / 256;
    timed->now = start + earlier_cycles * timed->cycle_ticks + last_trip;
}

static void write_band(Player *player, const Split *split) {
    Timed *timed = &player->timed;
    Player rehearsal = *player;
    rehearsal.timed = timed_create(timed->arena, timed->origin);
    int32_t lead_cycles = write_band_row(&rehearsal, split);
    uint32_t line = split->line;
    timed_immediate(timed, M_LDY, 1);
    if (!split->band_rows) {
        player_access(player, M_LDA, split->view_at + VIEW_X);
        player_access(player, M_STA, RECORD_LAST_X);
    }
    if (split_blank_lines(split)) {
        timed_wait(timed, line++, HBLANK_DOT, lead_cycles);
        write_band_row(player, split);
        send(player, split->view_at + VIEW_MASK, PPU_MASK);
    }
    if (line <= split->last_line) write_band_loop(player, split, line, lead_cycles);
}

void player_write_split(Player *player, const Split *split) {
    uint32_t view_above = split == player->splits->list.items ? RECORD_TOP_VIEW : split[-1].view_at;
    player->timed.origin = ir_origin_create(player->program, split->span, "PlaySplits", 0);
    if (split_blank_lines(split))
        write_colors(player, split, view_above);
    else if (split->sets_scroll)
        player_write_scroll(player, split->view_at, split->first_line, split->view_at + VIEW_MASK, PPU_MASK);
    else
        write_mask(player, split->view_at, split->first_line);
    /* No sprites were chosen for the line after a blank one, so they come on a line later. */
    if (split->band && split->band->type->size > 1)
        write_band(player, split);
    else if (split_blank_lines(split))
        write_mask(player, split->view_at, split->line);
}
