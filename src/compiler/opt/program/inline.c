/* Replaces calls by copies of their callees, which are already optimised. */
#include "base/table.h"
#include "compiler/ir/build.h"
#include "compiler/ir/clone.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/passes.h"

/* Passes take more than linear time on one routine, so none may grow without limit. */
static const float LARGEST_CALLER_BYTES = 2500, ALWAYS_BYTES = 120;
static const float CALL_CYCLES = 14, LEAST_GAIN = 0.22f;

typedef struct {
    float bytes, cycles;
} Saving;

/* What becomes constant or direct in the callee, given these arguments. */
static Saving predict_folding(const IrValue *call, Arena scratch) {
    enum { UNKNOWN, CONSTANT, IN_OBJECT } *kinds = arena_alloc(&scratch, call->callee->value_count, sizeof *kinds);
    Saving saving = {0};
    IR_FOR_BLOCKS (block, call->callee)
        for (const IrValue *value = block->first; value; value = value->next) {
            if (value->op == IR_PARAMETER) {
                const IrValue *argument = call->args[value->constant];
                kinds[value->id] = ir_is_constant(argument) ? CONSTANT : memory_pointee(argument) ? IN_OBJECT : UNKNOWN;
                continue;
            }
            bool folds = ir_has(value, IR_TRAIT_PURE) || value->op == IR_BRANCH || value->op == IR_SWITCH ||
                         (value->op == IR_LOAD && value->object && value->object->storage == IR_ROM);
            bool has_pointer = false;
            for (uint32_t i = 0; i < value->arg_count; i++) {
                folds &= ir_is_constant(value->args[i]) || kinds[value->args[i]->id] == CONSTANT;
                has_pointer |= kinds[value->args[i]->id] == IN_OBJECT;
            }
            kinds[value->id] = folds ? CONSTANT : has_pointer && value->op == IR_ADD ? IN_OBJECT : UNKNOWN;
            float share = folds                                                           ? 1
                          : has_pointer && (ir_is_access(value) || value->op == IR_ADD)   ? 0.5f
                          : ir_is_access(value) && kinds[ir_index(value)->id] == CONSTANT ? 0.2f
                                                                                          : 0;
            if (folds && ir_has(value, IR_TRAIT_TERMINATES)) share = 3;
            saving.bytes += share * size_of_value(value);
            saving.cycles += share * cycles_of_value(value) * block->frequency;
        }
    return saving;
}

static bool should_inline(Optimizer *optimizer, const IrRoutine *caller, const IrValue *call, float *caller_bytes,
                          bool may_pay, Arena scratch) {
    IrRoutine *callee = call->callee;
    if (callee->is_recursive || callee->inlining == IR_INLINE_NEVER || callee->is_idle) return false;
    ir_estimate_frequencies(callee, scratch);
    Saving saving = predict_folding(call, scratch);
    float bytes = size_of_blocks(callee->blocks), growth = bytes - 1 - saving.bytes - size_of_value(call);
    float saved = CALL_CYCLES + saving.cycles;
    for (uint32_t i = 0; i < call->arg_count; i++)
        saved += (float)call->args[i]->width / 4 + (call->args[i]->block && memory_pointee(call->args[i]) ? 30.0f : 0);
    if (growth > 0 && callee->inlining != IR_INLINE_AT_ANY_PRICE) {
        if (*caller_bytes + growth > LARGEST_CALLER_BYTES) return false;
        bool is_asked_for =
            callee->inlining == IR_INLINE_ALWAYS && optimizer->level == OPT_SPEED && growth < ALWAYS_BYTES;
        bool is_only_call = callee->call_count == 1 && !callee->is_called_by_assembly;
        /* If every call is inlined, the routine itself goes. */
        float share = growth - bytes / (float)callee->call_count;
        bool gains = share <= 0 || saved >= LEAST_GAIN * cycles_of_blocks(callee->blocks);
        if (!is_only_call && !may_pay) return false;
        if (!is_only_call && !is_asked_for &&
            !(gains && opt_buy(optimizer, saved * caller->frequency * call->block->frequency,
                               callee->call_count <= 3 ? share : growth)))
            return false;
    }
    *caller_bytes += growth;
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
    float bytes = size_of_blocks(routine->blocks);
    IrValues calls = {0};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next)
            if (value->op == IR_CALL && should_inline(optimizer, routine, value, &bytes, may_pay, scratch))
                ARRAY_PUSH(&scratch, &calls, value);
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
