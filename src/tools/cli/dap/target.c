/* Builds a game for the debugger. Stops cost time and room, so if it then does not fit its ROM or its VBlank, it is
 * built again with fewer comforts. */
#include <string.h>

#include "base/diagnostics/diag_render.h"
#include "base/path.h"
#include "compiler/emit/emit.h"
#include "platform/files.h"
#include "tools/cli/build/build_options.h"
#include "tools/cli/dap/adapter_state.h"
#include "tools/cli/lsp_host.h"
#include "tools/host/file.h"
#include "tools/host/save.h"
#include "tools/lsp/workspace.h"

typedef enum { STOPS_EVERYWHERE, STOPS_NOT_IN_INTERRUPTS, STOPS_AT_BREAKPOINTS, STOPS_NOWHERE } Coverage;

typedef struct {
    Coverage coverage;
    bool allows_setting;
    const char *note;
} Comfort;

static const Comfort comforts[] = {
    {STOPS_EVERYWHERE, true, NULL},
    {STOPS_NOT_IN_INTERRUPTS, true,
     "Of the routines that run in VBlank or a split, only those with a breakpoint have stops."},
    {STOPS_EVERYWHERE, false, "Variables cannot be set."},
    {STOPS_AT_BREAKPOINTS, false, "Only the routines with a breakpoint have stops, and variables cannot be set."},
    {STOPS_NOWHERE, false, "No routine has stops: the game can be paused, and stepped by instructions."},
};
enum { REAL_TIMING_COMFORT = 3, TARGET_MEBIBYTES = 1024 };

typedef struct {
    const Adapter *adapter;
    Coverage coverage;
} Choice;

static bool wants_routine(const void *context, const Sources *sources, Span body, const char *name,
                          bool is_in_interrupt) {
    const Choice *choice = context;
    if (choice->coverage == STOPS_EVERYWHERE || (choice->coverage == STOPS_NOT_IN_INTERRUPTS && !is_in_interrupt))
        return true;
    return choice->coverage != STOPS_NOWHERE && adapter_has_breakpoint_in(choice->adapter, sources, body, name);
}

static const Command launch_command = {.name = "dap", .operands = "", .options = {game_options, build_options}};

static const char *absolute_path(Arena *arena, const char *folder, const char *path) {
    char working[PLATFORM_PATH_BYTES];
    if (!path_is_absolute(path) && folder) path = path_join(arena, folder, path);
    if (!path_is_absolute(path) && platform_working_folder(working)) path = path_join(arena, working, path);
    return path_normal(arena, path);
}

static void report(Adapter *adapter, Target *target) {
    Text text = {.arena = &target->arena};
    ARRAY_FOR (diag, &target->diags.list) diag_render(&text, &target->sources, *diag, false);
    if (text.length) adapter_output(adapter, "stderr", text.chars);
    ARRAY_FOR (diag, &target->diags.list) {
        if (adapter->refusal || diag_is_warning((*diag)->kind)) continue;
        Span span = (*diag)->span;
        if (span.file)
            adapter_refuse(adapter, "%s:%u: %s", path_name(sources_file(&target->sources, span.file)->path),
                           sources_line_number(&target->sources, span), (*diag)->message);
        else
            adapter_refuse(adapter, "%s: %s", path_name(target->game.path), (*diag)->message);
    }
}

static bool read_flags(Adapter *adapter, Target *target, json_t *arguments) {
    Arena *arena = &target->arena;
    json_t *flags = json_object_get(arguments, "args");
    ARRAY(char *) words = {0};
    ARRAY_PUSH(arena, &words, (char *)launch_command.name);
    for (size_t i = 0; i < json_array_size(flags); i++) {
        const char *word = json_string_value(json_array_get(flags, i));
        if (word) ARRAY_PUSH(arena, &words, (char *)string_format(arena, "%s", word));
    }
    const char *input = string_at(arguments, "input");
    if (input)
        ARRAY_PUSH(
            arena, &words,
            (char *)string_format(arena, "--input=%s", absolute_path(arena, string_at(arguments, "cwd"), input)));
    bool is_list = !flags || (json_is_array(flags) && words.count == json_array_size(flags) + 1 + !!input);
    if (is_list && command_parse(&target->invocation, (int)words.count, words.items) == STATUS_DONE &&
        !target->invocation.operands.count && !option_given(&target->invocation, "help") &&
        game_check_options(&target->invocation))
        return true;
    adapter_refuse(adapter,
                   "'args' must be a list of the flags of 'nespas build', or --region, --palette or --random-state");
    return false;
}

static void forget_messages(Target *target) {
    target->sources = (Sources){.arena = &target->arena};
    target->diags = (Diags){.arena = &target->arena, .sources = &target->sources};
}

/* As the language server does, it takes a unit for the program that uses it, and reads the program's `flags` file. */
static void find_program(Target *target, bool has_flags) {
    Workspace workspace;
    workspace_start(&workspace, lsp_host_create(&target->arena), &target->arena);
    target->game.path = workspace_find_program(&workspace, &target->arena, target->game.path);
    build_options_read(&target->invocation, target->game.path, &target->options);
    if (!has_flags) {
        target->options = workspace_options(&workspace, &target->arena, target->game.path, (Drafts){0});
        target->options.accepts_unit = false;
    }
    workspace_end(&workspace);
}

static bool compile_game(Target *target, DebugRequest request, Compiled *compiled) {
    forget_messages(target);
    arena_destroy(&target->build);
    target->build = arena_split(&target->arena);
    target->options.debug = request;
    return compile(&target->build, &target->diags, &target->options, compiled);
}

/* False if even the ordinary build fails. */
static bool compile_with_stops(Adapter *adapter, Target *target, bool keeps_timing, Compiled *compiled) {
    bool is_late_anyway = false;
    for (size_t i = keeps_timing ? REAL_TIMING_COMFORT : 0, tries = 0; i < COUNT_OF(comforts); i++) {
        Choice choice = {adapter, comforts[i].coverage};
        DebugRequest request = {.has_stops = true,
                                .allows_setting = comforts[i].allows_setting,
                                .wants_routine = wants_routine,
                                .context = &choice};
        bool builds = compile_game(target, request, compiled);
        if (!tries++ && (!builds || compiled->vblank.is_late)) {
            if (!compile_game(target, (DebugRequest){0}, compiled)) return false;
            is_late_anyway = compiled->vblank.is_late;
            builds = builds && is_late_anyway && compile_game(target, request, compiled);
        }
        if (!builds || (compiled->vblank.is_late && !is_late_anyway && i + 1 < COUNT_OF(comforts))) continue;
        target->follows_breakpoints = i > 0;
        if (comforts[i].note && (adapter->is_configured || !json_object_size(adapter->breakpoints)))
            adapter_output(
                adapter, "console",
                string_format(
                    &target->arena, "%s%s\n",
                    keeps_timing
                        ? ""
                        : "With a stop at every statement, the game would not fit its ROM, its RAM or VBlank. ",
                    comforts[i].note));
        return true;
    }
    return false;
}

static bool build(Adapter *adapter, Target *target, json_t *arguments, Bytes *rom) {
    if (!game_is_source(target->game.path, target->arena))
        return file_read(&target->diags, target->game.path, CARTRIDGE_MOST_BYTES, rom);
    find_program(target, json_array_size(json_object_get(arguments, "args")));
    target->options.reader = adapter->host.reader;
    Compiled compiled;
    if (!(flag_at(arguments, "noDebug")
              ? compile_game(target, (DebugRequest){0}, &compiled)
              : compile_with_stops(adapter, target, flag_at(arguments, "realTiming"), &compiled)))
        return false;
    game_take_build(&target->arena, &target->game, &compiled, &target->sources);
    Text bytes = {.arena = &target->arena};
    emit_rom(&bytes, &compiled.image);
    *rom = text_bytes(&bytes);
    return true;
}

static void print_text(void *context, const char *text) { adapter_output(context, "stdout", text); }
static void log_text(void *context, const char *text) { adapter_output(context, "console", text); }

static void allow_overtime(Target *target) {
    bool *is_waiting = ARENA_ARRAY(&target->arena, bool, target->game.cartridge.prg.size);
    ARRAY_FOR (instruction, &target->game.debug->instructions)
        for (int32_t at = (int32_t)instruction->prg_offset; at >= 0;
             at = debug_earlier_copy(target->game.symbols, (uint32_t)at))
            is_waiting[at] = instruction->is_idle;
    console_allow_overtime(target->console, is_waiting);
}

/* The save file is read and never written: a game that is sent back in time, or has its variables set, should not
 * replace what was really played. A script starts from an empty cartridge, as it does in `nespas run`. */
static bool power_on(Adapter *adapter, Target *target, json_t *arguments) {
    Arena *arena = &target->arena;
    const char *save = string_at(arguments, "save");
    target->console = game_power_on(arena, &target->game);
    if (target->game.symbols && !flag_at(arguments, "realTiming")) allow_overtime(target);
    if (save)
        save = absolute_path(arena, string_at(arguments, "cwd"), save);
    else if (!option_given(&target->invocation, "input"))
        save = path_with_extension(arena, target->game.path, ".sav");
    if (save && !save_load(&target->diags, save, target->console)) return false;
    target->debugger =
        debugger_create(arena, target->console, target->game.symbols, (DebuggerOutput){adapter, print_text, log_text});
    return true;
}

Target *target_load(Adapter *adapter, json_t *arguments) {
    const char *program = string_at(arguments, "program");
    if (!program || !*program) {
        adapter_refuse(adapter, "'program' must name the game's source file or ROM");
        return NULL;
    }
    Arena arena = arena_create(MEBIBYTES(TARGET_MEBIBYTES));
    arena.on_full = adapter->arena->on_full;
    Target *target = ARENA_NEW(&arena, Target);
    target->arena = arena;
    forget_messages(target);
    target->invocation = (Invocation){.command = &launch_command, .arena = &target->arena, .diags = &target->diags};
    target->game.path = absolute_path(&target->arena, string_at(arguments, "cwd"), program);
    Bytes rom;
    bool is_ready = read_flags(adapter, target, arguments) && build(adapter, target, arguments, &rom) &&
                    game_take_rom(&target->invocation, rom, &target->game) && power_on(adapter, target, arguments);
    report(adapter, target);
    if (is_ready) return target;
    if (!adapter->refusal) adapter_refuse(adapter, "the game cannot be started");
    target_release(target);
    return NULL;
}

void target_release(Target *target) {
    if (!target) return;
    Arena arena = target->arena;
    arena_destroy(&arena);
}
