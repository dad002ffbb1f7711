/* Tells the catalog what only the whole program shows: the size of its sprites, and what it prints and draws. */
#include <strings.h>

#include "compiler/nes/scenes/scenes.h"

static void read_sprite_size(Checker *checker) {
    const Directive *first = NULL;
    ARRAY_FOR (module, &checker->program->modules) {
        ARRAY_FOR (directive, &(*module)->node->directives) {
            if (!name_is(directive->name, "sprites")) continue;
            bool is_tall = !strcasecmp(directive->argument, "8x16");
            if (!is_tall && strcasecmp(directive->argument, "8x8") != 0) {
                diag_remedy(report(checker, DIAG_BAD_DIRECTIVE, directive->span, "the PPU has no sprites of this size"),
                            "write {$sprites 8x8} or {$sprites 8x16}");
            } else if (first && is_tall != checker->rules->catalog->has_tall_sprites) {
                Diag *diag = report(checker, DIAG_BAD_DIRECTIVE, directive->span, "all sprites have one size");
                diag_note(diag, first->span, "the other is chosen here");
                diag_remedy(diag, "remove one of the two");
            } else {
                first = directive;
                checker->rules->catalog->has_tall_sprites = is_tall;
            }
        }
    }
}

static bool can_change_tiles(const BoardSpec *board) {
    return board_has_tile_ram(board) || board_window_tiles(board, 0);
}

void nes_build_catalog(Checker *checker) {
    NesRules *nes = checker->rules;
    const BoardSpec *board = nes->game.board;
    nes->catalog->hardware = (TileHardware){board_has_tile_ram(board), board_window_tiles(board, 0),
                                            board_choices(checker->arena, can_change_tiles)};
    read_sprite_size(checker);
    const Bitset *stages = scenes_at_calls(checker);
    scenes_note_printing(checker, stages);
    scenes_note_images(checker, stages);
    if (checker->diags->error_count || !catalog_build(nes->catalog, nes->game.chr)) return;
    nes->game.chr = nes->catalog->chr;
    scenes_check_images(checker, stages);
}
