/* Left-to-right evaluation for large operands. A string, record, array or large set is handled through its address, and
 * is read only when its operator or routine runs. If an operand after it may change it, it is copied first:
 *
 *     Name = Rename()   =>   Copy := Name;  Copy = Rename()
 *
 * The copy costs time and RAM, so the calls in the later operand are searched for a write that could reach it. */
#include "compiler/lower/lowerer.h"

typedef struct {
    const Lowerer *lowerer;
    const Expr *place;
    const Symbol *root; /* NULL if a pointer leads to the place. */
} Watch;

/* Whether nothing reaches the variable but its own name. */
static bool has_one_name(const Symbol *root) {
    return root && !root->is_address_taken && !(root->is_parameter && parameter_is_reference(root)) &&
           !(root->is_result && !type_is_scalar(root->type));
}

/* Passing a variable as `var` counts as a write by the routine that passes it. */
static bool reaches_access(const Watch *watch, const Routine *first, bool must_write) {
    Arena scratch = *watch->lowerer->arena;
    bool *is_seen = ARENA_ARRAY(&scratch, bool, watch->lowerer->program->routines.count);
    ARRAY(const Routine *) waiting = {0};
    ARRAY_PUSH(&scratch, &waiting, first);
    while (waiting.count) {
        const Routine *routine = ARRAY_POP(&waiting);
        if (routine->calls_indirectly) return true;
        ARRAY_FOR (access, &routine->accesses)
            if ((access->is_write || !must_write) && access->variable == watch->root) return true;
        ARRAY_FOR (site, &routine->calls) {
            if (!is_seen[(*site)->callee->id]) ARRAY_PUSH(&scratch, &waiting, (*site)->callee);
            is_seen[(*site)->callee->id] = true;
        }
    }
    return false;
}

bool callee_may_see(const Lowerer *lowerer, const Expr *call, const Expr *place) {
    const Symbol *root = expr_root(place);
    return !call->symbol || call->symbol->routine->parent || !has_one_name(root) || root->is_shared ||
           root->is_absolute || root->overlaps & KINDS_DISGUISED ||
           reaches_access(&(Watch){lowerer, place, root}, call->symbol->routine, false);
}

static bool may_overlap(const Watch *watch, const Expr *other) {
    const Symbol *root = expr_root(other);
    if (variable_is_private(watch->lowerer, root) || variable_is_private(watch->lowerer, watch->root))
        return root == watch->root;
    return root == watch->root || !has_one_name(root) || !has_one_name(watch->root);
}

static bool call_may_write(const Watch *watch, const Expr *call) {
    const Type *signature = call_signature(call);
    for (uint32_t i = 0; i < call->items.count; i++)
        if (signature->members.items[i]->passing >= PASS_VAR && may_overlap(watch, call->items.items[i])) return true;
    if (call->symbol && call->left && call->symbol->routine->self->is_written && may_overlap(watch, call->left))
        return true;
    if (variable_is_private(watch->lowerer, watch->root)) return false;
    if (!call->symbol) return true;
    const Routine *callee = call->symbol->routine;
    if (callee->symbol->module->is_library ||
        !(callee->outer_writes & (type_kind_bit(watch->place->type) | KINDS_DISGUISED)))
        return false;
    return !has_one_name(watch->root) || watch->root->overlaps & KINDS_DISGUISED ||
           reaches_access(watch, callee, true) ||
           /* A nested routine may write through its parent's `var` parameter. */
           callee->parent;
}

static bool may_write(const Watch *watch, const Expr *expr) {
    if (!expr || !expr->has_call || expr->kind == EXPR_WITH) return false;
    if (expr->kind == EXPR_CALL && call_may_write(watch, expr)) return true;
    ARRAY_FOR (item, &expr->items)
        if (may_write(watch, *item)) return true;
    return may_write(watch, expr->left) || may_write(watch, expr->right);
}

bool may_change(const Lowerer *lowerer, const Expr *later, const Expr *operand) {
    if (!later->has_call) return false;
    while (operand->kind == EXPR_CONVERT || (operand->kind == EXPR_INTRINSIC && operand->intrinsic == INTRINSIC_COPY)) {
        operand = operand->kind == EXPR_CONVERT ? operand->left : operand->items.items[0];
        if (type_is_pchar(operand->type)) return true;
    }
    const Symbol *root = expr_root(operand);
    if (!expr_is_place(operand) || (root && root->is_read_only && !root->is_parameter)) return false;
    return may_write(&(Watch){lowerer, operand, root}, later);
}

bool may_change_item(const Lowerer *lowerer, const Expr *call, uint32_t index) {
    for (uint32_t i = index + 1; i < call->items.count; i++)
        if (may_change(lowerer, call->items.items[i], call->items.items[index])) return true;
    return false;
}

IrValue *lower_copy_of(Lowerer *lowerer, const Expr *expr) {
    const Type *type = expr->type;
    if (is_read_whole(lowerer, expr)) {
        IrValue *copy = temporary(lowerer, type->size);
        ir_move(lowerer->builder, copy, lower_address(lowerer, expr), type->size);
        return copy;
    }
    if (type->kind == TYPE_STRING) {
        uint8_t room = string_room(lowerer, expr);
        IrValue *string = temporary(lowerer, room + 1U);
        lower_string_store(lowerer, string, constant(lowerer, 8, room), NULL, expr);
        return string;
    }
    IrValue *address =
        temporary(lowerer, type->kind == TYPE_OPEN_ARRAY ? largest_argument(lowerer, type->element) : type->size);
    if (type->kind == TYPE_OPEN_ARRAY) {
        IrValue *from = lower_address(lowerer, expr), *count = offset_by(lowerer, lower_high(lowerer, expr), 1);
        CALL_SYSTEM(lowerer, "MoveBytes", from, address,
                    ir_binary_constant(lowerer->builder, IR_MUL, count, type->element->size));
    } else {
        lower_store(lowerer, address, type, NULL, expr);
    }
    return address;
}

IrValue *lower_operand(Lowerer *lowerer, const Expr *expr, bool needs_copy) {
    return needs_copy ? lower_copy_of(lowerer, expr) : lower_address(lowerer, expr);
}

Chars lower_string_operand(Lowerer *lowerer, const Expr *expr, bool needs_copy) {
    return needs_copy ? chars_at(lowerer, lower_copy_of(lowerer, expr)) : lower_chars(lowerer, expr);
}

/* As in opt/interrupts/make_whole.c, which makes the move whole. */
enum { LARGEST_SHARED_WRITE = 32, LARGEST_SHARED_READ = 256 };

bool is_written_whole(const Lowerer *lowerer, const Expr *target) {
    const Symbol *root = target ? expr_root(target) : NULL;
    return root && root->is_shared && target->type->size <= LARGEST_SHARED_WRITE &&
           !lowerer->frame.routine->is_interrupts_own;
}

bool is_read_whole(const Lowerer *lowerer, const Expr *value) {
    const Symbol *root = expr_root(value);
    return root && root->is_changed_by_interrupt && value->type->size <= LARGEST_SHARED_READ &&
           value->type->kind != TYPE_OPEN_ARRAY && !lowerer->frame.routine->is_interrupts_own;
}
