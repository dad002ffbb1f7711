/* nespas inspect. */
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "assets/art/formats/png.h"
#include "base/path.h"
#include "examine/inspector/inspector.h"
#include "tools/cli/build/build_options.h"
#include "tools/cli/play/game.h"
#include "tools/host/file.h"

enum { DEFAULT_FRAMES = 60 };

static const Option options[] = {{"output", 'o', "PNG", "the picture to write"},
                                 {"frames", 0, "N", "how many frames to run first (default: 60)"},
                                 {0}};

/* The sheet's font is ASCII, so letters lose their accents. */
static const char *title_of(Arena *arena, const char *path) {
    const char *name = string_printable(arena, path_name(path), strlen(path_name(path)));
    uint8_t *plain;
    utf8proc_map((const uint8_t *)name, 0, &plain, UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK);
    const char *title = string_format(arena, "%.60s", plain ? (const char *)plain : name);
    free(plain);
    return title;
}

static int run(Invocation *invocation) {
    Arena *arena = invocation->arena;
    const char *output = option_value(invocation, "output", NULL);
    if (!output) return command_misuse(invocation, "it needs -o PNG, the picture to write");
    Game game;
    int status = game_load(invocation, DEFAULT_FRAMES, &game);
    if (status) return status;
    Console *console = game_power_on(arena, &game);
    Inspector *inspector = inspector_attach(arena, console);
    for (Playback playback = game_start(invocation->diags, &game, console); game_play_frame(&playback);)
        inspector_end_frame(inspector);
    game_report_failure(invocation->diags, &game, console);
    Canvas sheet = inspector_draw(arena, inspector, game.colors, title_of(arena, game.path));
    file_write(invocation->diags, output,
               png_encode_rgb(arena, (uint32_t)sheet.width, (uint32_t)sheet.height, sheet.pixels));
    return STATUS_DONE;
}

const Command inspect_command = {
    .name = "inspect",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw what the PPU holds, and when it was written",
    .example = "nespas inspect game.pas --frames 120 -o inside.png",
    .options = {options, game_options, build_options},
    .run = run,
};
