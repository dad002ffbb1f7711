#include "console/snapshot.h"

#include <string.h>

#include "console/machine.h"

enum { PARTS = 3 };

typedef struct {
    size_t start, size;
} Part;

/* The synthesiser and the picture are only output, and each ends its struct. */
static void list_parts(const Console *console, Part parts[PARTS]) {
    const Board *board = &console->board;
    parts[0] = (Part){0, offsetof(Console, apu.synth)};
    parts[1] = (Part){offsetof(Console, ppu), offsetof(Ppu, picture)};
    parts[2] = (Part){offsetof(Console, memory),
                      board->has_chr_ram ? board_first_prg_cell(board) : board_first_chr_cell(board)};
}

static size_t size_without_flash(const Console *console) {
    Part parts[PARTS];
    list_parts(console, parts);
    return parts[0].size + parts[1].size + parts[2].size;
}

size_t snapshot_size(const Console *console) {
    size_t size = size_without_flash(console);
    for (unsigned sector = 0; sector < FLASH_SECTORS; sector++)
        if (console->flash.changed_sectors[sector]) size += FLASH_SECTOR_BYTES;
    return size;
}

size_t snapshot_most_size(const Console *console) {
    return size_without_flash(console) + (console->board.has_flash ? FLASH_SECTORS * FLASH_SECTOR_BYTES : 0);
}

void snapshot_take(const Console *console, uint8_t *snapshot) {
    Part parts[PARTS];
    list_parts(console, parts);
    for (const Part *part = parts; part < parts + PARTS; snapshot += part++->size)
        memcpy(snapshot, (const uint8_t *)console + part->start, part->size);
    for (unsigned sector = 0; sector < FLASH_SECTORS; sector++) {
        if (!console->flash.changed_sectors[sector]) continue;
        memcpy(snapshot, console->memory + sector_cell(console, sector), FLASH_SECTOR_BYTES);
        snapshot += FLASH_SECTOR_BYTES;
    }
}

void snapshot_restore(Console *console, const Console *origin, const uint8_t *snapshot) {
    Flash before = console->flash;
    Part parts[PARTS];
    list_parts(console, parts);
    for (const Part *part = parts; part < parts + PARTS; snapshot += part++->size)
        memcpy((uint8_t *)console + part->start, snapshot, part->size);
    for (unsigned sector = 0; sector < FLASH_SECTORS; sector++) {
        uint32_t cell = sector_cell(console, sector);
        if (console->flash.changed_sectors[sector]) {
            memcpy(console->memory + cell, snapshot, FLASH_SECTOR_BYTES);
            snapshot += FLASH_SECTOR_BYTES;
        } else if (before.changed_sectors[sector]) {
            memcpy(console->memory + cell, origin->memory + cell, FLASH_SECTOR_BYTES);
        }
    }
    synth_restart(&console->apu.synth, console->apu.time);
    if (console->is_reference) console->next_event = 0;
}
