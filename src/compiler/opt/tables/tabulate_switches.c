/* A `case` whose arms only pick constants reads them from tables.
 *
 *     case K of 0: V := 5; 1: V := 9; ... end          ->          if K <= Last then V := Table[K]
 *
 * The arms must cover a run of values with no gap, store to the same places in the same order, and go on to the same
 * block. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/passes.h"

enum { FEWEST_CASES = 4 };
static const float ARM_BYTES = 6, PICK_BYTES = 2, SAVED_CYCLES = 10;

/* Where the arm ends, if it does no more than store constants in fixed places. */
static IrBlock *end_of_arm(const IrBlock *arm) {
    const IrValue *value = arm->first;
    while (value->op == IR_STORE && ir_is_fixed(value) && ir_is_constant(value->args[0]) && !value->is_volatile)
        value = value->next;
    return value->op == IR_JUMP ? arm->successors.items[0] : NULL;
}

static bool is_like(const IrBlock *arm, const IrBlock *model) {
    const IrBlock *join = end_of_arm(model);
    if (!join || end_of_arm(arm) != join) return false;
    for (const IrValue *phi = join->first; phi->op == IR_PHI; phi = phi->next)
        if (*ir_phi_arg(phi, arm) != *ir_phi_arg(phi, model) &&
            !(ir_is_constant(*ir_phi_arg(phi, arm)) && ir_is_constant(*ir_phi_arg(phi, model))))
            return false;
    const IrValue *a = arm->first, *b = model->first;
    for (; a->op == IR_STORE && b->op == IR_STORE; a = a->next, b = b->next)
        if (a->object != b->object || a->offset != b->offset || a->args[0]->width != b->args[0]->width) return false;
    return a->op == b->op;
}

/* What the arm picks: the values that it stores, then those that it gives to phis. Returns NULL after the last. */
static IrValue **pick(const IrBlock *arm, uint32_t number) {
    IrValue *value = arm->first;
    for (; value->op == IR_STORE; value = value->next)
        if (!number--) return value->args;
    for (value = arm->successors.items[0]->first; value->op == IR_PHI; value = value->next)
        if (!number--) return ir_phi_arg(value, arm);
    return NULL;
}

static bool varies(IrBlocks arms, uint32_t number) {
    ARRAY_FOR (arm, &arms)
        if (*pick(*arm, number) != *pick(arms.items[0], number)) return true;
    return false;
}

static void read_pick(IrBuilder *builder, IrBlocks arms, uint32_t number, IrValue *index, int64_t first,
                      IrValue **read) {
    IrProgram *program = builder->routine->program;
    uint32_t size = (*pick(arms.items[0], number))->width / 8u;
    uint8_t *data = ARENA_ARRAY(program->arena, uint8_t, arms.count * size);
    for (uint32_t i = 0; i < arms.count * size; i++)
        data[i] = (uint8_t)((*pick(arms.items[i / size], number))->constant >> 8 * (i % size));
    IrObject *table = ir_table_create(program, string_format(program->arena, "%s_cases", builder->routine->name), data,
                                      arms.count * size, builder->routine->span);
    *read = ir_load_element(builder, 8 * size, table, (int32_t)(-first * size), index);
    (*read)->scale = size;
}

static void tabulate(Optimizer *optimizer, IrRoutine *routine, IrValue *terminator, Arena scratch) {
    IrCases *cases = terminator->cases;
    IrBlock *block = terminator->block;
    uint32_t low = cases->items[0].low, high = ARRAY_LAST(cases).high, successor = cases->items[0].successor, picks = 0;
    IrBlocks arms = {0};
    for (uint32_t bits = low; bits <= high; bits++) ARRAY_PUSH(&scratch, &arms, ir_switch_target(terminator, bits));
    IrBlock *model = arms.items[0];
    ARRAY_FOR (arm, &arms)
        if ((*arm)->predecessors.count > 1 || !is_like(*arm, model)) return;
    float bytes = -ARM_BYTES * (float)cases->count;
    for (; pick(model, picks); picks++)
        if (varies(arms, picks))
            bytes += (float)(*pick(model, picks))->width / 8 * ((float)arms.count - PICK_BYTES * (float)cases->count);
    if (!successor || !opt_buy(optimizer, SAVED_CYCLES * routine->frequency * block->frequency, bytes + ARM_BYTES))
        return;

    IrBlock *reader = ir_split_edge(routine, block, model);
    IrBuilder builder = ir_builder_before(routine, reader->last);
    for (uint32_t i = 0; i < picks; i++)
        if (varies(arms, i)) read_pick(&builder, arms, i, terminator->args[0], low, pick(model, i));
    terminator->cases = ARENA_NEW(routine->program->arena, IrCases);
    ARRAY_PUSH(routine->program->arena, terminator->cases, (IrCase){low, high, successor});
}

bool opt_tabulate_switches(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    bool changed = false;
    for (uint32_t i = 0, count = routine->blocks.count; i < count; i++) {
        IrBlock *block = routine->blocks.items[i];
        if (block->last->op != IR_SWITCH || block->last->args[0]->width != 8 ||
            block->last->cases->count < FEWEST_CASES)
            continue;
        /* An arm that does nothing has no block of its own. */
        ARRAY_FOR (arm, &block->successors)
            if ((*arm)->predecessors.count > 1) ir_split_edge(routine, block, *arm);
        tabulate(optimizer, routine, block->last, scratch);
        changed = true;
    }
    return changed;
}
