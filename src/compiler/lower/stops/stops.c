#include "compiler/lower/lowerer.h"

static const StmtNode *body_node(const Routine *routine) {
    const Module *module = routine->symbol->module;
    return routine->declaration      ? routine->declaration->body
           : routine == module->body ? module->node->body
                                     : module->node->finalization;
}

static void mark_interrupt_routines(StopPlan *plan, const Routine *routine) {
    if (plan->routines[routine->id].is_in_interrupt) return;
    plan->routines[routine->id].is_in_interrupt = true;
    ARRAY_FOR (site, &routine->calls) mark_interrupt_routines(plan, (*site)->callee);
}

void stops_begin(Lowerer *lowerer, StopPlan *plan) {
    const Program *program = plan->program = lowerer->program;
    const DebugRequest *request = &plan->request;
    lowerer->stops = plan;
    plan->sources = lowerer->sources;
    plan->routines = ARENA_ARRAY(lowerer->arena, PlannedRoutine, program->routines.count);
    plan->variables = ARENA_ARRAY(lowerer->arena, PlannedVariable *, program->symbol_count);
    if (lowerer->game->nmi) mark_interrupt_routines(plan, lowerer->game->nmi);
    ARRAY_FOR (routine, &program->routines) {
        PlannedRoutine *planned = &plan->routines[(*routine)->id];
        planned->routine = *routine;
        const StmtNode *node = (*routine)->body ? body_node(*routine) : NULL;
        if (!node || !sources_is_users(plan->sources, node->span)) continue;
        planned->body = node->span;
        if (node->closer.file == node->span.file) planned->body.end = node->closer.end;
        /* One that is all assembly may take its arguments in registers, and return as it likes. */
        planned->has_stops = request->has_stops && node->kind == STMT_NODE_BLOCK &&
                             (!request->wants_routine ||
                              request->wants_routine(request->context, plan->sources, planned->body,
                                                     (*routine)->symbol->name->text, planned->is_in_interrupt));
    }
}

static bool has_stops(const Lowerer *lowerer) {
    return lowerer->frame.routine && lowerer->stops->routines[lowerer->frame.routine->id].has_stops;
}

static void add_stop(Lowerer *lowerer, DebugStop stop) {
    StopPlan *plan = lowerer->stops;
    stop.with_depth = plan->with_depth;
    ARRAY_PUSH(lowerer->arena, &plan->stops, (PlannedStop){stop, lowerer->frame.routine});
    IrAssembly *marker = ARENA_NEW(lowerer->arena, IrAssembly);
    ARRAY_PUSH(lowerer->arena, &marker->lines,
               (IrAsmLine){.kind = IR_ASM_INSTRUCTION,
                           .mnemonic = M_NOP,
                           .mode = MODE_IMPLIED,
                           .number = (int32_t)plan->stops.count,
                           .origin = lowerer->builder->origin});
    ir_observe(lowerer->builder, NULL);
    ir_assembly(lowerer->builder, marker);
}

static PlannedVariable *plan_variable(Lowerer *lowerer, const Symbol *symbol) {
    PlannedVariable **planned = &lowerer->stops->variables[symbol->id];
    if (*planned) return *planned;
    const Variable *variable = lower_variable(lowerer, symbol);
    *planned = ARENA_NEW(lowerer->arena, PlannedVariable);
    **planned =
        (PlannedVariable){symbol, variable->object, variable->bound, variable->is_reference, false, NO_DEBUG_SLOT};
    return *planned;
}

static bool has_own_storage(const Symbol *symbol) {
    return symbol->kind == SYMBOL_VARIABLE && !symbol->alias && (symbol->is_parameter || !symbol->is_read_only);
}

/* Each call of a recursive routine has its locals somewhere else, so it says where. */
static void keep_local(Lowerer *lowerer, PlannedRoutine *routine, IrObject *object) {
    StopPlan *plan = lowerer->stops;
    if (!routine->routine->cycle) {
        object->is_observed = true;
        ir_observe(lowerer->builder, object);
        return;
    }
    if (!plan->slots) {
        plan->slots = ir_object_create(lowerer->ir, "debugger_slots", IR_GLOBAL, 2, routine->routine->symbol->span);
        plan->slots->is_per_context = true;
    }
    plan->slots->size = MAX(plan->slots->size, 2 * (routine->slot_count + 1));
    ir_store_element(lowerer->builder, plan->slots, (int32_t)(2 * routine->slot_count++), NULL,
                     address_of(lowerer, object))
        ->is_volatile = true;
}

static void plan_local(Lowerer *lowerer, PlannedRoutine *routine, const Symbol *symbol) {
    if (!symbol || !has_own_storage(symbol) || (!symbol->is_used && !symbol->is_parameter && !symbol->is_result))
        return;
    PlannedVariable *variable = plan_variable(lowerer, symbol);
    if (variable->object->storage != IR_LOCAL) return;
    if (routine->routine->cycle) variable->slot = (int)routine->slot_count;
    keep_local(lowerer, routine, variable->object);
    if (!variable->bound) return;
    /* An object's copy for an interrupt is found by its name. */
    variable->bound->name = string_format(lowerer->arena, "%s_bound", variable->bound->name);
    keep_local(lowerer, routine, variable->bound);
}

bool lower_body_with_stops(Lowerer *lowerer, const Stmt *body) {
    const Routine *routine = lowerer->frame.routine;
    if (!has_stops(lowerer) || body != routine->body || lowerer->stops->routines[routine->id].code) return false;
    PlannedRoutine *planned = &lowerer->stops->routines[routine->id];
    planned->code = lowerer->builder->routine;
    plan_local(lowerer, planned, routine->self);
    ARRAY_FOR (parameter, &routine->parameters) plan_local(lowerer, planned, *parameter);
    plan_local(lowerer, planned, routine->result);
    ARRAY_FOR (local, &routine->locals) plan_local(lowerer, planned, *local);
    if (planned->slot_count) ir_observe(lowerer->builder, lowerer->stops->slots);
    add_stop(lowerer, (DebugStop){.kind = STOP_ENTRY, .span = body->span});

    IrBlock *on_exit = lowerer->frame.on_exit, *end = lowerer->frame.on_exit = new_block(lowerer);
    lower_statement(lowerer, body);
    continue_in(lowerer, end);
    lowerer->frame.on_exit = on_exit;
    Span span = body_node(routine)->closer;
    ir_set_span(lowerer->builder, span);
    add_stop(lowerer, (DebugStop){.kind = STOP_END, .span = span});
    return true;
}

/* The checker makes several statements of some, and they get one stop. */
static bool follows_own_stop(const StopPlan *plan, const Stmt *statement) {
    const DebugStop *last = &ARRAY_LAST(&plan->stops).stop;
    return last->kind != STOP_ENTRY && last->span.file == statement->span.file &&
           last->span.start == statement->span.start;
}

void stop_before(Lowerer *lowerer, const Stmt *statement) {
    if (!has_stops(lowerer)) return;
    StmtKind kind = statement->kind;
    if (kind == STMT_FOR || kind == STMT_FOR_IN) {
        const Symbol *counter = expr_root(statement->target);
        if (counter && has_own_storage(counter)) plan_variable(lowerer, counter)->is_counter = true;
    }
    if (kind == STMT_WITH) {
        add_stop(lowerer, (DebugStop){.kind = STOP_WITH, .span = statement->span, .record = statement->target->span});
        lowerer->stops->with_depth++;
    } else if (kind != STMT_BLOCK && kind != STMT_LABEL && kind != STMT_WHILE && kind != STMT_REPEAT &&
               !follows_own_stop(lowerer->stops, statement)) {
        stop_at(lowerer, statement->span);
    }
}

void stop_after(Lowerer *lowerer, const Stmt *statement) {
    if (has_stops(lowerer) && statement->kind == STMT_WITH) lowerer->stops->with_depth--;
}

void stop_at(Lowerer *lowerer, Span span) {
    if (has_stops(lowerer) && sources_is_users(lowerer->sources, span))
        add_stop(lowerer, (DebugStop){.kind = STOP_STATEMENT, .span = span});
}

void stops_end(Lowerer *lowerer) {
    const Program *program = lowerer->program;
    ARRAY_FOR (module, &program->modules)
        ARRAY_FOR (symbol, &(*module)->symbols)
            if (!(*module)->is_library && has_own_storage(*symbol)) plan_variable(lowerer, *symbol);
    ARRAY_FOR (routine, &program->routines)
        lowerer->stops->routines[(*routine)->id].code = lowered_find(lowerer, (*routine)->symbol);
}
