/* The console as a module of WebAssembly, for web/player/console.ts. A page makes an instance for each game, so the
 * game is the module's own state. Bytes go in through `player_buffer`, and come out as `player_result`. */
#include <string.h>

#include "assets/color/master.h"
#include "console/saved_game.h"

#define EXPORT(name) __attribute__((export_name(#name))) player_##name

enum { ARENA_MEBIBYTES = 128, MOST_TEXT_BYTES = 4096 };

static struct {
    Arena arena;
    Console *console;
    Bytes input, result;
    uint32_t colors[MASTER_COLOR_COUNT], pixels[SCREEN_PIXELS]; /* As a canvas has them: R, G, B, A. */
    uint8_t text[MOST_TEXT_BYTES];
    size_t text_size;
} game;

/* Room for the input of the next call. */
uint8_t *EXPORT(buffer)(size_t size) {
    if (!game.arena.block) game.arena = arena_create(MEBIBYTES(ARENA_MEBIBYTES));
    uint8_t *bytes = ARENA_ARRAY(&game.arena, uint8_t, size);
    game.input = (Bytes){bytes, size};
    return bytes;
}

/* What the last call gave, as an address and a size. It lasts until the next call. */
const uint8_t *EXPORT(result)(void) { return game.result.data; }
size_t EXPORT(result_size)(void) { return game.result.size; }

static bool refuse(const Diags *diags) {
    const char *message = diags->list.items[0]->message;
    game.result = (Bytes){(const uint8_t *)message, strlen(message)};
    return false;
}

static void keep_text(void *context, uint8_t byte) {
    (void)context;
    if (game.text_size < MOST_TEXT_BYTES) game.text[game.text_size++] = byte;
}

/* The input is a ROM. If it cannot run, the result says why. */
bool EXPORT(power_on)(bool is_ours) {
    Diags diags = {.arena = &game.arena};
    Cartridge cartridge;
    if (!cartridge_parse(&diags, "", game.input, &cartridge)) return refuse(&diags);
    game.console = console_create(&game.arena, &cartridge);
    if (!is_ours && !cartridge.is_console_program) console_ignore_halt(game.console);
    console_observe(game.console, (Observer){.text = keep_text});
    bool is_pal = cartridge.tv_system == TV_PAL;
    MasterPalette master = master_palette(is_pal ? PPU_2C07 : PPU_2C02);
    for (unsigned value = 0; value < MASTER_COLOR_COUNT; value++) {
        Rgb rgb = master_pixel_color(&master, is_pal, value);
        game.colors[value] = 0xFF000000u | rgb_make(rgb_blue(rgb), rgb_green(rgb), rgb_red(rgb));
    }
    return true;
}

/* The input is a save. If it does not fit, the result says why. */
bool EXPORT(restore_save)(void) {
    Diags diags = {.arena = &game.arena};
    return !save_is_kept(game.console) || save_restore(&diags, "", game.input, game.console) || refuse(&diags);
}

void EXPORT(extract_save)(void) {
    Arena scratch = game.arena;
    game.result = save_extract(&scratch, game.console);
}

double EXPORT(frame_rate)(void) { return console_frame_rate(game.console); }
void EXPORT(reset)(void) { console_press_reset(game.console); }
void EXPORT(stretch_sound)(double factor) { console_stretch_sound(game.console, factor); }

/* The result is the frame's sound. */
ConsoleState EXPORT(run_frame)(uint8_t first_pad, uint8_t second_pad) {
    console_set_pads(game.console, first_pad, second_pad);
    ConsoleState state = console_run_frame(game.console);
    Sound sound = console_sound(game.console);
    game.result = (Bytes){(const uint8_t *)sound.samples, sound.count * sizeof *sound.samples};
    return state;
}

void EXPORT(draw)(void) {
    const uint16_t *picture = console_picture(game.console);
    for (int i = 0; i < SCREEN_PIXELS; i++) game.pixels[i] = game.colors[picture[i]];
    game.result = (Bytes){(const uint8_t *)game.pixels, sizeof game.pixels};
}

/* The result is what the game has written since the last call. */
void EXPORT(take_text)(void) {
    game.result = (Bytes){game.text, game.text_size};
    game.text_size = 0;
}
