/* One test of `nespas test` being run. It fails by adding diagnostics. */
#pragma once

#include "tools/cli/play/game.h"

typedef struct {
    Invocation *invocation; /* Its own, with the options of the command line and no operand yet. */
    const char *path;
    Game game;
    Console *console;
    Text output; /* What the program has written. */
} Trial;

/* Builds the invocation's operand and switches it on. On failure, has printed why. */
bool trial_start(Trial *trial);
/* Reports a halt with a status, or a jam, with the end of the output. */
void trial_report_stop(Trial *trial, Span span);

/* Each says whether the test passed. */
bool trial_run_program(Trial *trial);
bool trial_run_game(Trial *trial);
