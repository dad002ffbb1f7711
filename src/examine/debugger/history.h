/* The last ten minutes of a console's life, to any moment of which it can be put back.
 *
 * A console is repeatable, so history is only what came from outside (buttons, resets, changes to memory), each at its
 * CPU cycle, and a snapshot every 0.4 seconds. Going to a moment restores the snapshot before it and runs on.
 * Time is console_time. */
#pragma once

#include "console/console.h"

enum { HISTORY_SECONDS = 600 };

typedef struct History History;

/* State that must travel through time with the console. */
typedef struct {
    void *context;
    Bytes (*save)(void *context);
    void (*restore)(void *context, Bytes saved);
} Passenger;

/* History starts now. From here on, the console is run and changed only through it. `passenger` may be zeroed. */
History *history_create(Arena *arena, Console *console, Passenger passenger);

/* The earliest moment that can be reached, and the latest that has been. */
uint64_t history_start(const History *history);
uint64_t history_end(const History *history);
/* Whether the console is doing what it has done before. An observer may ask. */
bool history_is_repeating(const History *history);

/* Takes effect now, and so ends history here. */
void history_set_input(History *history, FrameInput input);
void history_poke(History *history, uint32_t cell, uint8_t value);
void history_forget_future(History *history);

/* As console_run_until. In the past, it feeds the console what it was fed then. */
ConsoleState history_run(History *history, uint64_t until);
/* Whether the console can run: it has not stopped, or history has a reset for it. */
bool history_can_run(const History *history);
/* Goes to the latest snapshot before `time`, or else to the first, and gives its time. The picture is then stale. */
uint64_t history_restore_before(History *history, uint64_t time);
/* Goes to the first moment between two instructions that is not before `time`, with the picture as it was. */
void history_seek(History *history, uint64_t time);
