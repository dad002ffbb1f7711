/* RAM starts as zeros, so main begins by copying in the globals that start as anything else.
 *
 *     var Lives: byte = 3          ->          begin Lives := 3; ...
 *
 * This comes before everything else in main, and interrupts are still off. Afterwards every pass can take a global
 * to start as zero. */
#include "compiler/ir/build.h"
#include "compiler/opt/passes.h"

static bool starts_as_zero(const IrObject *object) {
    for (uint32_t i = 0; object->data && i < object->size; i++)
        if (object->data[i]) return false;
    return !object->relocations.count;
}

void opt_initialize_globals(Optimizer *optimizer, Arena scratch) {
    (void)scratch;
    IrProgram *program = optimizer->program;
    IrRoutine *main = program->entries[IR_CONTEXT_MAIN];
    IrBuilder builder = ir_builder_before(main, main->blocks.items[0]->first);
    for (uint32_t i = 0; i < program->objects.count; i++) {
        IrObject *global = program->objects.items[i];
        if (global->storage != IR_GLOBAL || starts_as_zero(global)) continue;
        IrObject *image = ir_table_create(program, string_format(program->arena, "%s_initial", global->name),
                                          global->data, global->size, global->span);
        image->relocations = global->relocations;
        global->data = NULL;
        global->relocations.count = 0;
        ir_move(&builder, ir_address(main, global, 0), ir_address(main, image, 0), global->size);
    }
}
