/* {$board NAME}, and what lib/nes_boards.inc is told of it. */
#include <string.h>
#include <strings.h>

#include "assets/table_text.h"
#include "check/nes_rules.h"

enum { TILE_SIZE = 16, CHR_TILES = ASSETS_CHR_BYTES / TILE_SIZE, LONGEST_RUN = UINT8_MAX };

static void refuse_name(Checker *checker, const Directive *directive) {
    Text names = {.arena = checker->arena};
    for (BoardKind board = 0; board < BOARD_COUNT; board++)
        text_printf(&names, "%s%s", !board ? "" : board + 1 < BOARD_COUNT ? ", " : " or ", isa_boards[board].name);
    diag_remedy(report(checker, DIAG_BAD_DIRECTIVE, directive->span, "there is no board '%s'",
                       string_printable(checker->arena, directive->argument, strlen(directive->argument))),
                "choose %s", text_string(&names));
}

void nes_choose_board(Checker *checker) {
    const Directive *first = NULL;
    ARRAY_FOR (module, &checker->program->modules) {
        ARRAY_FOR (directive, &(*module)->node->directives) {
            if (!name_is(directive->name, "board")) continue;
            BoardKind board = 0;
            while (board < BOARD_COUNT && strcasecmp(directive->argument, isa_boards[board].name) != 0) board++;
            if (board == BOARD_COUNT) {
                refuse_name(checker, directive);
            } else if (first && board != checker->program->board) {
                Diag *diag = report(checker, DIAG_BAD_DIRECTIVE, directive->span, "a program has one board");
                diag_note(diag, first->span, "the other is chosen here");
                diag_remedy(diag, "remove one of the two");
            } else {
                first = directive;
                checker->program->board = board;
            }
        }
    }
}

static bool is_blank(Bytes chr, uint32_t tile) {
    for (size_t at = (size_t)tile * TILE_SIZE; at < MIN(chr.size, (size_t)(tile + 1) * TILE_SIZE); at++)
        if (chr.data[at]) return false;
    return true;
}

static uint32_t run_of(Bytes chr, uint32_t first, bool blanks) {
    uint32_t count = 0;
    while (count < LONGEST_RUN && first + count < CHR_TILES && is_blank(chr, first + count) == blanks) count++;
    return count;
}

/* The format is described above LoadChrRam. */
static Ids pack_tiles(Bytes chr, Arena *arena) {
    Ids packed = {0};
    for (uint32_t tile = 0; tile < CHR_TILES;) {
        uint32_t blanks = run_of(chr, tile, true), drawn = run_of(chr, tile += blanks, false);
        ARRAY_PUSH(arena, &packed, blanks);
        ARRAY_PUSH(arena, &packed, drawn);
        for (uint32_t at = tile * TILE_SIZE; at < (tile + drawn) * TILE_SIZE; at++)
            ARRAY_PUSH(arena, &packed, at < chr.size ? chr.data[at] : 0);
        tile += drawn;
    }
    return packed;
}

Bytes nes_board_tables(Checker *checker) {
    bool has_chr_ram = isa_boards[checker->program->board].has_chr_ram;
    Ids tiles = has_chr_ram ? pack_tiles(checker->program->chr, checker->arena) : (Ids){0};
    Text text = {.arena = checker->arena};
    text_printf(&text, "unit nes_board;\ninterface\nimplementation\nconst\n  HasChrRam = %s;\n",
                has_chr_ram ? "true" : "false");
    write_table(&text, "PackedTiles", "byte", &tiles);
    text_printf(&text, "end.\n");
    return text_bytes(&text);
}
