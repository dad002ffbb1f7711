/* What run, doctor, profile and inspect share: loading a ROM or a source file, and playing it without a window. */
#pragma once

#include <time.h>

#include "assets/color/master.h"
#include "compiler/driver/compile.h"
#include "tools/cli/command.h"
#include "tools/host/watch.h"
#include "tools/scripts/input_script.h"

/* A console program runs until it halts, but not past an hour of the console's time. */
enum { CONSOLE_PROGRAM_MOST_FRAMES = 216000 };

/* --input, --region, --palette and --random-state. Each command declares its own --frames. */
extern const Option game_options[];

typedef struct {
    const char *path;
    Cartridge cartridge;
    const DebugInfo *debug;      /* NULL for a ROM. */
    const DebugSymbols *symbols; /* If the build was asked for stops or variables. */
    Watch sources;               /* Every file that it was made from, even if that failed. */
    InputScript input;
    Rgb colors[MASTER_COLOR_COUNT]; /* By the console's pixel value. */
    uint32_t frames;                /* How many to play. */
    uint32_t random_seed;           /* Of --random-state, or 0. */
} Game;

/* Checks --region and the options of a build. A wrong one is reported as misuse and gives false. */
bool game_check_options(const Invocation *invocation);
/* Loads the first operand into the invocation's arena. Returns an exit status, having printed what went wrong. */
int game_load(Invocation *invocation, uint32_t default_frames, Game *game);
int game_load_for(Invocation *invocation, uint32_t default_frames, DebugRequest request, Game *game);
/* The steps of that, which print nothing. `game->path` must be set. */
bool game_is_source(const char *path, Arena scratch);
void game_take_build(Arena *arena, Game *game, const Compiled *compiled, const Sources *sources);
bool game_take_rom(Invocation *invocation, Bytes rom, Game *game);
/* The console halts as soon as the game starts to fail. */
Console *game_power_on(Arena *arena, const Game *game);

typedef struct {
    Diags *diags;
    const Game *game;
    Console *console;
    uint32_t frame;
    time_t start;
    bool showed_progress;
} Playback;

Playback game_start(Diags *diags, const Game *game, Console *console);
/* Plays one more frame under the input script, showing progress on a terminal. Gives false instead once `game->frames`
 * have been played or the CPU has stopped; a jam then adds a diagnostic. */
bool game_play_frame(Playback *playback);
/* All the frames. */
void game_play(Diags *diags, const Game *game, Console *console);
/* After a run that did not print: adds a diagnostic if a failed check, or a halt with a status, has ended the game. */
void game_report_failure(Diags *diags, const Game *game, const Console *console);

/* For Observer.text, with a FILE as the context. */
void game_print_byte(void *stream, uint8_t byte);
/* Warns of what the library has had to leave out. `told_count` starts at 0, and keeps it from warning twice. */
void game_report_losses(Diags *diags, const Game *game, const Console *console, uint32_t *told_count);
void game_report_jam(Diags *diags, const Game *game, const Console *console);
/* Whether it has nothing to do until the next frame. Of a ROM that is not known, and is taken to be so. */
bool game_is_waiting(const Game *game, const Console *console);
