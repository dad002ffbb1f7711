/* One test of `nespas test` being run. It fails by adding diagnostics. */
#pragma once

#include "tools/cli/play/game.h"
#include "tools/scripts/test_script.h"

typedef struct {
    Invocation *invocation; /* Its own, with the options of the command line and no operand yet. */
    const char *path;
    Game game;
    Console *console;
    Text output; /* What the program has written. */
} Trial;

/* Builds the invocation's operand and switches it on. On failure, has printed why. */
bool trial_start(Trial *trial, DebugRequest request);
/* Reports a halt with a status, or a jam, with the end of the output. */
void trial_report_stop(Trial *trial, Span span);

/* Each says whether the test passed. */
bool trial_run_program(Trial *trial);
bool trial_run_game(Trial *trial);

/* trial_values.c. What the build must keep for the test's expressions. */
DebugRequest trial_request(Arena *arena, const TestScript *script);
/* These two give false after adding a diagnostic. */
bool trial_judge(const Trial *trial, const TestStep *step, bool *is_true);
bool trial_set(Trial *trial, const TestStep *step);
void trial_report_false(const Trial *trial, const TestStep *step, bool has_waited);
