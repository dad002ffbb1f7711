/* Loops. A `for` tests its counter before it steps it, so it ends even when the limit is the type's last value:
 *
 *     for I := A to B do Body   =>   I := A;  if A > B goto done
 *                                    top: Body;  if I >= B goto done;  I := I + 1;  goto top
 *
 * A `for ... in` counts a hidden index in the same way. */
#include "compiler/lower/lowerer.h"

static IrBlock *begin_round(Lowerer *lowerer, uint32_t bound) {
    IrBlock *top = new_block(lowerer);
    top->loop_bound = bound;
    continue_in(lowerer, top);
    return top;
}

static void end_round(Lowerer *lowerer, const Stmt *loop) {
    lower_statement(lowerer, loop->body);
    continue_in(lowerer, lowerer->frame.on_continue);
    ir_set_span(lowerer->builder, loop->kind == STMT_REPEAT ? loop->value->span : loop->span);
    if (loop->kind != STMT_WHILE) stop_at(lowerer, loop->kind == STMT_REPEAT ? loop->value->span : loop->span);
}

static void lower_while(Lowerer *lowerer, const Stmt *loop) {
    /* The test runs once more than the body. */
    IrBlock *top = begin_round(lowerer, loop->loop_bound ? loop->loop_bound + 1 : 0), *body = new_block(lowerer);
    stop_at(lowerer, loop->span);
    lower_branch(lowerer, loop->value, body, lowerer->frame.on_break);
    lowerer->builder->block = body;
    end_round(lowerer, loop);
    ir_jump(lowerer->builder, top);
}

static void lower_repeat(Lowerer *lowerer, const Stmt *loop) {
    IrBlock *top = begin_round(lowerer, loop->loop_bound);
    end_round(lowerer, loop);
    lower_branch(lowerer, loop->value, lowerer->frame.on_break, top);
}

typedef struct {
    Held address, limit;
    bool is_signed, counts_down;
} Counter;

static void step_counter(Lowerer *lowerer, const Counter *counter, IrBlock *top) {
    IrBuilder *builder = lowerer->builder;
    IrValue *address = held_value(lowerer, counter->address), *limit = held_value(lowerer, counter->limit);
    IrValue *value = ir_load(builder, limit->width, address);
    IrBlock *step = new_block(lowerer);
    ir_branch_counted(
        builder,
        compare_values(lowerer, counter->counts_down ? TOKEN_GREATER : TOKEN_LESS, value, limit, counter->is_signed),
        step, lowerer->frame.on_break);
    builder->block = step;
    ir_store(builder, address, ir_binary_constant(builder, counter->counts_down ? IR_SUB : IR_ADD, value, 1));
    ir_jump(builder, top);
}

/* In nsp mode a routine may change its caller's counter, and the loop then goes on as 0.5's did: it ends if the counter
 * equals the limit; otherwise it steps the counter, which may wrap, and ends if that is past the limit. */
static void step_disturbed_counter(Lowerer *lowerer, const Counter *counter, IrBlock *top) {
    IrBuilder *builder = lowerer->builder;
    IrValue *address = held_value(lowerer, counter->address), *limit = held_value(lowerer, counter->limit);
    IrValue *value = ir_load(builder, limit->width, address);
    continue_if(lowerer, ir_binary(builder, IR_NE, value, limit), lowerer->frame.on_break);
    value = ir_binary_constant(builder, counter->counts_down ? IR_SUB : IR_ADD, value, 1);
    ir_store(builder, address, value);
    continue_if(lowerer,
                compare_values(lowerer, counter->counts_down ? TOKEN_GREATER_EQUAL : TOKEN_LESS_EQUAL, value, limit,
                               counter->is_signed),
                lowerer->frame.on_break);
    ir_jump(builder, top);
}

static void lower_for(Lowerer *lowerer, const Stmt *loop) {
    IrBuilder *builder = lowerer->builder;
    unsigned width = loop->target->type->size * 8;
    IrValue *address = lower_address(lowerer, loop->target), *first = lower_value(lowerer, loop->value, width);
    if (loop->switches.counter_is_live) ir_store(builder, address, first);
    IrValue *limit = lower_value(lowerer, loop->limit, width);
    if (!loop->switches.counter_is_live)
        ir_store(builder, address, first);
    else if (loop->limit->has_call)
        first = ir_load(builder, width, address);
    Counter counter = {
        .address = hold(lowerer, address), .is_signed = loop->target->type->low < 0, .counts_down = loop->counts_down};
    counter.limit = hold(lowerer, limit);
    continue_if(lowerer,
                compare_values(lowerer, loop->counts_down ? TOKEN_GREATER_EQUAL : TOKEN_LESS_EQUAL, first, limit,
                               counter.is_signed),
                lowerer->frame.on_break);
    IrBlock *top = begin_round(lowerer, loop->loop_bound);
    end_round(lowerer, loop);
    if (loop->switches.counter_is_live && loop->target->kind == EXPR_VARIABLE && loop->target->symbol->is_disturbed)
        step_disturbed_counter(lowerer, &counter, top);
    else
        step_counter(lowerer, &counter, top);
}

static void take_element(Lowerer *lowerer, const Stmt *loop, IrValue *collection, IrValue *index) {
    IrBuilder *builder = lowerer->builder;
    const Type *element = loop->value->type->element;
    IrValue *address = ir_element(builder, collection, ir_resize(builder, index, 16, false), element->size, 0);
    Binding binding = {lowerer->frame.bindings, loop->value, {.value = address}};
    lowerer->frame.bindings = &binding;
    lower_store(lowerer, lower_address(lowerer, loop->target), loop->target->type, NULL, loop->element);
    lowerer->frame.bindings = binding.outer;
}

/* Goes through a copy of the set a byte at a time, and leaves each byte as soon as it has no more members. */
static void lower_for_in_set(Lowerer *lowerer, const Stmt *loop) {
    IrBuilder *builder = lowerer->builder;
    const Type *type = loop->value->type;
    IrValue *set = temporary(lowerer, type->size), *rest = temporary(lowerer, 1), *next = temporary(lowerer, 1);
    lower_store(lowerer, set, type, NULL, loop->value);
    Counter counter = {.address = {.value = spill(lowerer, constant(lowerer, 8, 0))},
                       .limit = {.value = constant(lowerer, 8, type->high / 8)}};
    IrBlock *top = begin_round(lowerer, 0), *byte_done = new_block(lowerer);
    IrValue *at = ir_load(builder, 8, counter.address.value);
    ir_store(builder, rest,
             ir_load(builder, 8, ir_element(builder, set, ir_resize(builder, at, 16, false), 1, type->size)));
    ir_store(builder, next, ir_binary_constant(builder, IR_SHL, at, 3));
    IrBlock *next_bit = begin_round(lowerer, 8 + 1);
    IrValue *bits = ir_load(builder, 8, rest), *member = ir_load(builder, 8, next);
    continue_if(lowerer, is_nonzero(lowerer, bits), byte_done);
    ir_store(builder, rest, ir_binary_constant(builder, IR_SHR, bits, 1));
    continue_if(lowerer, is_nonzero(lowerer, ir_binary_constant(builder, IR_AND, bits, 1)), lowerer->frame.on_continue);
    ir_assume(builder, member, 0, type->high | 7);
    IrValue *address = lower_address(lowerer, loop->target);
    ir_store(builder, address, ir_resize(builder, member, loop->target->type->size * 8, false));
    end_round(lowerer, loop);
    ir_store(builder, next, ir_binary_constant(builder, IR_ADD, ir_load(builder, 8, next), 1));
    ir_jump(builder, next_bit);
    builder->block = byte_done;
    step_counter(lowerer, &counter, top);
}

static void lower_for_in(Lowerer *lowerer, const Stmt *loop) {
    const Type *type = loop->value->type;
    IrValue *collection, *last;
    if (type->kind == TYPE_STRING) {
        Chars chars = lower_chars(lowerer, loop->value);
        continue_if(lowerer, is_nonzero(lowerer, chars.count), lowerer->frame.on_break);
        collection = chars.address;
        last = offset_by(lowerer, chars.count, -1);
    } else {
        collection = lower_address(lowerer, loop->value);
        last = lower_high(lowerer, loop->value);
        continue_if(lowerer, ir_binary_constant(lowerer->builder, IR_NE, last, UINT16_MAX), lowerer->frame.on_break);
    }
    Held held = hold(lowerer, collection);
    Counter counter = {.address = {.value = spill(lowerer, constant(lowerer, last->width, 0))}};
    counter.limit = hold(lowerer, last);
    IrBlock *top = begin_round(lowerer, loop->loop_bound);
    collection = held_value(lowerer, held);
    take_element(lowerer, loop, collection, ir_load(lowerer->builder, last->width, counter.address.value));
    end_round(lowerer, loop);
    step_counter(lowerer, &counter, top);
}

void lower_loop(Lowerer *lowerer, const Stmt *loop) {
    Frame *frame = &lowerer->frame;
    IrBlock *outer_break = frame->on_break, *outer_continue = frame->on_continue;
    frame->on_continue = new_block(lowerer);
    frame->on_break = new_block(lowerer);
    if (loop->kind == STMT_WHILE) lower_while(lowerer, loop);
    if (loop->kind == STMT_REPEAT) lower_repeat(lowerer, loop);
    if (loop->kind == STMT_FOR) lower_for(lowerer, loop);
    if (loop->kind == STMT_FOR_IN)
        (loop->value->type->kind == TYPE_SET ? lower_for_in_set : lower_for_in)(lowerer, loop);
    lowerer->builder->block = frame->on_break;
    frame->on_break = outer_break;
    frame->on_continue = outer_continue;
}
