/* Replaces calls by copies of their callees, which are already optimised.
 *
 *     Roll := Dice(8)          ->          Roll := NextRandom mod 8, and so NextRandom and 7
 *
 * The gain is less the call than what folds once the arguments are known (call_context.h). The copy names the callee's
 * own locals, which is safe because a routine that is not recursive never runs twice at once. */
#include "base/table.h"
#include "compiler/ir/build.h"
#include "compiler/ir/clone.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/program/call_context.h"

/* Passes take more than linear time on one routine, so none may grow without limit. */
static const float LARGEST_CALLER_BYTES = 2500, ALWAYS_BYTES = 120;
static const float CALL_CYCLES = 14, ARGUMENT_BYTE_CYCLES = 3.2f, POINTER_CYCLES = 30, TEST_CYCLES = 6;
/* A call also costs the caller its registers and what it knows of memory, which no prediction sees. */
static const float UNSEEN_FACTOR = 2, ASKED_FOR_FACTOR = 16;
enum { FEW_CALLS = 3 };

typedef struct {
    Optimizer *optimizer;
    IrRoutine *caller;
    float caller_bytes;
    bool may_pay;
    Facts facts;
    Predictor predictor;
} Inliner;

static Saving predict_saving(Inliner *inliner, const IrValue *call) {
    Saving saving = {1 + size_of_value(call), CALL_CYCLES};
    if (!call->arg_count) return saving;
    if (!inliner->facts.of_value) inliner->facts = facts_analyze(inliner->caller, inliner->predictor.arena);
    CallContext context = call_context_of(call, &inliner->facts);
    Saving folding = call_context_saving(&inliner->predictor, &context);
    for (uint32_t i = 0; i < call->arg_count; i++)
        saving.cycles += (float)call->args[i]->width * ARGUMENT_BYTE_CYCLES / 8 +
                         (call->args[i]->block && memory_pointee(call->args[i]) ? POINTER_CYCLES : 0);
    return (Saving){saving.bytes + folding.bytes, saving.cycles + folding.cycles};
}

/* A result that is only tested becomes a jump. */
static bool result_is_tested(const IrValue *call) {
    const IrValue *result = call->next, *flag = result->op == IR_RESULT ? result->next : NULL;
    return flag && ir_has(flag, IR_TRAIT_COMPARES) && flag->args[0] == result && ir_is_constant(flag->args[1]);
}

static bool should_inline(Inliner *inliner, const IrValue *call) {
    IrRoutine *callee = call->callee;
    if (callee->is_recursive || callee->inlining == IR_INLINE_NEVER || callee->is_idle) return false;
    float bytes = size_of_blocks(callee->blocks);
    bool is_only_call = callee->call_count == 1 && !callee->is_called_by_assembly;
    bool is_settled = is_only_call || callee->inlining == IR_INLINE_AT_ANY_PRICE;
    if (!is_settled && !inliner->may_pay && bytes > 4 * size_of_value(call)) return false;
    Saving saving = is_settled ? (Saving){size_of_value(call), 0} : predict_saving(inliner, call);
    float growth = bytes - saving.bytes;
    if (growth > 0 && callee->inlining != IR_INLINE_AT_ANY_PRICE) {
        bool is_asked_for = callee->inlining == IR_INLINE_ALWAYS && inliner->optimizer->level == OPT_SPEED;
        if (inliner->caller_bytes + growth > LARGEST_CALLER_BYTES * (is_asked_for ? 2 : 1)) return false;
        /* If every call is inlined, the routine itself goes. */
        float cost = callee->call_count <= FEW_CALLS ? growth - bytes / (float)callee->call_count : growth,
              saved = (saving.cycles + (result_is_tested(call) ? TEST_CYCLES : 0)) * inliner->caller->frequency *
                      call->block->frequency;
        if (!is_only_call &&
            !(inliner->may_pay &&
              ((is_asked_for && growth < ALWAYS_BYTES) ||
               opt_buy(inliner->optimizer, (is_asked_for ? ASKED_FOR_FACTOR : UNSEEN_FACTOR) * saved, cost))))
            return false;
    }
    inliner->caller_bytes += growth;
    return true;
}

/* The origins of one inlined copy. Each is made once: else a deep chain of calls takes cubic memory. */
typedef struct {
    IrProgram *program;
    uint32_t call;
    Table pairs; /* An origin in the callee, to itself and its copy. */
    Arena *scratch;
} OriginCopies;

static uint32_t origin_within(OriginCopies *copies, uint32_t origin) {
    uint32_t *pair = table_find(&copies->pairs, &origin, sizeof origin);
    if (pair) return pair[1];
    Origin inner = copies->program->origins.items[origin];
    uint32_t copy = ir_origin_create(copies->program, inner.span, inner.routine,
                                     inner.caller ? origin_within(copies, inner.caller) : copies->call);
    pair = arena_copy(copies->scratch, (uint32_t[]){origin, copy}, 2, sizeof *pair);
    table_add(copies->scratch, &copies->pairs, pair, sizeof *pair, pair);
    return copy;
}

static void adopt_values(OriginCopies *copies, IrBlock *copy) {
    uint32_t last_origin = 0, last_chained = 0;
    for (IrValue *value = copy->first; value; value = value->next) {
        if (value->origin != last_origin) last_chained = origin_within(copies, last_origin = value->origin);
        value->origin = last_chained;
        if (value->op == IR_CALL) value->callee->call_count++;
    }
}

static void inline_call(IrRoutine *caller, IrValue *call, Arena scratch) {
    IrRoutine *callee = call->callee;
    ir_resolve_args(call);
    IrCloner cloner = ir_cloner_create(callee, caller, &scratch);
    for (IrValue *value = callee->blocks.items[0]->first; value->op == IR_PARAMETER; value = value->next)
        cloner.values[value->id] = call->args[value->constant];
    IrValues results = {0};
    for (IrValue *result = call->next; result->op == IR_RESULT; result = result->next)
        ARRAY_PUSH(&scratch, &results, result);
    IrBlock *rest = ir_split_block(caller, call->next);
    uint32_t first_copy = caller->blocks.count;
    ir_clone_blocks(&cloner, callee->blocks);

    IrValues returns = {0};
    OriginCopies origins = {.program = caller->program, .call = call->origin, .scratch = &scratch};
    for (uint32_t i = first_copy; i < caller->blocks.count; i++) {
        IrBlock *copy = caller->blocks.items[i];
        adopt_values(&origins, copy);
        if (copy->last->op != IR_RETURN) continue;
        ARRAY_PUSH(&scratch, &returns, copy->last);
        ir_add_edge(caller, copy, rest, NULL);
    }
    ARRAY_FOR (result, &results) {
        IrValue *phi = ir_phi(caller, rest, (*result)->width, call->origin);
        for (uint32_t i = 0; i < returns.count; i++) phi->args[i] = returns.items[i]->args[(*result)->constant];
        ir_replace(*result, phi);
    }
    ARRAY_PUSH(&scratch, &returns, call);
    ARRAY_FOR (jump, &returns) {
        (*jump)->op = IR_JUMP;
        (*jump)->arg_count = 0;
    }
    ir_add_edge(caller, call->block, caller->blocks.items[first_copy], NULL);
}

static bool inline_calls(Optimizer *optimizer, IrRoutine *routine, bool may_pay, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    Inliner inliner = {optimizer, routine, size_of_blocks(routine->blocks), may_pay, .predictor.arena = &scratch};
    IrValues calls = {0};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next)
            if (value->op == IR_CALL && should_inline(&inliner, value)) ARRAY_PUSH(&scratch, &calls, value);
    /* Last first, so that splitting a block moves each value once. */
    for (uint32_t i = calls.count; i-- > 0;) {
        IrRoutine *callee = calls.items[i]->callee;
        inline_call(routine, calls.items[i], scratch);
        if (--callee->call_count) continue;
        IR_FOR_BLOCKS (block, callee)
            for (IrValue *value = block->first; value; value = value->next)
                if (value->op == IR_CALL) value->callee->call_count--;
    }
    if (calls.count) ir_resolve_all(routine);
    return calls.count;
}

bool opt_inline_free_calls(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    return inline_calls(optimizer, routine, false, scratch);
}

bool opt_inline_calls(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    return inline_calls(optimizer, routine, true, scratch);
}
