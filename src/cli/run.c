/* nespas run. */
#include <stdio.h>

#include "cli/capture.h"
#include "host/file.h"
#include "host/save.h"

/* An hour of the console's time. */
enum { CONSOLE_PROGRAM_MOST_FRAMES = 216000 };

static const Option options[] = {
    {"frames", 0, "N", "run this many frames with no window, as fast as possible"},
    {"save", 0, "FILE", "keep the saved game here (default: beside the game, and only with a window)"},
    {0}};

static void print_byte(void *context, uint8_t byte) { putc(byte, (FILE *)context); }
static void after_frame(void *capture, Console *console) { capture_frame(capture, console); }

static int run_without_window(Invocation *invocation, const Game *game) {
    Diags *diags = invocation->diags;
    Console *console = game_power_on(invocation->arena, game);
    const char *save_path = option_value(invocation, "save", NULL);
    if (save_path && !save_load(diags, save_path, console)) return STATUS_DONE;
    console_observe(console, (Observer){.context = stdout, .text = print_byte});
    Capture capture;
    capture_start(&capture, invocation, game, console);
    game_play(diags, game, console, after_frame, &capture);
    fflush(stdout);
    capture_finish(&capture, console);
    Bytes save = save_extract(invocation->arena, console);
    if (save_path && save.size) file_write(diags, save_path, save);
    if (game->cartridge.is_console_program && console_state(console) == CONSOLE_RUNNING)
        diag_remedy(diag_add_file(diags, DIAG_NEVER_HALTED, game->path, "the program was still running after %u frames",
                                  game->frames),
                    "look for an endless loop, or allow it more with --frames");
    return console_exit_status(console);
}

static int run(Invocation *invocation) {
    Game game = {.frames = CONSOLE_PROGRAM_MOST_FRAMES};
    int status = capture_check_options(invocation);
    if (!status) status = game_load(invocation, &game);
    if (status) return status;
    return run_without_window(invocation, &game);
}

const Command run_command = {
    .name = "run",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Play a ROM or a source file on the built-in console",
    .example = "nespas run game.pas --frames 600 --input demo.txt --gif demo.gif",
    .options = {options, game_options, capture_options},
    .run = run,
};
