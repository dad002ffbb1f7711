/* Finds the multiplications, divisions and shifts by a variable, and has each replaced by what the 6502 can do. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/legalize/arithmetic/jobs.h"

enum { NEARBY_JOBS = 8, MOST_JOBS_COMPARED = 64 };

/* The factor that other products share, or that changes less often, is the one to prepare for the tables. */
static unsigned steadiness(const Job *jobs, uint32_t count, const IrValue *value, const IrValue *factor) {
    while (factor->op == IR_ZEXT || factor->op == IR_SEXT) factor = factor->args[0];
    unsigned score = factor->block && value->block->loop && !ir_is_invariant(value->block->loop, factor) ? 0 : 100;
    for (uint32_t i = 0; i < MIN(count, 16u); i++)
        for (unsigned side = 0; side < 2 && jobs[i].value->op == IR_MUL; side++) {
            const IrValue *other = jobs[i].value->args[side];
            score += other == factor || (other->arg_count == 1 && other->op != IR_LOAD && other->args[0] == factor);
        }
    return score;
}

static bool needs_expanding(const IrValue *value) {
    return (value->op >= IR_MUL && value->op <= IR_SMOD) ||
           (ir_op_shifts(value->op) && !ir_is_constant(value->args[1]));
}

/* `A div B` and `A mod B` need only one call. */
static void find_twin(Job *jobs, uint32_t at) {
    const IrValue *value = jobs[at].value;
    for (uint32_t i = at - MIN(at, (uint32_t)NEARBY_JOBS); i < at; i++) {
        const IrValue *other = jobs[i].value;
        if (other->op > IR_MUL && other->op <= IR_SMOD && other->op != value->op &&
            op_divides_signed(other->op) == op_divides_signed(value->op) && other->args[0] == value->args[0] &&
            other->args[1] == value->args[1] && ir_dominates(other->block, value->block) && !jobs[i].twin) {
            jobs[i].twin = &jobs[at];
            return;
        }
    }
}

static bool is_only_tested(IrUses uses, const IrValue *value, Fact fact) {
    ARRAY_FOR (use, ir_uses_of(uses, value)) {
        const IrValue *user = use->user;
        bool keeps_all = user->op == IR_SEXT || (user->op == IR_TRUNC && fact_fits(fact, user->width, true));
        if (keeps_all ? !is_only_tested(uses, user, fact)
                      : (user->op != IR_EQ && user->op != IR_NE) || !ir_is(user->args[1], 0))
            return false;
    }
    return true;
}

static void study(IrRoutine *routine, Job *jobs, uint32_t count, Arena scratch) {
    float products = 0;
    for (Job *job = jobs + count; job-- > jobs;)
        job->later_products = products += job->value->op == IR_MUL && job->value->args[1]->block ? job->frequency : 0;
    Facts facts = facts_analyze(routine, &scratch);
    IrUses uses = ir_find_uses(routine, &scratch);
    for (uint32_t i = 0; i < count; i++) {
        Job *job = &jobs[i];
        IrValue *value = job->value;
        job->left = facts_at(&facts, value->args[0], value->block);
        job->right = facts_at(&facts, value->args[1], value->block);
        job->result = facts_at(&facts, value, value->block);
        job->is_only_tested = is_only_tested(uses, value, job->result);
        if (value->op > IR_MUL && value->op <= IR_SMOD) find_twin(jobs, i);
        for (uint32_t j = i; value->op == IR_SDIV && j < MIN(count, i + MOST_JOBS_COMPARED); j++)
            job->like_count += jobs[j].value->op == IR_SDIV && jobs[j].value->args[1] == value->args[1];
        uint32_t first = i - MIN(i, (uint32_t)NEARBY_JOBS);
        job->prefers_left = steadiness(jobs + first, count - first, value, value->args[0]) >
                            steadiness(jobs + first, count - first, value, value->args[1]);
    }
}

bool opt_expand_arithmetic(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    ARRAY(Job) jobs = {0};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next)
            if (needs_expanding(value))
                ARRAY_PUSH(&scratch, &jobs, (Job){.value = value, .frequency = routine->frequency * block->frequency});
    if (!jobs.count) return false;
    study(routine, jobs.items, jobs.count, scratch);
    ARRAY_FOR (job, &jobs) {
        IrValue *value = job->value;
        IrBuilder builder = ir_builder_before(routine, value);
        ir_resolve_args(value);
        ir_replace(value, (value->op == IR_MUL       ? expand_product
                           : ir_op_shifts(value->op) ? expand_shift
                                                     : expand_division)(optimizer, &builder, job));
    }
    ir_resolve_all(routine);
    return true;
}
