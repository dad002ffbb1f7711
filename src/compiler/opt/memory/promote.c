/* Replaces loads of cells (cells.h) by the values known to be there. For a local that is SSA construction.
 *
 *     if C then X := 1 else X := 2;  Y := X          ->          ...;  Y := phi(1, 2)
 *
 * A load goes only if every path to it has an access of the same cell, with nothing after that which may write the
 * cell. The stores stay, for whoever else reads them. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/ssa.h"
#include "compiler/opt/analysis/cells.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/passes.h"

/* Takes the cells whose content is some value from before `value` to after it. */
static void step(const Cells *cells, const IrValue *value, Bitset known, Bitset written) {
    if (ir_has(value, IR_TRAIT_EFFECT) && !ir_has(value, IR_TRAIT_TERMINATES)) {
        bitset_clear(written);
        cells_add_writes(cells, value, written);
        bitset_subtract(known, written);
    }
    if (cells_of(cells, value) != NO_CELL) bitset_add(known, cells_of(cells, value));
}

/* By block order: the cells that are unknown at the block's start on some path. */
static Bitset *find_unknown(const Cells *cells, Arena *arena) {
    const IrRoutine *routine = cells->routine;
    uint32_t size = cells->list.count, count = routine->blocks.count;
    Bitset *unknown = ARENA_ARRAY(arena, Bitset, count), *lost = ARENA_ARRAY(arena, Bitset, count),
           *gained = ARENA_ARRAY(arena, Bitset, count);
    Bitset written = bitset_create(arena, size), at_end = bitset_create(arena, size);
    IR_FOR_BLOCKS (block, routine) {
        unknown[block->order] = bitset_create(arena, size);
        lost[block->order] = bitset_create(arena, size);
        gained[block->order] = bitset_create(arena, size);
        for (const IrValue *value = block->first; value; value = value->next) {
            step(cells, value, gained[block->order], written);
            bitset_union(lost[block->order], written);
        }
        bitset_clear(written);
    }
    for (uint32_t cell = 0; cell < size; cell++)
        if (!object_is_private(cells->list.items[cell].place.object)) bitset_add(unknown[0], cell);
    for (bool changed = true; changed;) {
        changed = false;
        IR_FOR_BLOCKS (block, routine) {
            for (uint32_t i = 0; i < at_end.word_count; i++)
                at_end.words[i] =
                    (unknown[block->order].words[i] | lost[block->order].words[i]) & ~gained[block->order].words[i];
            ARRAY_FOR (successor, &block->successors)
                changed |= bitset_union(unknown[(*successor)->order], at_end) && (*successor)->order <= block->order;
        }
    }
    return unknown;
}

/* A load before a loop in which only plain stores change the cell makes it known all round. */
static bool preload_for_loops(const Cells *cells, const Bitset *unknown, Arena scratch) {
    IrRoutine *routine = cells->routine;
    Bitset written = bitset_create(&scratch, cells->list.count), loaded = bitset_create(&scratch, cells->list.count);
    Bitset spoiled = bitset_create(&scratch, cells->list.count);
    bool changed = false;
    ARRAY_FOR (each, &routine->loops) {
        IrBlock *preheader = ir_preheader(*each);
        if (!preheader) continue;
        bitset_clear(loaded);
        bitset_clear(spoiled);
        ARRAY_FOR (block, &(*each)->blocks)
            for (const IrValue *value = (*block)->first; value; value = value->next) {
                uint32_t cell = cells_of(cells, value);
                if (cell != NO_CELL && !cells->list.items[cell].is_volatile) bitset_add(loaded, cell);
                if (!ir_has(value, IR_TRAIT_EFFECT)) continue;
                bitset_clear(written);
                cells_add_writes(cells, value, written);
                if (cell != NO_CELL) bitset_remove(written, cell);
                bitset_union(spoiled, written);
            }
        bitset_subtract(loaded, spoiled);
        BITSET_FOR (cell, loaded) {
            if (!bitset_has(unknown[(*each)->header->order], cell)) continue;
            ir_insert(preheader, preheader->last, ir_value_clone(routine, &cells->list.items[cell].place));
            changed = true;
        }
    }
    return changed;
}

static IrValue *content(IrValue *access) { return access->op == IR_STORE ? access->args[0] : access; }

static bool forward_cell(const Cell *cell, const bool *is_redundant, IrSsa *ssa) {
    IrValue *const *accesses = cell->accesses.items;
    ir_ssa_begin(ssa, cell->place);
    ARRAY_FOR (access, &cell->accesses) {
        if (is_redundant[(*access)->id]) continue;
        IrValue *value = content(*access);
        if (value->block && !value->name) value->name = cell->place.name;
        ir_ssa_define(ssa, (*access)->block, value);
    }
    bool changed = false;
    IrBlock *block = NULL;
    IrValue *current = NULL;
    for (uint32_t i = 0; i < cell->accesses.count; i++) {
        if (accesses[i]->block != block) current = NULL;
        block = accesses[i]->block;
        if (!is_redundant[accesses[i]->id]) {
            current = content(accesses[i]);
            continue;
        }
        if (!current) current = ir_ssa_at_start(ssa, block);
        ir_replace(accesses[i], ir_resolved(current));
        changed = true;
    }
    return changed;
}

bool opt_promote_cells(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_analyze_flow(routine, scratch);
    Cells cells = cells_find(routine, &scratch);
    if (!cells.list.count) return false;
    Bitset *unknown = find_unknown(&cells, &scratch);
    if (optimizer->knows_sharing && optimizer->level != OPT_NONE && preload_for_loops(&cells, unknown, scratch)) {
        cells = cells_find(routine, &scratch);
        unknown = find_unknown(&cells, &scratch);
    }
    bool *is_redundant = ARENA_ARRAY(&scratch, bool, routine->value_count);
    Bitset written = bitset_create(&scratch, cells.list.count);
    IR_FOR_BLOCKS (block, routine) {
        Bitset known = unknown[block->order];
        for (uint32_t i = 0; i < known.word_count; i++) known.words[i] = ~known.words[i];
        for (const IrValue *value = block->first; value; value = value->next) {
            is_redundant[value->id] = value->op == IR_LOAD && !value->is_volatile &&
                                      cells_of(&cells, value) != NO_CELL &&
                                      bitset_has(known, cells_of(&cells, value)) &&
                                      (optimizer->knows_sharing || object_is_private(value->object));
            step(&cells, value, known, written);
        }
    }
    IrSsa ssa = ir_ssa_create(routine, &scratch);
    bool changed = false;
    ARRAY_FOR (cell, &cells.list) changed |= forward_cell(cell, is_redundant, &ssa);
    ir_resolve_all(routine);
    return changed;
}
