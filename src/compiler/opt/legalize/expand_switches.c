/* A switch becomes a tree of comparisons, in which one CMP serves two branches. A dense run of many cases is one leaf
 * of that tree, and stays a switch. The code generator makes it a table of addresses, which takes 19 cycles. */
#include <string.h>

#include "base/numbers.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

/* The table's figures allow for a test of its bounds and a move to X. The tree's are for each case, and each level. */
static const float TABLE_CYCLES = 24, TABLE_BYTES = 18, ENTRY_BYTES = 2, TREE_BYTES = 5, LEVEL_CYCLES = 5.5f;
enum { FEWEST_CASES_IN_TABLE = 6, MOST_ENTRIES = 256 };

typedef struct {
    IrBuilder builder;
    IrValue *value;
    IrBlocks targets;
    Arena *arena;
} Tree;

/* All cases are taken to be as likely. */
static IrBlock *test(Tree *tree, IrOp comparison, uint32_t bits, IrBlock *if_set, IrBlock *if_clear, float share) {
    IrBlock *block = tree->builder.block = ir_block_create(tree->builder.routine);
    ir_branch(&tree->builder, ir_binary_constant(&tree->builder, comparison, tree->value, bits), if_set, if_clear);
    ir_expect(block->last, share);
    return block;
}

/* Returns the block that decides among the cases, for a value known to lie in `range`. */
static IrBlock *decide(Tree *tree, const IrCase *cases, uint32_t count, Range range) {
    while (count && cases[0].high < range.low) cases++, count--;
    while (count && cases[count - 1].low > range.high) count--;
    if (!count) return tree->targets.items[0];
    uint32_t middle = count / 2;
    IrCase chosen = cases[middle];
    IrBlock *block = tree->targets.items[chosen.successor];
    bool has_below = chosen.low > range.low, has_above = chosen.high < range.high;
    if (chosen.low == chosen.high && has_below && has_above && count <= 2)
        return test(tree, IR_EQ, chosen.low, block, decide(tree, cases, middle, range), 1 / ((float)count + 0.5f));
    if (has_above) {
        IrBlock *above =
            decide(tree, cases + middle + 1, count - middle - 1, (Range){(int64_t)chosen.high + 1, range.high});
        float share = 1 / ((float)(count - middle) + 0.3f);
        block = chosen.low == chosen.high ? test(tree, IR_EQ, chosen.low, block, above, share)
                                          : test(tree, IR_ULT, chosen.high + 1, block, above, share);
    }
    return has_below ? test(tree, IR_ULT, chosen.low,
                            decide(tree, cases, middle, (Range){range.low, (int64_t)chosen.low - 1}), block,
                            ((float)middle + 0.3f) / ((float)count + 0.6f))
                     : block;
}

static float bytes_saved_by_table(const IrCase *first, const IrCase *last) {
    return TREE_BYTES * (float)(last - first + 1) - TABLE_BYTES - ENTRY_BYTES * ((float)(last->high - first->low) + 1);
}

/* Whichever is the larger has to pay for its bytes. */
static bool table_is_better(Optimizer *optimizer, const IrCase *first, const IrCase *last, float frequency) {
    uint32_t count = (uint32_t)(last - first + 1);
    float bytes = bytes_saved_by_table(first, last),
          cycles = frequency * (LEVEL_CYCLES * (float)bit_length(count + count / 2) - TABLE_CYCLES);
    if (count < FEWEST_CASES_IN_TABLE) return false;
    return bytes > 0 ? cycles >= 0 || !opt_buy(optimizer, -cycles, bytes)
                     : cycles > 0 && opt_buy(optimizer, cycles, -bytes);
}

/* Returns a block that jumps by a table. The switch's `constant` and `scale` are its first value and its length. */
static IrBlock *make_table(Tree *tree, const IrCase *first, const IrCase *last, uint32_t low) {
    IrBuilder *builder = &tree->builder;
    IrBlock *block = builder->block = ir_block_create(builder->routine);
    uint32_t count = (uint32_t)(last - first + 1), bias = last->high > UINT8_MAX ? low : 0;
    IrCaseTarget *cases = ARENA_ARRAY(tree->arena, IrCaseTarget, count);
    for (uint32_t i = 0; i < count; i++)
        cases[i] = (IrCaseTarget){first[i].low - bias, first[i].high - bias, tree->targets.items[first[i].successor]};
    IrValue *index = ir_binary_constant(builder, IR_SUB, ir_resize(builder, tree->value, 8, false), bias);
    ir_switch(builder, index, cases, count, tree->targets.items[0]);
    block->last->constant = low - bias;
    block->last->scale = last->high - low + 1;
    return block;
}

/* Makes one case of the run that would save most bytes as a table, if that is better. */
static void gather_dense_run(Optimizer *optimizer, Tree *tree, IrCases *cases, Range range, float frequency) {
    IrCase *first = NULL, *last = NULL, *end = cases->items + cases->count;
    for (IrCase *from = cases->items; from < end; from++)
        for (IrCase *to = from + FEWEST_CASES_IN_TABLE - 1; to < end && to->high - from->low < MOST_ENTRIES; to++)
            if (!first || bytes_saved_by_table(from, to) > bytes_saved_by_table(first, last)) first = from, last = to;
    if (!first || !table_is_better(optimizer, first, last, frequency)) return;
    /* Two more entries cost no more than the test that they spare. */
    bool reaches_down = first == cases->items && range.low < first->low && first->low - range.low <= 2 &&
                        last->high - range.low < MOST_ENTRIES;
    uint32_t low = reaches_down ? (uint32_t)range.low : first->low;
    IrBlock *table = make_table(tree, first, last, low);
    *first = (IrCase){low, last->high, tree->targets.count};
    ARRAY_PUSH(tree->arena, &tree->targets, table);
    memmove(first + 1, last + 1, (size_t)(end - last - 1) * sizeof *first);
    cases->count -= (uint32_t)(last - first);
}

bool opt_expand_switches(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    typedef struct {
        IrValue *terminator;
        Range range;
        float frequency;
    } Switch;
    ARRAY(Switch) switches = {0};
    ir_analyze_flow(routine, scratch);
    IR_FOR_BLOCKS (block, routine)
        if (block->last->op == IR_SWITCH) ARRAY_PUSH(&scratch, &switches, (Switch){.terminator = block->last});
    if (!switches.count) return false;
    ir_estimate_frequencies(routine, scratch);
    Facts facts = facts_analyze(routine, &scratch);
    ARRAY_FOR (each, &switches) {
        each->range = facts_at(&facts, each->terminator->args[0], each->terminator->block).as_unsigned;
        each->frequency = routine->frequency * each->terminator->block->frequency;
    }
    ARRAY_FOR (each, &switches) {
        IrValue *terminator = each->terminator;
        IrBlock *block = terminator->block;
        Tree tree = {{routine, block, NULL, terminator->origin}, terminator->args[0], {0}, &scratch};
        /* A block on each edge spares the targets' phis. */
        ARRAY_FOR (successor, &block->successors)
            ARRAY_PUSH(&scratch, &tree.targets, ir_split_edge(routine, block, *successor));
        ir_remove_terminator(routine, block);
        IrCases cases = {0};
        ARRAY_FOR (one, terminator->cases)
            if (one->high >= each->range.low && one->low <= each->range.high) ARRAY_PUSH(&scratch, &cases, *one);
        gather_dense_run(optimizer, &tree, &cases, each->range, each->frequency);
        IrBlock *root = decide(&tree, cases.items, cases.count, each->range);
        tree.builder.block = block;
        ir_jump(&tree.builder, root);
    }
    return true;
}
