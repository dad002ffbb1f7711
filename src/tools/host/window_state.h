/* What the window's three files share: its picture, its input and its sound. */
#pragma once

#define SDL_MAIN_HANDLED
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL2/SDL.h>

#include "tools/host/window.h"

/* SDL is loaded on first use, so that every other command starts faster and works without it. */
typedef struct {
#define USES_SDL(name) __typeof__(SDL_##name) *name;
#include "tools/host/sdl.def"
#undef USES_SDL
} Sdl;

struct Window {
    Sdl sdl;
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_GameController *controllers[2];
    SDL_AudioDeviceID speaker; /* 0 if there is none. */
    double queued_samples;     /* A running average. */
    double next_frame_at;      /* In seconds. */
    uint32_t pixels[SCREEN_PIXELS];
};

void window_open_speaker(Window *window);
