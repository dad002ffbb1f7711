#include "tools/cli/play/play.h"

#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "tools/cli/play/capture.h"
#include "tools/host/file.h"
#include "tools/host/save.h"
#include "tools/host/window.h"

enum {
    FAST_FORWARD_FRAMES = 8,
    TURNS_BETWEEN_LOOKS = 6,
    TURNS_BETWEEN_SAVES = 120,
    LARGEST_SCALE = 16,
    SCRATCH_MEBIBYTES = 16
};

typedef struct {
    Invocation *invocation;
    Edition *playing, *spare; /* After a failed build, the spare one knows which files to watch. */
    Console *console;
    Window *window;
    Capture capture;
    InputScript recording;
    uint32_t frame;
    const char *save_path; /* NULL if nothing is kept. */
    Text saved;
    Arena scratch;
    bool is_paused, wants_reset, cannot_save;
} Play;

static void show_title(const Play *play) {
    Arena scratch = play->scratch;
    const char *path = play->playing->game.path;
    window_set_title(play->window,
                     string_format(&scratch, "%s - nespas%s%s%s", string_printable(&scratch, path, strlen(path)),
                                   play->is_paused ? " (paused)" : "", play->spare->status ? " (build failed)" : "",
                                   console_state(play->console) == CONSOLE_JAMMED ? " (jammed)" : ""));
}

/* A write that fails is tried again each time, but reported only at first and at the end. */
static void keep_save(Play *play, bool is_last_chance) {
    if (!play->save_path) return;
    Arena scratch = play->scratch;
    Bytes save = save_extract(&scratch, play->console);
    if (!save.size || (save.size == play->saved.length && !memcmp(save.data, play->saved.chars, save.size))) return;
    Diags passing = {.arena = &scratch, .sources = play->invocation->diags->sources};
    bool failed_before = play->cannot_save;
    play->cannot_save = !file_write(is_last_chance ? play->invocation->diags : &passing, play->save_path, save);
    if (!failed_before) command_report(&passing);
    if (play->cannot_save) return;
    play->saved.length = 0;
    text_append(&play->saved, save.data, save.size);
}

/* Returns NULL, having printed why, if the saved game does not fit. */
static Console *power_on(Play *play, Edition *edition) {
    Console *console = game_power_on(edition->invocation.arena, &edition->game);
    console_stop_at_failure(console, false);
    console_observe(console, (Observer){.context = stdout, .text = game_print_byte});
    if (!play->save_path || save_load(edition->invocation.diags, play->save_path, console)) return console;
    edition->status = command_report(edition->invocation.diags);
    return NULL;
}

static void rebuild(Play *play) {
    keep_save(play, true);
    command_report(play->invocation->diags);
    edition_release(play->spare);
    edition_load(play->spare, play->invocation);
    Console *console = play->spare->status ? NULL : power_on(play, play->spare);
    if (console) {
        Edition *old = play->playing;
        play->playing = play->spare;
        play->spare = old;
        edition_release(old);
        play->console = console;
        play->frame = play->recording.count = 0;
    }
    fputs(console ? "nespas: rebuilt and restarted\n" : "nespas: the last good build is still running\n", stderr);
    show_title(play);
}

static void take_screenshot(Play *play) {
    Arena scratch = play->scratch;
    const Game *game = &play->playing->game;
    const char *path = NULL;
    for (int number = 1; !path || file_exists(path); number++)
        path = path_with_extension(&scratch, game->path, string_format(&scratch, "-%d.png", number));
    if (file_write(play->invocation->diags, path, capture_screenshot(&scratch, game->colors, play->console)))
        fprintf(stderr, "nespas: saved %s\n", path);
    command_report(play->invocation->diags);
}

static void run_frame(Play *play, const Controls *controls) {
    const Game *game = &play->playing->game;
    Input input = input_script_at(&game->input, play->frame);
    for (int pad = 0; pad < 2; pad++) input.pads[pad] |= controls->pads[pad];
    input.resets |= play->wants_reset;
    play->wants_reset = false;
    if (console_state(play->console) != CONSOLE_RUNNING && !input.resets) return;
    play->frame++;
    if (option_given(play->invocation, "record")) input_script_record(play->invocation->arena, &play->recording, input);
    input_apply(play->console, input);
    if (console_run_frame(play->console) == CONSOLE_JAMMED) {
        game_report_jam(play->invocation->diags, game, play->console);
        command_report(play->invocation->diags);
    }
    if (input.resets || console_state(play->console) != CONSOLE_RUNNING) show_title(play);
    capture_frame(&play->capture, play->console);
    fflush(stdout);
}

static void take_turn(Play *play, const Controls *controls) {
    play->wants_reset |= controls->resets;
    if (controls->toggles_pause || controls->steps) {
        play->is_paused = controls->steps || !play->is_paused;
        show_title(play);
    }
    int frames = play->is_paused ? controls->steps : controls->fast_forwards ? FAST_FORWARD_FRAMES : 1;
    for (int i = 0; i < frames; i++) run_frame(play, controls);
    if (frames && !play->is_paused && console_state(play->console) == CONSOLE_RUNNING) {
        double stretch = window_play(play->window, console_sound(play->console));
        /* A recording must keep the true rate. */
        if (!option_given(play->invocation, "wav")) console_stretch_sound(play->console, stretch);
    }
    if (controls->takes_screenshot) take_screenshot(play);
    window_show(play->window, console_picture(play->console), play->playing->game.colors);
    window_wait(play->window, console_frame_rate(play->console));
}

static void play_until_quit(Play *play) {
    bool watches = option_given(play->invocation, "watch");
    for (uint32_t turn = 1; watches || console_state(play->console) != CONSOLE_HALTED; turn++) {
        Controls controls = window_poll(play->window);
        if (controls.quits) return;
        take_turn(play, &controls);
        if (turn % TURNS_BETWEEN_SAVES == 0) keep_save(play, false);
        Edition *latest = play->spare->status ? play->spare : play->playing;
        if (watches && turn % TURNS_BETWEEN_LOOKS == 0 && watch_has_settled_change(&latest->game.sources))
            rebuild(play);
    }
}

static void write_recording(const Play *play, const char *path) {
    Text text = {.arena = play->invocation->arena};
    text_printf(&text, "# Replay with --frames %u\n", MAX(play->frame, 1));
    input_script_format(&text, &play->recording);
    file_write(play->invocation->diags, path, text_bytes(&text));
}

int play_in_window(Invocation *invocation, Edition editions[2]) {
    long scale = 0;
    if (!option_integer(invocation, "scale", 1, LARGEST_SCALE, &scale)) return STATUS_MISUSE;
    Play play = {
        .invocation = invocation, .playing = &editions[0], .spare = &editions[1], .saved.arena = invocation->arena};
    /* A script replays from a cartridge with nothing saved. */
    bool is_scripted = option_given(invocation, "record") || option_given(invocation, "input");
    play.save_path = option_value(
        invocation, "save", is_scripted ? NULL : path_with_extension(invocation->arena, editions[0].game.path, ".sav"));
    play.console = power_on(&play, play.playing);
    if (!play.console) return play.playing->status;
    play.window = window_open(invocation->arena, invocation->diags, (int)scale, option_given(invocation, "fullscreen"));
    if (!play.window) return STATUS_MISUSE;
    play.scratch = arena_create(MEBIBYTES(SCRATCH_MEBIBYTES));
    show_title(&play);
    capture_start(&play.capture, invocation, &play.playing->game, play.console);

    play_until_quit(&play);

    keep_save(&play, true);
    if (option_given(invocation, "record")) write_recording(&play, option_value(invocation, "record", NULL));
    capture_finish(&play.capture, play.console);
    window_close(play.window);
    arena_destroy(&play.scratch);
    return console_state(play.console) == CONSOLE_JAMMED ? STATUS_FAULT : console_exit_status(play.console);
}
