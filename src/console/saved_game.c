#include "console/saved_game.h"

#include <string.h>

#include "console/machine.h"

static const char flash_mark[] = "NESPASF1";
enum { MARK_BYTES = sizeof flash_mark - 1, RECORD_BYTES = 1 + FLASH_SECTOR_BYTES };

bool save_is_kept(const Console *console) { return console->board.has_battery || console->board.has_flash; }

Bytes save_extract(Arena *arena, const Console *console) {
    Text save = {.arena = arena};
    if (console->board.has_battery) text_append(&save, console->memory + CELL_WORK_RAM, console->board.work_ram_bytes);
    for (unsigned sector = 0; sector < FLASH_SECTORS; sector++) {
        if (!console->flash.changed_sectors[sector]) continue;
        if (!save.length) text_append(&save, flash_mark, MARK_BYTES);
        text_append(&save, &(uint8_t){(uint8_t)sector}, 1);
        text_append(&save, console->memory + sector_cell(console, sector), FLASH_SECTOR_BYTES);
    }
    return text_bytes(&save);
}

static bool restore_flash(Console *console, Bytes save) {
    if (save.size < MARK_BYTES || memcmp(save.data, flash_mark, MARK_BYTES) != 0 ||
        (save.size - MARK_BYTES) % RECORD_BYTES)
        return false;
    for (size_t at = MARK_BYTES; at < save.size; at += RECORD_BYTES)
        if (save.data[at] >= MIN(console->board.prg_bytes / FLASH_SECTOR_BYTES, FLASH_SECTORS)) return false;
    for (size_t at = MARK_BYTES; at < save.size; at += RECORD_BYTES) {
        console->flash.changed_sectors[save.data[at]] = true;
        memcpy(console->memory + sector_cell(console, save.data[at]), save.data + at + 1, FLASH_SECTOR_BYTES);
    }
    return true;
}

bool save_restore(Diags *diags, const char *path, Bytes save, Console *console) {
    const Board *board = &console->board;
    if (board->has_flash && restore_flash(console, save)) return true;
    if (board->has_battery && save.size == board->work_ram_bytes) {
        memcpy(console->memory + CELL_WORK_RAM, save.data, save.size);
        return true;
    }
    Diag *diag = board->has_flash
                     ? diag_add_file(diags, DIAG_SAVE_FILE, path, "this is not a whole flash save of this cartridge")
                     : diag_add_file(diags, DIAG_SAVE_FILE, path, "the save has %zu bytes, but the cartridge keeps %u",
                                     save.size, board->has_battery ? board->work_ram_bytes : 0);
    diag_remedy(diag, "move the file away to start a new game, or name another with --save");
    return false;
}
