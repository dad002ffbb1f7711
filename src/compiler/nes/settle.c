/* The order in which the rules apply, and what they leave in the NesGame. */
#include "assets/catalog/table_text.h"
#include "compiler/nes/rules.h"

void nes_begin(Checker *checker, const char *source_path, const void *options) {
    NesRules *nes = checker->rules = ARENA_NEW(checker->arena, NesRules);
    nes->options = options ? options : ARENA_NEW(checker->arena, AssetOptions);
    nes->assets_are_sound =
        assets_load(&nes->assets, nes->options, source_path, checker->syntax->reader, checker->diags, checker->arena);
    nes->catalog = catalog_create(checker->arena, checker->diags, checker->syntax->reader);
    nes->catalog->wide = nes->options->wide;
    nes->catalog->imports = checker->syntax->imports;
    nes->imports = ARENA_ARRAY(checker->arena, Span, nes->assets.sheets.count);
}

static void describe_cartridge(Checker *checker) {
    const NesRules *nes = checker->rules;
    NesGame *game = &checker->rules->game;
    game->mirrors_vertically = nes->assets.is_mirroring_vertical;
    game->chr = nes->assets.chr;
    ARRAY_FOR (call, &nes->calls) {
        if (!game->chr.size && symbol_attribute(call->callee, ATTRIBUTE_OWNS_SPRITE_ZERO))
            game->chr = assets_stock_chr(checker->arena);
    }
}

static Bytes describe_dialect(Checker *checker) {
    const StmtNode *body = checker->program->main->node->body;
    Text text = {.arena = checker->arena};
    start_unit(&text, "nes_dialect");
    write_flag(&text, "IsOldDialect", body && body->switches.is_nsp);
    return finish_unit(&text);
}

void nes_settle(Checker *checker) {
    NesRules *nes = checker->rules;
    const Name *name = name_of(checker, "nes");
    Module *unit = table_find(&checker->units, &name->key, sizeof name->key);
    nes->unit = unit && unit->is_library ? unit : NULL;
    nes_choose_board(checker);
    if (nes->unit) nes_sort_calls(checker);
    /* A unit that is checked by itself has no setup and no assets. */
    if (!checker->program->main->node->is_unit && checker->program->main->body) {
        nes_check_setup(checker);
        if (nes->run && !checker->diags->error_count) nes_check_loops(checker);
        nes_share_oam(checker);
        nes_plan_saves(checker);
        if (nes->unit) nes_find_splits(checker);
        if (nes->assets_are_sound) nes_match_assets(checker);
    }
    if (checker->diags->error_count || checker->syntax->is_editing) return;
    asset_arrange_all(checker);
    describe_cartridge(checker);
    nes_build_catalog(checker);
    if (!checker->diags->error_count) nes_plan_splits(checker);
    if (checker->diags->error_count || !nes->unit) return;
    nes_find_stand_ins(checker);
    if (!asset_generate_all(checker)) return;
    nes_generate(checker, nes_board_tables(checker));
    if (checker->rules->game.save_area_bytes) nes_generate(checker, nes_save_tables(checker));
    nes_generate(checker, nes_split_declarations(checker));
    checker->rules->game.splits.record = nes_find_generated(checker, "SplitRecord");
    nes_generate(checker, assets_tables(&nes->assets, &nes->instances, checker->arena));
    nes_generate(checker, catalog_tables(nes->catalog, nes->assets.is_mirroring_vertical));
    nes_generate(checker, describe_dialect(checker));
    if (nes->run) checker->rules->game.nmi = nes_reach_marked(checker, "nmi");
    if (nes->game.save_area_bytes && nes->game.board->saves->medium == SAVES_TO_BATTERY)
        nes->game.rescue_save = nes_reach_marked(checker, "rescues_save");
}
