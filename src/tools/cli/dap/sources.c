/* Files, lines and columns as the protocol counts them, and the call stack. */
#include <string.h>

#include "base/path.h"
#include "console/probe.h"
#include "examine/symbols.h"
#include "platform/files.h"
#include "tools/cli/dap/adapter_state.h"
#include "tools/lsp/uri.h"

/* The library is inside this program, so a client asks for its text by number. */
json_t *source_json(Adapter *adapter, uint32_t file) {
    const SourceFile *source = sources_file(&adapter->target->sources, file);
    json_t *name = adapter_text(adapter, path_name(source->path));
    if (source->is_library)
        return json_pack("{so sI ss ss}", "name", name, "sourceReference", (json_int_t)file, "origin", "the library",
                         "presentationHint", "deemphasize");
    const char *path = path_normal(&adapter->scratch, source->path);
    return json_pack("{so so}", "name", name, "path",
                     adapter_text(adapter, adapter->uses_uris ? path_to_uri(&adapter->scratch, path) : path));
}

json_t *request_source(Adapter *adapter, json_t *arguments) {
    const Sources *sources = &adapter->target->sources;
    int64_t file = integer_at(json_object_get(arguments, "source"), "sourceReference",
                              integer_at(arguments, "sourceReference", 0));
    if (file < 1 || file > sources->files.count) return adapter_refuse(adapter, "no source has that number");
    return json_pack("{so}", "content", adapter_text(adapter, sources_file(sources, (uint32_t)file)->chars));
}

uint32_t find_source(const Adapter *adapter, const Sources *sources, const char *path) {
    Arena scratch = adapter->scratch;
    if (adapter->uses_uris) path = uri_to_path(&scratch, path);
    FileFacts wanted, facts;
    bool exists = !platform_file_facts(path, &wanted);
    for (uint32_t file = 1; file <= sources->files.count; file++) {
        const SourceFile *source = sources_file(sources, file);
        if (!source->is_library && (path_equals(path_normal(&scratch, path), path_normal(&scratch, source->path)) ||
                                    (exists && !platform_file_facts(source->path, &facts) &&
                                     facts.volume == wanted.volume && facts.number == wanted.number)))
            return file;
    }
    return 0;
}

/* Columns count UTF-16 units: none for a byte that continues a character, and two for one that starts a long one. */
static int units_of(char byte) { return (byte & 0xC0) == 0x80 ? 0 : (byte & 0xF8) == 0xF0 ? 2 : 1; }

static void add_point(const Adapter *adapter, json_t *object, Span span, const char *line_key, const char *column_key) {
    const Sources *sources = &adapter->target->sources;
    uint32_t line = sources_line_number(sources, span);
    json_int_t column = adapter->first_column;
    for (uint32_t at = sources_line(sources, span.file, line).start; at < span.start; at++)
        column += units_of(sources_file(sources, span.file)->chars[at]);
    json_object_set_new(object, line_key, json_integer((json_int_t)line - 1 + adapter->first_line));
    json_object_set_new(object, column_key, json_integer(column));
}

void add_position(const Adapter *adapter, json_t *object, Span span) {
    add_point(adapter, object, span, "line", "column");
}

Span place_in(const Adapter *adapter, const Sources *sources, uint32_t file, const json_t *object) {
    const SourceFile *source = sources_file(sources, file);
    int64_t line = MAX(integer_at(object, "line", 0) + 1 - adapter->first_line, 1);
    if (line > source->line_starts.count) return (Span){file, source->length, source->length};
    Span span = sources_line(sources, file, (uint32_t)line);
    for (int64_t units = integer_at(object, "column", 0) - adapter->first_column; units > 0 && span.start < span.end;
         span.start++)
        units -= units_of(source->chars[span.start]);
    return span;
}

static json_t *add_frame(Adapter *adapter, json_t *frames, const char *name, Span span, uint32_t call,
                         const char *hint) {
    json_t *frame =
        json_pack("{sI so si si ss*}", "id", handle_add(adapter, (Handle){.kind = HANDLE_FRAME, .call = call}), "name",
                  adapter_text(adapter, name), "line", 0, "column", 0, "presentationHint", hint);
    if (span.file) {
        json_object_set_new(frame, "source", source_json(adapter, span.file));
        add_position(adapter, frame, span);
    }
    json_array_append_new(frames, frame);
    return frame;
}

/* Between stops the CPU may be in the library, or in a routine that has none. Their variables are not kept. */
static void add_frames_without_stops(Adapter *adapter, json_t *frames, uint16_t pc) {
    const Target *target = adapter->target;
    const DebugInfo *debug = target->game.debug;
    const CallStack *stack = debugger_calls(target->debugger);
    const DebugStop *top = stack->calls.count ? ARRAY_LAST(&stack->calls).stop : NULL;
    const DebugInstruction *instruction = symbols_instruction(debug, console_prg_offset(target->console, pc));
    for (uint32_t id = instruction ? instruction->origin : 0; id; id = debug->origins.items[id].caller) {
        const Origin *origin = &debug->origins.items[id];
        if (top && sources_is_users(debug->sources, origin->span) && origin->routine == top->scope->name) return;
        if (origin->routine && origin->span.file)
            add_frame(adapter, frames, origin->routine, origin->span, NO_CALL, "subtle");
    }
}

/* A ROM's calls are what JSR and the interrupts have left on the CPU's stack. */
static void add_machine_frames(Adapter *adapter, json_t *frames) {
    const Console *console = adapter->target->console;
    for (unsigned slot = console_registers(console).s + 1u; slot < UINT8_MAX; slot++) {
        PushKind kind = probe_pushed(console, (uint8_t)slot).kind;
        if (kind == PUSHED_DATA) continue;
        if (kind != PUSHED_BY_CALL) {
            add_frame(adapter, frames, kind == PUSHED_BY_NMI ? "NMI" : "IRQ", (Span){0}, NO_CALL, "label");
            slot++;
        }
        unsigned low = console_peek(console, (uint16_t)(0x100 + slot++)),
                 high = console_peek(console, (uint16_t)(0x100 + slot));
        uint16_t pc = (uint16_t)((high << 8 | low) - (kind == PUSHED_BY_CALL ? 2 : 0));
        json_t *frame =
            add_frame(adapter, frames, string_format(&adapter->scratch, "$%04X", pc), (Span){0}, NO_CALL, NULL);
        json_object_set_new(frame, "instructionPointerReference", reference_json(pc));
    }
}

static json_t *list_frames(Adapter *adapter) {
    const Target *target = adapter->target;
    const CallStack *stack = debugger_calls(target->debugger);
    uint16_t pc = console_registers(target->console).pc;
    json_t *frames = json_array();
    if (!debugger_is_at_stop(target->debugger)) add_frames_without_stops(adapter, frames, pc);
    if (!json_array_size(frames) && (!stack->calls.count || !ARRAY_LAST(&stack->calls).stop))
        add_frame(adapter, frames, string_format(&adapter->scratch, "$%04X", pc), (Span){0}, NO_CALL, NULL);
    for (uint32_t i = stack->calls.count; i--;) {
        const Call *call = &stack->calls.items[i];
        if (call->stop)
            add_frame(adapter, frames, call->stop->scope->name, call->stop->span, i, NULL);
        else
            add_frame(adapter, frames, call->interrupt == INTERRUPT_NMI ? "NMI" : "IRQ", (Span){0}, NO_CALL, "label");
    }
    if (!target->game.symbols) add_machine_frames(adapter, frames);
    json_object_set_new(json_array_get(frames, 0), "instructionPointerReference", reference_json(pc));
    return frames;
}

json_t *request_stack_trace(Adapter *adapter, json_t *arguments) {
    if (!adapter->frames) adapter->frames = list_frames(adapter);
    int64_t total = (int64_t)json_array_size(adapter->frames), first = MAX(integer_at(arguments, "startFrame", 0), 0);
    int64_t levels = integer_at(arguments, "levels", 0);
    json_t *frames = json_array();
    for (int64_t i = first; i < total && (levels <= 0 || i < first + levels); i++)
        json_array_append(frames, json_array_get(adapter->frames, (size_t)i));
    return json_pack("{so sI}", "stackFrames", frames, "totalFrames", (json_int_t)total);
}
