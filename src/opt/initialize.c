/* RAM starts as zeros. So main begins by copying in the globals that start as anything else, and need not clear any. */
#include "ir/build.h"
#include "ir/edit.h"
#include "ir/flow.h"
#include "opt/memory.h"
#include "opt/passes.h"

enum { MOST_WRITERS = 300 };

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
        IrObject *image = ir_object_create(program, string_format(program->arena, "%s_initial", global->name), IR_ROM,
                                           global->size, global->span);
        image->data = global->data;
        image->relocations = global->relocations;
        global->data = NULL;
        global->relocations.count = 0;
        ir_move(&builder, ir_address(main, global, 0), ir_address(main, image, 0), global->size);
    }
}

static bool stores_what_is_there(const IrValue *store, IrValues writers) {
    if (store->op != IR_STORE || store->is_volatile || !ir_is_fixed(store) || !ir_is(store->args[0], 0) ||
        store->object->storage != IR_GLOBAL)
        return false;
    ARRAY_FOR (writer, &writers)
        if (memory_may_write(*writer, store)) return false;
    return true;
}

bool opt_drop_first_clears(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    if (routine != optimizer->program->entries[IR_CONTEXT_MAIN]) return false;
    ir_analyze_flow(routine, scratch);
    IrValues writers = {0};
    bool changed = false;
    IR_FOR_BLOCKS (block, routine) {
        /* A cycle that `goto` made is not known as a loop. */
        ARRAY_FOR (from, &block->predecessors)
            if (((*from)->order >= block->order && !ir_dominates(block, *from)) || writers.count > MOST_WRITERS)
                return changed;
        IR_FOR_VALUES (value, block)
            if (!block->loop && writers.count <= MOST_WRITERS && stores_what_is_there(value, writers)) {
                ir_remove(value);
                changed = true;
            } else if (ir_has(value, IR_TRAIT_EFFECT) && memory_touches(value)) {
                ARRAY_PUSH(&scratch, &writers, value);
            }
    }
    return changed;
}
