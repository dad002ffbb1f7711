/* {$board NAME} and {$mirroring KIND}, and what lib/nes/boards/boards.pas is told of it. */
#include <string.h>
#include <strings.h>

#include "assets/catalog/table_text.h"
#include "compiler/nes/assets/map_objects.h"
#include "compiler/nes/rules.h"

enum { PAGE_TILES = 256, LONGEST_RUN = UINT8_MAX, MOST_PAGES_FOR_RAM = 64 };

static void refuse_name(Checker *checker, const Directive *directive) {
    Text names = {.arena = checker->arena};
    for (const BoardSpec *const *board = board_specs; *board; board++)
        text_printf(&names, "%s%s", board == board_specs ? "" : board[1] ? ", " : " or ", (*board)->name);
    diag_remedy(report(checker, DIAG_BAD_DIRECTIVE, directive->span, "there is no board '%s'",
                       string_printable(checker->arena, directive->argument, strlen(directive->argument))),
                "choose %s", text_string(&names));
}

static const BoardSpec *board_named(const char *name) {
    const BoardSpec *const *board = board_specs;
    while (*board && strcasecmp(name, (*board)->name) != 0) board++;
    return *board;
}

static uint32_t most_tile_pages(const BoardSpec *board) {
    uint32_t in_rom = board->tiles->most_rom_bytes / TILE_BYTES / PAGE_TILES;
    return board_has_tile_ram(board) ? MOST_PAGES_FOR_RAM : board_pairs_tile_pages(board) ? in_rom / 2 + 1 : in_rom;
}

/* The directive counts as the flag does. */
static void take_mirroring(Checker *checker, const Directive *directive) {
    NesRules *nes = checker->rules;
    bool is_vertical = !strcasecmp(directive->argument, "vertical");
    if (!is_vertical && strcasecmp(directive->argument, "horizontal") != 0) {
        diag_remedy(report(checker, DIAG_BAD_DIRECTIVE, directive->span, "'%s' is not a kind of mirroring",
                           string_printable(checker->arena, directive->argument, strlen(directive->argument))),
                    "write {$mirroring vertical} to scroll sideways, or {$mirroring horizontal} to scroll up and down");
    } else if (nes->options->mirroring && strcasecmp(nes->options->mirroring, directive->argument) != 0) {
        diag_remedy(report(checker, DIAG_BAD_DIRECTIVE, directive->span,
                           "another directive or --mirroring has chosen the other mirroring"),
                    "remove one of the two");
    } else if (!is_vertical && nes->assets.is_mirroring_vertical) {
        diag_remedy(report(checker, DIAG_BAD_DIRECTIVE, directive->span,
                           "a screen that is 512 pixels wide needs vertical mirroring"),
                    "remove this directive");
    } else {
        AssetOptions *options = arena_copy(checker->arena, nes->options, 1, sizeof *options);
        options->mirroring = directive->argument;
        nes->options = options;
        nes->assets.is_mirroring_vertical = is_vertical;
    }
}

void nes_choose_board(Checker *checker) {
    const Directive *first = NULL;
    checker->rules->game.board = board_specs[0];
    ARRAY_FOR (module, &checker->program->modules) {
        ARRAY_FOR (directive, &(*module)->node->directives) {
            if (name_is(directive->name, "mirroring")) take_mirroring(checker, directive);
            if (!name_is(directive->name, "board")) continue;
            const BoardSpec *board = board_named(directive->argument);
            if (!board) {
                refuse_name(checker, directive);
            } else if (first && board != checker->rules->game.board) {
                Diag *diag = report(checker, DIAG_BAD_DIRECTIVE, directive->span, "a program has one board");
                diag_note(diag, first->span, "the other is chosen here");
                diag_remedy(diag, "remove one of the two");
            } else {
                first = directive;
                checker->rules->game.board = board;
            }
        }
    }
    checker->rules->catalog->spare_pages = most_tile_pages(checker->rules->game.board) - 2;
}

bool nes_tile_is_blank(Bytes chr, uint32_t tile) {
    for (size_t at = (size_t)tile * TILE_BYTES; at < MIN(chr.size, (size_t)(tile + 1) * TILE_BYTES); at++)
        if (chr.data[at]) return false;
    return true;
}

static uint32_t run_of(Bytes chr, uint32_t first, uint32_t end, bool blanks) {
    uint32_t count = 0;
    while (count < LONGEST_RUN && first + count < end && nes_tile_is_blank(chr, first + count) == blanks) count++;
    return count;
}

/* The format is described above UnpackTiles. */
static void pack_page(Ids *packed, Bytes chr, uint32_t page, Arena *arena) {
    for (uint32_t tile = page * PAGE_TILES, end = tile + PAGE_TILES, run = 1; run;) {
        uint32_t blanks = run_of(chr, tile, end, true), drawn = run_of(chr, tile += blanks, end, false);
        ARRAY_PUSH(arena, packed, blanks);
        ARRAY_PUSH(arena, packed, drawn);
        for (uint32_t at = tile * TILE_BYTES; at < (tile + drawn) * TILE_BYTES; at++)
            ARRAY_PUSH(arena, packed, at < chr.size ? chr.data[at] : 0);
        tile += drawn;
        run = blanks + drawn;
    }
}

Bytes nes_board_tables(Checker *checker) {
    const BoardSpec *board = checker->rules->game.board;
    bool has_chr_ram = board_has_tile_ram(board);
    uint32_t page_count = MAX((uint32_t)checker->rules->game.chr.size / TILE_BYTES / PAGE_TILES, 2u);
    Text text = {.arena = checker->arena};
    start_unit(&text, "nes_board");
    write_flag(&text, "HasChrRam", has_chr_ram);
    write_flag(&text, "HasMoreTilePages", page_count > 2);
    write_flag(&text, "HasFourScreens", board->mirroring->has_four_screens);
    write_flag(&text, "MapsPassMirror", nes_map_set(checker)->passes_mirror);
    write_flag(&text, "PairsTilePages", board_pairs_tile_pages(board));
    write_flag(&text, "SwitchesPartOfBank", board_switches_parts(board));
    for (uint32_t page = 0; page < page_count; page++) {
        Ids packed = {0};
        if (has_chr_ram) pack_page(&packed, checker->rules->game.chr, page, checker->arena);
        write_table(&text, string_format(checker->arena, "TilePage%u", page), "byte", &packed);
    }
    write_pointers(&text, "TilePages", "TilePage", NULL, page_count);
    return finish_unit(&text);
}
