#include "compiler/driver/back_end.h"

#include "compiler/ir/print.h"
#include "compiler/timing/races.h"
#include "compiler/timing/stack.h"

/* Before any pass. Hardly a tenth of that could fit in a ROM, and optimising it would take seconds. */
enum { MOST_LOWERED_VALUES = 400000 };

static const IrRoutine *largest_routine(const IrProgram *program) {
    const IrRoutine *largest = program->routines.items[0];
    IR_FOR_ROUTINES (routine, program)
        if (routine->value_count > largest->value_count) largest = routine;
    return largest;
}

static AttemptResult refuse_routine(const IrRoutine *routine, Diags *diags) {
    diag_remedy(diag_add(diags, DIAG_ROM_FULL, routine->span,
                         "'%s' alone has %u operations, which is more than a ROM can hold", routine->name,
                         routine->value_count),
                "use loops, tables or routines for what it repeats");
    return ATTEMPT_FAILED;
}

static AttemptResult refuse_program(const IrProgram *program, Diags *diags) {
    const BoardSpec *board = program->board;
    diag_remedy(diag_add(diags, DIAG_ROM_FULL, program->entries[IR_CONTEXT_MAIN]->span,
                         "the code and constants need an estimated %d or more times the %u bytes of the board '%s'",
                         OPT_HOPELESS_ROMS, board_room_bytes(board), board->name),
                "use loops, tables or routines for what the program repeats, or a larger board");
    return ATTEMPT_FAILED;
}

static AttemptResult link_image(IrProgram *program, Code *codes, const Plan *plan, Image *image, Diags *diags,
                                Arena scratch) {
    switch (link_program(program, codes, plan->level == OPT_SPEED && !plan->bank_caution, image, diags, scratch)) {
    case LINK_DONE: return ATTEMPT_FITS;
    case LINK_ROM_FULL: return ATTEMPT_ROM_FULL;
    case LINK_BANK_FULL: return ATTEMPT_BANK_FULL;
    case LINK_RAM_FULL: return ATTEMPT_RAM_FULL;
    case LINK_ZERO_PAGE_FULL: return ATTEMPT_ZERO_PAGE_FULL;
    case LINK_FAILED: break;
    }
    return ATTEMPT_FAILED;
}

static AttemptResult attempt(IrProgram *program, Plan *plan, BackEndOptions options, Compiled *compiled, Diags *diags,
                             Arena scratch) {
    const IrRoutine *largest = largest_routine(program);
    if (largest->value_count > MOST_LOWERED_VALUES) return refuse_routine(largest, diags);
    program->hurries_interrupts = plan->hurries_interrupts || program->splits.count;
    program->skips_journal = plan->skips_journal;
    opt_forget_purchases(&plan->budget);
    if (!opt_program(program,
                     (OptOptions){plan->level, &plan->budget, plan->banks, plan->bank_caution, options.watcher},
                     scratch))
        return refuse_program(program, diags);
    Text ir = {.arena = program->arena};
    if (options.keeps_ir) ir_print_program(&ir, program);
    compiled->optimized_ir = text_bytes(&ir);
    Code *codes = gen_program(
        program, (GenOptions){plan->level, options.allows_unofficial_opcodes, plan->zero_page, plan->bank_caution > 0},
        scratch);
    if (!codes) return refuse_routine(largest_routine(program), diags);
    if (options.debug.has_stops) debug_drop_nops(program, codes);
    AttemptResult result = link_image(program, codes, plan, &compiled->image, diags, scratch);
    if (result != ATTEMPT_FITS) return result;
    timing_check_stacks(&compiled->image, diags, scratch);
    timing_report_races(&compiled->image, diags);
    compiled->vblank = timing_prove_vblank(&compiled->image, diags, scratch);
    return compiled->vblank.is_late ? ATTEMPT_LATE : ATTEMPT_FITS;
}

Outcome back_end_run(IrProgram *program, Plan *plan, BackEndOptions options, Compiled *compiled, Diags *diags,
                     Arena scratch) {
    *compiled = (Compiled){0};
    AttemptResult result = attempt(program, plan, options, compiled, diags, scratch);
    return (Outcome){.result = result,
                     .missing_bytes = compiled->image.missing_bytes,
                     .prg_bytes = compiled->image.prg_bytes,
                     .board = program->board,
                     .has_banks = program->has_banks,
                     .has_interrupts = program->entries[IR_CONTEXT_NMI],
                     .has_splits = program->splits.count,
                     .has_journal = program->has_journal,
                     .is_unbounded = !compiled->vblank.is_bounded};
}
