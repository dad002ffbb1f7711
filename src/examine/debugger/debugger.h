/* Runs a game forwards and backwards, and stops it where it is asked to. It knows no protocol and no window.
 *
 *     debugger_go(debugger, MOTION_OVER);
 *     while (!debugger_advance(debugger, input, &halt)) look_for_requests();
 *
 * Going backwards replays history a stretch at a time, the latest first, until one holds a place to stop. */
#pragma once

#include "base/debug_info.h"
#include "examine/debugger/history.h"
#include "examine/values/expression.h"

typedef struct Debugger Debugger;

typedef struct {
    void *context;
    /* What the game writes, a line at a time, and only the first time that it gets there. */
    void (*print)(void *context, const char *text);
    /* A log point's line. */
    void (*log)(void *context, const char *text);
} DebuggerOutput;

/* The console has just been switched on. Without `symbols`, every step is an instruction. */
Debugger *debugger_create(Arena *arena, Console *console, const DebugSymbols *symbols, DebuggerOutput output);

typedef enum {
    MOTION_ON,
    MOTION_TO_STATEMENT, /* To the next one, or if none comes soon, wherever it is. */
    MOTION_TO_FIRST_STATEMENT,
    MOTION_IN,
    MOTION_OVER,
    MOTION_OUT,
    MOTION_FRAME, /* To the first statement of the next frame. */
    MOTION_INSTRUCTION,
    MOTION_OVER_INSTRUCTION,
    MOTION_BACK,
    MOTION_BACK_OVER,
    MOTION_BACK_FRAME,
    MOTION_BACK_INSTRUCTION,
} Motion;

typedef enum {
    HALT_STEP,
    HALT_PAUSE,
    HALT_BREAKPOINT,
    HALT_START_OF_HISTORY,
    HALT_FINDING,
    HALT_FAILURE,
    HALT_ENDED
} HaltKind;

typedef enum { BREAK_AT_STATEMENT, BREAK_AT_ROUTINE, BREAK_AT_INSTRUCTION, BREAK_ON_CHANGE } BreakKind;

/* Its texts are good until the debugger next moves. */
typedef struct {
    HaltKind kind;
    BreakKind break_kind;
    uint32_t breakpoint_id;
    const char *name, *text; /* A finding's rule; what happened. Either may be NULL. */
} Halt;

void debugger_go(Debugger *debugger, Motion motion);
/* Ends a motion as soon as it can. */
void debugger_interrupt(Debugger *debugger);
/* Does a frame's work at most, or one stretch of history. Gives true, and fills in `halt`, once the motion is over.
 * `input` counts at the end of history; with `takes_over`, history ends now. */
bool debugger_advance(Debugger *debugger, FrameInput input, bool takes_over, Halt *halt);
bool debugger_is_going_back(const Debugger *debugger);

const CallStack *debugger_calls(const Debugger *debugger);
/* Whether the CPU is at the first instruction of the innermost call's statement. */
bool debugger_is_at_stop(const Debugger *debugger);
const History *debugger_history(const Debugger *debugger);

/* These end history here. A refusal gives its reason, and otherwise they give NULL. */
const char *debugger_assign(Debugger *debugger, const Vantage *view, const Value *target, const Value *source);
const char *debugger_write_memory(Debugger *debugger, uint32_t address, Bytes bytes);

/* breakpoints.c */
typedef struct {
    BreakKind kind;
    uint32_t id, group;                                  /* Those of one kind and group are cleared together. */
    const char *condition, *hit_condition, *log_message; /* Each may be NULL or empty. */
    Span place;              /* AT_STATEMENT: the first statement that starts here or later. */
    const char *name;        /* AT_ROUTINE; or what ON_CHANGE calls its variable. */
    uint16_t address;        /* AT_INSTRUCTION, under the present banks. */
    Value variable;          /* ON_CHANGE */
    const DebugScope *owner; /* If that is a local, which counts only while its routine runs. */
} BreakRequest;

typedef struct {
    const char *problem; /* Why it will never stop the game, or NULL. */
    Span span;
} BreakResult;

void debugger_clear_breakpoints(Debugger *debugger, BreakKind kind, uint32_t group);
BreakResult debugger_add_breakpoint(Debugger *debugger, const BreakRequest *request);

enum { CATCH_FAILURES = 1, CATCH_DOCTOR_ERRORS = 2, CATCH_DOCTOR_NOTES = 4 };
void debugger_catch(Debugger *debugger, unsigned what);
