/* What run, doctor, profile and inspect share: loading a ROM or a source file, and playing it without a window. */
#pragma once

#include "base/debug_info.h"
#include "cli/command.h"
#include "color/master.h"
#include "host/input_script.h"
#include "host/watch.h"

/* A console program runs until it halts, but not past an hour of the console's time. */
enum { CONSOLE_PROGRAM_MOST_FRAMES = 216000 };

/* --input, --region and --palette. Each command declares its own --frames. */
extern const Option game_options[];

typedef struct {
    const char *path;
    Cartridge cartridge;
    const DebugInfo *debug; /* NULL for a ROM. */
    Paths sources;          /* Every file that it was made from, even if that failed. */
    InputScript input;
    Rgb colors[MASTER_COLOR_COUNT]; /* By the console's pixel value. */
    uint32_t frames;                /* How many to play. */
} Game;

/* Loads the first operand into the invocation's arena. Returns an exit status, having printed what went wrong. */
int game_load(Invocation *invocation, uint32_t default_frames, Game *game);
Console *game_power_on(Arena *arena, const Game *game);

/* Plays `game->frames` frames under the input script, or until the CPU stops, showing progress on a terminal.
 * `after_frame` may be NULL. A jam adds a diagnostic. */
void game_play(Diags *diags, const Game *game, Console *console, void (*after_frame)(void *context, Console *console),
               void *context);
/* For Observer.text, with a FILE as the context. */
void game_print_byte(void *stream, uint8_t byte);
void game_report_jam(Diags *diags, const Game *game, const Console *console);
