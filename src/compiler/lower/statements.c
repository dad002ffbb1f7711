/* Statements other than loops. */
#include "compiler/lower/lowerer.h"

/* The target's address is found once, and an EXPR_WITH in the value or the body stands for it. */
static void lower_with_target(Lowerer *lowerer, const Stmt *statement) {
    IrValue *address = lower_address(lowerer, statement->target);
    Binding binding = {lowerer->frame.bindings, statement->target,
                       statement->kind == STMT_WITH ? hold(lowerer, address) : (Held){.value = address}};
    lowerer->frame.bindings = &binding;
    if (statement->kind == STMT_WITH)
        lower_statement(lowerer, statement->body);
    else
        lower_store(lowerer, address, statement->target->type, statement->target, statement->value);
    lowerer->frame.bindings = binding.outer;
}

static void lower_arm(Lowerer *lowerer, IrBlock *start, const Stmt *body, IrBlock *done) {
    lowerer->builder->block = start;
    lower_statement(lowerer, body);
    ir_jump(lowerer->builder, done);
}

static void lower_if(Lowerer *lowerer, const Stmt *statement) {
    const Expr *condition = statement->value;
    if (condition->kind == EXPR_CONSTANT && !lowerer->frame.routine->has_labels) {
        const Stmt *taken = condition->value ? statement->body : statement->otherwise;
        if (taken) lower_statement(lowerer, taken);
        return;
    }
    IrBlock *then = new_block(lowerer), *done = new_block(lowerer),
            *otherwise = statement->otherwise ? new_block(lowerer) : done;
    enter_statement(lowerer);
    lower_branch(lowerer, condition, then, otherwise);
    leave_statement(lowerer);
    lower_arm(lowerer, then, statement->body, done);
    if (statement->otherwise) lower_arm(lowerer, otherwise, statement->otherwise, done);
    lowerer->builder->block = done;
}

/* Goes to the arm of a selector that lies in `known`. */
static void choose_arm(Lowerer *lowerer, const Stmt *statement, IrValue *selector, Range known, IrBlock *const *arms,
                       IrBlock *otherwise) {
    ARRAY(IrCaseTarget) cases = {0};
    ARRAY_FOR (label, &statement->labels) {
        IrCaseTarget target = {MAX(label->values.low, known.low), MIN(label->values.high, known.high),
                               arms[label->arm]};
        if (target.low <= target.high) ARRAY_PUSH(lowerer->arena, &cases, target);
    }
    ir_switch(lowerer->builder, selector, cases.items, cases.count, otherwise);
}

static void lower_case(Lowerer *lowerer, const Stmt *statement) {
    Range known = statement->value->range;
    WideValue selector =
        is_wide(known) ? lower_wide(lowerer, statement->value)
                       : (WideValue){.bits = lower_value(lowerer, statement->value, natural_width(statement->value))};
    IrBlock **arms = ARENA_ARRAY(lowerer->arena, IrBlock *, statement->statements.count + 1);
    for (uint32_t i = 0; i < statement->statements.count; i++) arms[i] = new_block(lowerer);
    IrBlock *done = new_block(lowerer), *otherwise = statement->otherwise ? new_block(lowerer) : done;
    if (is_wide(known)) {
        IrBlock *unsigned_half = new_block(lowerer);
        continue_if(lowerer, is_nonzero(lowerer, selector.is_negative), unsigned_half);
        continue_if(lowerer, wide_fits_32_bits(lowerer, selector, true), otherwise);
        choose_arm(lowerer, statement, selector.bits, (Range){INT32_MIN, -1}, arms, otherwise);
        lowerer->builder->block = unsigned_half;
        known.low = 0;
    }
    choose_arm(lowerer, statement, selector.bits, known, arms, otherwise);
    for (uint32_t i = 0; i < statement->statements.count; i++)
        lower_arm(lowerer, arms[i], statement->statements.items[i], done);
    if (statement->otherwise) lower_arm(lowerer, otherwise, statement->otherwise, done);
    lowerer->builder->block = done;
}

static IrBlock *block_of_label(Lowerer *lowerer, const Symbol *label) {
    IrBlock *block = lowered_find(lowerer, label);
    if (!block) lowered_add(lowerer, label, block = new_block(lowerer));
    return block;
}

void lower_statement(Lowerer *lowerer, const Stmt *statement) {
    IrBuilder *builder = lowerer->builder;
    if (lower_body_with_stops(lowerer, statement)) return;
    if (statement->kind != STMT_BLOCK) ir_set_span(builder, statement->span);
    stop_before(lowerer, statement);
    enter_statement(lowerer);
    switch (statement->kind) {
    case STMT_BLOCK:
        ARRAY_FOR (inner, &statement->statements) lower_statement(lowerer, *inner);
        break;
    case STMT_ASSIGN:
    case STMT_UPDATE:
    case STMT_WITH: lower_with_target(lowerer, statement); break;
    case STMT_CALL:
        if (statement->value->kind == EXPR_INTRINSIC)
            lower_intrinsic_statement(lowerer, statement->value);
        else
            lower_call(lowerer, statement->value, NULL);
        break;
    case STMT_IF: lower_if(lowerer, statement); break;
    case STMT_WHILE:
    case STMT_REPEAT:
    case STMT_FOR:
    case STMT_FOR_IN: lower_loop(lowerer, statement); break;
    case STMT_CASE: lower_case(lowerer, statement); break;
    case STMT_GOTO: ir_jump(builder, block_of_label(lowerer, statement->label)); break;
    case STMT_LABEL:
        continue_in(lowerer, block_of_label(lowerer, statement->label));
        lower_statement(lowerer, statement->body);
        break;
    case STMT_BREAK: ir_jump(builder, lowerer->frame.on_break); break;
    case STMT_CONTINUE: ir_jump(builder, lowerer->frame.on_continue); break;
    case STMT_EXIT:
        if (statement->body) lower_statement(lowerer, statement->body);
        ir_jump(builder, lowerer->frame.on_exit);
        break;
    case STMT_ASM: lower_assembly(lowerer, statement); break;
    }
    stop_after(lowerer, statement);
    leave_statement(lowerer);
}
