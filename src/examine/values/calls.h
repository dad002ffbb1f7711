/* The Pascal call stack, kept by watching a debugging build pass its stops.
 *
 * The CPU's stack could not give it: inlined routines leave nothing there, far calls go through trampolines, and
 * recursive routines move their return addresses away. Every routine's entry and end are stops, whatever became of it.
 */
#pragma once

#include "base/debug/symbols.h"
#include "console/console.h"

/* Where bytes are: at `offset` in a table of addresses, or among constant bytes; with neither, at the address `offset`.
 */
typedef struct {
    const uint16_t *addresses;
    const uint8_t *bytes;
    uint32_t offset;
} Place;

/* A place that a call has to remember: a recursive routine's local, or the record of a `with`. */
typedef struct {
    Place place;
    const DebugType *type; /* Of a record. NULL if it could not be found. */
    const char *why_fixed;
} Note;

/* A call of one of the user's routines, or an interrupt. */
typedef struct {
    const DebugStop *stop; /* The last that it passed. NULL for an interrupt. */
    uint64_t entered_at, stop_at;
    uint32_t entered_frame;
    uint32_t first_note;    /* Its slots come first, and then its records. */
    uint8_t context, level; /* `level` counts the interrupts at and below it. */
    bool is_first_stop;
    InterruptKind interrupt;
    uint8_t stack_pointer; /* After an interrupt's entry. */
} Call;

typedef struct {
    Arena *arena;
    const DebugSymbols *symbols;
    ARRAY(Call) calls; /* The outermost first. */
    ARRAY(Note) notes;
    uint64_t last_stop_at;
    uint32_t resets;
    Text saved;
} CallStack;

/* Call before the instruction of a site. Gives false if it has been seen at this moment already. */
bool calls_see_site(CallStack *stack, const Console *console, const DebugSite *site, Arena scratch);
void calls_see_interrupt(CallStack *stack, const Console *console, InterruptKind kind);
/* Drops what has ended since the last stop. Call it before looking at the stack anywhere but at a stop. */
void calls_settle(CallStack *stack, const Console *console);

/* For history: see Passenger. */
Bytes calls_save(CallStack *stack);
void calls_restore(CallStack *stack, Bytes saved);
