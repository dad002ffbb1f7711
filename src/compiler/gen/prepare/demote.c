/* A phi that only repeats what a global holds anyway becomes a load again, so that it needs no home of its own:
 *
 *     a: store G, x    b: store G, y    join: z = phi(x, y)          join: z = load G
 *
 * The trace goes back along every way in, and must meet a store or load of that very value before any other write. */
#include <stdlib.h>

#include "compiler/gen/work.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"

/* What the global is taken to hold at the start of each block. A claim stays while its global is being traced, unless
 * the trace that made it fails. */
typedef struct {
    IrValue place;
    const IrValue **claims; /* By block order. */
    IrBlocks claimed;
    bool is_main;
    Arena *arena;
} Trace;

static bool claim(Trace *trace, const IrValue *value, IrBlock *block) {
    if (trace->claims[block->order]) return trace->claims[block->order] == value;
    trace->claims[block->order] = value;
    ARRAY_PUSH(trace->arena, &trace->claimed, block);
    /* RAM starts as zeros. */
    return block->predecessors.count ||
           (trace->is_main && ir_is(value, 0) && trace->place.object->storage == IR_GLOBAL);
}

static bool holds_at_end(Trace *trace, const IrValue *value, IrBlock *block) {
    for (const IrValue *at = block->last; at && at->op != IR_PHI; at = at->previous)
        if (at == value || memory_may_write(at, &trace->place))
            return ir_is_access(at) && memory_same_place(at, &trace->place) && (at == value || at->args[0] == value);
    return claim(trace, value, block);
}

static void withdraw_claims(Trace *trace, uint32_t kept) {
    while (trace->claimed.count > kept) trace->claims[ARRAY_POP(&trace->claimed)->order] = NULL;
}

static bool is_held(Trace *trace, IrValue *phi) {
    uint32_t proved = trace->claimed.count;
    bool holds = claim(trace, phi, phi->block);
    for (uint32_t at = proved; holds && at < trace->claimed.count; at++) {
        const IrBlock *block = trace->claimed.items[at];
        const IrValue *value = trace->claims[block->order];
        for (uint32_t i = 0; holds && i < block->predecessors.count; i++)
            holds = holds_at_end(trace, value->block == block ? value->args[i] : value, block->predecessors.items[i]);
    }
    if (!holds) withdraw_claims(trace, proved);
    return holds;
}

static int compare_places(const void *left, const void *right) {
    const IrValue *a = *(IrValue *const *)left, *b = *(IrValue *const *)right;
    return a->object != b->object   ? (int)a->object->id - (int)b->object->id
           : a->offset != b->offset ? a->offset - b->offset
                                    : (int)a->id - (int)b->id;
}

void gen_demote_phis(Work *work) {
    IrRoutine *routine = work->routine;
    ir_analyze_flow(routine, *work->arena);
    IrValue *zero = ir_constant(routine, 8, 0);
    IrValues phis = {0}, demoted = {0};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *phi = block->first; phi->op == IR_PHI; phi = phi->next)
            if (phi->object && phi->object->is_used) ARRAY_PUSH(work->arena, &phis, phi);
    if (phis.count) sort_stably(phis.items, phis.count, sizeof *phis.items, compare_places);
    Trace trace = {.place = {.op = IR_LOAD, .width = 8, .arg_count = 1, .args = &zero, .scale = 1},
                   .claims = ARENA_ARRAY(work->arena, const IrValue *, routine->blocks.count),
                   .is_main = routine == routine->program->entries[IR_CONTEXT_MAIN],
                   .arena = work->arena};
    ARRAY_FOR (phi, &phis) {
        if ((*phi)->object != trace.place.object || (*phi)->offset != trace.place.offset) withdraw_claims(&trace, 0);
        trace.place.object = (*phi)->object;
        trace.place.offset = (*phi)->offset;
        if (is_held(&trace, *phi)) ARRAY_PUSH(work->arena, &demoted, *phi);
    }
    ARRAY_FOR (phi, &demoted) {
        IrBuilder builder = ir_builder_before(routine, ir_block_body((*phi)->block));
        IrValue *load = ir_load_element(&builder, 8, (*phi)->object, (*phi)->offset, NULL);
        load->least = (*phi)->least;
        load->span = (*phi)->span;
        ir_replace(*phi, load);
    }
    ir_resolve_all(routine);
    if (demoted.count) opt_remove_dead_values(NULL, routine, *work->arena);
}
