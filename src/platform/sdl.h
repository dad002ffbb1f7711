/* SDL2, which gives a window, sound and game pads on every system. */
#pragma once

#define SDL_MAIN_HANDLED
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>
#include <stdbool.h>

typedef struct {
#define USES_SDL(name) __typeof__(SDL_##name) *name;
#include "platform/sdl.def"
#undef USES_SDL
} Sdl;

/* Only a window needs SDL, so every other command starts faster and works without it. False if it is not installed. */
bool platform_load_sdl(Sdl *sdl);
/* False if it is known that no window can be shown. */
bool platform_may_have_display(void);
