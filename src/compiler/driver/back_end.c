#include "compiler/driver/back_end.h"

#include "compiler/ir/print.h"

/* Before any pass. Hardly a tenth of that could fit in a ROM, and optimising it would take seconds. */
enum { MOST_LOWERED_VALUES = 400000 };

static const IrRoutine *largest_routine(const IrProgram *program) {
    const IrRoutine *largest = program->routines.items[0];
    IR_FOR_ROUTINES (routine, program)
        if (routine->value_count > largest->value_count) largest = routine;
    return largest;
}

static LinkResult refuse_routine(const IrRoutine *routine, Diags *diags) {
    diag_remedy(diag_add(diags, DIAG_ROM_FULL, routine->span,
                         "'%s' alone has %u operations, which is more than a ROM can hold", routine->name,
                         routine->value_count),
                "use loops, tables or routines for what it repeats");
    return LINK_FAILED;
}

static LinkResult refuse_program(const IrProgram *program, Diags *diags) {
    const BoardSpec *board = program->board;
    diag_remedy(diag_add(diags, DIAG_ROM_FULL, program->entries[IR_CONTEXT_MAIN]->span,
                         "the code and constants need an estimated %d or more times the %u bytes of the board '%s'",
                         OPT_HOPELESS_ROMS, board->rom->most_bytes, board->name),
                "use loops, tables or routines for what the program repeats, or a larger board");
    return LINK_FAILED;
}

LinkResult back_end_run(IrProgram *program, BackEndOptions options, Image *image, Diags *diags, Arena scratch) {
    const IrRoutine *largest = largest_routine(program);
    if (largest->value_count > MOST_LOWERED_VALUES) return refuse_routine(largest, diags);
    if (!opt_program(program, options.opt, scratch)) return refuse_program(program, diags);
    if (options.optimized_ir) ir_print_program(options.optimized_ir, program);
    Code *codes = gen_program(
        program, (GenOptions){options.opt.level, options.allows_unofficial_opcodes, options.zero_page}, scratch);
    if (!codes) return refuse_routine(largest_routine(program), diags);
    return link_program(program, codes, options.opt.level == OPT_SPEED, image, diags, scratch);
}
