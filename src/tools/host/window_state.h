/* What the window's three files share: its picture, its input and its sound. */
#pragma once

#include "platform/sdl.h"
#include "tools/host/window.h"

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
