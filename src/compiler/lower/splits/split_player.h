/* The two halves of the splits' timed code: splits.c finds the beam, and split_writes.c writes to the PPU. */
#pragma once

#include "compiler/lower/splits/timed.h"

enum { PPU_CONTROL = 0x2000, PPU_MASK, PPU_STATUS, PPU_SCROLL = 0x2005, PPU_ADDRESS, PPU_DATA };

/* Where a band is read from while the beam passes it. Either may be NULL. */
typedef struct {
    IrObject *across, *rows;
} BandTables;

/* Without an IRQ, a table is copied in the wait above some split. */
typedef struct {
    IrObject *source, *copy;
    const Split *before;
} TableCopy;

typedef struct {
    Timed timed;
    IrProgram *program;
    const Splits *splits;
    IrObject *record;
    BandTables *tables; /* By split. */
    ARRAY(TableCopy) copies;
    IrObject *next_irq; /* The address at which the handler goes on. */
    int32_t irq_entry_cycles;
} Player;

static inline void player_access(Player *player, Mnemonic mnemonic, uint32_t at) {
    timed_memory(&player->timed, mnemonic, player->record, at);
}

/* Sets a view's scroll in the HBlank of `line`, and then stores the record's byte `last_at` to `last_port`. */
void player_write_scroll(Player *player, uint32_t view, uint32_t line, uint32_t last_at, int32_t last_port);
/* It must start at least 40 cycles before the HBlank of the split's first line, and ends early in the line after its
 * last. */
void player_write_split(Player *player, const Split *split);
