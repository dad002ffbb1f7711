/* A global that a loop stores on every trip is stored once, after it.
 *
 *     for I := 1 to 9 do Total := Total + A[I]          ->          T := Total;  for ... do T := T + A[I];  Total := T
 *
 * This pass only adds, at each exit, a store of what the variable holds there, which changes nothing.
 * opt_promote_cells then finds that value, and opt_remove_dead_stores drops the stores in the loop, since nothing in
 * it reads them. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/cells.h"
#include "compiler/opt/passes.h"

/* The cells that a loop stores, and that nothing else in it reads or writes. */
static void find_sinkable(const Cells *cells, const IrLoop *loop, Bitset stored, Arena scratch) {
    Bitset spoiled = bitset_create(&scratch, cells->list.count), written = bitset_create(&scratch, cells->list.count);
    ARRAY_FOR (block, &loop->blocks)
        for (const IrValue *value = (*block)->first; value; value = value->next) {
            uint32_t cell = value->op == IR_STORE ? cells_of(cells, value) : NO_CELL;
            if (cell != NO_CELL && !cells->list.items[cell].is_volatile && value->object->storage == IR_GLOBAL &&
                (*block)->frequency > ir_preheader(loop)->frequency)
                bitset_add(stored, cell);
            bitset_clear(written);
            cells_add_writes(cells, value, written);
            if (cell != NO_CELL) bitset_remove(written, cell);
            bitset_union(spoiled, written);
            cells_add_reads(cells, value, spoiled);
        }
    bitset_subtract(stored, spoiled);
}

bool opt_sink_stores(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    ir_estimate_frequencies(routine, scratch);
    if (!routine->loops.count) return false;
    Cells cells = cells_find(routine, &scratch);
    typedef struct {
        IrBlock *from, *to;
        Bitset stored;
    } Exit;
    ARRAY(Exit) exits = {0};
    ARRAY_FOR (loop, &routine->loops) {
        if (!ir_preheader(*loop)) continue;
        Bitset stored = bitset_create(&scratch, cells.list.count);
        find_sinkable(&cells, *loop, stored, scratch);
        if (bitset_next(stored, 0) == BITSET_END) continue;
        ARRAY_FOR (block, &(*loop)->blocks)
            ARRAY_FOR (successor, &(*block)->successors)
                if (!ir_loop_holds(*loop, *successor)) ARRAY_PUSH(&scratch, &exits, (Exit){*block, *successor, stored});
    }
    ARRAY_FOR (exit, &exits) {
        IrBlock *landing = exit->to;
        if (ir_block_position(&exit->from->successors, landing) == IR_NOT_FOUND) {
            ARRAY_FOR (successor, &exit->from->successors)
                if ((*successor)->successors.count == 1 && (*successor)->successors.items[0] == exit->to &&
                    !(*successor)->dominator)
                    landing = *successor;
        } else {
            landing = ir_split_edge(routine, exit->from, landing);
        }
        IrBuilder builder = ir_builder_before(routine, landing->last);
        BITSET_FOR (cell, exit->stored) {
            const IrValue *place = &cells.list.items[cell].place;
            ir_store_element(&builder, place->object, place->offset, NULL,
                             ir_load_element(&builder, place->width, place->object, place->offset, NULL));
        }
    }
    return exits.count;
}
