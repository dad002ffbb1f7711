/* Keeps each field, parameter and result in the fewest bytes that hold all its values.
 *
 *     var Cards: array[1..52] of record Rank: integer end;          with Rank always in 0..14
 *     load16 Rank, store16 Rank      ->      zext(load8 Rank), store8 Rank
 *
 * The layout stays, and the high bytes are simply left alone; if the array is split, their planes vanish. That is safe
 * because every access of a field is known and changes alike. opt_narrow then narrows the arithmetic in between. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/storage.h"
#include "compiler/opt/facts/demand.h"
#include "compiler/opt/facts/program_facts.h"
#include "compiler/opt/passes.h"

typedef struct {
    IrProgram *program;
    ProgramFacts facts;
    Form *of_fields, **of_parameters, **of_results; /* A width of 0: nothing uses it, or it is a constant. */
    bool *keeps_stores;                             /* By field. */
} Plan;

static Form least_form(Fact fact, uint32_t demand, unsigned width) {
    Form form = fact_least_form(fact);
    unsigned demanded = !demand || fact_is_constant(fact) ? 0 : demand <= 0xFF ? 8 : demand <= 0xFFFF ? 16 : 32;
    form.width = MIN(form.width, width);
    return demanded < form.width ? (Form){demanded, false} : form;
}

static void record_bytes(Plan *plan, IrObject *object, uint32_t offset, uint32_t field) {
    Form form = plan->of_fields[field];
    IrStorageChanges *changes = ir_storage_changes(plan->program, object);
    if (!changes->byte_kinds) changes->byte_kinds = ARENA_ARRAY(plan->program->arena, uint8_t, object->size);
    for (unsigned i = form.width / 8; i < plan->facts.fields.list.items[field].size; i++)
        changes->byte_kinds[offset + i] = form.is_signed ? IR_BYTE_SIGN : IR_BYTE_ZERO;
}

static bool shrinks(const Plan *plan, uint32_t field) {
    return field != NO_FIELD && !plan->keeps_stores[field] &&
           plan->of_fields[field].width < 8u * plan->facts.fields.list.items[field].size;
}

static void plan_fields(Plan *plan, Arena *arena) {
    const Fields *fields = &plan->facts.fields;
    plan->of_fields = ARENA_ARRAY(arena, Form, fields->list.count);
    plan->keeps_stores = ARENA_ARRAY(arena, bool, fields->list.count);
    for (uint32_t field = 0; field < fields->list.count; field++) {
        plan->of_fields[field] = fact_least_form(program_fact_of_field(&plan->facts, field));
        plan->keeps_stores[field] = fields->list.items[field].is_read_whole;
    }
    /* Tests and emulators read a plain global number whole. Its high bytes stay 0 by themselves, but not its sign. */
    ARRAY_FOR (object, &plan->program->objects) {
        uint32_t field = (*object)->is_observed && (*object)->is_number ? fields_at(fields, *object, 0) : NO_FIELD;
        if (field != NO_FIELD) plan->keeps_stores[field] |= plan->of_fields[field].is_signed;
    }
    ARRAY_FOR (object, &plan->program->objects)
        for (uint32_t at = 0; fields->of_bytes[(*object)->id] && at < (*object)->size; at++)
            if (shrinks(plan, fields_at(fields, *object, at)))
                record_bytes(plan, *object, at, fields_at(fields, *object, at));
}

static void plan_signatures(Plan *plan, Arena *arena) {
    IrProgram *program = plan->program;
    uint32_t **result_demands = ARENA_ARRAY(arena, uint32_t *, program->routine_count);
    plan->of_parameters = ARENA_ARRAY(arena, Form *, program->routine_count);
    plan->of_results = ARENA_ARRAY(arena, Form *, program->routine_count);
    IR_FOR_ROUTINES (routine, program) {
        result_demands[routine->id] = ARENA_ARRAY(arena, uint32_t, routine->results.count);
        plan->of_parameters[routine->id] = ARENA_ARRAY(arena, Form, routine->parameters.count);
        plan->of_results[routine->id] = ARENA_ARRAY(arena, Form, routine->results.count);
    }
    IR_FOR_ROUTINES (routine, program) {
        Arena scratch = *arena;
        const uint32_t *demand = demand_analyze(routine, &scratch);
        demand_forget_annotations(routine, demand);
        IR_FOR_BLOCKS (block, routine)
            for (const IrValue *value = block->first; value; value = value->next) {
                if (value->op == IR_RESULT)
                    result_demands[value->args[0]->callee->id][value->constant] |= demand[value->id];
                if (value->op == IR_PARAMETER)
                    plan->of_parameters[routine->id][value->constant] =
                        least_form(program_fact_of_parameter(&plan->facts, routine, value->constant), demand[value->id],
                                   value->width);
            }
    }
    IR_FOR_ROUTINES (routine, program)
        for (uint32_t i = 0; i < routine->results.count; i++)
            plan->of_results[routine->id][i] = least_form(program_fact_of_result(&plan->facts, routine, i),
                                                          result_demands[routine->id][i], routine->results.items[i]);
}

/* The position of a parameter or result once those of no width are gone. */
static uint32_t new_number(const Form *forms, uint32_t number) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < number; i++) kept += forms[i].width != 0;
    return kept;
}

/* Of a load, a parameter or a result. Its users get the narrow value, extended again. */
static void narrow_input(IrRoutine *routine, IrValue *value, Form form, Fact fact) {
    if (!form.width) {
        ir_replace(value, ir_constant(routine, value->width, (uint32_t)fact.as_unsigned.low));
    } else if (form.width < value->width) {
        IrValue *narrow = ir_value_clone(routine, value);
        narrow->width = (uint8_t)form.width;
        fact_annotate(narrow,
                      fact_of_operation(IR_TRUNC, form.width, value->width, (Fact[]){fact_of_annotation(value)}));
        ir_insert(value->block, value, narrow);
        IrBuilder builder = ir_builder_before(routine, ir_after(value));
        ir_replace(value, ir_resize(&builder, narrow, value->width, form.is_signed));
    }
}

static void narrow_arguments(IrRoutine *routine, IrValue *user, const Form *forms) {
    IrBuilder builder = ir_builder_before(routine, user);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < user->arg_count; i++)
        if (forms[i].width) user->args[kept++] = ir_resize(&builder, user->args[i], forms[i].width, false);
    user->arg_count = kept;
}

static void narrow_access(const Plan *plan, IrRoutine *routine, IrValue *access) {
    uint32_t field = fields_of_access(&plan->facts.fields, access);
    if (field == NO_FIELD) return;
    Fact fact = program_fact_of_field(&plan->facts, field);
    if (access->op == IR_LOAD)
        narrow_input(routine, access,
                     fact_is_constant(fact) && !access->is_volatile ? (Form){0} : plan->of_fields[field], fact);
    else if (shrinks(plan, field))
        access->args[0] = ir_resize((IrBuilder[]){ir_builder_before(routine, access)}, access->args[0],
                                    plan->of_fields[field].width, false);
}

static void narrow_routine(const Plan *plan, IrRoutine *routine) {
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            ir_resolve_args(value);
            uint32_t number = value->constant;
            if (ir_is_access(value)) narrow_access(plan, routine, value);
            if (value->op == IR_CALL) narrow_arguments(routine, value, plan->of_parameters[value->callee->id]);
            if (value->op == IR_RETURN) narrow_arguments(routine, value, plan->of_results[routine->id]);
            if (value->op != IR_PARAMETER && value->op != IR_RESULT) continue;
            const IrRoutine *callee = value->op == IR_RESULT ? value->args[0]->callee : NULL;
            const Form *forms = callee ? plan->of_results[callee->id] : plan->of_parameters[routine->id];
            value->constant = new_number(forms, number);
            narrow_input(routine, value, forms[number],
                         callee ? program_fact_of_result(&plan->facts, callee, number)
                                : program_fact_of_parameter(&plan->facts, routine, number));
        }
    ir_resolve_all(routine);
}

static void narrow_widths(IrWidths *widths, const Form *forms) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < widths->count; i++)
        if (forms[i].width) widths->items[kept++] = (uint8_t)forms[i].width;
    widths->count = kept;
}

void opt_narrow_program(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    Plan plan = {.program = program, .facts = program_facts_analyze(program, &scratch)};
    plan_fields(&plan, &scratch);
    plan_signatures(&plan, &scratch);
    IR_FOR_ROUTINES (routine, program) narrow_routine(&plan, routine);
    IR_FOR_ROUTINES (routine, program) {
        narrow_widths(&routine->parameters, plan.of_parameters[routine->id]);
        narrow_widths(&routine->results, plan.of_results[routine->id]);
    }
}
