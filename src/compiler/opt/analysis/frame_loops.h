/* How often loops run that wait for frames. */
#pragma once

#include "compiler/opt/analysis/calls.h"

enum { FRAMES_IN_A_RUN = 200 };

/* What every way through a routine, or round a loop, does at least once. */
typedef enum { WAITS_NEVER, WAITS_A_FRAME, WAITS_IN_A_LOOP } Waiting;

/* Both by routine. */
typedef struct {
    Waiting *waits;
    bool *is_called_in_play; /* From a loop that takes a frame for each trip. */
} FrameLoops;

FrameLoops frame_loops_find(const IrProgram *program, const CallSites *sites, Arena *arena);
/* Holds the routine's frequency and its loops' trips to the frames that a run has, and estimates its blocks. Callers
 * must come first. */
void frame_loops_estimate(FrameLoops *frames, IrRoutine *routine, CallSites sites, Arena scratch);
