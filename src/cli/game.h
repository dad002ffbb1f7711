/* What run, doctor, profile and inspect share: loading a ROM or a source file, and playing it without a window. */
#pragma once

#include "base/debug_info.h"
#include "cli/command.h"
#include "color/master.h"
#include "host/input_script.h"

/* --input, --region and --palette. Each command declares its own --frames. */
extern const Option game_options[];

typedef struct {
    const char *path;
    Cartridge cartridge;
    const DebugInfo *debug;      /* NULL for a ROM. */
    ARRAY(const char *) sources; /* Every file that it was made from, even if that failed. */
    InputScript input;
    Rgb colors[MASTER_COLOR_COUNT]; /* By the console's pixel value. */
    uint32_t frames;                /* --frames, or what it was before loading. */
} Game;

/* Loads the first operand into the invocation's arena. Returns an exit status, having printed what went wrong. */
int game_load(Invocation *invocation, Game *game);
Console *game_power_on(Arena *arena, const Game *game);

/* Plays `game->frames` frames under the input script, or until the CPU stops, showing progress on a terminal.
 * `after_frame` may be NULL. A jam adds a diagnostic. */
void game_play(Diags *diags, const Game *game, Console *console, void (*after_frame)(void *context, Console *console),
               void *context);
void game_report_jam(Diags *diags, const Game *game, const Console *console);
