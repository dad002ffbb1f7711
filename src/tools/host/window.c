#include <stdlib.h>
#include <string.h>

#include "tools/host/window_state.h"

enum { MOST_FRAMES_BEHIND = 4, LARGEST_DEFAULT_SCALE = 4 };

static Window *refuse(Diags *diags, const char *cause, const char *remedy) {
    Diag *diag = diag_add_file(diags, DIAG_NO_WINDOW, NULL, "cannot open a window: %s", cause);
    diag_remedy(diag, "%s; or run without one: --frames 600, with --gif or --screenshot to see the game", remedy);
    diag->is_access_failure = true;
    return NULL;
}

/* With no display SDL picks a driver that shows nothing, which is right only if it was asked for. */
static bool start_video(const Sdl *sdl) {
    if (!platform_may_have_display() || sdl->InitSubSystem(SDL_INIT_VIDEO)) return false;
    const char *driver = sdl->GetCurrentVideoDriver();
    return getenv("SDL_VIDEODRIVER") || (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

static int fitting_scale(const Sdl *sdl) {
    SDL_Rect display = {0};
    sdl->GetDisplayUsableBounds(0, &display);
    return MAX(1, MIN(display.h * 9 / 10 / SCREEN_HEIGHT, LARGEST_DEFAULT_SCALE));
}

static bool create_frame(Window *window, int scale, bool is_full_screen) {
    const Sdl *sdl = &window->sdl;
    Uint32 flags =
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | (is_full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->frame = sdl->CreateWindow("nespas", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, SCREEN_WIDTH * scale,
                                      SCREEN_HEIGHT * scale, flags);
    if (window->frame) window->renderer = sdl->CreateRenderer(window->frame, -1, 0);
    if (!window->renderer) return false;
    sdl->SetWindowMinimumSize(window->frame, SCREEN_WIDTH, SCREEN_HEIGHT);
    sdl->RenderSetLogicalSize(window->renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    sdl->RenderSetIntegerScale(window->renderer, SDL_TRUE);
    sdl->ShowCursor(!is_full_screen);
    window->texture = sdl->CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                         SCREEN_WIDTH, SCREEN_HEIGHT);
    return window->texture;
}

Window *window_open(Arena *arena, Diags *diags, int scale, bool is_full_screen) {
    Window *window = ARENA_NEW(arena, Window);
    const Sdl *sdl = &window->sdl;
    if (!platform_load_sdl(&window->sdl))
        return refuse(diags, "SDL2 is not installed", "install it (Debian: libsdl2-2.0-0)");
    if (!start_video(sdl)) {
        window_close(window);
        return refuse(diags, "there is no display", "run it on a desktop");
    }
    if (!create_frame(window, scale ? scale : fitting_scale(sdl), is_full_screen)) {
        refuse(diags, sdl->GetError(), "try a smaller --scale");
        window_close(window);
        return NULL;
    }
    sdl->InitSubSystem(SDL_INIT_GAMECONTROLLER);
    window_open_speaker(window);
    return window;
}

void window_close(Window *window) {
    if (window->renderer) window->sdl.DestroyRenderer(window->renderer);
    if (window->frame) window->sdl.DestroyWindow(window->frame);
    window->sdl.Quit();
}

void window_set_title(Window *window, const char *title) { window->sdl.SetWindowTitle(window->frame, title); }

void window_show(Window *window, const uint16_t *picture, const Rgb *colors) {
    const Sdl *sdl = &window->sdl;
    for (int i = 0; i < SCREEN_PIXELS; i++) window->pixels[i] = colors[picture[i]];
    sdl->UpdateTexture(window->texture, NULL, window->pixels, SCREEN_WIDTH * sizeof *window->pixels);
    sdl->RenderClear(window->renderer);
    sdl->RenderCopy(window->renderer, window->texture, NULL, NULL);
    sdl->RenderPresent(window->renderer);
}

void window_wait(Window *window, double frame_rate) {
    const Sdl *sdl = &window->sdl;
    double now = (double)sdl->GetPerformanceCounter() / (double)sdl->GetPerformanceFrequency();
    /* A short stall is made up for, so that the sound stays whole. A long one is forgotten. */
    if (now > window->next_frame_at + MOST_FRAMES_BEHIND / frame_rate) window->next_frame_at = now;
    window->next_frame_at += 1 / frame_rate;
    if (window->next_frame_at > now) sdl->Delay((Uint32)((window->next_frame_at - now) * 1000));
}
