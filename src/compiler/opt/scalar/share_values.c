/* A costly value that several blocks work out, none of them above the others, is worked out once, above them all.
 *
 *     if A then Grid[Y, X] := 1;  if B then Grid[Y, X] := 2          ->          P := @Grid[Y, X];  if A then P^ := 1 …
 *
 * Only what can run anywhere moves, and only to a block that runs about as often as the copies did together. A cheap
 * value stays, because keeping it would cost as much as making it again. */
#include "base/table.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/motion.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/passes.h"

static const float LEAST_CYCLES = 12, KEEP_CYCLES = 3, KEEP_BYTES = 2;
enum { DEEPEST_FORMULA = 6 };

/* Values of one kind do the same to operands of the same kinds. */
typedef struct {
    uint32_t op, width, object, offset, scale, operands[2];
} Recipe;

typedef struct {
    IrValue *latest;
    uint32_t id;
    float frequency; /* Of the copies that `latest` stands for. */
} Kind;

typedef struct {
    float cycles, bytes;
} Cost;

static bool reads_near_table(const IrValue *load) {
    return !ir_is_indirect(load) && load->object->storage == IR_ROM && load->object->placement <= IR_FIXED &&
           !load->object->own_bank && !load->span && ir_index(load)->width == 8;
}

static bool can_run_anywhere(const IrValue *value) {
    return value_is_movable(value) && value->arg_count <= 2 && (value->op != IR_LOAD || reads_near_table(value));
}

static bool is_available(const IrValue *value, const IrBlock *block) {
    return !value->block || ir_dominates(value->block, block);
}

/* Adds what it takes to have the value at the end of that block. False if it cannot be had there. */
static bool add_cost(IrValue *value, const IrBlock *block, unsigned depth, Cost *cost) {
    if (is_available(value, block)) return true;
    if (depth == DEEPEST_FORMULA || !can_run_anywhere(value)) return false;
    *cost = (Cost){cost->cycles + cycles_of_value(value), cost->bytes + size_of_value(value)};
    ir_resolve_args(value);
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (!add_cost(value->args[i], block, depth + 1, cost)) return false;
    return true;
}

static void hoist(IrValue *value, IrBlock *block) {
    if (is_available(value, block)) return;
    for (uint32_t i = 0; i < value->arg_count; i++) hoist(value->args[i], block);
    IrValue *flag = ir_branch_flag(block);
    ir_move_before(value, flag && flag->next == block->last && flag->op != IR_CARRY ? flag : block->last);
}

static bool share(Optimizer *optimizer, const IrRoutine *routine, Kind *kind, IrValue *value) {
    IrBlock *above = kind->latest->block;
    while (!ir_dominates(above, value->block)) above = above->dominator;
    if (above != kind->latest->block) {
        Cost spared = {0}, moved = {0};
        if (!ir_loop_holds(above->loop, value->block) || !ir_loop_holds(above->loop, kind->latest->block) ||
            !add_cost(kind->latest, above, 0, &moved) || !add_cost(value, above, 0, &spared))
            return false;
        float bytes = (float)value->width / 8, before = kind->frequency + value->block->frequency;
        float lost = (moved.cycles + KEEP_CYCLES * bytes) * above->frequency - spared.cycles * before;
        if (spared.cycles < LEAST_CYCLES ||
            lost * routine->frequency > (spared.bytes - KEEP_BYTES * bytes) * opt_price(optimizer))
            return false;
        hoist(kind->latest, above);
    }
    kind->frequency = MAX(above->frequency, kind->frequency + value->block->frequency);
    ir_replace(value, kind->latest);
    return true;
}

bool opt_share_values(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    Kind **kinds = ARENA_ARRAY(&scratch, Kind *, routine->value_count);
    Table by_recipe = {0};
    bool changed = false;
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            if (!can_run_anywhere(value)) continue;
            ir_resolve_args(value);
            Recipe recipe = {value->op, value->width, 0, 0, 0, {0}};
            if (value->op == IR_LOAD)
                recipe = (Recipe){IR_LOAD, value->width, value->object->id, (uint32_t)value->offset, value->scale, {0}};
            for (uint32_t i = 0; i < value->arg_count; i++)
                recipe.operands[i] = kinds[value->args[i]->id] ? kinds[value->args[i]->id]->id : value->args[i]->id;
            Kind *kind = kinds[value->id] = table_find(&by_recipe, &recipe, sizeof recipe);
            if (kind && share(optimizer, routine, kind, value)) {
                changed = true;
                continue;
            }
            if (!kind) {
                kind = kinds[value->id] = ARENA_NEW(&scratch, Kind);
                kind->id = value->id;
                table_add(&scratch, &by_recipe, arena_copy(&scratch, &recipe, 1, sizeof recipe), sizeof recipe, kind);
            }
            kind->latest = value;
            kind->frequency = block->frequency;
        }
    if (changed) ir_resolve_all(routine);
    return changed;
}
