/* What the debugger's files share. */
#pragma once

#include "console/probe.h"
#include "examine/debugger/debugger.h"
#include "examine/doctor/doctor.h"

enum {
    FRAME_CYCLES = 29780,
    LONGEST_INSTRUCTION_CYCLES = 600, /* With an OAM DMA. */
    PATIENCE_FRAMES = 2,              /* How long a statement is waited for. */
};

typedef ARRAY(uint64_t) Times;

typedef struct {
    uint32_t id;
    BreakRequest request;
    const Term *condition;
    const char *hit_operator; /* NULL if every hit counts. */
    uint32_t hit_number;
    Times hits;            /* When it was reached with its condition true, so that a count can go back too. */
    const DebugStop *stop; /* Any stop with the same start will do. */
    Ids cells;
    uint8_t *bytes, *earlier; /* A variable as it is now, and as it was before the change that is pending. */
    bool has_changed;
    const DebugStop *changed_by;
    uint32_t changed_frame, changed_level;
    uint64_t before_change;
} Breakpoint;

typedef struct {
    uint64_t time;
    RuleKind rule;
    uint16_t pc;
    const char *text;
} Caught;

/* The doctor watches a second console, which follows the first a frame at a time at the end of history. */
typedef struct {
    Arena *arena;
    Console *console;
    Doctor *doctor;
    ARRAY(Caught) caught;
} Follower;

/* Where a step began. */
typedef struct {
    uint64_t time, entered_at;
    uint32_t frame, entered_frame, depth, level;
    uint32_t left_frame; /* In which that call was first found to be over, or UINT32_MAX. */
    uint8_t stack_pointer;
} Departure;

typedef enum { PHASE_SEEKING, PHASE_FORWARDS, PHASE_SEARCHING } Phase;

struct Debugger {
    Arena *arena;
    Arena scratch, halt_texts, empty_halt_texts;
    Console *console;
    Probe probe;
    const DebugSymbols *symbols;
    DebuggerOutput output;
    History *history;
    CallStack stack;
    uint8_t *traps;
    const DebugSite **sites; /* By offset in PRG ROM. */
    Text line, last_line;    /* Of what the game prints. */

    ARRAY(Breakpoint) breakpoints;
    unsigned catches;
    Follower follower;

    Motion motion;
    Phase phase;
    Departure from;
    bool is_interrupted, ignores_breakpoints, has_shown_failure;
    bool is_picture_stale; /* A search draws nothing. */
    uint32_t fed_frame, last_stop_frame;
    uint64_t search_end; /* Going back, the stretch before this is next. */
    bool has_halt;
    uint64_t halt_time;
    Halt halt;
};

static inline uint64_t debugger_now(const Debugger *debugger) { return console_time(debugger->console); }
/* From the innermost call. */
Vantage debugger_vantage(Debugger *debugger, Arena *arena);
/* Going forwards, ends the run. In a search, notes the place, unless it is not before the departure or a later one is
 * known. */
void debugger_halt_at(Debugger *debugger, uint64_t time, Halt halt);
const char *debugger_text(Debugger *debugger, const char *format, ...) PRINTF_LIKE(2, 3);

/* breakpoints.c */
void breakpoints_see_stop(Debugger *debugger, const Call *call);
void breakpoints_see_instruction(Debugger *debugger, uint32_t cell);
void breakpoints_see_write(Debugger *debugger, uint32_t cell);
/* For the changes that no statement has followed yet. */
void breakpoints_judge_changes(Debugger *debugger, bool only_overdue);
/* Call when memory has changed unseen. */
void breakpoints_reread(Debugger *debugger);
void breakpoints_forget_future(Debugger *debugger);

/* follower.c. Call when a frame has ended at the end of history. It may add to `caught`, earliest first. */
void follower_end_frame(Debugger *debugger);
void follower_start(Debugger *debugger);
void follower_forget_future(Debugger *debugger);
