/* Block moves and fills become loads and stores. Those of small records, and of parts of arrays, go early and a
 * scalar at a time, so that the passes over fields and planes see them.
 *
 *     A[I] := B          ->          A[I].X := B.X;  A[I].Y := B.Y
 *
 * The two sides of a move are the same bytes or do not overlap, so any order is right. A volatile one goes upwards. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/counted_loop.h"
#include "compiler/opt/passes.h"

enum { ALWAYS_STRAIGHT_BYTES = 4, SMALL_RECORD_BYTES = 8, LARGEST_RECORD_BYTES = 24, MOST_STRIPES = 8 };

static uint32_t period_of(const IrValue *move) { return move->layout ? move->layout->period : 1; }

/* Which of `count` elements, each `size` bytes long. */
typedef struct {
    IrValue *number;
    uint32_t size, count;
} Element;

static IrValue *place(IrBuilder *builder, IrValue *base, uint32_t offset, Element element) {
    if (element.number)
        base = ir_element(builder, base, ir_resize(builder, element.number, 16, false), element.size, element.count);
    return ir_binary_constant(builder, IR_ADD, base, offset);
}

static void move_part(IrBuilder *builder, const IrValue *move, uint32_t offset, Element element, unsigned size) {
    IrValue *part = move->args[1];
    if (move->op == IR_MOVE) {
        part = ir_load(builder, 8 * size, place(builder, part, offset, element));
        part->is_volatile |= move->is_volatile && !(part->object && part->object->storage == IR_ROM);
    } else if (size > 1) {
        part = ir_join_bytes(builder, (IrValue *[]){part, part, part, part}, size);
    }
    ir_store(builder, place(builder, move->args[0], offset, element), part)->is_volatile |= move->is_volatile;
}

/* A scalar moves whole, so that it can be promoted, and what is known of it goes with it. */
static void move_scalars(IrBuilder *builder, const IrValue *move, uint32_t bytes, Element element) {
    for (uint32_t at = 0, size; at < bytes; at += size) {
        size = move->layout ? move->layout->sizes[at % move->layout->period] : 1;
        move_part(builder, move, at, element, size);
    }
}

static void move_bytes(IrBuilder *builder, const IrValue *move, uint32_t from) {
    for (uint32_t at = from; at < move->constant; at++) move_part(builder, move, at, (Element){0}, 1);
}

/* `stripes` runs of `length` elements side by side. They go downwards, unless the order shows. */
static void move_in_loop(IrBuilder *builder, const IrValue *move, uint32_t from, uint32_t length, uint32_t stripes,
                         uint32_t size) {
    bool goes_down = length <= 128 && !move->is_volatile;
    CountedLoop loop = counted_loop_open(builder, ir_constant(builder->routine, 8, goes_down ? length - 1 : 0), length);
    if (size > 1) move_scalars(builder, move, size, (Element){loop.counter, size, length});
    for (uint32_t stripe = 0; size == 1 && stripe < stripes; stripe++)
        move_part(builder, move, from + stripe * length, (Element){loop.counter, 1, length}, 1);
    IrValue *next = ir_binary_constant(builder, goes_down ? IR_SUB : IR_ADD, loop.counter, 1);
    loop.counter->span = length - 1;
    counted_loop_close(builder, loop, next,
                       goes_down ? ir_binary_constant(builder, IR_SGE, next, 0)
                                 : ir_binary_constant(builder, IR_NE, next, length));
}

static void move_pages(IrBuilder *builder, const IrValue *move, uint32_t pages) {
    CountedLoop outer = counted_loop_open(builder, ir_constant(builder->routine, 8, 0), pages);
    IrValue *start = ir_binary_constant(builder, IR_SHL, ir_resize(builder, outer.counter, 16, false), 8);
    IrValue page = *move,
            *args[] = {ir_binary(builder, IR_ADD, move->args[0], start),
                       move->op == IR_MOVE ? ir_binary(builder, IR_ADD, move->args[1], start) : move->args[1]};
    page.args = args;
    IrValue *next = builder->before = ir_binary_constant(builder, IR_ADD, outer.counter, 1);
    move_in_loop(builder, &page, 0, 256, 1, 1);
    builder->before = NULL;
    counted_loop_close(builder, outer, next, ir_binary_constant(builder, IR_NE, next, pages));
}

static bool has_fixed_addresses(const IrValue *move) {
    return move->args[0]->op == IR_ADDRESS && (move->op == IR_FILL || move->args[1]->op == IR_ADDRESS);
}

static void expand(Optimizer *optimizer, IrBuilder *builder, const IrValue *move, float frequency) {
    uint32_t size = move->constant, done = 0;
    float part_bytes = move->op == IR_MOVE ? 6 : 3;
    if (size <= LARGEST_RECORD_BYTES &&
        opt_buy(optimizer, frequency * 6 * (float)size, part_bytes * (float)(size - 1) - 5)) {
        move_bytes(builder, move, 0);
        return;
    }
    if (has_fixed_addresses(move) && !move->is_volatile) {
        uint32_t stripes = (size + 255) / 256;
        if (size >= 32 && stripes < 4 && opt_buy(optimizer, frequency * 3.5f * (float)size, 3 * part_bytes))
            stripes = 4;
        if (stripes <= MOST_STRIPES) {
            move_in_loop(builder, move, 0, size / stripes, stripes, 1);
            move_bytes(builder, move, size / stripes * stripes);
            return;
        }
    }
    if (size > 256) {
        move_pages(builder, move, size / 256);
        done = size / 256 * 256;
    }
    if (size > done) move_in_loop(builder, move, done, size - done, 1, 1);
}

static bool is_part_of_object(const IrValue *move, const IrValue *pointer) {
    const IrObject *object = memory_pointee(pointer);
    return object && (pointer->block || (object->size > move->constant && period_of(move) > 1));
}

static bool is_short(const IrValue *move) {
    return move->constant <= (period_of(move) == move->constant ? SMALL_RECORD_BYTES : ALWAYS_STRAIGHT_BYTES);
}

/* Done early, these let small variables be promoted and arrays of records be split. */
static bool is_small(const IrValue *move) {
    uint32_t count = move->constant / period_of(move);
    bool is_in_array = is_part_of_object(move, move->args[0]) || is_part_of_object(move, move->args[1]);
    return is_short(move) || (count <= 256 && is_in_array) ||
           (count > 1 && count <= 256 && period_of(move) > 1 && move->op == IR_MOVE && has_fixed_addresses(move));
}

static void expand_small(IrBuilder *builder, const IrValue *move) {
    uint32_t period = period_of(move);
    if (is_short(move) || period == move->constant)
        move_scalars(builder, move, move->constant, (Element){0});
    else
        move_in_loop(builder, move, 0, move->constant / period, 1, period);
}

static bool expand_all(Optimizer *optimizer, IrRoutine *routine, bool small_only, Arena scratch) {
    IrValues moves = {0};
    ir_estimate_frequencies(routine, scratch);
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next)
            if ((value->op == IR_MOVE || value->op == IR_FILL) && (!small_only || is_small(value)))
                ARRAY_PUSH(&scratch, &moves, value);
    for (uint32_t i = moves.count; i-- > 0;) {
        IrValue *move = moves.items[i];
        IrBuilder builder = ir_builder_before(routine, move);
        if (is_small(move))
            expand_small(&builder, move);
        else
            expand(optimizer, &builder, move, routine->frequency * move->block->frequency);
        ir_remove(move);
    }
    return moves.count;
}

bool opt_expand_small_moves(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    return expand_all(optimizer, routine, true, scratch);
}
bool opt_expand_moves(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    return expand_all(optimizer, routine, false, scratch);
}
