#include "tools/cli/test/trial.h"

#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "tools/cli/test/printout.h"
#include "tools/host/file.h"

bool trial_start(Trial *trial, DebugRequest request) {
    if (game_load_for(trial->invocation, TEST_MOST_FRAMES, request, &trial->game) != STATUS_DONE) return false;
    trial->console = game_power_on(trial->invocation->arena, &trial->game);
    trial->output = (Text){.arena = trial->invocation->arena};
    printout_listen(&trial->output, trial->console);
    return true;
}

void trial_report_stop(Trial *trial, Span span) {
    Diags *diags = trial->invocation->diags;
    if (console_state(trial->console) == CONSOLE_JAMMED) {
        game_report_jam(diags, &trial->game, trial->console);
        return;
    }
    Diag *diag = diag_add(diags, DIAG_TEST_FAILED, span, "the program stopped with status %u",
                          console_exit_status(trial->console));
    diag->path = trial->path;
    printout_note_end(diags, diag, &trial->output);
}

static bool lines_are_equal(const Sources *sources, uint32_t first, uint32_t second, uint32_t number) {
    Span a = sources_line(sources, first, number), b = sources_line(sources, second, number);
    return a.end - a.start == b.end - b.start &&
           !memcmp(sources_file(sources, first)->chars + a.start, sources_file(sources, second)->chars + b.start,
                   a.end - a.start);
}

static bool compare_output(Trial *trial, const char *path) {
    Diags *diags = trial->invocation->diags;
    Bytes content;
    if (!file_read(diags, path, PRINTOUT_MOST_BYTES, &content)) return false;
    uint32_t expected = sources_add(diags->sources, path, content);
    uint32_t actual = sources_add(diags->sources, "output", text_bytes(&trial->output));
    uint32_t expected_count = printout_line_count(diags->sources, expected),
             actual_count = printout_line_count(diags->sources, actual);
    uint32_t line = 1;
    while (line <= MIN(expected_count, actual_count) && lines_are_equal(diags->sources, expected, actual, line)) line++;
    if (line > MAX(expected_count, actual_count)) return true;
    if (option_given(trial->invocation, "update")) {
        if (!file_write(diags, path, text_bytes(&trial->output))) return false;
        printf("wrote %s\n", path);
        return true;
    }
    Span span = line <= expected_count ? sources_line(diags->sources, expected, line) : (Span){0};
    Diag *diag = line > actual_count ? diag_add(diags, DIAG_TEST_FAILED, span, "the program ended without this line")
                                     : diag_add(diags, DIAG_TEST_FAILED, span, "the program's line %u is '%s'%s", line,
                                                printout_line(diags, actual, line),
                                                line > expected_count ? ", after all that was expected" : "");
    diag->path = path;
    diag_remedy(diag, "if the program is right, run 'nespas test --update'");
    return false;
}

bool trial_run_program(Trial *trial) {
    Diags *diags = trial->invocation->diags;
    ARRAY_PUSH(diags->arena, &trial->invocation->operands, trial->path);
    if (!trial_start(trial, (DebugRequest){0})) return false;
    game_play(diags, &trial->game, trial->console);
    if (console_state(trial->console) == CONSOLE_JAMMED) return false;
    if (console_state(trial->console) == CONSOLE_RUNNING) {
        diag_remedy(diag_add_file(diags, DIAG_NEVER_HALTED, trial->path, "the test was still running after %u frames",
                                  trial->game.frames),
                    trial->game.cartridge.is_console_program
                        ? "look for an endless loop"
                        : "end it with 'halt', or test the game from a .test file that names it");
        return false;
    }
    if (console_exit_status(trial->console)) {
        trial_report_stop(trial, (Span){0});
        return false;
    }
    const char *expected = path_with_extension(diags->arena, trial->path, ".out");
    if (!file_exists(expected)) expected = path_with_extension(diags->arena, trial->path, ".OUT");
    return !file_exists(expected) || compare_output(trial, expected);
}
