#include "compiler/opt/loops/foresee.h"

#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/passes.h"

/* An operand that becomes immediate is quicker, and tells more of the result's range. */
static const float OPERAND_SHARE = 0.25f, SHIFTED_SHARE = 0.6f;
static const float WIDE_INDEX_BYTES = 10, WIDE_INDEX_CYCLES = 14;

/* A value on the trip at hand. */
struct ForeseenValue {
    enum { UNKNOWN, KNOWN, SHIFTED /* What it was on the first trip, plus a constant. */ } kind, next_kind;
    uint32_t bits, next_bits;
    bool is_reached;       /* Of a terminator. */
    const IrBlock *target; /* The only one that it can go to, or NULL. */
};

typedef struct {
    const IrLoop *loop;
    const Counter *counter;
    ForeseenValue *notes;
} Trip;

ForeseenValue *foresee_notes(const IrRoutine *routine, Arena *arena) {
    return ARENA_ARRAY(arena, ForeseenValue, routine->value_count);
}

static ForeseenValue note_of(const Trip *trip, const IrValue *value) {
    if (ir_is_constant(value)) return (ForeseenValue){.kind = KNOWN, .bits = value->constant};
    return ir_is_invariant(trip->loop, value) ? (ForeseenValue){0} : trip->notes[value->id];
}

static bool may_pass(const Trip *trip, const IrBlock *from, const IrBlock *to) {
    const ForeseenValue *way = &trip->notes[from->last->id];
    return from->order >= to->order || (way->is_reached && (!way->target || way->target == to));
}

static ForeseenValue follow_phi(const Trip *trip, const IrValue *phi) {
    const IrValue *only = NULL;
    for (uint32_t i = 0; i < phi->arg_count; i++) {
        if (!may_pass(trip, phi->block->predecessors.items[i], phi->block)) continue;
        if (only) return (ForeseenValue){0};
        only = phi->args[i];
    }
    return only ? note_of(trip, only) : (ForeseenValue){0};
}

static ForeseenValue read_table(const IrValue *load, uint32_t index) {
    const IrObject *table = load->object;
    if (!table || table->storage != IR_ROM || !table->data || table->relocations.count || ir_is_indirect(load))
        return (ForeseenValue){0};
    ForeseenValue note = {.kind = KNOWN};
    uint32_t at = (uint16_t)((uint32_t)load->offset + index * load->scale);
    for (uint32_t i = 0; i < ir_access_bytes(load) && at + i < table->size; i++)
        note.bits |= (uint32_t)table->data[at + i] << 8 * i;
    return note;
}

static ForeseenValue follow(const Trip *trip, const IrValue *value) {
    if (value->op == IR_PHI) return follow_phi(trip, value);
    uint32_t bits[3] = {0}, known = 0, shifted = 0, steady = 0;
    for (uint32_t i = 0; i < MIN(value->arg_count, 3u); i++) {
        ForeseenValue arg = note_of(trip, value->args[i]);
        bits[i] = arg.bits;
        known += arg.kind == KNOWN;
        shifted += arg.kind == SHIFTED;
        steady += arg.kind == UNKNOWN && ir_is_invariant(trip->loop, value->args[i]);
    }
    if (value->op == IR_LOAD && known) return read_table(value, bits[0]);
    if (!ir_has(value, IR_TRAIT_PURE) || value->op == IR_CARRY || value->op == IR_CONFINE) return (ForeseenValue){0};
    if (known == value->arg_count)
        return (ForeseenValue){.kind = KNOWN,
                               .bits = ir_evaluate(value->op, value->args[0]->width, bits[0], bits[1], bits[2]) &
                                       ir_mask(value->width)};
    bool is_linear = value->op == IR_ADD || value->op == IR_SUB || value->op == IR_ZEXT || value->op == IR_SEXT ||
                     value->op == IR_TRUNC ||
                     ((value->op == IR_MUL || value->op == IR_SHL) && ir_is_constant(value->args[1]));
    return (ForeseenValue){.kind = is_linear && known + shifted + steady == value->arg_count ? SHIFTED : UNKNOWN};
}

/* The share of an operation that a known operand spares. */
static float share_spared(const Trip *trip, const IrValue *value) {
    float share = 0;
    for (uint32_t i = 0; ir_has(value, IR_TRAIT_PURE) && i < value->arg_count; i++) {
        ForeseenValue arg = note_of(trip, value->args[i]);
        if (arg.kind != KNOWN || ir_is_constant(value->args[i])) continue;
        bool is_trivial = !arg.bits && (i || ir_has(value, IR_TRAIT_COMMUTES)) && value->width > 1;
        bool is_dear = (value->op >= IR_MUL && value->op <= IR_SMOD) || ir_op_shifts(value->op);
        share = MAX(share, is_trivial ? 1 : is_dear ? 0.7f : OPERAND_SHARE);
    }
    return share;
}

static void run_value(const Trip *trip, const IrValue *value, float runs, Foresight *sight) {
    ForeseenValue *note = &trip->notes[value->id];
    if (value->op != IR_PHI || value->block != trip->loop->header) *note = follow(trip, value);
    bool counts = value == trip->counter->block->last || value == trip->counter->block->last->args[0] ||
                  value == trip->counter->induction.next;
    bool chooses = value->op == IR_BRANCH || value->op == IR_SWITCH;
    ForeseenValue choice = chooses && !counts ? note_of(trip, value->args[0]) : (ForeseenValue){0};
    if (choice.kind == KNOWN)
        note->target = value->op == IR_SWITCH ? ir_switch_target(value, choice.bits)
                                              : value->block->successors.items[!choice.bits];
    note->is_reached = true;
    bool goes = counts || note->kind == KNOWN || note->target;
    float share = goes ? 1 : MAX(share_spared(trip, value), note->kind == SHIFTED ? SHIFTED_SHARE : 0);
    float bytes = (share > 0.5f ? 1 - share : 1) * size_of_value(value), cycles = share *
                                                                                  (value->op == IR_LOAD ? 0.5f
                                                                                   : goes               ? 0.8f
                                                                                                        : 1) *
                                                                                  cycles_of_value(value);
    if (!goes && ir_is_access(value) && !ir_is_fixed(value) && note_of(trip, ir_index(value)).kind == KNOWN) {
        bytes -= ir_index(value)->width > 8 ? WIDE_INDEX_BYTES : 0.5f;
        cycles += ir_index(value)->width > 8 ? WIDE_INDEX_CYCLES : 1;
    }
    sight->bytes += bytes;
    sight->saved_cycles += cycles * runs;
    sight->has_call |= value->op == IR_CALL;
}

/* The loop's variables all take their next values at once. */
static void start_trip(const Trip *trip, const IrBlock *from) {
    const IrBlock *header = trip->loop->header;
    for (const IrValue *phi = header->first; phi->op == IR_PHI; phi = phi->next) {
        ForeseenValue next = note_of(trip, *ir_phi_arg(phi, from));
        if (phi == trip->counter->induction.phi && next.kind != KNOWN) next.kind = SHIFTED;
        trip->notes[phi->id].next_kind = next.kind;
        trip->notes[phi->id].next_bits = next.bits;
    }
    for (const IrValue *phi = header->first; phi->op == IR_PHI; phi = phi->next) {
        ForeseenValue *note = &trip->notes[phi->id];
        *note = (ForeseenValue){.kind = note->next_kind, .bits = note->next_bits};
    }
}

Foresight foresee_unrolling(const IrLoop *loop, const Counter *counter, uint32_t trips, ForeseenValue *notes) {
    Trip trip = {loop, counter, notes};
    Foresight sight = {0};
    for (uint32_t number = 0; number < trips; number++) {
        start_trip(&trip, number ? ir_latch(loop) : ir_preheader(loop));
        ARRAY_FOR (each, &loop->blocks) {
            const IrBlock *block = *each;
            bool is_reached = block == loop->header;
            ARRAY_FOR (from, &block->predecessors)
                is_reached = is_reached || ((*from)->order < block->order && may_pass(&trip, *from, block));
            for (const IrValue *value = block->first; value; value = value->next)
                if (is_reached)
                    run_value(&trip, value, block->frequency / (float)trips, &sight);
                else
                    notes[value->id] = (ForeseenValue){0};
        }
    }
    return sight;
}
