/* The ways to do each operation. Every operation has one that always applies, so the search cannot fail. */
#pragma once

#include "compiler/gen/select/machine.h"

enum { BEAM_ROOM = 64 };

/* The cheapest way found to each state after an operation. */
typedef struct {
    Machine *machine;
    uint32_t count;
    float best, slack;
    State items[BEAM_ROOM];
} Beam;

void beam_add(Beam *beam, State state);

typedef void Rule(Beam *beam, State state, const IrValue *value);

Rule rule_sum, rule_shift, rule_bitwise, rule_add_sign;
Rule rule_load, rule_store, rule_copy, rule_push, rule_pull;
Rule rule_call, rule_return, rule_branch, rule_switch, rule_assembly;

/* Steps that several rules take. Each appends the ways to do it. */
/* Loads `left` into A and makes `right` addressable, ready for an instruction that overwrites A. */
void rules_set_up_a(Machine *machine, State state, const IrValue *left, const IrValue *right, Addressings *out);
/* With CMP, CPX or CPY. */
void rules_compare(Machine *machine, State state, const IrValue *left, const IrValue *right, States *out);
/* Leaves the value in A, with N describing it. */
void rules_test_sign_in_a(Machine *machine, State state, const IrValue *value, unsigned keep, States *out);

/* The next value that has a rule. */
static inline const IrValue *rules_next_operation(const Machine *machine, const IrValue *value) {
    do value = value->next;
    while (value->op == IR_CARRY || machine->known[name_of(value)].is_deferred);
    return value;
}

static inline bool same_home(const Machine *machine, const IrValue *a, const IrValue *b) {
    const Operand *first = &machine->known[name_of(a)].operand, *second = &machine->known[name_of(b)].operand;
    return first->mode == MODE_ABS && second->mode == MODE_ABS && first->object == second->object &&
           first->number == second->number;
}

static inline bool is_home_of(const Machine *machine, const IrValue *access, const IrValue *value) {
    const Operand *home = &machine->known[name_of(value)].operand;
    return ir_is_fixed(access) && home->mode == MODE_ABS && home->object == access->object &&
           home->number == access->offset;
}

#define FOR_STATES(state, list) for (State *state = (list).items; state < (list).items + (list).count; state++)
#define FOR_ADDRESSINGS(way, list) for (struct Addressed *way = (list).items; way < (list).items + (list).count; way++)
