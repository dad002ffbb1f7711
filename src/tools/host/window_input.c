/* The keyboard and the game pads. Keys are known by their place, so they work on any layout. */
#include "tools/host/window_state.h"

enum { STICK_THRESHOLD = 16000 };

static const struct {
    SDL_Scancode key;
    uint8_t pad, button;
} keys[] = {{SDL_SCANCODE_X, 0, PAD_A},           {SDL_SCANCODE_Z, 0, PAD_B},
            {SDL_SCANCODE_RSHIFT, 0, PAD_SELECT}, {SDL_SCANCODE_BACKSPACE, 0, PAD_SELECT},
            {SDL_SCANCODE_RETURN, 0, PAD_START},  {SDL_SCANCODE_UP, 0, PAD_UP},
            {SDL_SCANCODE_DOWN, 0, PAD_DOWN},     {SDL_SCANCODE_LEFT, 0, PAD_LEFT},
            {SDL_SCANCODE_RIGHT, 0, PAD_RIGHT},   {SDL_SCANCODE_H, 1, PAD_A},
            {SDL_SCANCODE_G, 1, PAD_B},           {SDL_SCANCODE_T, 1, PAD_SELECT},
            {SDL_SCANCODE_Y, 1, PAD_START},       {SDL_SCANCODE_W, 1, PAD_UP},
            {SDL_SCANCODE_S, 1, PAD_DOWN},        {SDL_SCANCODE_A, 1, PAD_LEFT},
            {SDL_SCANCODE_D, 1, PAD_RIGHT}};

/* As on the console's pad, A is the button to the right of B. */
static const struct {
    SDL_GameControllerButton input;
    uint8_t button;
} buttons[] = {{SDL_CONTROLLER_BUTTON_B, PAD_A},
               {SDL_CONTROLLER_BUTTON_A, PAD_B},
               {SDL_CONTROLLER_BUTTON_Y, PAD_A},
               {SDL_CONTROLLER_BUTTON_X, PAD_B},
               {SDL_CONTROLLER_BUTTON_BACK, PAD_SELECT},
               {SDL_CONTROLLER_BUTTON_START, PAD_START},
               {SDL_CONTROLLER_BUTTON_DPAD_UP, PAD_UP},
               {SDL_CONTROLLER_BUTTON_DPAD_DOWN, PAD_DOWN},
               {SDL_CONTROLLER_BUTTON_DPAD_LEFT, PAD_LEFT},
               {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, PAD_RIGHT}};

static void toggle_full_screen(const Window *window) {
    bool was_full = window->sdl.GetWindowFlags(window->frame) & SDL_WINDOW_FULLSCREEN;
    window->sdl.SetWindowFullscreen(window->frame, was_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    window->sdl.ShowCursor(was_full);
}

static void press_key(const Window *window, const SDL_KeyboardEvent *event, Controls *controls) {
    SDL_Scancode key = event->keysym.scancode;
    controls->steps |= key == SDL_SCANCODE_N;
    if (event->repeat) return;
    controls->quits |= key == SDL_SCANCODE_ESCAPE;
    controls->toggles_pause ^= key == SDL_SCANCODE_P;
    controls->resets |= key == SDL_SCANCODE_F5;
    controls->starts_afresh |= key == SDL_SCANCODE_F6;
    controls->rewinds |= key == SDL_SCANCODE_R;
    controls->takes_screenshot |= key == SDL_SCANCODE_F12;
    if (key == SDL_SCANCODE_F11) toggle_full_screen(window);
    /* A tap that is over within the frame still counts for one. */
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].key == key) controls->pads[keys[i].pad] |= keys[i].button;
}

static void connect_controller(Window *window, int device) {
    for (int pad = 0; pad < 2; pad++) {
        SDL_GameController **slot = &window->controllers[pad];
        if (*slot && window->sdl.GameControllerGetAttached(*slot)) continue;
        if (*slot) window->sdl.GameControllerClose(*slot);
        *slot = window->sdl.GameControllerOpen(device);
        return;
    }
}

static uint8_t read_controller(const Sdl *sdl, SDL_GameController *controller) {
    int x = sdl->GameControllerGetAxis(controller, SDL_CONTROLLER_AXIS_LEFTX);
    int y = sdl->GameControllerGetAxis(controller, SDL_CONTROLLER_AXIS_LEFTY);
    int pad = (x < -STICK_THRESHOLD ? PAD_LEFT : 0) | (x > STICK_THRESHOLD ? PAD_RIGHT : 0) |
              (y < -STICK_THRESHOLD ? PAD_UP : 0) | (y > STICK_THRESHOLD ? PAD_DOWN : 0);
    for (size_t i = 0; i < COUNT_OF(buttons); i++)
        if (sdl->GameControllerGetButton(controller, buttons[i].input)) pad |= buttons[i].button;
    return (uint8_t)pad;
}

/* A real pad cannot press opposite directions, and games do not expect it. */
static uint8_t without_opposites(uint8_t pad, uint8_t pair) { return (pad & pair) == pair ? pad ^ pair : pad; }

Controls window_poll(Window *window) {
    const Sdl *sdl = &window->sdl;
    Controls controls = {0};
    for (SDL_Event event; sdl->PollEvent(&event);) {
        controls.quits |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN) press_key(window, &event.key, &controls);
        if (event.type == SDL_CONTROLLERDEVICEADDED) connect_controller(window, event.cdevice.which);
    }
    const Uint8 *is_down = sdl->GetKeyboardState(NULL);
    controls.rewinds |= is_down[SDL_SCANCODE_R];
    controls.fast_forwards = is_down[SDL_SCANCODE_TAB];
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (is_down[keys[i].key]) controls.pads[keys[i].pad] |= keys[i].button;
    for (int pad = 0; pad < 2; pad++) {
        if (window->controllers[pad]) controls.pads[pad] |= read_controller(sdl, window->controllers[pad]);
        controls.pads[pad] =
            without_opposites(without_opposites(controls.pads[pad], PAD_LEFT | PAD_RIGHT), PAD_UP | PAD_DOWN);
    }
    return controls;
}
