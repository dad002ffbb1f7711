/* Replaces a load of an array element, or through a pointer, by the value last seen there.
 *
 *     A[I] := V;  if V > 8 then A[I] := 8;  W := A[I]          ->          W := phi(V, 8)
 *
 * Nothing on any path from those accesses to the load may write the place. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/facts/order.h"
#include "compiler/opt/passes.h"

enum { MOST_CANDIDATES_TRIED = 40, MOST_JOINS = 3, LONGEST_SEARCH_VALUES = 100 };

static bool ends_knowledge(const IrValue *value, const IrValue *access) {
    /* Keeping a value across a call costs more than loading it again. */
    return value->op == IR_CALL || (memory_may_write(value, access) && !order_stores_beyond(value, access));
}

static IrValue *content_of(IrValue *access) { return access->op == IR_STORE ? ir_resolved(access->args[0]) : access; }

typedef struct {
    IrRoutine *routine;
    IrValue *load;
    uint32_t values_left;
    bool builds; /* Otherwise it only finds out whether it could. */
} Search;

/* What the place holds after `last`, or at the top of the block if that is NULL. Loops are not followed. */
static IrValue *content_after(Search *search, IrBlock *block, IrValue *last, unsigned joins) {
    for (IrValue *value = last; value; value = value->previous) {
        if (ir_is_access(value) && memory_same_place(value, search->load) && !value->is_volatile)
            return content_of(value);
        if (!search->values_left-- || value->op == IR_CALL || memory_may_write(value, search->load)) return NULL;
    }
    IrBlocks from = block->predecessors;
    if (!from.count || (from.count > 1 && joins == MOST_JOINS)) return NULL;
    IrValue *phi = search->builds && from.count > 1
                       ? ir_phi(search->routine, block, search->load->width, search->load->origin)
                       : NULL,
            *content = NULL;
    for (uint32_t i = 0; i < from.count; i++) {
        if (from.items[i]->order >= block->order) return NULL;
        content = content_after(search, from.items[i], from.items[i]->last, joins + (from.count > 1));
        if (!content) return NULL;
        if (phi) phi->args[i] = content;
    }
    return phi ? phi : content;
}

static IrValue *content_through_joins(IrRoutine *routine, IrValue *load) {
    Search search = {routine, load, LONGEST_SEARCH_VALUES, false};
    if (!content_after(&search, load->block, load->previous, 0)) return NULL;
    return content_after(&(Search){routine, load, UINT32_MAX, true}, load->block, load->previous, 0);
}

bool opt_forward_elements(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    ir_analyze_flow(routine, scratch);
    /* Accesses are chained by their index, or by their pointer if they have one. */
    uint32_t count = routine->value_count;
    IrValue **latest = ARENA_ARRAY(&scratch, IrValue *, count), **earlier = ARENA_ARRAY(&scratch, IrValue *, count);
    bool changed = false;
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            ir_resolve_args(value);
            if (!ir_is_access(value) || ir_is_fixed(value) || (value->op == IR_LOAD && value->is_volatile)) continue;
            uint32_t key = ir_address_args(value)[ir_is_indirect(value)]->id;
            if (key >= count) continue;
            IrValue **chain = &latest[key], *seen = value->op == IR_LOAD ? *chain : NULL;
            for (unsigned tried = 0; seen && !(memory_same_place(seen, value) && ir_dominates(seen->block, block));)
                seen = ++tried < MOST_CANDIDATES_TRIED ? earlier[seen->id] : NULL;
            IrValue *content = !seen                                                      ? NULL
                               : memory_path_is_clear(seen, value, ends_knowledge, value) ? content_of(seen)
                               : ir_is_indirect(value) || value->width == 8               ? NULL
                                                                            : content_through_joins(routine, value);
            if (content) {
                ir_replace(value, content);
                changed = true;
            } else {
                earlier[value->id] = *chain;
                *chain = value;
            }
        }
    if (changed) ir_resolve_all(routine);
    return changed;
}
