/* The files that `nespas run` makes of a game: --screenshot, --gif, --wav and --dump. */
#pragma once

#include "tools/cli/play/game.h"
#include "tools/host/gif.h"
#include "tools/host/wav.h"

/* A GIF or a WAV is built in memory, and holds at most half an hour. */
enum { CAPTURE_MOST_FRAMES = 108000 };

typedef struct {
    Invocation *invocation;
    Rgb colors[MASTER_COLOR_COUNT];
    Arena film_arena, sound_arena;
    Gif *gif;
    Wav wav;
    uint32_t frames;
} Capture;

extern const Option capture_options[];

/* Returns an exit status, having printed any misuse. */
int capture_check_options(const Invocation *invocation);
void capture_start(Capture *capture, Invocation *invocation, const Game *game, const Console *console);
void capture_frame(Capture *capture, const Console *console);
/* Writes every file or none, and releases the capture. */
bool capture_finish(Capture *capture, const Console *console);

Bytes capture_screenshot(Arena *arena, const Rgb *colors, const Console *console);
