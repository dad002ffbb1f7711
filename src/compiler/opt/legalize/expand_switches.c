/* A switch becomes a tree of comparisons. One CMP serves two branches, so a tree of up to about 30 arms is
 * quicker than the 19 cycles of a jump table. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

typedef struct {
    IrBuilder builder;
    IrValue *value;
    IrBlocks targets;
} Tree;

static IrBlock *test(Tree *tree, IrOp comparison, uint32_t bits, IrBlock *if_set, IrBlock *if_clear) {
    IrBlock *block = tree->builder.block = ir_block_create(tree->builder.routine);
    ir_branch(&tree->builder, ir_binary_constant(&tree->builder, comparison, tree->value, bits), if_set, if_clear);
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
        return test(tree, IR_EQ, chosen.low, block, decide(tree, cases, middle, range));
    if (has_above) {
        IrBlock *above =
            decide(tree, cases + middle + 1, count - middle - 1, (Range){(int64_t)chosen.high + 1, range.high});
        block = chosen.low == chosen.high ? test(tree, IR_EQ, chosen.low, block, above)
                                          : test(tree, IR_ULT, chosen.high + 1, block, above);
    }
    return has_below ? test(tree, IR_ULT, chosen.low,
                            decide(tree, cases, middle, (Range){range.low, (int64_t)chosen.low - 1}), block)
                     : block;
}

bool opt_expand_switches(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    IrValues switches = {0};
    IR_FOR_BLOCKS (block, routine)
        if (block->last && block->last->op == IR_SWITCH) ARRAY_PUSH(&scratch, &switches, block->last);
    if (!switches.count) return false;
    Facts facts = facts_analyze(routine, &scratch);
    Range *ranges = ARENA_ARRAY(&scratch, Range, switches.count);
    for (uint32_t i = 0; i < switches.count; i++)
        ranges[i] = facts_at(&facts, switches.items[i]->args[0], switches.items[i]->block).as_unsigned;
    for (uint32_t i = 0; i < switches.count; i++) {
        IrValue *terminator = switches.items[i];
        IrBlock *block = terminator->block;
        Tree tree = {{routine, block, NULL, terminator->origin}, terminator->args[0], {0}};
        /* A block on each edge spares the targets' phis. */
        ARRAY_FOR (successor, &block->successors)
            ARRAY_PUSH(&scratch, &tree.targets, ir_split_edge(routine, block, *successor));
        ir_remove_terminator(routine, block);
        IrBlock *root = decide(&tree, terminator->cases->items, terminator->cases->count, ranges[i]);
        tree.builder.block = block;
        ir_jump(&tree.builder, root);
    }
    return true;
}
