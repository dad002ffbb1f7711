/* What a debugging build adds to the IR: a stop before each of the user's statements.
 *
 *     X := X + 1;        observe; nop 7; store X, (load X) + 1
 *
 * OBSERVE counts as reading every variable of the user's, so all are in memory there. The NOP is inline assembly, which
 * no pass moves or drops, and its operand numbers the stop. So the optimiser needs to know nothing of debuggers: it
 * still inlines, unrolls and folds, and the stops go along. */
#pragma once

#include "base/debug/symbols.h"
#include "compiler/check/program.h"
#include "compiler/ir/ir.h"

/* A game test may name a variable to read, or to change. */
typedef struct {
    const char *name;
    bool is_set;
} WantedVariable;

typedef struct {
    bool has_stops;
    bool allows_setting; /* It costs time, since each statement then loads its variables again. */
    /* If set, only the routines for which it gives true have stops. The span is the routine's statements. */
    bool (*wants_routine)(const void *context, const Sources *sources, Span body, const char *name,
                          bool is_in_interrupt);
    const void *context;
    const WantedVariable *variables; /* Without stops: the globals that must be whole while the game waits. */
    uint32_t variable_count;
} DebugRequest;

typedef struct {
    DebugStop stop; /* Without its scope. */
    const Routine *routine;
} PlannedStop;

typedef struct {
    const Symbol *symbol;
    IrObject *object, *bound;
    bool is_reference, is_counter;
    int slot; /* The bound has the next one. */
} PlannedVariable;

typedef struct {
    const Routine *routine;
    IrRoutine *code;
    Span body; /* From `begin` to `end`, if it is the user's. */
    bool has_stops, is_in_interrupt;
    uint32_t slot_count;
} PlannedRoutine;

/* What lowering has made of the checked program. */
typedef struct {
    DebugRequest request;
    const Program *program;
    const Sources *sources;
    ARRAY(PlannedStop) stops;
    PlannedRoutine *routines;    /* By id. */
    PlannedVariable **variables; /* By symbol id; NULL if it has no storage. */
    IrObject *slots;
    uint32_t with_depth;
} StopPlan;

/* The stop that a line of code marks, or -1. */
static inline int32_t stop_marked_by(const IrAsmLine *line) {
    bool is_nop = line->kind == IR_ASM_INSTRUCTION && line->mnemonic == M_NOP && line->mode == MODE_IMPLIED;
    return is_nop || line->kind == IR_ASM_LABEL ? line->number - 1 : -1;
}
