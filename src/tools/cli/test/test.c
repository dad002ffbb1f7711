/* nespas test. */
#include <stdio.h>

#include "base/path.h"
#include "tools/cli/build/build_options.h"
#include "tools/cli/test/trial.h"
#include "tools/scripts/test_files.h"

static const Option options[] = {
    {"update", 0, NULL, "make the expected pictures and .out files match what the programs do now"},
    {"region", 0, "ntsc|pal", "the console to be (default: as the header says, else ntsc)"},
    {0}};

/* Each test has the scratch arena to itself, so any number of them fit in memory. */
static bool passes(const Invocation *command_line, const char *path, Arena scratch) {
    Sources sources = {.arena = &scratch};
    Diags diags = {.arena = &scratch, .sources = &sources};
    Invocation invocation = {.command = command_line->command, .arena = &scratch, .diags = &diags};
    ARRAY_FOR (given, &command_line->options) ARRAY_PUSH(&scratch, &invocation.options, *given);
    Trial trial = {.invocation = &invocation, .path = path};
    bool has_passed = path_has_extension(path, ".test") ? trial_run_game(&trial) : trial_run_program(&trial);
    printf("%s %s\n", has_passed ? "ok  " : "FAIL", path);
    fflush(stdout);
    command_report(&diags);
    return has_passed;
}

static int run(Invocation *invocation) {
    if (!game_check_options(invocation)) return STATUS_MISUSE;
    TestFiles files = {0};
    if (!invocation->operands.count) test_files_find(invocation->diags, ".", &files);
    ARRAY_FOR (operand, &invocation->operands) test_files_find(invocation->diags, *operand, &files);
    if (invocation->diags->error_count) return STATUS_MISUSE;
    if (!files.count)
        return command_misuse(invocation,
                              "no tests found: call a test program NAME_test.pas, or a game test NAME.test");
    uint32_t failed = 0;
    ARRAY_FOR (path, &files) failed += !passes(invocation, *path, *invocation->arena);
    printf("\n%u passed, %u failed\n", files.count - failed, failed);
    return failed ? STATUS_FAULT : STATUS_DONE;
}

const Command test_command = {
    .name = "test",
    .operands = "[FILE|FOLDER...]",
    .most_operands = UINT32_MAX,
    .summary = "Run a project's tests: programs called NAME_test.pas, and game tests called NAME.test",
    .example = "nespas test tests/jump.test",
    .options = {options, build_options},
    .run = run,
};
