/* The ways to add or subtract a little without A: INC, INX and their like. They change a byte where it lies. */
#pragma once

#include "compiler/gen/select/rules.h"

/* How often a step of one carries into the next byte. */
static const float WRAP_SHARE = 0.01f;

/* Whether the next operation stores the result where the operand came from, and nothing else wants either. */
bool steps_writes_back(const Machine *machine, const IrValue *value);
/* The ways to change the first operand in memory, so that the result is where it belongs. */
void steps_address_in_place(Machine *machine, State state, const IrValue *value, Addressings *out);
/* Whether the next operation adds this one's carry to a byte in its home, which `bne` and `inc` can do. */
bool steps_carry_by_zero_flag(const Machine *machine, const IrValue *value);

void steps_try(Beam *beam, State state, const IrValue *value, int amount);
/* Steps by one, up or down, unless the branch is taken. That happens `share` of the time. */
void steps_try_unless(Beam *beam, State state, const IrValue *value, Mnemonic branch, int amount, float share);
/* If the value is the low byte of a word that steps by one in memory, does both bytes at once. */
void steps_try_word(Beam *beam, State state, const IrValue *low);
