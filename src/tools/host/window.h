/* The window in which a game is played: picture, sound, keyboard and game pads, through SDL2. */
#pragma once

#include "assets/color/rgb.h"
#include "console/console.h"

typedef struct Window Window;

/* What the player has done since the last look. */
typedef struct {
    uint8_t pads[2];
    bool quits, toggles_pause, steps, resets, takes_screenshot, fast_forwards, rewinds, starts_afresh;
} Controls;

/* `scale` 0 fits the display. With no SDL2 or no display it adds a diagnostic and returns NULL. */
Window *window_open(Arena *arena, Diags *diags, int scale, bool is_full_screen);
void window_close(Window *window);
void window_set_title(Window *window, const char *title);
Controls window_poll(Window *window);
/* `colors` is indexed by the console's pixel values. */
void window_show(Window *window, const uint16_t *picture, const Rgb *colors);
/* Queues a frame's sound. Returns the factor for console_stretch_sound that keeps the queue level. */
double window_play(Window *window, Sound sound);
/* Sleeps until the next frame is due. */
void window_wait(Window *window, double frame_rate);
