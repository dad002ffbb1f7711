/* What branches and assumptions say about values. Only the files of this folder use it. */
#pragma once

#include "compiler/opt/facts/facts.h"

/* Fills in `facts->conditions`. The flow must be current. */
void conditions_find(Facts *facts, const IrRoutine *routine, Arena *arena);
/* The fact of a value in `block`, or on the way from there to `next` if that is not NULL. `guesses` counts the steps
 * already taken through values that are newer than the analysis. */
Fact conditions_refine(const Facts *facts, const IrValue *value, const IrBlock *block, const IrBlock *next,
                       unsigned guesses);
/* False if no condition can bear on it in that block, or in any if that is NULL. */
bool conditions_may_refine(const Facts *facts, const IrValue *value, const IrBlock *block);
/* Adds what is assumed of the value in its own block. */
Fact conditions_at_definition(const Facts *facts, const IrValue *value, Fact fact);

/* Before any condition. */
Fact facts_own(const Facts *facts, const IrValue *value, const IrBlock *block, unsigned guesses);
enum { FACTS_MOST_GUESSES = 3 };
