/* Filling an array with one statement for each element, as NES Pascal 0.5 has to, becomes a copy from a table.
 *
 *     A[0] := 4;  A[1] := 7;  ...  A[9] := 2          ->          move(Table, A, 10)
 *
 * The stores follow each other with nothing in between, and none is volatile, so their order cannot be seen. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/passes.h"

/* Zeros do not count: they are cheap to store, and at the start of a program free. */
enum { FEWEST_BYTES = 6 };

static bool stores_constant(const IrValue *value) {
    return value->op == IR_STORE && ir_is_fixed(value) && !value->is_volatile && ir_is_constant(value->args[0]) &&
           value->args[0]->width == 8;
}

/* Returns the last of the stores that fill the bytes from that of `first` on. */
static IrValue *end_of_run(IrValue *first, uint32_t *nonzero) {
    IrValue *last = first;
    for (*nonzero = 0;; last = last->next) {
        *nonzero += !ir_is(last->args[0], 0);
        if (!stores_constant(last->next) || last->next->object != first->object ||
            last->next->offset != last->offset + 1)
            return last;
    }
}

static void copy_from_table(IrRoutine *routine, IrValue *first, IrValue *last) {
    IrProgram *program = routine->program;
    IrObject *target = first->object;
    uint32_t size = (uint32_t)(last->offset - first->offset + 1);
    uint8_t *data = ARENA_ARRAY(program->arena, uint8_t, size);
    IrObject *table =
        ir_table_create(program, string_format(program->arena, "%s_values", target->name), data, size, target->span);
    table->is_laid_out = true;
    IrBuilder builder = ir_builder_before(routine, first);
    ir_move(&builder, ir_address(routine, target, first->offset), ir_address(routine, table, 0), size);
    for (IrValue *store = first, *next; size--; store = next) {
        next = store->next;
        *data++ = (uint8_t)store->args[0]->constant;
        ir_remove(store);
    }
}

bool opt_tabulate_stores(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    if (optimizer->level == OPT_NONE || routine->context != IR_CONTEXT_MAIN) return false;
    ir_estimate_frequencies(routine, scratch);
    bool changed = false;
    IR_FOR_BLOCKS (block, routine) {
        if (optimizer->level == OPT_SPEED && routine->frequency * block->frequency > 1) continue;
        for (IrValue *value = block->first, *next; value; value = next) {
            uint32_t nonzero = 0;
            IrValue *last = stores_constant(value) ? end_of_run(value, &nonzero) : value;
            next = last->next;
            if (nonzero < FEWEST_BYTES) continue;
            copy_from_table(routine, value, last);
            changed = true;
        }
    }
    return changed;
}
