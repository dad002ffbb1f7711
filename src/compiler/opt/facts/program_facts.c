/* Each parameter, result and field has a summary: the union of what its sources give it, which are arguments, returns
 * and stores. A routine is analysed with the summaries that it reads as given, and again whenever one changes.
 *
 *     Ships[I].X := 5;   ...   if Ships[J].X < 30 then Move(Ships[J].X + 1)          X is 0..5; Move takes 1..6
 *
 * As within a routine (facts.c), summaries start small, widen until nothing changes, and then narrow. The result is
 * true because it then includes all that the program can do, given that result. */
#include "compiler/opt/facts/program_facts.h"

#include <string.h>

#include "compiler/ir/edit.h"
#include "compiler/opt/analysis/memory.h"

enum {
    CHANGES_BEFORE_WIDENING = 3,
    CHANGES_WITH_THRESHOLDS = 12,
    MOST_SWEEPS = 24,
    NARROWING_SWEEPS = 4,
    LONGEST_WALK_VALUES = 120,
};

typedef struct Summary Summary;

typedef struct {
    Summary *summary;
    const IrValue *user; /* A call, a return or a store. */
    uint32_t position;   /* Among its arguments. */
    bool is_reached;
    Fact fact;
} Source;

struct Summary {
    Fact fact;
    const Field *field;
    ARRAY(Source *) sources;
    Thresholds thresholds;
    uint32_t changed_at, changes;
    uint8_t width;
    bool is_seen, is_stale, is_read;
};

typedef struct {
    IrRoutine *routine;
    ARRAY(Source *) sources;
    ARRAY(Summary *) inputs;
    const Fact **given; /* By value. */
    Fact *of_phis;      /* In order, as last analysed. */
    uint32_t analyzed_at;
} Unit;

typedef enum { STAGE_FIRST, STAGE_WIDEN, STAGE_GIVE_UP, STAGE_NARROW } Stage;

typedef struct {
    uint32_t clock;
    Stage stage;
} Solver;

/* A bound that is compared with nothing tries the ends of a byte before those of a word. The slack lets the next sum
 * fit too, so that narrowing can recover. */
static void try_rungs(Range *widened, Range needed) {
    static const int64_t highs[] = {120, 255, 16000}, lows[] = {0, -120, -16000};
    for (size_t i = 0; i < COUNT_OF(highs); i++) {
        if (needed.high <= highs[i]) widened->high = MIN(widened->high, highs[i]);
        if (needed.low >= lows[i]) widened->low = MAX(widened->low, lows[i]);
    }
}

static Fact widened(const Summary *summary, Fact fact) {
    Fact needed = fact_either(summary->fact, fact),
         wide = fact_widen(summary->fact, fact,
                           summary->changes < CHANGES_WITH_THRESHOLDS ? &summary->thresholds : &(Thresholds){0},
                           summary->width);
    if (summary->width == 8) return wide;
    try_rungs(&wide.as_unsigned, needed.as_unsigned);
    try_rungs(&wide.as_signed, needed.as_signed);
    return wide;
}

static void refresh(Solver *solver, Summary *summary) {
    /* The first sweep takes results that it has not met yet for 0. Fields would keep what follows from that. */
    if (!summary->is_stale || (solver->stage == STAGE_FIRST && summary->field)) return;
    summary->is_stale = false;
    bool is_seen = summary->field && summary->field->has_start;
    Fact fact = is_seen ? summary->field->start : fact_exactly(0, summary->width);
    ARRAY_FOR (source, &summary->sources) {
        if (!(*source)->is_reached) continue;
        fact = is_seen ? fact_either(fact, (*source)->fact) : (*source)->fact;
        is_seen = true;
    }
    if (solver->stage == STAGE_NARROW) {
        if (summary->is_read) fact = fact_both(fact, summary->fact, summary->width);
    } else if (summary->changes >= CHANGES_BEFORE_WIDENING) {
        if (fact_includes(summary->fact, fact)) return;
        fact = solver->stage == STAGE_GIVE_UP ? fact_unknown(summary->width) : widened(summary, fact);
    }
    if (is_seen == summary->is_seen && !memcmp(&fact, &summary->fact, sizeof fact)) return;
    summary->fact = fact;
    summary->is_seen = is_seen;
    summary->changes++;
    summary->changed_at = ++solver->clock;
}

/* Follows a store's value along each path, until it is overwritten or may be read. In
 *     inc(Speed); if Speed > 8 then Speed := 8
 * no load sees the 9. */
typedef struct {
    const Facts *facts;
    Source *source;
    uint32_t values_left;
} Walk;

static void walk_on(Walk *walk, const IrValue *at, const IrValue *content, Fact fact) {
    const IrValue *store = walk->source->user;
    for (; walk->values_left && !ir_has(at, IR_TRAIT_TERMINATES) && !memory_may_read(at, store); at = at->next) {
        if (at->op == IR_STORE && memory_same_place(at, store)) return;
        walk->values_left--;
    }
    const IrBlock *block = at->block;
    bool ends = !walk->values_left || !block->successors.count || at != block->last;
    for (uint32_t i = 0; i < (ends ? 1 : block->successors.count); i++) {
        const IrBlock *next = ends ? NULL : block->successors.items[i];
        if (next && !facts_allow_edge(walk->facts, block, next)) continue;
        Fact here = fact_both(
            fact, next ? facts_on_edge(walk->facts, content, block, next) : facts_at(walk->facts, content, block),
            content->width);
        if (next && next->order > block->order) {
            const IrValue *phi = next->first;
            while (phi->op == IR_PHI && *ir_phi_arg(phi, block) != content) phi = phi->next;
            walk->values_left -= walk->values_left > 0;
            walk_on(walk, ir_block_body(next), phi->op == IR_PHI ? phi : content, here);
        } else {
            walk->source->fact = walk->source->is_reached ? fact_either(walk->source->fact, here) : here;
            walk->source->is_reached = true;
        }
    }
}

static void update_source(Source *source, const Facts *facts) {
    const IrValue *user = source->user, *value = user->args[source->position];
    Source old = *source;
    source->is_reached = facts_reach(facts, user->block);
    if (source->is_reached) source->fact = facts_at(facts, value, user->block);
    if (source->is_reached && user->op == IR_STORE && !user->is_volatile && facts->conditions[value->id]) {
        source->is_reached = false;
        walk_on(&(Walk){facts, source, LONGEST_WALK_VALUES}, user->next, value, source->fact);
    }
    if (old.is_reached == source->is_reached && !memcmp(&old.fact, &source->fact, sizeof old.fact)) return;
    source->summary->is_stale = true;
    if (old.is_reached) facts_add_thresholds(facts, value, &source->summary->thresholds);
}

/* Returns whether it had to be analysed. */
static bool visit(Solver *solver, Unit *unit, Arena scratch) {
    bool is_current = unit->analyzed_at;
    ARRAY_FOR (input, &unit->inputs) {
        refresh(solver, *input);
        is_current &= (*input)->changed_at < unit->analyzed_at;
    }
    if (is_current) return false;
    unit->analyzed_at = ++solver->clock;
    Facts facts = facts_analyze_given(unit->routine, unit->given, &scratch);
    ARRAY_FOR (source, &unit->sources) update_source(*source, &facts);
    Fact *of_phi = unit->of_phis;
    IR_FOR_BLOCKS (block, unit->routine)
        for (const IrValue *phi = block->first; phi->op == IR_PHI; phi = phi->next) *of_phi++ = facts.of_value[phi->id];
    return true;
}

static bool sweep(Solver *solver, Unit *units, uint32_t count, bool callers_first, Arena scratch) {
    bool changed = false;
    for (uint32_t i = 0; i < count; i++) changed |= visit(solver, &units[callers_first ? count - 1 - i : i], scratch);
    return changed;
}

static void add_source(Unit *unit, Summary *summary, const IrValue *user, uint32_t position, Arena *arena) {
    Source *source =
        arena_copy(arena, &(Source){.summary = summary, .user = user, .position = position}, 1, sizeof *source);
    ARRAY_PUSH(arena, &unit->sources, source);
    ARRAY_PUSH(arena, &summary->sources, source);
}

static Summary *summary_read_by(const ProgramFacts *facts, const IrRoutine *routine, const IrValue *value) {
    if (value->op == IR_PARAMETER) return &facts->of_parameters[routine->id][value->constant];
    if (value->op == IR_RESULT) return &facts->of_results[value->args[0]->callee->id][value->constant];
    uint32_t field = value->op == IR_LOAD ? fields_of_access(&facts->fields, value) : NO_FIELD;
    return field == NO_FIELD ? NULL : &facts->of_fields[field];
}

static Unit make_unit(const ProgramFacts *facts, IrRoutine *routine, Arena *arena) {
    Unit unit = {.routine = routine, .given = ARENA_ARRAY(arena, const Fact *, routine->value_count)};
    uint32_t phi_count = 0;
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next) {
            phi_count += value->op == IR_PHI;
            Summary *input = summary_read_by(facts, routine, value);
            if (input) {
                ARRAY_PUSH(arena, &unit.inputs, input);
                unit.given[value->id] = &input->fact;
                input->is_read = true;
            } else if (value->op == IR_LOAD && !ir_is_indirect(value) && value->object->storage == IR_ROM &&
                       !value->span) {
                fact_annotate(value, fields_fact_of_constants(value));
            }
            for (uint32_t i = 0; (value->op == IR_CALL || value->op == IR_RETURN) && i < value->arg_count; i++)
                add_source(&unit,
                           value->op == IR_CALL ? &facts->of_parameters[value->callee->id][i]
                                                : &facts->of_results[routine->id][i],
                           value, i, arena);
            uint32_t field = value->op == IR_STORE ? fields_of_access(&facts->fields, value) : NO_FIELD;
            if (field != NO_FIELD) add_source(&unit, &facts->of_fields[field], value, 0, arena);
        }
    unit.of_phis = ARENA_ARRAY(arena, Fact, phi_count);
    return unit;
}

static Summary *make_summaries(IrWidths widths, Arena *arena) {
    Summary *summaries = ARENA_ARRAY(arena, Summary, widths.count);
    for (uint32_t i = 0; i < widths.count; i++)
        summaries[i] = (Summary){.fact = fact_exactly(0, widths.items[i]), .width = widths.items[i]};
    return summaries;
}

static void annotate(const Unit *unit) {
    const Fact *of_phi = unit->of_phis;
    IR_FOR_BLOCKS (block, unit->routine)
        for (IrValue *value = block->first; value; value = value->next)
            if (value->op == IR_PHI)
                fact_annotate(value, *of_phi++);
            else if (unit->given[value->id])
                fact_annotate(value, fact_both(*unit->given[value->id], fact_of_annotation(value), value->width));
}

ProgramFacts program_facts_analyze(IrProgram *program, Arena *arena) {
    ProgramFacts facts = {.fields = fields_find(program, arena),
                          .of_parameters = ARENA_ARRAY(arena, Summary *, program->routine_count),
                          .of_results = ARENA_ARRAY(arena, Summary *, program->routine_count)};
    facts.of_fields = ARENA_ARRAY(arena, Summary, facts.fields.list.count);
    for (uint32_t i = 0; i < facts.fields.list.count; i++) {
        const Field *field = &facts.fields.list.items[i];
        facts.of_fields[i] = (Summary){.fact = field->has_start ? field->start : fact_exactly(0, 8u * field->size),
                                       .field = field,
                                       .width = (uint8_t)(8 * field->size),
                                       .is_seen = field->has_start};
    }
    IR_FOR_ROUTINES (routine, program) {
        facts.of_parameters[routine->id] = make_summaries(routine->parameters, arena);
        facts.of_results[routine->id] = make_summaries(routine->results, arena);
    }
    uint32_t count = program->routines.count;
    Unit *units = ARENA_ARRAY(arena, Unit, count);
    for (uint32_t i = 0; i < count; i++) units[i] = make_unit(&facts, program->routines.items[i], arena);

    Solver solver = {0, STAGE_FIRST};
    for (unsigned sweeps = 0; sweep(&solver, units, count, sweeps % 2 == 0, *arena) || !sweeps; sweeps++)
        solver.stage = sweeps < MOST_SWEEPS ? STAGE_WIDEN : STAGE_GIVE_UP;
    solver.stage = STAGE_NARROW;
    for (uint32_t i = 0; i < count; i++)
        ARRAY_FOR (source, &units[i].sources) (*source)->summary->is_stale = true;
    for (unsigned sweeps = 0; sweeps < NARROWING_SWEEPS && sweep(&solver, units, count, sweeps % 2 == 0, *arena);)
        sweeps++;
    /* No routine reads some of them, such as a variable that is only there for a test to look at. */
    for (uint32_t i = 0; i < count; i++)
        ARRAY_FOR (source, &units[i].sources) refresh(&solver, (*source)->summary);
    for (uint32_t i = 0; i < count; i++) annotate(&units[i]);
    return facts;
}

Fact program_fact_of_field(const ProgramFacts *facts, uint32_t field) { return facts->of_fields[field].fact; }

Fact program_fact_of_parameter(const ProgramFacts *facts, const IrRoutine *routine, uint32_t number) {
    return facts->of_parameters[routine->id][number].fact;
}

Fact program_fact_of_result(const ProgramFacts *facts, const IrRoutine *routine, uint32_t number) {
    return facts->of_results[routine->id][number].fact;
}
