/* Whatever depends on one byte alone can be worked out now for each of its values, and read from a table. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/induction.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/facts/demand.h"
#include "compiler/opt/facts/index_range.h"
#include "compiler/opt/passes.h"

static const float READ_CYCLES = 4, LEAST_SAVED_CYCLES = 5, SIGN_CYCLES = 10;
enum { MOST_NODES = 16 };

typedef struct {
    IrValue *root; /* The byte that it is a function of. */
    float cycles;  /* From the root to here. */
    unsigned nodes;
    uint32_t at_zero, slope; /* For a loop variable, as a function of the loop's counter. */
} Formula;

static bool is_table_read(const IrValue *value) {
    return value->op == IR_LOAD && !ir_is_indirect(value) && value->object->storage == IR_ROM && value->object->data &&
           !value->object->relocations.count && ir_index(value)->width == 8;
}

static float own_cycles(const IrValue *value) {
    bool moves_bytes = (value->op == IR_SHL || value->op == IR_SHR) && value->args[1]->constant % 8 == 0 &&
                       ir_is_constant(value->args[1]);
    if (moves_bytes || (value->op == IR_OR && value->width > 8)) return 0;
    if (value->op == IR_SEXT) return SIGN_CYCLES;
    if (value->op == IR_LOAD) return READ_CYCLES * (float)ir_access_bytes(value);
    bool is_shift = value->op == IR_SHL || value->op == IR_SHR;
    return is_shift && value->width == 8 && ir_is_constant(value->args[1])
               ? 2 * (float)MIN(value->args[1]->constant, 5u)
               : cycles_of_value(value) * 0.7f;
}

static void find_formula(Formula *formulas, IrValue *value) {
    if (!is_table_read(value) &&
        (!ir_has(value, IR_TRAIT_PURE) || ir_has(value, IR_TRAIT_CARRIES) || value->op == IR_CARRY))
        return;
    Formula formula = {.cycles = own_cycles(value), .nodes = 1};
    for (uint32_t i = 0; i < value->arg_count; i++) {
        IrValue *arg = value->args[i];
        if (ir_is_constant(arg)) continue;
        const Formula *part = &formulas[arg->id];
        IrValue *root = part->root ? part->root : arg;
        if (root->width != 8 || !root->block || (formula.root && formula.root != root)) return;
        formula.root = root;
        formula.cycles += part->cycles;
        formula.nodes += part->nodes;
    }
    if (formula.nodes <= MOST_NODES) formulas[value->id] = formula;
}

static void find_linear_variables(IrRoutine *routine, const IrLoop *loop, Formula *formulas) {
    Counter counter;
    if (!counter_of(routine, loop, &counter) || !counter_is_for(&counter) || counter.comparison != IR_ULT ||
        counter.limit->width != 8 || !ir_is_constant(counter.induction.first))
        return;
    for (IrValue *phi = loop->header->first; phi->op == IR_PHI; phi = phi->next) {
        Induction induction;
        if (phi == counter.induction.phi || !induction_of(loop, phi, &induction) || !ir_is_constant(induction.first) ||
            !ir_is_constant(induction.step))
            continue;
        uint32_t slope = induction.step->constant * (uint32_t)counter.step;
        formulas[phi->id] = (Formula){counter.induction.phi, phi->width > 8 ? 6 : 3, 1,
                                      induction.first->constant - slope * counter.induction.first->constant, slope};
    }
}

static uint32_t evaluate(const Formula *formulas, const IrValue *value, uint32_t root) {
    if (ir_is_constant(value)) return value->constant;
    if (!formulas[value->id].root) return root;
    uint32_t args[2] = {0}, bits = 0;
    if (value->op == IR_PHI)
        return (formulas[value->id].at_zero + formulas[value->id].slope * root) & ir_mask(value->width);
    for (uint32_t i = 0; i < value->arg_count; i++) args[i] = evaluate(formulas, value->args[i], root);
    if (value->op != IR_LOAD)
        return ir_evaluate(value->op, value->args[0]->width, args[0], args[1], 0) & ir_mask(value->width);
    for (uint32_t i = 0, at = (uint32_t)value->offset + args[0] * value->scale;
         i < ir_access_bytes(value) && at + i < value->object->size; i++)
        bits |= (uint32_t)value->object->data[at + i] << 8 * i;
    return bits;
}

/* A root that indexes a table cannot be outside it. */
static Range narrow_by_tables(const Formula *formulas, const IrValue *value, Range range) {
    if (ir_is_constant(value) || !formulas[value->id].root || value->op == IR_PHI) return range;
    if (value->op == IR_LOAD && ir_index(value) == formulas[value->id].root)
        return (Range){MAX(range.low, index_range_allowed(value).low),
                       MIN(range.high, index_range_allowed(value).high)};
    for (uint32_t i = 0; i < value->arg_count; i++) range = narrow_by_tables(formulas, value->args[i], range);
    return range;
}

/* Whether something needs it that will not be tabulated with it. */
static bool is_an_end(const Formula *formulas, IrUses uses, const IrValue *value) {
    ARRAY_FOR (use, ir_uses_of(uses, value))
        if (!formulas[use->user->id].root || use->user->width == 1) return true;
    return false;
}

typedef struct {
    IrValue *value;
    IrObject *tables[4]; /* By byte; NULL where it is always `constants`. */
    uint8_t constants[4];
    int32_t first;
} Plan;

static bool make_plan(Optimizer *optimizer, const IrRoutine *routine, const Formula *formulas, Range range,
                      uint32_t demand, Plan *plan) {
    IrValue *value = plan->value;
    uint8_t bytes[4][256];
    uint32_t count = (uint32_t)(range.high - range.low + 1), varying = 0, tables = 0;
    for (uint32_t i = 0, first = evaluate(formulas, value, (uint32_t)range.low); i < count; i++) {
        uint32_t bits = evaluate(formulas, value, (uint32_t)range.low + i);
        varying |= (bits ^ first) & demand;
        for (unsigned part = 0; part < 4; part++) bytes[part][i] = (uint8_t)(bits >> 8 * part);
    }
    for (unsigned part = 0; part < 4; part++) tables += (varying >> 8 * part & 0xFF) != 0;
    float saved = formulas[value->id].cycles - READ_CYCLES * (float)tables;
    if (saved < LEAST_SAVED_CYCLES ||
        !opt_buy(optimizer, saved * routine->frequency * value->block->frequency, (float)(tables * count) - saved / 2))
        return false;
    IrProgram *program = optimizer->program;
    plan->first = (int32_t)range.low;
    for (unsigned part = 0; part < 4; part++) {
        plan->constants[part] = bytes[part][0];
        if (!(varying >> 8 * part & 0xFF)) continue;
        IrObject *table = plan->tables[part] = ir_table_create(
            program, string_format(program->arena, "%s_table", value->name ? value->name : routine->name),
            arena_copy(program->arena, bytes[part], count, 1), count, program->origins.items[value->origin].span);
        table->is_laid_out = true;
    }
    return true;
}

bool opt_tabulate(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    if (optimizer->level != OPT_SPEED) return false;
    ir_estimate_frequencies(routine, scratch);
    Formula *formulas = ARENA_ARRAY(&scratch, Formula, routine->value_count + 2 * routine->loops.count);
    ARRAY_FOR (loop, &routine->loops) find_linear_variables(routine, *loop, formulas);
    IrValues candidates = {0};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next) {
            find_formula(formulas, value);
            if (formulas[value->id].root && value->width >= 8 && value->op != IR_PHI &&
                formulas[value->id].cycles >= READ_CYCLES + LEAST_SAVED_CYCLES &&
                routine->frequency * block->frequency > 4)
                ARRAY_PUSH(&scratch, &candidates, value);
        }
    if (!candidates.count) return false;
    Facts facts = facts_analyze(routine, &scratch);
    IrUses uses = ir_find_uses(routine, &scratch);
    const uint32_t *demand = demand_analyze(routine, &scratch);
    ARRAY(Plan) plans = {0};
    ARRAY_FOR (value, &candidates) {
        Plan plan = {.value = *value};
        Range range = narrow_by_tables(formulas, *value,
                                       facts_at(&facts, formulas[(*value)->id].root, (*value)->block).as_unsigned);
        if (range.low <= range.high && is_an_end(formulas, uses, *value) &&
            make_plan(optimizer, routine, formulas, range, demand[(*value)->id], &plan))
            ARRAY_PUSH(&scratch, &plans, plan);
    }
    if (plans.count) demand_forget_annotations(routine, demand);
    ARRAY_FOR (plan, &plans) {
        IrBuilder builder = ir_builder_before(routine, plan->value);
        IrValue *bytes[4];
        for (unsigned part = 0; part < plan->value->width / 8u; part++)
            bytes[part] = plan->tables[part] ? ir_load_element(&builder, 8, plan->tables[part], -plan->first,
                                                               formulas[plan->value->id].root)
                                             : ir_constant(routine, 8, plan->constants[part]);
        ir_replace(plan->value, ir_join_bytes(&builder, bytes, plan->value->width / 8u));
    }
    ir_resolve_all(routine);
    return plans.count;
}
