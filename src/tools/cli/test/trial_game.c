/* Plays the steps of a game test. */
#include <stdio.h>

#include "base/path.h"
#include "console/saved_game.h"
#include "tools/cli/art/picture_options.h"
#include "tools/cli/play/capture.h"
#include "tools/cli/test/trial.h"
#include "tools/host/file.h"

static bool play_frame(Trial *trial, const TestStep *step, Input input) {
    input_apply(trial->console, input);
    if (console_run_frame(trial->console) == CONSOLE_RUNNING) return true;
    trial_report_stop(trial, step->span);
    return false;
}

static bool hold(Trial *trial, const TestStep *step, Input input, uint32_t frames) {
    for (uint32_t frame = 0; frame < frames; frame++)
        if (!play_frame(trial, step, input)) return false;
    return true;
}

static bool play_recording(Trial *trial, const TestStep *step) {
    Diags *diags = trial->invocation->diags;
    Bytes content;
    InputScript script;
    if (!file_read(diags, step->name, INPUT_SCRIPT_MOST_BYTES, &content) ||
        !input_script_parse(diags, step->name, content, &script))
        return false;
    uint32_t frames = script.count ? ARRAY_LAST(&script).frame + 1 : 0;
    if (frames > TEST_MOST_FRAMES) {
        diag_remedy(diag_add(diags, DIAG_TEST_SCRIPT, step->span, "the recording is longer than an hour"),
                    "cut it to %d frames", TEST_MOST_FRAMES);
        return false;
    }
    for (uint32_t frame = 0; frame < frames; frame++)
        if (!play_frame(trial, step, input_script_at(&script, frame))) return false;
    return true;
}

static bool expect(Trial *trial, const TestStep *step) {
    bool is_true;
    for (uint32_t waited = 0; trial_judge(trial, step, &is_true); waited++) {
        if (is_true) return true;
        if (waited == step->frames) {
            trial_report_false(trial, step, waited);
            return step->kind == STEP_EXPECT;
        }
        if (!play_frame(trial, step, (Input){0})) return false;
    }
    return false;
}

/* The file is only read. */
static bool start_from_save(Trial *trial, const TestStep *step) {
    Diags *diags = trial->invocation->diags;
    Bytes save;
    if (!save_is_kept(trial->console)) {
        diag_remedy(diag_add(diags, DIAG_TEST_SCRIPT, step->span, "this game keeps no save"),
                    "take the line out, or mark a variable [saved]");
        return false;
    }
    if (file_read(diags, step->name, SAVE_MOST_BYTES, &save) && save_restore(diags, step->name, save, trial->console))
        return true;
    diag_note(ARRAY_LAST(&diags->list), step->span, "the test names it here");
    diag_remedy(ARRAY_LAST(&diags->list), "make one with 'nespas run GAME --save FILE'");
    return false;
}

/* Indexed by colour number where it can be, so that it outlives a change of the RGB palette. */
static bool write_screen(const Trial *trial, const char *path) {
    Arena *arena = trial->invocation->arena;
    const uint16_t *screen = console_picture(trial->console);
    uint8_t *numbers = ARENA_ARRAY(arena, uint8_t, SCREEN_PIXELS);
    bool has_emphasis = false;
    for (int i = 0; i < SCREEN_PIXELS; i++) {
        numbers[i] = (uint8_t)screen[i];
        has_emphasis |= screen[i] >= NES_COLOR_COUNT;
    }
    const Rgb *colors = trial->game.colors;
    return file_write(
        trial->invocation->diags, path,
        has_emphasis ? capture_screenshot(arena, colors, trial->console)
                     : png_encode_indexed(arena, SCREEN_WIDTH, SCREEN_HEIGHT, numbers, colors, NES_COLOR_COUNT, false));
}

/* Says how the screen differs from the picture, or gives NULL. */
static const char *screen_difference(const Trial *trial, const Picture *picture) {
    Arena *arena = trial->invocation->arena;
    if (picture->width != SCREEN_WIDTH || picture->height != SCREEN_HEIGHT)
        return string_format(arena, "the picture is %ux%u, and the screen 256x240", picture->width, picture->height);
    const uint16_t *screen = console_picture(trial->console);
    int count = 0, left = SCREEN_WIDTH, right = 0, top = SCREEN_HEIGHT, bottom = 0;
    for (int i = 0; i < SCREEN_PIXELS; i++) {
        if (rgba_color(picture->pixels[i]) == trial->game.colors[screen[i]] ||
            (picture->palette_count == NES_COLOR_COUNT && picture->numbers[i] == screen[i]))
            continue;
        count++;
        left = MIN(left, i % SCREEN_WIDTH);
        right = MAX(right, i % SCREEN_WIDTH);
        top = MIN(top, i / SCREEN_WIDTH);
        bottom = i / SCREEN_WIDTH;
    }
    return count ? string_format(arena, "the screen differs in %d pixel%s, from (%d, %d) to (%d, %d)", count,
                                 count == 1 ? "" : "s", left, top, right, bottom)
                 : NULL;
}

static bool expect_screen(const Trial *trial, const TestStep *step) {
    Invocation *invocation = trial->invocation;
    const char *difference = "the picture does not exist yet";
    if (file_exists(step->name)) {
        Picture picture;
        if (!read_png_file(invocation, step->name, &picture)) return false;
        difference = screen_difference(trial, &picture);
    }
    if (!difference) return true;
    if (option_given(invocation, "update")) {
        if (!write_screen(trial, step->name)) return false;
        printf("wrote %s\n", step->name);
        return true;
    }
    const char *actual = path_with_extension(invocation->arena, step->name, ".actual.png");
    diag_remedy(diag_add(invocation->diags, DIAG_TEST_FAILED, step->span, "%s", difference),
                "look at %s; if that is right, run 'nespas test --update'", actual);
    return write_screen(trial, actual);
}

/* Says whether the test can go on. A failed expectation lets it, so that one run shows them all. */
static bool take_step(Trial *trial, const TestStep *step) {
    Input input = {.pads = {step->pads[0], step->pads[1]}};
    switch (step->kind) {
    case STEP_HOLD: return hold(trial, step, input, step->frames);
    case STEP_PRESS: return hold(trial, step, input, step->frames) && hold(trial, step, (Input){0}, step->frames);
    case STEP_PLAY: return play_recording(trial, step);
    case STEP_RESET: return play_frame(trial, step, (Input){.resets = true});
    case STEP_EXPECT:
    case STEP_UNTIL: return expect(trial, step);
    case STEP_SET: return trial_set(trial, step);
    case STEP_SCREEN: return expect_screen(trial, step);
    }
    return false;
}

bool trial_run_game(Trial *trial) {
    Invocation *invocation = trial->invocation;
    Bytes content;
    TestScript script;
    if (!file_read(invocation->diags, trial->path, TEST_SCRIPT_MOST_BYTES, &content) ||
        !test_script_parse(invocation->diags, trial->path, content, &script))
        return false;
    ARRAY_PUSH(invocation->arena, &invocation->operands, script.game.items[0]);
    if (command_parse(invocation, (int)script.game.count, script.game.items) != STATUS_DONE) return false;
    if (invocation->operands.count > 1) {
        diag_remedy(diag_add_file(invocation->diags, DIAG_TEST_SCRIPT, trial->path, "'%s' after the game is not a flag",
                                  invocation->operands.items[1]),
                    "put a file name that has spaces in double quotes");
        return false;
    }
    if (!trial_start(trial, trial_request(invocation->arena, &script)) ||
        (script.save.name && !start_from_save(trial, &script.save)))
        return false;
    bool has_passed = true;
    ARRAY_FOR (step, &script.steps) has_passed = has_passed && take_step(trial, step);
    game_report_losses(invocation->diags, &trial->game, trial->console, &(uint32_t){0});
    return has_passed && !invocation->diags->error_count;
}
