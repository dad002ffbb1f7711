#include "tools/cli/play/play.h"

#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "tools/cli/play/capture.h"
#include "tools/cli/play/journal.h"
#include "tools/host/file.h"
#include "tools/host/save.h"
#include "tools/host/window.h"

enum {
    FAST_FORWARD_FRAMES = 8,
    REWIND_FRAMES = 2,
    TURNS_BETWEEN_LOOKS = 6,
    TURNS_BETWEEN_SAVES = 120,
    LARGEST_SCALE = 16,
    SCRATCH_MEBIBYTES = 16
};

/* From one power-on to the next. It has an arena of its own, since its history is large. */
typedef struct {
    Arena *arena;
    Journal journal;
    Bytes first_save; /* What the cartridge held at power-on. */
    uint32_t told_losses;
} Sitting;

typedef struct {
    Invocation *invocation;
    Edition *playing, *spare; /* After a failed build, the spare one knows which files to watch. */
    Sitting sitting;
    Console *console; /* The sitting's. */
    Window *window;
    Capture capture;
    const char *save_path; /* NULL if nothing is kept. */
    Text saved;            /* The file is written when the cartridge holds something else. */
    Arena scratch;
    const char *rewind_note; /* For the title, while the key is held. */
    bool is_paused, wants_reset, cannot_save;
} Play;

static void show_title(const Play *play) {
    Arena scratch = play->scratch;
    const char *path = play->playing->game.path;
    window_set_title(play->window,
                     string_format(&scratch, "%s - nespas%s%s%s", string_printable(&scratch, path, strlen(path)),
                                   play->rewind_note ? play->rewind_note
                                   : play->is_paused ? " (paused)"
                                                     : "",
                                   play->spare->status ? " (build failed)" : "",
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

/* Going back in time, or replaying on a new build, does not undo what is in the save file. */
static void accept_save(Play *play) {
    Arena scratch = play->scratch;
    Bytes save = save_extract(&scratch, play->console);
    play->saved.length = 0;
    if (save.size) text_append(&play->saved, save.data, save.size);
}

static void print_new_text(void *context, uint8_t byte) {
    const Play *play = context;
    if (!history_is_repeating(play->sitting.journal.history)) putchar(byte);
}

static void end_sitting(Sitting *sitting) {
    Arena arena = *sitting->arena;
    arena_destroy(&arena);
}

/* A sitting that goes on from `old` starts with the save that `old` started with. Gives false, having printed why, if
 * the saved game does not fit. */
static bool power_on(Play *play, Edition *edition, const Sitting *old) {
    Arena own = arena_split(play->invocation->arena), *arena = ARENA_NEW(&own, Arena);
    *arena = own;
    Console *console = game_power_on(arena, &edition->game);
    console_stop_at_failure(console, false);
    console_observe(console, (Observer){.context = play, .text = print_new_text});
    Diags *diags = edition->invocation.diags;
    bool fits = old ? !old->first_save.size || !save_is_kept(console) ||
                          save_restore(diags, play->save_path, old->first_save, console)
                    : !play->save_path || save_load(diags, play->save_path, console);
    Sitting sitting = {arena, journal_start(arena, console),
                       play->save_path ? save_extract(arena, console) : (Bytes){0}, 0};
    if (!fits) {
        edition->status = command_report(diags);
        end_sitting(&sitting);
        return false;
    }
    play->sitting = sitting;
    play->console = console;
    return true;
}

static void start_afresh(Play *play) {
    keep_save(play, true);
    command_report(play->invocation->diags);
    Sitting old = play->sitting;
    if (!play->cannot_save && power_on(play, play->playing, NULL)) end_sitting(&old);
    show_title(play);
}

static void rebuild(Play *play) {
    keep_save(play, true);
    command_report(play->invocation->diags);
    edition_release(play->spare);
    edition_load(play->spare, play->invocation);
    Sitting old = play->sitting;
    if (play->spare->status || !power_on(play, play->spare, &old)) {
        fputs("nespas: the last good build is still running\n", stderr);
    } else {
        Edition *previous = play->playing;
        play->playing = play->spare;
        play->spare = previous;
        edition_release(previous);
        journal_replay(&play->sitting.journal, &old.journal);
        end_sitting(&old);
        if (!play->cannot_save) accept_save(play);
        fflush(stdout);
        fprintf(stderr, "nespas: rebuilt, and back at frame %u (F6 starts afresh)\n",
                play->sitting.journal.frames.count);
    }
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
    Input scripted = input_script_at(&game->input, play->sitting.journal.frames.count);
    FrameInput input = {{scripted.pads[0] | controls->pads[0], scripted.pads[1] | controls->pads[1]},
                        scripted.resets || play->wants_reset};
    play->wants_reset = false;
    if (console_state(play->console) != CONSOLE_RUNNING && !input.resets) return;
    if (journal_play(&play->sitting.journal, input) == CONSOLE_JAMMED) {
        game_report_jam(play->invocation->diags, game, play->console);
        command_report(play->invocation->diags);
    }
    if (console_loss(play->console, play->sitting.told_losses)) {
        game_report_losses(play->invocation->diags, game, play->console, &play->sitting.told_losses);
        command_report(play->invocation->diags);
    }
    if (input.resets || console_state(play->console) != CONSOLE_RUNNING) show_title(play);
    capture_frame(&play->capture, play->console);
    fflush(stdout);
}

/* Gives the note for the title. */
static const char *rewind_frames(Play *play, uint32_t frames) {
    keep_save(play, false);
    bool has_moved = journal_rewind(&play->sitting.journal, frames);
    if (!play->cannot_save) accept_save(play);
    return has_moved ? " (rewinding)" : " (as far back as it goes)";
}

static void take_turn(Play *play, const Controls *controls) {
    play->wants_reset |= controls->resets;
    if (controls->toggles_pause || controls->steps) {
        play->is_paused = controls->steps || !play->is_paused;
        show_title(play);
    }
    if (controls->starts_afresh) start_afresh(play);
    int speed = controls->fast_forwards ? FAST_FORWARD_FRAMES : 1;
    const char *note =
        controls->rewinds ? rewind_frames(play, (uint32_t)(play->is_paused ? speed : speed * REWIND_FRAMES)) : NULL;
    if (play->rewind_note != note) {
        play->rewind_note = note;
        show_title(play);
    }
    int frames = controls->rewinds ? 0 : play->is_paused ? controls->steps : speed;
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
    text_printf(&text, "# Replay with --frames %u\n", MAX(play->sitting.journal.frames.count, 1));
    InputScript script = journal_script(play->invocation->arena, &play->sitting.journal);
    input_script_format(&text, &script);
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
    if (!power_on(&play, play.playing, NULL)) return play.playing->status;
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
