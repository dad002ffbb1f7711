#include "tools/cli/art/board_options.h"

#include <string.h>

#include "tools/host/file.h"

enum { PROM_FILE_LIMIT_BYTES = 16 << 20 };

const Option prom_options[] = {{"prom", 0, "FILE...", "the PROM dumps, in the board's order"}, {0}};

static int read_proms(Invocation *invocation, LoadedBoard *loaded) {
    const ColorBoard *board = &loaded->board;
    ARRAY(const char *) paths = {0};
    ARRAY_FOR (given, &invocation->options)
        if (!strcmp(given->option->name, "prom")) ARRAY_PUSH(invocation->arena, &paths, given->value);
    if (paths.count != board->proms.count) {
        Text names = {.arena = invocation->arena};
        ARRAY_FOR (name, &board->proms) text_printf(&names, "%s%s", names.length ? ", " : "", *name);
        return command_misuse(invocation, "%s has %u PROM%s (%s), but '--prom' gives %u", loaded->name,
                              board->proms.count, board->proms.count == 1 ? "" : "s", text_string(&names), paths.count);
    }
    Bytes *proms = ARENA_ARRAY(invocation->arena, Bytes, paths.count);
    for (uint32_t i = 0; i < paths.count; i++) {
        if (!file_read(invocation->diags, paths.items[i], PROM_FILE_LIMIT_BYTES, &proms[i]) ||
            proms[i].size == board->entry_count)
            continue;
        Diag *diag = diag_add_file(invocation->diags, DIAG_PROM_SIZE, paths.items[i],
                                   "PROM '%s' of %s has %u entries, but this file has %zu bytes", board->proms.items[i],
                                   loaded->name, board->entry_count, proms[i].size);
        diag_remedy(diag, "give a raw dump with one byte an entry, also for a PROM of 4 bits");
    }
    if (invocation->diags->error_count) return command_report(invocation->diags);
    loaded->colors = color_board_colors(invocation->arena, board, proms);
    return STATUS_DONE;
}

int load_board(Invocation *invocation, LoadedBoard *loaded) {
    const char *name = loaded->name = invocation->operands.items[0];
    Bytes text = color_board_built_in(name);
    if (!text.size && !strpbrk(name, "./") && !file_exists(name)) {
        command_misuse(invocation, "unknown board '%s'; give a board file, or " COLOR_BOARD_BUILT_IN_NAMES, name);
        return STATUS_MISUSE;
    }
    if ((!text.size && !file_read(invocation->diags, name, COLOR_BOARD_FILE_LIMIT_BYTES, &text)) ||
        !color_board_parse(invocation->diags, name, text, &loaded->board))
        return command_report(invocation->diags);
    return read_proms(invocation, loaded);
}
