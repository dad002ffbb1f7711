/* Finds out where the beam is, so that split_writes.c can count cycles from there. The code is written twice, for
 * NTSC and for PAL.
 *
 * On most boards the NMI polls a flag of the PPU that falls as the picture begins, and then counts cycles until the
 * last split:
 *
 *     poll: bit $2002 / bne poll / wait / the first split's writes / wait / the second's / rts
 *
 * On a board that counts lines, the NMI returns, and an IRQ comes just above each group of close splits. Its handler
 * makes their writes, and asks for the next IRQ. */
#include "compiler/lower/lowerer.h"
#include "compiler/lower/splits/split_player.h"

enum {
    STATUS_OVERFLOW = 0x20,
    STATUS_HIT = 0x40,
    CONTROL_SECOND_BACKGROUND_TABLE = 0x90,

    HIT_SEEN_DOT = 11,     /* Of line 1. */
    HIT_SPLITS_DOTS = 12,  /* A look at the hit tells whether the clock was this late. */
    HIT_CATCH_UP_DOTS = 9, /* If not, three cycles are added. */
    HIT_BIAS_DOTS = 3,

    IRQ_SEEN_DOT = 264,
    IRQ_BIAS_DOTS = 7,
    IRQ_ENTRY_CYCLES = 7 + 13, /* The handler saves three registers. */
    IRQ_EXIT_CYCLES = 80,
    /* The second IRQ comes two lines after the first, which was up to 10 cycles late: 213 cycles on PAL, else 227. */
    SLED_STARTS_CYCLES = 192,
    SLED_NOPS = 22,
    COPY_UNROLLING = 8,
    TIMED_COPY_CYCLES = 23, /* For each entry. */
    FIRST_FREE_LINE = 3,
};

static bool is_pal(const Timed *timed) { return timed->cycle_ticks == PAL_CYCLE_TICKS; }

/* `since` is the time from which the CPU has been held for this split. */
static void play_split(Player *player, const Split *split, int32_t since) {
    player_write_split(player, split);
    if (is_pal(&player->timed)) return;
    ARRAY_PUSH(player->program->arena, &player->program->splits,
               (IrSplit){split->span, split->line, split_blank_lines(split), split->last_line,
                         (uint32_t)(player->timed.now - since) / NTSC_CYCLE_TICKS, !split->follows_closely});
}

/* Calls `play` for NTSC and for PAL, behind a test of the region. Each ends at `done`. */
static void play_each_region(Player *player, void (*play)(Player *, uint32_t), uint32_t done) {
    Timed *timed = &player->timed;
    uint32_t pal = timed_new_label(timed);
    int32_t start = timed->now;
    player_access(player, M_LDA, RECORD_IS_PAL);
    int32_t pal_cycles = (timed_jump_unless(timed, M_BEQ, pal) - start) / NTSC_CYCLE_TICKS;
    play(player, done);
    timed_place(timed, pal, 0);
    timed->cycle_ticks = PAL_CYCLE_TICKS;
    timed->now = (start / NTSC_CYCLE_TICKS + pal_cycles) * PAL_CYCLE_TICKS;
    play(player, done);
}

/* The poll's loop may see the flag up to 7 cycles late. A look at sprite 0's hit, at a chosen moment, tells whether
 * it was late by more than half of that, and an early one waits three cycles more. Then the real picture replaces
 * the marker. */
static void steady_on_hit(Player *player) {
    Timed *timed = &player->timed;
    uint32_t was_late = timed_new_label(timed);
    timed_wait(timed, 1, HIT_SEEN_DOT - HIT_SPLITS_DOTS, 4);
    timed_port(timed, M_BIT, PPU_STATUS);
    timed_jump(timed, M_BVS, was_late);
    int32_t steady = timed->now + timed->cycle_ticks + HIT_CATCH_UP_DOTS * TICKS_PER_DOT;
    timed_delay(timed, 4);
    timed_place(timed, was_late, 0);
    timed->now = steady;
    timed->bias_dots = HIT_BIAS_DOTS;
    /* Having seen the hit is what tells a split from an overrun, for the doctor. */
    timed_port(timed, M_BIT, PPU_STATUS);
    timed_immediate(timed, M_LDA, CONTROL_SECOND_BACKGROUND_TABLE);
    timed_port(timed, M_STA, PPU_CONTROL);
    player_write_scroll(player, RECORD_TOP_VIEW, 1, RECORD_CONTROL, PPU_CONTROL);
    player_access(player, M_LDA, RECORD_TOP_VIEW + VIEW_MASK);
    timed_port(timed, M_STA, PPU_MASK);
}

static bool can_change(const IrObject *table) { return table && table->storage != IR_ROM && table->size > 1; }

/* Copies a band's table, unless the frame is held. Both ways take the same time. Entry 0 is left out, because it is
 * the split's own scroll, which is in the record. */
static void copy_in_time(Player *player, IrObject *source, IrObject *copy) {
    Timed *timed = &player->timed;
    uint32_t top = timed_new_label(timed), skip = timed_new_label(timed), done = timed_new_label(timed);
    int32_t trips = (int32_t)source->size - 1;
    player_access(player, M_LDA, RECORD_COPIES_TABLES);
    timed_jump(timed, M_BEQ, skip);
    int32_t skipped = timed->now + timed->cycle_ticks;
    timed_immediate(timed, M_LDY, trips);
    int32_t start = timed->now;
    timed_place(timed, top, (uint32_t)trips);
    timed_load_indexed(timed, source);
    timed_add(timed, M_STA, MODE_ABS_Y, 0)->object = copy;
    timed_implied(timed, M_DEY);
    timed_jump(timed, M_BNE, top);
    timed->now = start + trips * (timed->now - start) + (trips - 1) * timed->cycle_ticks;
    timed_jump(timed, M_JMP, done);
    int32_t end = timed->now;
    timed_place(timed, skip, 0);
    timed->now = skipped;
    timed_delay(timed, (end - skipped) / timed->cycle_ticks);
    timed_place(timed, done, 0);
}

/* The time so far counts from the read that saw the flag down. */
static void play_from_flag(Player *player, uint32_t done) {
    Timed *timed = &player->timed;
    int32_t since = timed_ticks(-1, FLAG_SEEN_DOT);
    timed->now += since;
    timed->bias_dots = 0;
    if (player->splits->clock == CLOCK_SPRITE_ZERO) steady_on_hit(player);
    ARRAY_FOR (split, &player->splits->list) {
        ARRAY_FOR (copy, &player->copies)
            if (copy->before == split) copy_in_time(player, copy->source, copy->copy);
        play_split(player, split, since);
        since = timed->now;
    }
    timed_jump(timed, M_JMP, done);
}

/* Finds a wait above the band that is long enough to copy its table in. `free_cycles` has, for each split, what is
 * left of the wait above it. If none is long enough, the band reads the program's own table. */
static IrObject *plan_copy(Player *player, const Split *split, IrObject *source, int32_t *free_cycles) {
    if (!can_change(source)) return source;
    int32_t cycles = TIMED_COPY_CYCLES * (int32_t)(source->size + 1);
    for (const Split *before = player->splits->list.items; before <= split; before++, free_cycles++) {
        if (*free_cycles < cycles) continue;
        *free_cycles -= cycles;
        IrObject *copy = ir_object_create(player->program, "BandCopy", IR_GLOBAL, source->size, source->span);
        ARRAY_PUSH(player->timed.arena, &player->copies, (TableCopy){source, copy, before});
        return copy;
    }
    return source;
}

/* A frame that is held plays the bands' tables as they last were whole. */
static void plan_copies(Player *player) {
    const Splits *splits = player->splits;
    int32_t *free_cycles = ARENA_ARRAY(player->timed.arena, int32_t, splits->list.count), free_from = FIRST_FREE_LINE;
    for (uint32_t i = 0; i < splits->list.count; i++) {
        const Split *split = &splits->list.items[i];
        free_cycles[i] = ((int32_t)split->first_line - free_from) * PAL_LINE_CYCLES;
        free_from = (int32_t)split->last_line + 2;
        BandTables *tables = &player->tables[i];
        tables->across = plan_copy(player, split, tables->across, free_cycles);
        tables->rows = plan_copy(player, split, tables->rows, free_cycles);
    }
}

static void play_from_nmi(Player *player, IrBuilder *builder) {
    Timed *timed = &player->timed;
    if (player->splits->holds_values) plan_copies(player);
    /* The VBlank proof counts up to this read, since it is not in timed code. The poll follows within one trip. */
    Timed first_look = timed_create(timed->arena, timed->origin);
    first_look.assembly->is_timed = false;
    timed_port(&first_look, M_BIT, PPU_STATUS);
    ir_assembly(builder, first_look.assembly);

    uint32_t poll = timed_new_label(timed), done = timed_new_label(timed);
    timed_immediate(timed, M_LDA, player->splits->clock == CLOCK_OVERFLOW ? STATUS_OVERFLOW : STATUS_HIT);
    timed_place(timed, poll, 1);
    timed_port(timed, M_BIT, PPU_STATUS);
    timed->now = 0;
    timed_jump(timed, M_BNE, poll);
    play_each_region(player, play_from_flag, done);
    timed_place(timed, done, 0);
    ir_assembly(builder, timed->assembly);
}

static void tell_board(Timed *timed, BoardWrites writes, uint8_t operand) {
    ARRAY_FOR (write, &writes) {
        if (write->kind != BOARD_WRITES_ANYTHING) timed_immediate(timed, M_LDA, board_write_byte(write, operand));
        timed_port(timed, M_STA, board_write_address(write, operand));
    }
}

/* The counter takes its new value on the next line's clock, and the IRQ comes `lines` after that. */
static void ask_for_irq(Player *player, uint32_t lines, uint32_t label) {
    Timed *timed = &player->timed;
    tell_board(timed, player->program->board->line_counter->start, (uint8_t)lines);
    for (uint32_t byte = 0; byte < 2; byte++) {
        IrAsmLine *line = timed_add(timed, M_LDA, MODE_IMMEDIATE, 0);
        line->label = label;
        line->part = byte ? IR_ASM_HIGH : IR_ASM_LOW;
        timed_memory(timed, M_STA, player->next_irq, byte);
    }
}

/* An IRQ waits for the instruction in progress, so it is up to 9 cycles late, which is too much for writing colours.
 * The first IRQ therefore only asks for a second, and runs nops until it comes. That one is at most a cycle or two
 * late. */
static void await_steady_irq(Player *player, uint32_t done) {
    Timed *timed = &player->timed;
    uint32_t steady = timed_new_label(timed);
    ask_for_irq(player, 1, steady);
    timed_delay(timed, SLED_STARTS_CYCLES - timed->now / timed->cycle_ticks);
    timed_implied(timed, M_CLI);
    for (int i = 0; i < SLED_NOPS; i++) timed_implied(timed, M_NOP);
    timed_jump(timed, M_JMP, done);
    timed_place(timed, steady, 0);
}

static void play_groups(Player *player, uint32_t done) {
    Timed *timed = &player->timed;
    const Split *split = player->splits->list.items, *end = split + player->splits->list.count;
    int32_t entry_ticks = player->irq_entry_cycles * timed->cycle_ticks;
    while (split < end) {
        bool is_steady = split->irq_line + 1 < split->first_line;
        if (is_steady) await_steady_irq(player, done);
        timed->bias_dots = is_steady ? IRQ_BIAS_DOTS : 0;
        int32_t irq = timed_ticks((int32_t)split->first_line - 1, IRQ_SEEN_DOT);
        int32_t since = timed_ticks((int32_t)split->irq_line, IRQ_SEEN_DOT) - IRQ_EXIT_CYCLES * timed->cycle_ticks;
        timed->now = irq + (is_steady ? entry_ticks : timed->now);
        do {
            play_split(player, split++, since);
            since = timed->now;
        } while (split < end && split->follows_closely);
        if (split == end) break;
        /* Blank lines and writes to $2006 have upset the counter. It starts afresh, well before the next clock. */
        uint32_t next = timed_new_label(timed);
        timed_delay(timed, 20);
        ask_for_irq(player, split->irq_line - (split[-1].last_line + 1), next);
        timed_jump(timed, M_JMP, done);
        timed_place(timed, next, 0);
        timed->now = entry_ticks;
    }
    timed_jump(timed, M_JMP, done);
}

/* Each IRQ but a frame's first goes on where the one before has said. */
static void play_from_irq(Player *player) {
    Timed *timed = &player->timed;
    uint32_t first = timed_new_label(timed), done = timed_new_label(timed);
    timed->now = IRQ_ENTRY_CYCLES * NTSC_CYCLE_TICKS;
    tell_board(timed, player->program->board->line_counter->stop, 0);
    /* Through Y, so that the handler saves it whatever the splits are. */
    player_access(player, M_LDY, RECORD_HAS_BEGUN);
    timed_jump(timed, M_BEQ, first);
    int32_t taken = timed->now + NTSC_CYCLE_TICKS;
    timed_add(timed, M_JMP, MODE_INDIRECT, 0)->object = player->next_irq;
    player->irq_entry_cycles = timed->now / NTSC_CYCLE_TICKS;
    timed_place(timed, first, 0);
    timed->now = taken;
    player_access(player, M_INC, RECORD_HAS_BEGUN);
    play_each_region(player, play_groups, done);
    timed_place(timed, done, 0);
}

/* As in copy_in_time, entry 0 is left out. This copy may take any time. */
static IrObject *copy_table(Player *player, IrObject *source) {
    if (!can_change(source)) return source;
    Timed *timed = &player->timed;
    IrObject *copy = ir_object_create(player->program, "BandCopy", IR_GLOBAL, source->size, source->span);
    int32_t count = (int32_t)source->size - 1, trips = (count + COPY_UNROLLING - 1) / COPY_UNROLLING;
    uint32_t top = timed_new_label(timed), done = timed_new_label(timed);
    if (player->splits->holds_values) {
        player_access(player, M_LDA, RECORD_COPIES_TABLES);
        timed_jump(timed, M_BEQ, done);
    }
    timed_immediate(timed, M_LDX, trips);
    timed_place(timed, top, (uint32_t)trips);
    for (int32_t offset = 0; offset < count; offset += trips) {
        timed_add(timed, M_LDA, MODE_ABS_X, MIN(offset, count - trips))->object = source;
        timed_add(timed, M_STA, MODE_ABS_X, MIN(offset, count - trips))->object = copy;
    }
    timed_implied(timed, M_DEX);
    timed_jump(timed, M_BNE, top);
    timed_place(timed, done, 0);
    return copy;
}

/* The program runs between VBlank and a band, and may change the band's tables, so the NMI copies them. Copying and
 * the rest of the NMI can last into the picture, so interrupts are enabled first. */
static void hand_over_to_irq(Player *player, IrBuilder *builder) {
    Timed *timed = &player->timed;
    timed->assembly->is_timed = false;
    /* The optimiser sees this read of the record, and so keeps all stores to it before this point. */
    player_access(player, M_BIT, 0);
    timed_implied(timed, M_CLI);
    for (BandTables *tables = player->tables; tables < player->tables + player->splits->list.count; tables++)
        *tables = (BandTables){copy_table(player, tables->across), copy_table(player, tables->rows)};
    ir_assembly(builder, timed->assembly);

    IrBuilder handler = ir_builder(ir_routine_create(player->program, "SplitIrq", builder->routine->span));
    handler.routine->is_library = true;
    player->program->entries[IR_CONTEXT_IRQ] = handler.routine;
    player->next_irq = ir_object_create(player->program, "NextIrq", IR_GLOBAL, 2, builder->routine->span);
    /* An indirect jump cannot read an address that lies across two pages. */
    player->next_irq->needs_zero_page = true;
    *timed = timed_create(timed->arena, handler.origin);
    play_from_irq(player);
    ir_assembly(&handler, timed->assembly);
    ir_return(&handler, NULL);
}

static IrObject *object_of(Lowerer *lowerer, const Symbol *variable) {
    return variable ? lower_variable(lowerer, variable)->object : NULL;
}

void lower_splits(Lowerer *lowerer) {
    const Splits *splits = &lowerer->game->splits;
    if (!splits->list.count) return;
    Player player = {.timed = timed_create(lowerer->arena, lowerer->builder->origin),
                     .program = lowerer->ir,
                     .splits = splits,
                     .record = object_of(lowerer, splits->record),
                     .tables = ARENA_ARRAY(lowerer->arena, BandTables, splits->list.count)};
    ARRAY_FOR (split, &splits->list)
        player.tables[split - splits->list.items] =
            (BandTables){object_of(lowerer, split->band), object_of(lowerer, split->band_rows)};
    (splits->clock == CLOCK_IRQ ? hand_over_to_irq : play_from_nmi)(&player, lowerer->builder);
}
