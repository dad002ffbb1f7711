/* No test bounds a count or a sum, but the loop's trips do.
 *
 *     Count := 0;
 *     for I := 1 to 5 do if Hand[I] = Rank then inc(Count)          Count is 0..5
 *
 * A variable's drift is what one trip can add to it. One that always drifts the same way, within a known range, limits
 * the trips. Every other then lies within its starting values plus that many drifts. */
#include "compiler/opt/facts/drift.h"

#include "compiler/ir/flow.h"

enum { DEEPEST_DRIFT = 48, MOST_TRIPS = 0x10000, STEPS_PER_VALUE = 16 };
#define UNBOUNDED UINT32_MAX
static const Range NOTHING = {INT64_MAX / 2, INT64_MIN / 2};

/* The value is congruent to the loop's variable plus a number in `added`, or else to a number in `fresh`. */
typedef struct {
    Range added, fresh;
} Drift;

struct DriftNote {
    const IrValue *variable;
    uint32_t age;
    Drift drift;
};

struct LoopNote {
    uint32_t age;
    uint32_t trips; /* The most times that it goes round again. */
};

static bool is_empty(Range range) { return range.low > range.high; }
static Range sum_of(Range a, Range b) { return is_empty(a) ? a : (Range){a.low + b.low, a.high + b.high}; }
static Drift either(Drift a, Drift b) { return (Drift){range_hull(a.added, b.added), range_hull(a.fresh, b.fresh)}; }
static Drift plus(Drift drift, Range range) { return (Drift){sum_of(drift.added, range), sum_of(drift.fresh, range)}; }

static Range range_in(const Drifts *drifts, const IrValue *value, const IrBlock *block) {
    Fact fact = facts_at(drifts->facts, value, block);
    return fact_is_constant(fact) ? fact.as_signed : fact_narrowest_range(fact);
}

/* Up to `trips` steps, or none. */
static Range repeated(Range step, uint32_t trips) {
    return is_empty(step) ? (Range){0, 0} : (Range){MIN(step.low, 0) * trips, MAX(step.high, 0) * trips};
}

static bool is_modest(Range range) { return is_empty(range) || range_within(range, -(int64_t)UINT32_MAX, UINT32_MAX); }
static bool is_header_phi(const IrValue *value) { return value->op == IR_PHI && ir_is_loop_header(value->block); }

static Drift drift_of(Drifts *drifts, const IrValue *variable, const IrValue *value, unsigned depth);
static uint32_t most_trips(Drifts *drifts, const IrLoop *loop);

/* Over the ways into the phi's block from inside its loop, or from outside. */
static Drift incoming(Drifts *drifts, const IrValue *variable, const IrValue *phi, bool is_back, unsigned depth) {
    Drift all = {NOTHING, NOTHING};
    for (uint32_t i = 0; i < phi->arg_count; i++) {
        const IrBlock *from = phi->block->predecessors.items[i];
        if (is_back != (is_header_phi(phi) && ir_loop_holds(phi->block->loop, from))) continue;
        Drift drift = variable ? drift_of(drifts, variable, phi->args[i], depth + 1) : (Drift){NOTHING, NOTHING};
        if (is_empty(drift.added))
            drift.fresh = fact_narrowest_range(facts_on_edge(drifts->facts, phi->args[i], from, phi->block));
        all = either(all, drift);
    }
    return all;
}

/* From the values that a phi at the top of a loop starts with, to all that it takes. False if there is no bound. */
static bool go_round(Drifts *drifts, const IrValue *phi, Drift *drift, unsigned depth) {
    uint32_t trips = most_trips(drifts, phi->block->loop);
    if (trips == UNBOUNDED) return false;
    Drift trip = incoming(drifts, phi, phi, true, depth);
    if (!is_modest(trip.added)) return false;
    *drift = plus(either(*drift, (Drift){NOTHING, trip.fresh}), repeated(trip.added, trips));
    return is_modest(drift->added) && is_modest(drift->fresh);
}

static Drift follow(Drifts *drifts, const IrValue *variable, const IrValue *value, unsigned depth) {
    Drift none = {NOTHING, NOTHING};
    if (value->op == IR_PHI) {
        Drift drift = incoming(drifts, variable, value, false, depth);
        return !is_header_phi(value) || (!is_empty(drift.added) && go_round(drifts, value, &drift, depth)) ? drift
                                                                                                           : none;
    }
    for (unsigned side = 0; side < (value->op == IR_ADD ? 2u : value->op == IR_SUB); side++) {
        Drift drift = drift_of(drifts, variable, value->args[side], depth + 1);
        if (is_empty(drift.added)) continue;
        Range other = range_in(drifts, value->args[!side], value->block);
        return plus(drift, value->op == IR_ADD ? other : (Range){-other.high, -other.low});
    }
    return none;
}

/* `added` is empty if the value is not made of the variable, and then `fresh` means nothing. */
static Drift drift_of(Drifts *drifts, const IrValue *variable, const IrValue *value, unsigned depth) {
    Drift none = {NOTHING, NOTHING};
    if (value == variable) return (Drift){{0, 0}, NOTHING};
    if (ir_is_invariant(variable->block->loop, value) || (value->op == IR_PHI && value->block == variable->block) ||
        depth > DEEPEST_DRIFT || !drifts->steps_left)
        return none;
    struct DriftNote *note = &drifts->notes[value->id];
    if (note->variable == variable && note->age == drifts->age) return note->drift;
    drifts->steps_left--;
    /* Only `goto` can lead back here meanwhile. */
    *note = (struct DriftNote){variable, drifts->age, none};
    Drift drift = follow(drifts, variable, value, depth);
    *note = (struct DriftNote){variable, drifts->age, drift};
    return drift;
}

static uint32_t trips_by(Drifts *drifts, const IrValue *phi) {
    Range range = fact_narrowest_range(drifts->facts->of_value[phi->id]);
    int64_t room = range.high - range.low;
    if (room >= MOST_TRIPS || room >= ir_mask(phi->width)) return UNBOUNDED;
    Drift trip = incoming(drifts, phi, phi, true, 0);
    Range step = trip.added.low > 0 ? trip.added : (Range){-trip.added.high, -trip.added.low};
    bool may_wrap = room + step.high > ir_mask(phi->width);
    return is_empty(step) || !is_empty(trip.fresh) || step.low <= 0 || may_wrap ? UNBOUNDED
                                                                                : (uint32_t)MAX(room / step.low, 1);
}

static uint32_t most_trips(Drifts *drifts, const IrLoop *loop) {
    struct LoopNote *note = &drifts->loops[loop->header->order];
    if (note->age == drifts->age) return note->trips;
    *note = (struct LoopNote){drifts->age, UNBOUNDED};
    for (const IrValue *phi = loop->header->first; phi->op == IR_PHI; phi = phi->next) {
        uint32_t bound = trips_by(drifts, phi);
        note->trips = MIN(note->trips, bound);
    }
    return note->trips;
}

Drifts drifts_create(const Facts *facts, const IrRoutine *routine, Arena *arena) {
    return (Drifts){facts, ARENA_ARRAY(arena, struct LoopNote, routine->blocks.count),
                    ARENA_ARRAY(arena, struct DriftNote, routine->value_count), 1,
                    STEPS_PER_VALUE * routine->value_count};
}

Fact drift_bound(Drifts *drifts, const IrValue *phi) {
    Drift drift = incoming(drifts, NULL, phi, false, 0);
    return go_round(drifts, phi, &drift, 0) ? fact_between(drift.fresh.low, drift.fresh.high, phi->width)
                                            : fact_unknown(phi->width);
}
