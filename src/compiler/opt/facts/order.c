/* A queue's tail starts beyond its head and only grows, so adding to the queue leaves the element at the head alone:
 *
 *     while Head < Tail do begin  … Queue[Tail] := N;  inc(Tail);  … Queue[Head] …
 *
 * The claim is followed backwards along every edge until a test gives it. If it comes round a loop no stronger than it
 * was, it holds by induction (Bodik, Gupta and Sarkar, "ABCD: Eliminating Array Bounds Checks on Demand"). */
#include "compiler/opt/facts/order.h"

#include "base/numbers.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/opt/facts/facts.h"

enum { MOST_CLAIMS = 64 };

/* At the top of the block, `high - low` is at least `gap`. */
typedef struct {
    const IrValue *low, *high;
    int64_t gap;
    const IrBlock *block;
} Claim;

typedef struct {
    Claim claims[MOST_CLAIMS];
    uint32_t count;
} Proof;

/* Takes off the added constants that cannot wrap, and gives their sum. */
static const IrValue *base_of(const IrValue *value, int64_t *added) {
    value = ir_resolved((IrValue *)value);
    *added = 0;
    if (value->op != IR_ADD || !ir_is_constant(value->args[1])) return value;
    int64_t earlier, step = ir_signed(value->args[1]->constant, 8);
    const IrValue *base = base_of(value->args[0], &earlier);
    bool has_range = base->op == IR_PHI || base->op == IR_LOAD || base->op == IR_PARAMETER;
    if (!has_range || !range_within(fact_of_annotation(base).as_unsigned, -earlier - step, UINT8_MAX - earlier - step))
        return value;
    *added = earlier + step;
    return base;
}

static Claim without_constants(Claim claim) {
    int64_t to_low, to_high;
    claim.low = base_of(claim.low, &to_low);
    claim.high = base_of(claim.high, &to_high);
    claim.gap += to_low - to_high;
    return claim;
}

static bool implies(Claim known, Claim wanted) {
    return known.low == wanted.low && known.high == wanted.high && known.gap >= wanted.gap;
}

static bool is_plain_to_see(Claim claim) {
    if (ir_is_constant(claim.low) && ir_is_constant(claim.high))
        return (int64_t)claim.high->constant - claim.low->constant >= claim.gap;
    return claim.low == claim.high && claim.gap <= 0;
}

static bool test_gives(const IrBlock *from, const IrBlock *to, Claim claim) {
    const IrValue *flag = from->last->op == IR_BRANCH ? ir_resolved(from->last->args[0]) : NULL;
    if (!flag || (flag->op != IR_ULT && flag->op != IR_UGE) || flag->args[0]->width != 8) return false;
    bool is_less = (flag->op == IR_ULT) == (from->successors.items[0] == to);
    return implies(without_constants((Claim){flag->args[!is_less], flag->args[is_less], is_less, to}), claim);
}

static bool require(Proof *proof, Claim claim) {
    if (is_plain_to_see(claim)) return true;
    for (uint32_t i = 0; i < proof->count; i++)
        if (proof->claims[i].block == claim.block && implies(proof->claims[i], claim)) return true;
    if (proof->count == MOST_CLAIMS || !claim.block->predecessors.count ||
        (claim.low->block == claim.block && claim.low->op != IR_PHI) ||
        (claim.high->block == claim.block && claim.high->op != IR_PHI))
        return false;
    proof->claims[proof->count++] = claim;
    return true;
}

static const IrValue *before_edge(const IrValue *value, const IrBlock *block, uint32_t position) {
    return value->block == block ? value->args[position] : value;
}

static bool prove(Claim goal) {
    Proof proof;
    proof.count = 0;
    if (!require(&proof, without_constants(goal))) return false;
    for (uint32_t at = 0; at < proof.count; at++) {
        Claim claim = proof.claims[at];
        for (uint32_t i = 0; i < claim.block->predecessors.count; i++) {
            const IrBlock *from = claim.block->predecessors.items[i];
            Claim earlier = without_constants((Claim){before_edge(claim.low, claim.block, i),
                                                      before_edge(claim.high, claim.block, i), claim.gap, from});
            if (!test_gives(from, claim.block, earlier) && !require(&proof, earlier)) return false;
        }
    }
    return true;
}

bool order_stores_beyond(const IrValue *store, const IrValue *load) {
    if (store->op != IR_STORE || ir_is_indirect(store) || ir_is_indirect(load) || store->object != load->object ||
        store->scale != load->scale || ir_index(store)->width != 8 || ir_index(load)->width != 8 ||
        !ir_index(store)->block || !ir_index(load)->block)
        return false;
    int64_t bytes = (int64_t)ir_access_bytes(load) + load->offset - store->offset;
    return prove((Claim){ir_index(load), ir_index(store), -floor_divide(-bytes, load->scale), store->block});
}
