/* nespas run. */
#include <stdio.h>

#include "tools/cli/build/build_options.h"
#include "tools/cli/outputs.h"
#include "tools/cli/play/capture.h"
#include "tools/cli/play/play.h"
#include "tools/host/file.h"
#include "tools/host/save.h"

static const Option options[] = {
    {"frames", 0, "N", "run this many frames with no window, as fast as possible"},
    {"watch", 'w', NULL, "rebuild whenever one of the game's files is saved, and keep your place"},
    {"record", 0, "SCRIPT", "write what is played in the window as an input script"},
    {"save", 0, "FILE", "keep the saved game here (default in a window: FILE.sav)"},
    {"scale", 0, "N", "the window's size, in screen pixels to a pixel"},
    {"fullscreen", 0, NULL, "start in full screen"},
    {0}};

static int run_without_window(Invocation *invocation, const Game *game) {
    Diags *diags = invocation->diags;
    Console *console = game_power_on(invocation->arena, game);
    console_stop_at_failure(console, false);
    const char *save_path = option_value(invocation, "save", NULL);
    if (save_path && !save_load(diags, save_path, console)) return command_report(diags);
    console_observe(console, (Observer){.context = stdout, .text = game_print_byte});
    Capture capture;
    capture_start(&capture, invocation, game, console);
    for (Playback playback = game_start(diags, game, console); game_play_frame(&playback);)
        capture_frame(&capture, console);
    fflush(stdout);
    game_report_losses(diags, game, console, &(uint32_t){0});
    capture_finish(&capture, console);
    Bytes save = save_extract(invocation->arena, console);
    if (save_path && save.size) file_write(diags, save_path, save);
    if (game->cartridge.is_console_program && console_state(console) == CONSOLE_RUNNING)
        diag_remedy(diag_add_file(diags, DIAG_NEVER_HALTED, game->path, "the program was still running after %u frames",
                                  game->frames),
                    "look for an endless loop, or allow it more with --frames");
    int status = command_report(diags);
    return status ? status : console_exit_status(console);
}

/* With --watch, a build that fails and a run that needs no window are both done again after the next save. */
static int run_editions(Invocation *invocation, Edition editions[2]) {
    for (Edition *edition = editions;; edition_release(edition)) {
        edition_load(edition, invocation);
        int status = edition->status;
        if (!status && !option_given(invocation, "frames") && !edition->game.cartridge.is_console_program)
            return play_in_window(invocation, editions);
        if (!status) status = run_without_window(&edition->invocation, &edition->game);
        if (!option_given(invocation, "watch") ||
            (edition->status == STATUS_MISUSE && edition->game.sources.paths.count <= 1))
            return status;
        fputs("nespas: waiting for a change\n", stderr);
        watch_wait(&edition->game.sources);
    }
}

static int run(Invocation *invocation) {
    if (capture_check_options(invocation)) return STATUS_MISUSE;
    if (option_given(invocation, "record") && option_given(invocation, "frames"))
        return command_misuse(invocation, "'--record' needs the window, which '--frames' turns off");
    /* Else an hour's play could end with nowhere to keep it. */
    if (!outputs_can_be_written(invocation)) return STATUS_MISUSE;
    Edition *editions = ARENA_ARRAY(invocation->arena, Edition, 2);
    int status = run_editions(invocation, editions);
    for (int i = 0; i < 2; i++) edition_release(&editions[i]);
    return status;
}

const Command run_command = {
    .name = "run",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Play a ROM or a source file on the built-in console",
    .example = "nespas run game.pas --watch\n"
               "  nespas run game.pas --frames 600 --input demo.txt --gif demo.gif\n\n"
               "Keys:\n"
               "  Arrows move, X is A, Z is B, Enter is Start, right Shift is Select. Pad 2: WASD, H, G, Y, T.\n"
               "  P pauses, N steps a frame, Tab fast-forwards, R rewinds, F5 resets, F6 starts afresh, F11 is full\n"
               "  screen, F12 takes a screenshot, Esc quits.",
    .options = {options, game_options, capture_options, build_options},
    .run = run,
};
