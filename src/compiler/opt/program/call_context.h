/* What a routine would save if it knew its arguments, for inlining it or making a copy for some callers. */
#pragma once

#include "compiler/opt/facts/facts.h"

enum { MOST_KNOWN_ARGUMENTS = 8 };

/* Two contexts that are equal byte for byte give the same saving. */
typedef struct {
    IrRoutine *callee;
    Fact facts[MOST_KNOWN_ARGUMENTS];
    const IrObject *pointees[MOST_KNOWN_ARGUMENTS];
} CallContext;

typedef struct {
    float bytes, cycles; /* The cycles are for one call. */
} Saving;

typedef struct {
    ARRAY(struct KnownSaving) known;
    Arena *arena;
} Predictor;

/* It keeps only what tends to matter: constants, narrower widths and the objects of pointers. */
CallContext call_context_of(const IrValue *call, const Facts *caller_facts);
/* The callee must not change while the predictor is in use. */
Saving call_context_saving(Predictor *predictor, const CallContext *context);
