/* Replaces a load of an array element, or through a pointer, by the value last seen there. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/passes.h"

enum { MOST_CANDIDATES_TRIED = 40 };

static bool ends_knowledge(const IrValue *value, const IrValue *access) {
    /* Keeping a value across a call costs more than loading it again. */
    return value->op == IR_CALL || memory_may_write(value, access);
}

bool opt_forward_elements(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    ir_analyze_flow(routine, scratch);
    /* Accesses are chained by their index, or by their pointer if they have one. */
    IrValue **latest = ARENA_ARRAY(&scratch, IrValue *, routine->value_count),
            **earlier = ARENA_ARRAY(&scratch, IrValue *, routine->value_count);
    bool changed = false;
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            ir_resolve_args(value);
            if (!ir_is_access(value) || ir_is_fixed(value) || (value->op == IR_LOAD && value->is_volatile)) continue;
            IrValue **chain = &latest[ir_address_args(value)[ir_is_indirect(value)]->id],
                    *seen = value->op == IR_LOAD ? *chain : NULL;
            for (unsigned tried = 0; seen && !(memory_same_place(seen, value) && ir_dominates(seen->block, block));)
                seen = ++tried < MOST_CANDIDATES_TRIED ? earlier[seen->id] : NULL;
            if (seen && memory_path_is_clear(seen, value, ends_knowledge, value)) {
                ir_replace(value, seen->op == IR_STORE ? seen->args[0] : seen);
                changed = true;
            } else {
                earlier[value->id] = *chain;
                *chain = value;
            }
        }
    if (changed) ir_resolve_all(routine);
    return changed;
}
