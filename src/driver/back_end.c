#include "driver/back_end.h"

#include "ir/print.h"

LinkResult back_end_run(IrProgram *program, BackEndOptions options, Image *image, Diags *diags, Arena scratch) {
    if (!opt_program(program, options.opt, scratch)) {
        const BoardSpec *board = &isa_boards[program->board];
        diag_remedy(
            diag_add(diags, DIAG_ROM_FULL, program->entries[IR_CONTEXT_MAIN]->span,
                     "the code and constants need an estimated %d or more times the %u bytes of the board '%s'",
                     OPT_HOPELESS_ROMS, board->prg_bytes, board->name),
            "use loops, tables or routines for what the program repeats, or a larger board, as in {$board mmc3}");
        return LINK_FAILED;
    }
    if (options.optimized_ir) ir_print_program(options.optimized_ir, program);
    Code *codes = gen_program(
        program, (GenOptions){options.opt.level, options.allows_unofficial_opcodes, options.zero_page}, scratch);
    if (codes) return link_program(program, codes, options.opt.level == OPT_SPEED, image, diags, scratch);
    const IrRoutine *largest = program->routines.items[0];
    IR_FOR_ROUTINES (routine, program)
        if (routine->value_count > largest->value_count) largest = routine;
    Diag *diag =
        diag_add(diags, DIAG_ROM_FULL, largest->span, "'%s' alone has %u operations, which is more than a ROM can hold",
                 largest->name, largest->value_count);
    diag_remedy(diag, "use loops, tables or routines for what it repeats");
    return LINK_FAILED;
}
