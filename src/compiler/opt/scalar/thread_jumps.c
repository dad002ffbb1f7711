/* Where the way into a block decides the branch at its end, gives that way its own copy of the block.
 *
 *     if X < 0 then Ok := false else Ok := F;  if Ok then ...          ->          X < 0 jumps straight past
 *
 * The copy does all that the block does, and only leaves out a branch whose outcome the facts on that edge settle. */
#include "compiler/ir/clone.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

static const float TEST_BYTES = 4.5f, TEST_CYCLES = 7, LARGEST_COPY_BYTES = 24;
enum { DEEPEST_TEST = 3 };

static Fact fact_coming_from(const Facts *facts, const IrValue *value, const IrBlock *from, const IrBlock *block,
                             unsigned depth) {
    if (value->block != block) return facts_on_edge(facts, value, from, block);
    if (value->op == IR_PHI) return facts_on_edge(facts, *ir_phi_arg(value, from), from, block);
    if (!ir_has(value, IR_TRAIT_PURE) || value->op == IR_CARRY || depth == DEEPEST_TEST)
        return facts_at(facts, value, block);
    Fact args[3];
    for (uint32_t i = 0; i < value->arg_count; i++)
        args[i] = fact_coming_from(facts, value->args[i], from, block, depth + 1);
    return fact_of_operation(value->op, value->width, value->args[0]->width, args);
}

static float extra_bytes(IrBlock *block) { return size_of_block(block) - TEST_BYTES; }

static bool is_candidate(IrBlock *block) {
    return block->predecessors.count > 1 && block->last->op == IR_BRANCH && !ir_is_loop_header(block) &&
           !block->last->is_counted && extra_bytes(block) <= LARGEST_COPY_BYTES;
}

/* The block only compares two values that each way in has just compared, so its flags are still there. */
static bool repeats_comparison(const IrBlock *from, const IrBlock *block) {
    const IrValue *flag = block->last->args[0], *earlier = ir_branch_flag(from);
    if (!earlier || !ir_has(earlier, IR_TRAIT_COMPARES) || flag != ir_block_body(block) || flag->next != block->last ||
        !ir_has(flag, IR_TRAIT_COMPARES))
        return false;
    for (unsigned i = 0; i < 2; i++) {
        if (flag->args[i]->block != block) return false;
        const IrValue *operand = *ir_phi_arg(flag->args[i], from);
        if (operand != earlier->args[0] && operand != earlier->args[1]) return false;
    }
    return true;
}

/* The block tests a boolean that this way in makes from a comparison, which could be tested itself. */
static bool tests_made_boolean(const IrBlock *from, const IrBlock *block) {
    const IrValue *flag = block->last->args[0], *phi = flag->op == IR_EQ || flag->op == IR_NE ? flag->args[0] : NULL;
    if (!phi || phi->op != IR_PHI || phi->block != block || !ir_is_constant(flag->args[1])) return false;
    const IrValue *boolean = *ir_phi_arg(phi, from);
    return boolean->op == IR_ZEXT && boolean->block == from && boolean->args[0]->width == 1;
}

/* The block does nothing but compare a phi, which each way in could do with its own value, wherever that lies. */
static bool only_tests_phi(const IrBlock *block) {
    const IrValue *flag = block->last->args[0];
    return flag == ir_block_body(block) && flag->next == block->last && ir_has(flag, IR_TRAIT_COMPARES) &&
           (flag->args[0]->block == block || flag->args[1]->block == block);
}

bool opt_thread_jumps(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    bool has_candidate = false;
    IR_FOR_BLOCKS (block, routine) has_candidate |= is_candidate(block);
    if (!has_candidate) return false;
    Facts facts = *opt_facts(optimizer, routine);
    typedef struct {
        IrBlock *from, *block, *target;
    } Thread;
    ARRAY(Thread) threads = {0};
    bool *is_copied = ARENA_ARRAY(&scratch, bool, routine->block_count);
    IR_FOR_BLOCKS (block, routine) {
        if (!is_candidate(block)) continue;
        ARRAY_FOR (from, &block->predecessors) {
            Fact flag = fact_coming_from(&facts, block->last->args[0], *from, block, 0);
            bool is_decided = fact_is_constant(flag), repeats = !is_decided && repeats_comparison(*from, block);
            bool spares_jump = optimizer->is_split && (*from)->last->op == IR_JUMP && only_tests_phi(block) &&
                               block->predecessors.count == 2;
            repeats |= spares_jump && !is_decided;
            if (is_copied[(*from)->id] || !(is_decided || repeats || tests_made_boolean(*from, block))) continue;
            if (!opt_buy(optimizer, TEST_CYCLES * routine->frequency * ir_edge_frequency(*from, block),
                         extra_bytes(block) + (repeats ? 2 : 0)))
                continue;
            ARRAY_PUSH(&scratch, &threads,
                       (Thread){*from, block, is_decided ? block->successors.items[!flag.as_unsigned.low] : NULL});
            is_copied[block->id] = true;
        }
    }
    if (!threads.count) return false;
    IrCloner cloner = ir_cloner_create(routine, routine, &scratch);
    ARRAY_FOR (thread, &threads) {
        IrBlocks one = {&thread->block, 1, 1};
        ir_clone_blocks(&cloner, one);
        ir_enter_copy(&cloner, thread->from, thread->block);
        if (thread->target) ir_keep_only_successor(routine, ir_cloned_block(&cloner, thread->block), thread->target);
        ir_cloner_forget(&cloner, one);
    }
    ir_cloner_repair(&cloner, scratch);
    return true;
}
