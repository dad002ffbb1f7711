/* What was played in the window, frame by frame: for --record, for rewinding, and to find the same place in a new
 * build. */
#pragma once

#include "examine/debugger/history.h"
#include "tools/scripts/input_script.h"

typedef struct {
    uint64_t start; /* In CPU cycles. */
    FrameInput input;
    bool read_pads;
} PlayedFrame;

typedef struct {
    Arena *arena;
    Console *console;
    History *history;
    ARRAY(PlayedFrame) frames;
} Journal;

/* The console has just been switched on. */
Journal journal_start(Arena *arena, Console *console);
ConsoleState journal_play(Journal *journal, FrameInput input);
/* Takes back that many frames, or as many as history holds. False if that is none. */
bool journal_rewind(Journal *journal, uint32_t frames);
/* Plays what `old` holds on another build, as fast as it can. */
void journal_replay(Journal *journal, const Journal *old);
InputScript journal_script(Arena *arena, const Journal *journal);
