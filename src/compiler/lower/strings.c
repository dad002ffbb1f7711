/* Strings. RAM is scarce, so no temporary string is made where it can be avoided. A piece of a string, such as `copy`
 * gives, is only an address and a count, and a join is built in its destination:
 *
 *     S := A + B   =>   S := '';  append(S, A);  append(S, B)
 *     S := S + B   =>   append(S, B)
 *
 * That is safe only if no later part reads S, which may_see tells. Otherwise the join is built in a temporary. */
#include "compiler/lower/lowerer.h"

IrValue *rom_string(Lowerer *lowerer, Bytes text) {
    Text bytes = {.arena = lowerer->arena};
    text_append(&bytes, &(uint8_t){(uint8_t)text.size}, 1);
    text_append(&bytes, text.data, text.size);
    return rom_bytes(lowerer, text_bytes(&bytes));
}

Chars chars_at(Lowerer *lowerer, IrValue *string) {
    IrValue *count = ir_load(lowerer->builder, 8, string);
    return (Chars){offset_by(lowerer, string, 1), count};
}

static bool is_join(const Expr *expr) { return expr->kind == EXPR_BINARY; }

bool is_one_char(const Expr *expr) {
    return expr->kind == EXPR_STRING ? expr->bytes.size == 1
                                     : expr->kind == EXPR_CONVERT && expr->left->type->kind == TYPE_CHAR;
}

IrValue *lower_letter(Lowerer *lowerer, const Expr *expr) {
    return expr->kind == EXPR_STRING ? constant(lowerer, 8, expr->bytes.data[0]) : lower_value(lowerer, expr->left, 8);
}

uint8_t string_room(const Lowerer *lowerer, const Expr *expr) {
    int64_t room = expr->type->high;
    if (expr_is_lent_string(expr)) room = MAX(room, (int64_t)lowerer->program->longest_lent_string);
    if (is_join(expr)) room = string_room(lowerer, expr->left) + string_room(lowerer, expr->right);
    if (expr->kind == EXPR_INTRINSIC) room = string_room(lowerer, expr->items.items[0]);
    return (uint8_t)MIN(room, expr_most_characters(expr));
}

static Chars lower_copy(Lowerer *lowerer, const Expr *call) {
    IrBuilder *builder = lowerer->builder;
    Chars whole = lower_string_operand(lowerer, call->items.items[0], may_change_item(lowerer, call, 0));
    IrValue *skipped = CALL_SYSTEM(lowerer, "Lesser", lower_clamped(lowerer, call->items.items[1], -1), whole.count);
    IrValue *wanted = lower_clamped(lowerer, call->items.items[2], 0);
    IrValue *count = CALL_SYSTEM(lowerer, "Lesser", wanted, ir_binary(builder, IR_SUB, whole.count, skipped));
    return (Chars){ir_binary(builder, IR_ADD, whole.address, ir_resize(builder, skipped, 16, false)), count};
}

Chars lower_chars(Lowerer *lowerer, const Expr *expr) {
    if (expr->kind == EXPR_STRING)
        return (Chars){offset_by(lowerer, rom_string(lowerer, expr->bytes), 1),
                       constant(lowerer, 8, (int64_t)expr->bytes.size)};
    if (expr->kind == EXPR_INTRINSIC) return lower_copy(lowerer, expr);
    if (is_one_char(expr)) return (Chars){spill(lowerer, lower_letter(lowerer, expr)), constant(lowerer, 8, 1)};
    if (expr->kind != EXPR_CONVERT)
        return chars_at(lowerer, lower_operand(lowerer, expr, is_read_whole(lowerer, expr)));
    IrValue *address =
        type_is_pchar(expr->left->type) ? lower_value(lowerer, expr->left, 16) : lower_address(lowerer, expr->left);
    Chars chars = {address, constant(lowerer, 8, expr->type->high)};
    if (expr->left->type->low == 0) chars.count = CALL_SYSTEM(lowerer, "CharsLength", chars.address, chars.count);
    return chars;
}

/* A string that is being built. */
typedef struct {
    IrValue *address, *capacity;
    IrValue *used;       /* Its length so far, which is stored only at the end. */
    const Expr *present; /* A first part that it holds already, or NULL. */
} Joining;

static void append(Lowerer *lowerer, Joining *into, const Expr *part) {
    if (part == into->present) return;
    if (is_join(part) && !(part->switches.right_first && part->has_call)) {
        append(lowerer, into, part->left);
        append(lowerer, into, part->right);
    } else if (is_one_char(part)) {
        IrValue *letter = lower_letter(lowerer, part);
        into->used = CALL_SYSTEM(lowerer, "StringAppendChar", into->address, into->capacity, into->used, letter);
    } else {
        Chars chars = is_join(part)
                          ? lower_string_operand(lowerer, part->right, may_change(lowerer, part->left, part->right))
                          : lower_chars(lowerer, part);
        if (is_join(part)) append(lowerer, into, part->left);
        into->used =
            CALL_SYSTEM(lowerer, "StringAppend", into->address, into->capacity, into->used, chars.address, chars.count);
    }
}

/* The first part of `S := S + ...`, if the others can be added to S where it stands. */
static const Expr *extended_target(const Lowerer *lowerer, const Expr *value, const Expr *target) {
    bool runs_call_first = value->switches.right_first && value->has_call;
    for (; is_join(value); value = value->left) {
        bool is_read_first = !is_join(value->left) && !is_join(value->right) && !value->right->has_call;
        if (!is_read_first && may_see(lowerer, value->right, target)) return NULL;
    }
    /* Such a call could change an index. */
    if (runs_call_first && value->kind != EXPR_VARIABLE && value->kind != EXPR_WITH) return NULL;
    return is_target(value, target) ? value : NULL;
}

static bool gives_string_of(const Expr *expr, const IrValue *capacity) {
    return expr->kind == EXPR_CALL && ir_is(capacity, (uint32_t)expr->type->high);
}

/* Stores the start of a join, and returns that part, or NULL if it stores nothing. A function there puts
 * its result straight into the destination, which saves a whole string at each level of a recursion. */
static const Expr *start_join(Lowerer *lowerer, IrValue *address, IrValue *capacity, const Expr *join) {
    while (!join->switches.right_first && is_join(join->left)) join = join->left;
    if (!join->switches.right_first && gives_string_of(join->left, capacity)) {
        lower_call(lowerer, join->left, address);
        return join->left;
    }
    if (!join->switches.right_first && is_one_char(join->left) && gives_string_of(join->right, capacity)) {
        IrValue *first = lower_letter(lowerer, join->left);
        lower_call(lowerer, join->right, address);
        CALL_SYSTEM(lowerer, "StringPrependChar", address, capacity, first);
        return join;
    }
    return NULL;
}

void lower_string_store(Lowerer *lowerer, IrValue *address, IrValue *capacity, const Expr *target, const Expr *value) {
    const Expr *present = is_join(value) ? extended_target(lowerer, value, target) : NULL;
    if (value->kind == EXPR_STRING && !value->bytes.size) {
        ir_store(lowerer->builder, address, constant(lowerer, 8, 0));
    } else if (is_written_whole(lowerer, target)) {
        IrValue *copy = temporary(lowerer, target->type->size);
        lower_string_store(lowerer, copy, capacity, NULL, value);
        ir_move(lowerer->builder, address, copy, target->type->size);
    } else if (is_join(value) && (present || !may_see(lowerer, value, target))) {
        Joining into = {address, capacity, NULL, present ? present : start_join(lowerer, address, capacity, value)};
        into.used = into.present ? ir_load(lowerer->builder, 8, address) : constant(lowerer, 8, 0);
        append(lowerer, &into, value);
        ir_store(lowerer->builder, address, into.used);
    } else if (is_join(value) && is_one_char(value->left) && !value->has_call && is_target(value->right, target)) {
        CALL_SYSTEM(lowerer, "StringPrependChar", address, capacity, lower_letter(lowerer, value->left));
    } else if (is_one_char(value)) {
        IrValue *letter = lower_letter(lowerer, value);
        ir_store(lowerer->builder, address,
                 CALL_SYSTEM(lowerer, "StringAppendChar", address, capacity, constant(lowerer, 8, 0), letter));
    } else {
        Chars chars = lower_chars(lowerer, value);
        CALL_SYSTEM(lowerer, "StringAssign", address, capacity, chars.address, chars.count);
    }
}

IrValue *lower_string_comparison(Lowerer *lowerer, const Expr *expr) {
    Chars sides[2];
    int first = expr->switches.right_first;
    const Expr *operands[] = {expr->left, expr->right};
    sides[first] =
        lower_string_operand(lowerer, operands[first], may_change(lowerer, operands[!first], operands[first]));
    sides[!first] = lower_chars(lowerer, operands[!first]);
    TokenKind operation = expr->operation;
    bool is_equality = operation == TOKEN_EQUAL || operation == TOKEN_NOT_EQUAL;
    if (is_equality && ir_is(sides[1].count, 0))
        return compare_values(lowerer, operation, sides[0].count, sides[1].count, false);
    bool is_swapped = operation == TOKEN_GREATER || operation == TOKEN_LESS_EQUAL;
    bool is_negated = operation == TOKEN_NOT_EQUAL || operation == TOKEN_LESS_EQUAL || operation == TOKEN_GREATER_EQUAL;
    Chars a = sides[is_swapped], b = sides[!is_swapped];
    IrValue *holds =
        CALL_SYSTEM(lowerer, is_equality ? "StringEqual" : "StringLess", a.address, a.count, b.address, b.count);
    return ir_binary_constant(lowerer->builder, is_negated ? IR_EQ : IR_NE, holds, 0);
}
