/* Block moves and fills become loads and stores. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/counted_loop.h"
#include "compiler/opt/passes.h"

enum { ALWAYS_STRAIGHT_BYTES = 4, LARGEST_RECORD_BYTES = 24, MOST_STRIPES = 8 };

static IrValue *element(IrBuilder *builder, IrValue *base, uint32_t offset, IrValue *index) {
    IrValue *start = ir_binary_constant(builder, IR_ADD, base, offset);
    return index ? ir_binary(builder, IR_ADD, start, ir_resize(builder, index, 16, false)) : start;
}

static void move_part(IrBuilder *builder, const IrValue *move, uint32_t offset, IrValue *index, unsigned width) {
    IrValue *part = move->args[1];
    if (move->op == IR_MOVE) {
        part = ir_load(builder, width, element(builder, part, offset, index));
        part->is_volatile |= move->is_volatile && !(part->object && part->object->storage == IR_ROM);
    }
    ir_store(builder, element(builder, move->args[0], offset, index), part)->is_volatile |= move->is_volatile;
}

static void move_straight(IrBuilder *builder, const IrValue *move, uint32_t from) {
    /* A scalar moves whole, so that it can be promoted. Four bytes could hide a pointer from opt_use_banks. */
    bool is_scalar =
        move->op == IR_MOVE && !from &&
        (move->constant == 2 || (move->constant == 4 && !board_has_banks(builder->routine->program->board)));
    for (uint32_t at = from; at < move->constant; at += is_scalar ? move->constant : 1)
        move_part(builder, move, at, NULL, is_scalar ? move->constant * 8 : 8);
}

/* `stripes` runs of `length` bytes side by side. They go downwards, unless the order shows. */
static void move_in_loop(IrBuilder *builder, const IrValue *move, uint32_t from, uint32_t length, uint32_t stripes) {
    bool goes_down = length <= 128 && !move->is_volatile;
    CountedLoop loop = counted_loop_open(builder, ir_constant(builder->routine, 8, goes_down ? length - 1 : 0), length);
    for (uint32_t stripe = 0; stripe < stripes; stripe++)
        move_part(builder, move, from + stripe * length, loop.counter, 8);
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
    move_in_loop(builder, &page, 0, 256, 1);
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
        move_straight(builder, move, 0);
        return;
    }
    if (has_fixed_addresses(move) && !move->is_volatile) {
        uint32_t stripes = (size + 255) / 256;
        if (size >= 32 && stripes < 4 && opt_buy(optimizer, frequency * 3.5f * (float)size, 3 * part_bytes))
            stripes = 4;
        if (stripes <= MOST_STRIPES) {
            move_in_loop(builder, move, 0, size / stripes, stripes);
            move_straight(builder, move, size / stripes * stripes);
            return;
        }
    }
    if (size > 256) {
        move_pages(builder, move, size / 256);
        done = size / 256 * 256;
    }
    if (size > done) move_in_loop(builder, move, done, size - done, 1);
}

static bool is_array_element(const IrValue *pointer) { return pointer->block && memory_pointee(pointer); }

/* Done early, these let small variables be promoted and arrays of records be split. */
static bool is_small(const IrValue *move) {
    return move->constant <= ALWAYS_STRAIGHT_BYTES ||
           (move->constant <= LARGEST_RECORD_BYTES &&
            (is_array_element(move->args[0]) || is_array_element(move->args[1])));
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
            move_straight(&builder, move, 0);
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
