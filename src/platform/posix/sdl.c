#include "platform/sdl.h"

#include <dlfcn.h>
#include <stdlib.h>

bool platform_load_sdl(Sdl *sdl) {
    void *library = dlopen(NESPAS_SDL_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    if (!library) return false;
    bool is_whole = true;
#define USES_SDL(name) is_whole &= (sdl->name = (__typeof__(sdl->name))dlsym(library, "SDL_" #name)) != NULL;
#include "platform/sdl.def"
#undef USES_SDL
    return is_whole;
}

bool platform_may_have_display(void) {
#ifdef __APPLE__
    return true;
#else
    return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY") || getenv("SDL_VIDEODRIVER");
#endif
}
