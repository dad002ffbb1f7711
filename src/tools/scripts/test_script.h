/* Game tests: a game, the buttons to press, and what to expect. docs/testing.md has the format. */
#pragma once

#include "examine/values/expression.h"

/* A test may play an hour of the console's time. */
enum { TEST_MOST_FRAMES = 216000, TEST_SCRIPT_MOST_BYTES = 4 << 20 };

typedef enum { STEP_HOLD, STEP_PRESS, STEP_PLAY, STEP_RESET, STEP_EXPECT, STEP_UNTIL, STEP_SET, STEP_SCREEN } StepKind;

typedef struct {
    StepKind kind;
    Span span;
    uint32_t frames;
    uint8_t pads[2];
    const char *name; /* A path from the working folder, or the text that the terms were parsed from. */
    const Term *expression, *target;
} TestStep;

typedef struct {
    ARRAY(char *) game; /* Its path from the working folder, then its flags. */
    TestStep save;      /* Its name is that of a save file to start from, or NULL. */
    ARRAY(TestStep) steps;
} TestScript;

/* A fault adds a diagnostic. */
bool test_script_parse(Diags *diags, const char *path, Bytes content, TestScript *script);
