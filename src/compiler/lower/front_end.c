#include "compiler/lower/front_end.h"

#include "compiler/check/checker.h"
#include "compiler/lower/lowerer.h"

static void lower_main(Lowerer *lowerer) {
    const Program *program = lowerer->program;
    const Routine *main = program->main->body;
    IrBuilder builder = ir_builder(ir_routine_create(lowerer->ir, main->symbol->name->text, main->symbol->span));
    lowered_add(lowerer, main->symbol, lowerer->ir->entries[IR_CONTEXT_MAIN] = builder.routine);
    lowerer->builder = &builder;
    ARRAY_FOR (module, &program->modules) {
        ARRAY_FOR (symbol, &(*module)->symbols)
            if (!(*module)->is_library && (*symbol)->kind == SYMBOL_VARIABLE && !(*symbol)->alias &&
                !(*symbol)->is_read_only)
                lower_variable(lowerer, *symbol);
    }
    lower_initializations(lowerer);
    lower_body(lowerer, main);
    ir_set_span(&builder, program->main->node->end);
    lower_finalizations(lowerer);
    lower_library_finalizations(lowerer);
    if (lowerer->ir->is_console_program) {
        lower_halt(lowerer, constant(lowerer, 8, 0));
    } else {
        ir_observe(&builder, NULL);
        ir_stop(&builder);
    }
    lowerer->builder = NULL;
}

Checker *front_end_check(Arena *arena, Diags *diags, const FrontEndOptions *options) {
    Syntax *syntax = ARENA_NEW(arena, Syntax);
    *syntax = (Syntax){.arena = arena, .diags = diags, .reader = options->reader, .names = names_create(arena)};
    Checker *checker = nes_check_source(syntax, options->source_path, options->assets);
    if (!checker || diags->error_count) return NULL;
    const Program *program = checked_program(checker);
    if (program->main->node->is_unit) {
        if (options->accepts_unit) return NULL;
        diag_remedy(diag_add(diags, DIAG_BAD_UNIT, program->main->symbol->span,
                             "this is a unit, and only a program makes a ROM"),
                    "build the program that has 'uses %s;'", program->main->symbol->name->text);
        return NULL;
    }
    return checker;
}

IrProgram *front_end_lower(Checker *checker, StopPlan *stops, Arena *arena) {
    const Diags *diags = checker->diags;
    const Program *program = checked_program(checker);
    const NesGame *game = nes_checked_game(checker);
    Lowerer lowerer = {.arena = arena,
                       .sources = diags->sources,

                       .program = program,
                       .game = game,
                       .ir = ir_program_create(arena)};
    lowerer.ir->is_console_program = !game->nmi;
    lowerer.ir->casts_to_registers = program->casts_to_registers;
    lowerer.ir->board = game->board;
    lowerer.ir->save_area_bytes = game->save_area_bytes;
    lowerer.ir->chr = game->chr;
    lowerer.ir->mirrors_vertically = game->mirrors_vertically;
    stops_begin(&lowerer, stops);
    lower_main(&lowerer);
    if (game->nmi) lowerer.ir->entries[IR_CONTEXT_NMI] = lower_routine(&lowerer, game->nmi);
    if (game->rescue_save) lowerer.ir->rescue_save = lower_routine(&lowerer, game->rescue_save);
    lower_failure_routines(&lowerer);
    lower_pending(&lowerer);
    provide_failure_tile(&lowerer);
    stops_end(&lowerer);
    ARRAY_FOR (claim, &program->ram_claims)
        ARRAY_PUSH(arena, &lowerer.ir->ram_claims,
                   (IrRamClaim){claim->first, claim->size, claim->span, claim->is_written});
    return diags->error_count ? NULL : lowerer.ir;
}
