#include "tools/cli/play/game.h"
#include "examine/symbols.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "examine/doctor/losses.h"
#include "platform/process.h"
#include "tools/cli/build/build_options.h"
#include "tools/cli/outputs.h"
#include "tools/cli/test/printout.h"
#include "tools/host/file.h"

enum { PROGRESS_FRAMES = 256 };

const Option game_options[] = {
    {"input", 0, "SCRIPT", "press buttons from lines of 'FRAME PAD1 [PAD2]'"},
    {"region", 0, "ntsc|pal", "the console to be (default: as the header says, else ntsc)"},
    {"palette", 0, "PAL", "take the colours from a 192- or 1536-byte .pal file"},
    {"random-state", 0, "SEED", "wake up with random memory and banks, as a real console does"},
    {0}};

/* A name that does not say is judged by its content: ROMs, and archives of them, are not text. */
bool game_is_source(const char *path, Arena scratch) {
    if (path_has_extension(path, ".nes")) return false;
    if (path_is_module(path)) return true;
    Bytes content;
    return !file_reader().read(NULL, &scratch, path, CARTRIDGE_MOST_BYTES, &content) && content.size &&
           !memchr(content.data, 0, content.size);
}

void game_take_build(Arena *arena, Game *game, const Compiled *compiled, const Sources *sources) {
    DebugInfo debug = image_debug_info(&compiled->image, sources);
    debug_mark_helpers(&debug, &compiled->image, compiled->stops);
    game->debug = arena_copy(arena, &debug, 1, sizeof debug);
    const DebugRequest *request = &compiled->stops->request;
    if (request->has_stops || request->variables) game->symbols = debug_symbols(&compiled->image, compiled->stops);
}

/* Returns an exit status. */
static int load_rom(Invocation *invocation, DebugRequest request, Game *game, Bytes *rom) {
    if (!game_is_source(game->path, *invocation->arena)) {
        watch_add(invocation->arena, &game->sources, game->path);
        return file_read(invocation->diags, game->path, CARTRIDGE_MOST_BYTES, rom) ? STATUS_DONE
                                                                                   : command_report(invocation->diags);
    }
    Build build;
    int status = build_source(invocation, game->path, (BuildExtras){.debug = request}, &build);
    game->sources = build.files;
    if (status) return status;
    game_take_build(invocation->arena, game, &build.compiled, invocation->diags->sources);
    *rom = build.rom;
    return STATUS_DONE;
}

static bool load_input(Invocation *invocation, Game *game) {
    const char *path = option_value(invocation, "input", NULL);
    Bytes text;
    return !path || (file_read(invocation->diags, path, INPUT_SCRIPT_MOST_BYTES, &text) &&
                     input_script_parse(invocation->diags, path, text, &game->input));
}

static bool load_colors(Invocation *invocation, Game *game) {
    bool is_pal = game->cartridge.tv_system == TV_PAL;
    const char *path = option_value(invocation, "palette", NULL);
    MasterPalette master;
    Bytes content;
    if (!path)
        master = master_palette(is_pal ? PPU_2C07 : PPU_2C02);
    else if (!file_read(invocation->diags, path, MASTER_FILE_LIMIT_BYTES, &content) ||
             !master_palette_parse(invocation->diags, path, content, &master))
        return false;
    for (unsigned value = 0; value < MASTER_COLOR_COUNT; value++)
        game->colors[value] = master_pixel_color(&master, is_pal, value);
    return true;
}

static bool check_region(const Invocation *invocation) {
    const char *region = option_value(invocation, "region", "ntsc");
    if (!strcasecmp(region, "ntsc") || !strcasecmp(region, "pal")) return true;
    command_misuse(invocation, "'--region' is ntsc or pal, not '%s'", region);
    return false;
}

static bool read_seed(const Invocation *invocation, long *seed) {
    return option_integer(invocation, "random-state", 1, INT32_MAX, seed);
}

bool game_check_options(const Invocation *invocation) {
    return check_region(invocation) && read_seed(invocation, &(long){0}) &&
           build_options_read(invocation, "", &(CompileOptions){0});
}

bool game_take_rom(Invocation *invocation, Bytes rom, Game *game) {
    if (!cartridge_parse(invocation->diags, game->path, rom, &game->cartridge) || !load_input(invocation, game))
        return false;
    const char *region = option_value(invocation, "region", NULL);
    if (region) game->cartridge.tv_system = strcasecmp(region, "pal") ? TV_NTSC : TV_PAL;
    long seed = 0;
    read_seed(invocation, &seed);
    game->random_seed = (uint32_t)seed;
    return load_colors(invocation, game);
}

int game_load_for(Invocation *invocation, uint32_t default_frames, DebugRequest request, Game *game) {
    *game = (Game){.path = invocation->operands.items[0]};
    long frames = 0;
    if (!option_integer(invocation, "frames", 1, INT32_MAX, &frames) || !game_check_options(invocation))
        return STATUS_MISUSE;
    Bytes rom;
    int status = load_rom(invocation, request, game, &rom);
    if (status) return status;
    ARRAY_FOR (source, &game->sources.paths)
        if (!outputs_spare(invocation, *source)) return command_report(invocation->diags);
    game_take_rom(invocation, rom, game);
    game->frames = frames                               ? (uint32_t)frames
                   : game->cartridge.is_console_program ? CONSOLE_PROGRAM_MOST_FRAMES
                                                        : default_frames;
    return command_report(invocation->diags);
}

int game_load(Invocation *invocation, uint32_t default_frames, Game *game) {
    return game_load_for(invocation, default_frames, (DebugRequest){0}, game);
}

Console *game_power_on(Arena *arena, const Game *game) {
    Console *console = console_create(arena, &game->cartridge);
    if (!game->debug && !game->cartridge.is_console_program) console_ignore_halt(console);
    console_stop_at_failure(console, true);
    if (game->random_seed) console_wake_at_random(console, game->random_seed);
    return console;
}

void game_print_byte(void *stream, uint8_t byte) { putc(byte, (FILE *)stream); }

void game_report_losses(Diags *diags, const Game *game, const Console *console, uint32_t *told_count) {
    for (const LossStore *store; (store = console_loss(console, *told_count)); ++*told_count) {
        const LossKind *kind = loss_kind(store->value);
        if (!kind || !kind->is_told_by_run) continue;
        const Origin *origin = symbols_user_origin(game->debug, store->prg_offset);
        const char *message = string_format(diags->arena, "in frame %u: %s", store->frame, kind->what);
        Diag *diag = origin ? diag_add(diags, DIAG_WORK_LOST, origin->span, "%s", message)
                            : diag_add_file(diags, DIAG_WORK_LOST, game->path, "%s", message);
        diag_remedy(diag, "%s", doctor_rules[kind->rule].fix);
    }
}

void game_report_jam(Diags *diags, const Game *game, const Console *console) {
    uint16_t pc = console_registers(console).pc;
    Diag *diag =
        diag_add_file(diags, DIAG_CPU_JAMMED, game->path, "the CPU jammed at $%04X, on opcode $%02X, in frame %u", pc,
                      console_peek(console, pc), console_frames(console));
    diag_remedy(diag, "it ran into data: look for a wrong jump, vector or bank, or a stack that overflowed");
}

/* A console program's length is unknown, and its own text is on the terminal. */
static bool shows_progress(const Game *game, time_t start) {
    return !game->cartridge.is_console_program && time(NULL) - start > 1 && platform_is_terminal(stderr);
}

Playback game_start(Diags *diags, const Game *game, Console *console) {
    return (Playback){.diags = diags, .game = game, .console = console, .start = time(NULL)};
}

bool game_play_frame(Playback *playback) {
    const Game *game = playback->game;
    Input input = input_script_at(&game->input, playback->frame);
    ConsoleState state = console_state(playback->console);
    if (playback->frame == game->frames || state == CONSOLE_HALTED || (state == CONSOLE_JAMMED && !input.resets)) {
        if (playback->showed_progress) fputs("\r\x1B[K", stderr);
        if (state == CONSOLE_JAMMED) game_report_jam(playback->diags, game, playback->console);
        return false;
    }
    if (playback->frame % PROGRESS_FRAMES == 0 && shows_progress(game, playback->start)) {
        fprintf(stderr, "\rframe %u of %u (%.0f%%)", playback->frame, game->frames,
                100.0 * playback->frame / game->frames);
        playback->showed_progress = true;
    }
    input_apply(playback->console, input);
    console_run_frame(playback->console);
    playback->frame++;
    return true;
}

void game_play(Diags *diags, const Game *game, Console *console) {
    for (Playback playback = game_start(diags, game, console); game_play_frame(&playback);) continue;
}

void game_report_failure(Diags *diags, const Game *game, const Console *console) {
    if (game->cartridge.is_console_program || console_state(console) != CONSOLE_HALTED || !console_exit_status(console))
        return;
    /* A console has one observer, and that was not listening. A second run is the same. */
    Text printout = {.arena = diags->arena};
    Console *again = game_power_on(diags->arena, game);
    printout_listen(&printout, again);
    game_play(diags, game, again);
    Diag *diag = diag_add_file(diags, DIAG_GAME_STOPPED, game->path, "the game stopped with status %u, in frame %u",
                               console_exit_status(console), console_frames(console));
    printout_note_end(diags, diag, &printout);
    diag_remedy(diag, "mend what stopped it; nothing after that was examined");
}

bool game_is_waiting(const Game *game, const Console *console) {
    const DebugInstruction *instruction =
        symbols_instruction(game->debug, console_prg_offset(console, console_registers(console).pc));
    return !game->debug || (instruction && instruction->is_idle);
}
