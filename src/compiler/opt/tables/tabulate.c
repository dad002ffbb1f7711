/* Whatever depends on one byte alone can be worked out now for each of its values, and read from a table.
 *
 *     (Y shr 4) * 48 + 7          ->          Table[Y], of 256 entries;  or Table[Y shr 4], of 16
 *
 * The formula is pure, and the table covers all that the byte can be. Any byte that the whole formula passes through
 * can be the index, and the one that gains most for its size is taken. */
#include <string.h>

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/induction.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/facts/demand.h"
#include "compiler/opt/facts/index_range.h"
#include "compiler/opt/passes.h"

static const float READ_CYCLES = 4, LEAST_SAVED_CYCLES = 5, SIGN_CYCLES = 10, MOVE_CYCLES = 4, READ_BYTES = 4;
enum { MOST_NODES = 16, MOST_TABLES_SEARCHED = 64 };

typedef struct {
    IrValue *root;       /* The byte that it is a function of. */
    IrValue *cut;        /* The nearest byte that every path from the root goes through. */
    float cycles, bytes; /* From the root to here. */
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

static IrValue *common_cut(const Formula *formulas, IrValue *a, IrValue *b) {
    while (a && a != b)
        if (formulas[a->id].nodes >= formulas[b->id].nodes)
            a = formulas[a->id].cut;
        else
            b = formulas[b->id].cut;
    return b;
}

static void find_formula(Formula *formulas, IrValue *value) {
    if (!is_table_read(value) &&
        (!ir_has(value, IR_TRAIT_PURE) || ir_has(value, IR_TRAIT_CARRIES) || value->op == IR_CARRY))
        return;
    Formula formula = {
        .cycles = own_cycles(value), .bytes = MIN(own_cycles(value) / 2, size_of_value(value)), .nodes = 1};
    for (uint32_t i = 0; i < value->arg_count; i++) {
        IrValue *arg = value->args[i];
        if (ir_is_constant(arg)) continue;
        const Formula *part = &formulas[arg->id];
        IrValue *root = part->root ? part->root : arg;
        if (root->width != 8 || !root->block || (formula.root && formula.root != root)) return;
        formula.root = root;
        formula.cut = common_cut(formulas, formula.cut, arg->width == 8 ? arg : part->cut);
        formula.cycles += part->cycles;
        formula.bytes += part->bytes;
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
        formulas[phi->id] = (Formula){counter.induction.phi,
                                      counter.induction.phi,
                                      phi->width > 8 ? 6 : 3,
                                      3,
                                      1,
                                      induction.first->constant - slope * counter.induction.first->constant,
                                      slope};
    }
}

static uint32_t evaluate(const Formula *formulas, const IrValue *value, const IrValue *cut, uint32_t root) {
    if (ir_is_constant(value)) return value->constant;
    if (value == cut) return root;
    uint32_t args[2] = {0}, bits = 0;
    if (value->op == IR_PHI)
        return (formulas[value->id].at_zero + formulas[value->id].slope * root) & ir_mask(value->width);
    for (uint32_t i = 0; i < value->arg_count; i++) args[i] = evaluate(formulas, value->args[i], cut, root);
    if (value->op != IR_LOAD)
        return ir_evaluate(value->op, value->args[0]->width, args[0], args[1], 0) & ir_mask(value->width);
    for (uint32_t i = 0, at = (uint32_t)value->offset + args[0] * value->scale;
         i < ir_access_bytes(value) && at + i < value->object->size; i++)
        bits |= (uint32_t)value->object->data[at + i] << 8 * i;
    return bits;
}

/* A root that indexes a table cannot be outside it. */
static Range narrow_by_tables(const IrValue *value, const IrValue *cut, Range range) {
    if (ir_is_constant(value) || value == cut || value->op == IR_PHI) return range;
    if (value->op == IR_LOAD && ir_index(value) == cut)
        return (Range){MAX(range.low, index_range_allowed(value).low),
                       MIN(range.high, index_range_allowed(value).high)};
    for (uint32_t i = 0; i < value->arg_count; i++) range = narrow_by_tables(value->args[i], cut, range);
    return range;
}

/* Whether something needs it that will not be tabulated with it. */
static bool is_an_end(const Formula *formulas, IrUses uses, const IrValue *value) {
    ARRAY_FOR (use, ir_uses_of(uses, value))
        if (!formulas[use->user->id].root || use->user->width == 1) return true;
    return false;
}

typedef struct {
    IrValue *value, *index;
    Range range;           /* Of the index. Where it starts below 0, the index has to be moved up. */
    uint8_t parts[4][256]; /* By byte of the value. */
    bool varies[4];
    float saved_cycles, bytes;
} Plan;

typedef struct {
    Optimizer *optimizer;
    IrRoutine *routine;
    Formula *formulas;
    Facts facts;
    IrUses uses;
    const uint32_t *demand;
} Tabulator;

static uint32_t entries_of(const Plan *plan) { return (uint32_t)(plan->range.high - plan->range.low + 1); }

/* An earlier table that has these entries in a row. */
static IrObject *find_table(const Tabulator *tabulator, const uint8_t *entries, uint32_t count, int32_t *offset) {
    const IrObjects *tables = &tabulator->optimizer->tables;
    for (uint32_t i = tables->count - MIN(tables->count, (uint32_t)MOST_TABLES_SEARCHED); i < tables->count; i++)
        for (*offset = 0; (uint32_t)*offset + count <= tables->items[i]->size; ++*offset)
            if (tables->items[i]->data[*offset] == entries[0] &&
                !memcmp(tables->items[i]->data + *offset, entries, count))
                return tables->items[i];
    return NULL;
}

static bool make_plan(const Tabulator *tabulator, IrValue *value, IrValue *index, Plan *plan) {
    const Formula *formulas = tabulator->formulas;
    Fact fact = facts_at(&tabulator->facts, index, value->block);
    Range range = narrow_by_tables(value, index, fact.as_unsigned);
    if (fact.as_signed.low < 0 && 2 * (fact.as_signed.high - fact.as_signed.low) < range.high - range.low)
        range = fact.as_signed;
    float cycles = formulas[value->id].cycles - formulas[index->id].cycles - (range.low < 0 ? MOVE_CYCLES : 0);
    if (range.low > range.high || cycles < READ_CYCLES + LEAST_SAVED_CYCLES) return false;
    *plan = (Plan){
        .value = value, .index = index, .range = range, .bytes = formulas[index->id].bytes - formulas[value->id].bytes};
    for (uint32_t i = 0; i < entries_of(plan); i++) {
        uint32_t bits = evaluate(formulas, value, index, (uint8_t)(range.low + i));
        for (unsigned part = 0; part < 4; part++) {
            plan->parts[part][i] = (uint8_t)(bits >> 8 * part);
            plan->varies[part] |=
                (plan->parts[part][i] ^ plan->parts[part][0]) & tabulator->demand[value->id] >> 8 * part;
        }
    }
    for (unsigned part = 0; part < 4; part++) {
        if (!plan->varies[part]) continue;
        cycles -= READ_CYCLES;
        plan->bytes += READ_BYTES;
        if (!find_table(tabulator, plan->parts[part], entries_of(plan), &(int32_t){0}))
            plan->bytes += (float)entries_of(plan);
    }
    plan->saved_cycles = cycles * tabulator->routine->frequency * value->block->frequency;
    return cycles >= LEAST_SAVED_CYCLES;
}

static bool choose_plan(const Tabulator *tabulator, IrValue *value, Plan *best) {
    float price = opt_price(tabulator->optimizer), best_gain = 0;
    bool has_plan = false;
    for (IrValue *index = tabulator->formulas[value->id].cut; index; index = tabulator->formulas[index->id].cut) {
        Plan plan;
        if (make_plan(tabulator, value, index, &plan) &&
            (!has_plan || plan.saved_cycles - price * plan.bytes > best_gain)) {
            *best = plan;
            best_gain = plan.saved_cycles - price * plan.bytes;
            has_plan = true;
        }
        /* What leads up to this byte is worked out anyway. */
        if (is_an_end(tabulator->formulas, tabulator->uses, index)) break;
    }
    return has_plan && opt_buy(tabulator->optimizer, best->saved_cycles, best->bytes);
}

/* It is put before the value, which stays as it is for the other plans to read. */
static IrValue *read_from_tables(const Tabulator *tabulator, const Plan *plan) {
    IrProgram *program = tabulator->optimizer->program;
    const IrValue *value = plan->value;
    IrBuilder builder = ir_builder_before(tabulator->routine, plan->value);
    IrValue *index = ir_binary_constant(&builder, IR_SUB, plan->index, (uint32_t)MIN(plan->range.low, 0)), *bytes[4];
    for (unsigned part = 0; part < value->width / 8u; part++) {
        bytes[part] = ir_constant(tabulator->routine, 8, plan->parts[part][0]);
        if (!plan->varies[part]) continue;
        int32_t offset;
        IrObject *table = find_table(tabulator, plan->parts[part], entries_of(plan), &offset);
        if (!table) {
            table = ir_table_create(
                program,
                string_format(program->arena, "%s_table", value->name ? value->name : tabulator->routine->name),
                arena_copy(program->arena, plan->parts[part], entries_of(plan), 1), entries_of(plan),
                program->origins.items[value->origin].span);
            table->is_laid_out = true;
            ARRAY_PUSH(program->arena, &tabulator->optimizer->tables, table);
            offset = 0;
        }
        bytes[part] = ir_load_element(&builder, 8, table, offset - (int32_t)MAX(plan->range.low, 0), index);
    }
    return ir_join_bytes(&builder, bytes, value->width / 8u);
}

bool opt_tabulate(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    Formula *formulas = ARENA_ARRAY(&scratch, Formula, routine->value_count + 2 * routine->loops.count);
    ARRAY_FOR (loop, &routine->loops) find_linear_variables(routine, *loop, formulas);
    IrValues candidates = {0};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next) {
            find_formula(formulas, value);
            if (formulas[value->id].root && value->width >= 8 && value->op != IR_PHI &&
                formulas[value->id].cycles >= READ_CYCLES + LEAST_SAVED_CYCLES)
                ARRAY_PUSH(&scratch, &candidates, value);
        }
    if (!candidates.count) return false;
    Tabulator tabulator = {optimizer, routine, formulas, facts_analyze(routine, &scratch), {0}, NULL};
    tabulator.uses = ir_find_uses(routine, &scratch);
    tabulator.demand = demand_analyze(routine, &scratch);
    IrValue **reads = ARENA_ARRAY(&scratch, IrValue *, candidates.count);
    bool changed = false;
    for (uint32_t i = 0; i < candidates.count; i++) {
        Plan plan;
        if (!is_an_end(formulas, tabulator.uses, candidates.items[i]) ||
            !choose_plan(&tabulator, candidates.items[i], &plan))
            continue;
        reads[i] = read_from_tables(&tabulator, &plan);
        changed = true;
    }
    if (!changed) return false;
    demand_forget_annotations(routine, tabulator.demand);
    for (uint32_t i = 0; i < candidates.count; i++)
        if (reads[i]) ir_replace(candidates.items[i], reads[i]);
    ir_resolve_all(routine);
    return true;
}
