/* SDL is linked in, so that nespas.exe needs no file beside it. */
#include "platform/sdl.h"

bool platform_load_sdl(Sdl *sdl) {
    SDL_SetMainReady();
#define USES_SDL(name) sdl->name = SDL_##name;
#include "platform/sdl.def"
#undef USES_SDL
    return true;
}

bool platform_may_have_display(void) { return true; }
