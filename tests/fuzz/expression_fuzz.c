// The expressions of the debugger and of game tests, one a line. Each is also assigned to the one before it.
#include <stdlib.h>

#include "compiler/driver/compile.h"
#include "compiler/emit/emit.h"
#include "debuggee.h"
#include "examine/debugger/debugger.h"
#include "fuzz.h"

static void discard(void *context, const char *text) { (void)context, (void)text; }

static Vantage stop_at_deepest_line(Arena *arena) {
    Sources *sources = arena_copy(arena, &(Sources){.arena = arena}, 1, sizeof *sources);
    Diags diags = {.arena = arena, .sources = sources};
    CompileOptions options = {"game.pas", .reader = {read_debuggee, NULL}, .debug = {true, true, .context = NULL}};
    Compiled compiled;
    Cartridge cartridge;
    Text rom = {.arena = arena};
    bool is_built = compile(arena, &diags, &options, &compiled);
    assert(is_built);
    emit_rom(&rom, &compiled.image);
    cartridge_parse(&diags, "game.nes", text_bytes(&rom), &cartridge);
    Console *console = console_create(arena, &cartridge);
    const DebugSymbols *symbols = debug_symbols(&compiled.image, compiled.stops);
    Debugger *debugger = debugger_create(arena, console, symbols, (DebuggerOutput){NULL, discard, discard});
    BreakRequest request = {.place = sources_line(sources, symbols->stops.items[0].span.file, DEBUGGEE_DEEPEST_LINE)};
    debugger_add_breakpoint(debugger, &request);
    debugger_go(debugger, MOTION_ON);
    for (Halt halt; !debugger_advance(debugger, (FrameInput){0}, false, &halt);) continue;
    const CallStack *stack = debugger_calls(debugger);
    return (Vantage){NULL, console, symbols, stack, stack->calls.count - 1};
}

static Arena lasting;

static void release_lasting(void) { arena_destroy(&lasting); }

void fuzz_one(const Fuzz *fuzz) {
    static Vantage view;
    if (!view.console) {
        lasting = arena_create(MEBIBYTES(256));
        atexit(release_lasting);
        view = stop_at_deepest_line(&lasting);
    }
    view.arena = fuzz->arena;
    Value last = expression_value(&view, "I");
    for (char *line = strtok((char *)fuzz->content.data, "\n"); line; line = strtok(NULL, "\n")) {
        Value value = expression_value(&view, line), bytes = value_converted(&view, &last, &value);
        assert(*value_text(&view, &value, true) && value_printed(&view, &value));
        for (uint32_t i = 0; !bytes.error && i < value_size(&last); i++) value_byte(&view, &bytes, i);
        expression_is_fixed_place(&view, line);
        last = value;
    }
}
