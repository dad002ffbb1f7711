/* Carries a set of values through the statements of a routine, in the order in which they may run. What a call does to
 * the set is the caller's to say. No condition is looked into, so a set can be too large but never too small. */
#pragma once

#include "compiler/nes/rules.h"

enum { WALK_MOST_VALUES = 2 * CATALOG_MOST_OF_A_KIND + 2, WALK_WORDS = (WALK_MOST_VALUES + 63) / 64 };

/* Empty where the program cannot be. */
typedef struct {
    uint64_t words[WALK_WORDS];
} Values;

static inline Bitset values_bitset(Values *values) { return (Bitset){values->words, WALK_WORDS}; }
/* Returns whether that changed `into`. */
static inline bool values_add(Values *into, Values from) {
    return bitset_union(values_bitset(into), values_bitset(&from));
}
Values values_only(uint32_t value);

/* What is known at a call, a loop's head or a label, in one visit. */
typedef struct {
    const void *place;
    const Values *visit;
    const Routine *routine;
    Values values;
} WalkNote;

typedef struct Walk Walk;
struct Walk {
    Checker *checker;
    /* `call` is by name. The other is for one through a variable, and for assembly. */
    Values (*after_call)(Walk *walk, const Expr *call, Values state);
    Values (*after_unknown_call)(Walk *walk, const void *place, Values state);
    Table notes;
    bool has_grown; /* Set when a note or an end gains a value, which calls for another round of walks. */

    /* Of the routine being walked. */
    const Routine *routine;
    Values *at_end, *breaks, *continues;
};

/* Adds what may hold when the routine returns to `at_end`. Walks with the same `at_end` are one visit, and share notes.
 */
void walk_routine(Walk *walk, const Routine *routine, Values at_entry, Values *at_end);
/* `is_new` may be NULL. */
WalkNote *walk_note_at(Walk *walk, const void *place, bool *is_new);
/* NULL if that visit has not come there. */
const WalkNote *walk_find_note(const Walk *walk, const void *place, const Values *at_end);
/* Joins the state into what is known at a place, and gives all of that. */
Values walk_meet_at(Walk *walk, const void *place, Values state);

bool routine_is_users(const Routine *routine);
/* The units start, the main block runs, the units end, and then the update callback runs for ever. `run` is given each
 * of those, and the state starts as value 0. */
void walk_roots(Walk *walk, Values (*run)(Walk *walk, const Routine *routine, Values state));
