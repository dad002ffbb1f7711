/* Moves a loop's test from its top to its bottom, the form that the other loop passes expect.
 *
 *     while C do S          ->          if C then repeat S until not C
 *
 * The first test is a copy of the loop's top block, so the same things run in the same order. The loop's bound moves
 * to the new top, which runs no more often. */
#include "compiler/ir/clone.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/passes.h"

static const float LARGEST_TEST_BYTES = 24, SETTLING_SAVES_CYCLES = 20;

/* The block that would become the top, if the loop tests at its top and not at its bottom. */
static IrBlock *next_header(const IrLoop *loop) {
    const IrBlock *header = loop->header, *latch = ir_latch(loop);
    if (header->last->op != IR_BRANCH || header->last->is_counted || !ir_preheader(loop)) return NULL;
    bool first_stays = ir_loop_holds(loop, header->successors.items[0]);
    IrBlock *body = header->successors.items[!first_stays];
    if (ir_loop_holds(loop, header->successors.items[first_stays]) || body->predecessors.count > 1) return NULL;
    if (!latch) return body;
    bool ends_with_test = latch->predecessors.count == 1 && latch->predecessors.items[0]->last->is_counted &&
                          latch->predecessors.items[0]->loop == loop;
    ARRAY_FOR (successor, &latch->successors) ends_with_test |= !ir_loop_holds(loop, *successor);
    return ends_with_test ? NULL : body;
}

/* Whether a loop that makes no trip settles the test that follows it, as in `N := 0; while … do inc(N); if N > 0`. */
static bool settles_next_test(const IrLoop *loop, const IrBlock *body) {
    const IrBlock *header = loop->header, *exit = header->successors.items[header->successors.items[0] == body];
    const IrValue *flag = ir_branch_flag(exit);
    if (!flag || !ir_has(flag, IR_TRAIT_COMPARES) || !ir_is_constant(flag->args[1])) return false;
    const IrValue *count = flag->args[0];
    return count->op == IR_PHI && count->block == header && ir_is_constant(*ir_phi_arg(count, ir_preheader(loop)));
}

bool opt_rotate_loops(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    bool changed = opt_add_preheaders(optimizer, routine, scratch);
    ir_estimate_frequencies(routine, scratch);
    typedef struct {
        IrBlock *preheader, *header, *body;
    } Rotation;
    ARRAY(Rotation) rotations = {0};
    ARRAY_FOR (each, &routine->loops) {
        IrBlock *header = (*each)->header, *body = next_header(*each);
        float bytes = size_of_block(header);
        if (!body || bytes > LARGEST_TEST_BYTES) continue;
        float saved = settles_next_test(*each, body) ? SETTLING_SAVES_CYCLES : 0;
        if (opt_buy(optimizer, saved * routine->frequency * ir_preheader(*each)->frequency, bytes - JUMP_BYTES - 2))
            ARRAY_PUSH(&scratch, &rotations, (Rotation){ir_preheader(*each), header, body});
    }
    if (!rotations.count) return changed;
    IrCloner cloner = ir_cloner_create(routine, routine, &scratch);
    ARRAY_FOR (rotation, &rotations) {
        IrBlocks one = {&rotation->header, 1, 1};
        rotation->body->loop_bound = rotation->header->loop_bound;
        rotation->header->loop_bound = 0;
        ir_clone_blocks(&cloner, one);
        ir_enter_copy(&cloner, rotation->preheader, rotation->header);
        ir_cloner_forget(&cloner, one);
    }
    ir_cloner_repair(&cloner, scratch);
    return true;
}
