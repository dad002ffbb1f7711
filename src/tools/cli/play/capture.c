#include "tools/cli/play/capture.h"

#include <string.h>

#include "assets/art/formats/png.h"
#include "hardware/memory_map.h"
#include "tools/host/file.h"

enum { MOST_MEBIBYTES = 2000 };
enum { WORK_RAM_BYTES = PRG_START - WORK_RAM_START };

const Option capture_options[] = {{"screenshot", 0, "PNG", "save the last frame"},
                                  {"gif", 0, "GIF", "save the run as an animation"},
                                  {"wav", 0, "WAV", "save the run's sound"},
                                  {"dump", 0, "KIND FILE", "save ram, wram or screen at the end; may be repeated"},
                                  {0}};

static bool is(const char *word, const char *other) { return !strcmp(word, other); }

int capture_check_options(const Invocation *invocation) {
    ARRAY_FOR (given, &invocation->options)
        if (is(given->option->name, "dump") && !is(given->value, "ram") && !is(given->value, "wram") &&
            !is(given->value, "screen"))
            return command_misuse(invocation, "'--dump' saves ram, wram or screen, not '%s'", given->value);
    long frames;
    bool films = option_given(invocation, "gif") || option_given(invocation, "wav");
    return !films || option_integer(invocation, "frames", 1, CAPTURE_MOST_FRAMES, &frames) ? STATUS_DONE
                                                                                           : STATUS_MISUSE;
}

static Arena *start_arena(Arena *arena, const Invocation *invocation) {
    *arena = arena_create(MEBIBYTES(MOST_MEBIBYTES));
    arena->on_full = invocation->arena->on_full;
    return arena;
}

void capture_start(Capture *capture, Invocation *invocation, const Game *game, const Console *console) {
    *capture = (Capture){.invocation = invocation};
    memcpy(capture->colors, game->colors, sizeof capture->colors);
    if (option_given(invocation, "gif"))
        capture->gif =
            gif_start(start_arena(&capture->film_arena, invocation), capture->colors, console_frame_rate(console));
    if (option_given(invocation, "wav")) capture->wav.bytes.arena = start_arena(&capture->sound_arena, invocation);
}

void capture_frame(Capture *capture, const Console *console) {
    if (capture->frames == CAPTURE_MOST_FRAMES || console_state(console) != CONSOLE_RUNNING) return;
    capture->frames++;
    if (capture->gif) gif_add(capture->gif, console_picture(console));
    if (capture->wav.bytes.arena) wav_add(&capture->wav, console_sound(console));
}

Bytes capture_screenshot(Arena *arena, const Rgb *colors, const Console *console) {
    Rgb *pixels = ARENA_ARRAY(arena, Rgb, SCREEN_PIXELS);
    const uint16_t *picture = console_picture(console);
    for (int i = 0; i < SCREEN_PIXELS; i++) pixels[i] = colors[picture[i]];
    return png_encode_rgb(arena, SCREEN_WIDTH, SCREEN_HEIGHT, pixels);
}

static Bytes dump(Arena *arena, const char *kind, const Console *console) {
    bool is_screen = is(kind, "screen"), is_ram = is(kind, "ram");
    size_t size = is_screen ? SCREEN_PIXELS : is_ram ? CONSOLE_RAM_BYTES : WORK_RAM_BYTES;
    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = is_screen ? console_picture(console)[i] % NES_COLOR_COUNT
                             : console_peek(console, (uint16_t)(is_ram ? i : WORK_RAM_START + i));
    return (Bytes){bytes, size};
}

bool capture_finish(Capture *capture, const Console *console) {
    const Invocation *invocation = capture->invocation;
    Arena *arena = invocation->arena;
    ARRAY(OutputFile) files = {0};
    const char *screenshot = option_value(invocation, "screenshot", NULL);
    if (screenshot)
        ARRAY_PUSH(arena, &files, (OutputFile){screenshot, capture_screenshot(arena, capture->colors, console)});
    if (capture->gif)
        ARRAY_PUSH(arena, &files, (OutputFile){option_value(invocation, "gif", NULL), gif_finish(capture->gif)});
    if (capture->wav.bytes.arena)
        ARRAY_PUSH(arena, &files, (OutputFile){option_value(invocation, "wav", NULL), wav_finish(&capture->wav)});
    ARRAY_FOR (given, &invocation->options)
        if (is(given->option->name, "dump"))
            ARRAY_PUSH(arena, &files, (OutputFile){given->second_value, dump(arena, given->value, console)});
    bool is_written = files_write(invocation->diags, files.items, files.count);
    arena_destroy(&capture->film_arena);
    arena_destroy(&capture->sound_arena);
    return is_written;
}
