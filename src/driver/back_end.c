#include "driver/back_end.h"

#include "ir/print.h"

LinkResult back_end_run(IrProgram *program, BackEndOptions options, Image *image, Diags *diags, Arena scratch) {
    opt_program(program, options.opt, scratch);
    if (options.optimized_ir) ir_print_program(options.optimized_ir, program);
    Code *codes = gen_program(
        program, (GenOptions){options.opt.level, options.allows_unofficial_opcodes, options.spares_zero_page}, scratch);
    if (codes) return link_program(program, codes, options.opt.level == OPT_SPEED, image, diags, scratch);
    const IrRoutine *largest = program->routines.items[0];
    IR_FOR_ROUTINES (routine, program)
        if (routine->value_count > largest->value_count) largest = routine;
    Diag *diag =
        diag_add(diags, DIAG_ROM_FULL, largest->span, "'%s' alone has %u operations, which is more than a ROM can hold",
                 largest->name, largest->value_count);
    diag_remedy(diag, "use loops, tables or routines for what it repeats");
    return LINK_ROM_FULL;
}
