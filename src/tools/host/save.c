#include "tools/host/save.h"

#include <string.h>

#include "console/machine.h"
#include "tools/host/file.h"

static const char flash_mark[] = "NESPASF1";
enum { MARK_BYTES = sizeof flash_mark - 1, RECORD_BYTES = 1 + FLASH_SECTOR_BYTES };

Bytes save_extract(Arena *arena, const Console *console) {
    const Board *board = &console->board;
    Text save = {.arena = arena};
    if (board->has_battery) text_append(&save, console->memory + MEMORY_WORK_RAM, board->work_ram_bytes);
    for (unsigned sector = 0; sector < FLASH_SECTORS; sector++) {
        if (!board->flash.changed_sectors[sector]) continue;
        if (!save.length) text_append(&save, flash_mark, MARK_BYTES);
        text_append(&save, &(uint8_t){(uint8_t)sector}, 1);
        text_append(&save, console->memory + board->prg_start + sector * FLASH_SECTOR_BYTES, FLASH_SECTOR_BYTES);
    }
    return text_bytes(&save);
}

static bool restore_flash(Console *console, Bytes save) {
    Board *board = &console->board;
    if (save.size < MARK_BYTES || memcmp(save.data, flash_mark, MARK_BYTES) != 0 ||
        (save.size - MARK_BYTES) % RECORD_BYTES)
        return false;
    for (size_t at = MARK_BYTES; at < save.size; at += RECORD_BYTES)
        if (save.data[at] >= MIN(board->prg_bytes / FLASH_SECTOR_BYTES, FLASH_SECTORS)) return false;
    for (size_t at = MARK_BYTES; at < save.size; at += RECORD_BYTES) {
        unsigned sector = save.data[at];
        board->flash.changed_sectors[sector] = true;
        memcpy(console->memory + board->prg_start + sector * FLASH_SECTOR_BYTES, save.data + at + 1,
               FLASH_SECTOR_BYTES);
    }
    return true;
}

bool save_load(Diags *diags, const char *path, Console *console) {
    const Board *board = &console->board;
    Bytes save;
    if (!(board->has_battery || board->has_flash) || !file_exists(path)) return true;
    if (!file_read(diags, path, SAVE_MOST_BYTES, &save)) return false;
    if (board->has_flash && restore_flash(console, save)) return true;
    if (board->has_battery && save.size == board->work_ram_bytes) {
        memcpy(console->memory + MEMORY_WORK_RAM, save.data, save.size);
        return true;
    }
    Diag *diag = board->has_flash
                     ? diag_add_file(diags, DIAG_SAVE_FILE, path, "this is not a whole flash save of this cartridge")
                     : diag_add_file(diags, DIAG_SAVE_FILE, path, "the save has %zu bytes, but the cartridge keeps %u",
                                     save.size, board->work_ram_bytes);
    diag_remedy(diag, "move the file away to start a new game, or name another with --save");
    return false;
}
