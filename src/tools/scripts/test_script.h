/* Game tests: a game, the buttons to press, and what to expect. docs/testing.md has the format. */
#pragma once

#include "base/diagnostics/diag.h"

/* A test may play an hour of the console's time. */
enum { TEST_MOST_FRAMES = 216000, TEST_SCRIPT_MOST_BYTES = 4 << 20 };

typedef enum { STEP_HOLD, STEP_PRESS, STEP_PLAY, STEP_RESET, STEP_EXPECT, STEP_UNTIL, STEP_SCREEN } StepKind;
/* A comparison is the set of orders that satisfy it. */
enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4 };

typedef struct {
    StepKind kind;
    Span span;
    uint32_t frames;
    uint8_t pads[2];
    const char *name; /* A variable, an address such as "$0300", or a path from the working folder. */
    unsigned orders;
    int64_t value;
} TestStep;

typedef struct {
    ARRAY(char *) game; /* Its path from the working folder, then its flags. */
    ARRAY(TestStep) steps;
} TestScript;

/* A fault adds a diagnostic. */
bool test_script_parse(Diags *diags, const char *path, Bytes content, TestScript *script);
