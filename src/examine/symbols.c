#include "examine/symbols.h"

#include <stdlib.h>

enum { MOST_BYTES_SHOWN = 80, OPCODE_JSR = 0x20 };

static int compare_instruction(const void *key, const void *item) {
    uint32_t offset = *(const uint32_t *)key, start = ((const DebugInstruction *)item)->prg_offset;
    return (offset > start) - (offset < start);
}

static int compare_routine(const void *key, const void *item) {
    const DebugRoutine *routine = item;
    uint32_t offset = *(const uint32_t *)key;
    return (offset >= routine->prg_offset + routine->size) - (offset < routine->prg_offset);
}

const DebugInstruction *symbols_instruction(const DebugInfo *debug, int32_t prg_offset) {
    if (!debug || prg_offset < 0 || !debug->instructions.count) return NULL;
    prg_offset = debug_original_offset(debug, prg_offset);
    return bsearch(&prg_offset, debug->instructions.items, debug->instructions.count, sizeof(DebugInstruction),
                   compare_instruction);
}

const DebugRoutine *symbols_routine(const DebugInfo *debug, int32_t prg_offset) {
    if (!debug || prg_offset < 0 || !debug->routines.count) return NULL;
    prg_offset = debug_original_offset(debug, prg_offset);
    return bsearch(&prg_offset, debug->routines.items, debug->routines.count, sizeof(DebugRoutine), compare_routine);
}

const Origin *symbols_user_origin(const DebugInfo *debug, int32_t prg_offset) {
    const DebugInstruction *instruction = symbols_instruction(debug, prg_offset);
    if (!instruction) return NULL;
    const Origin *innermost = NULL;
    for (uint32_t id = instruction->origin; id; id = debug->origins.items[id].caller) {
        const Origin *origin = &debug->origins.items[id];
        if (!origin->span.file) continue;
        if (!sources_file(debug->sources, origin->span.file)->is_library) return origin;
        if (!innermost) innermost = origin;
    }
    return innermost;
}

static bool is_users(const DebugInfo *debug, const Origin *origin) {
    return origin && sources_is_users(debug->sources, origin->span);
}

/* A `jsr` pushes the address of its own last byte. Its bank is not known, so every bank is searched for one there. */
const Origin *symbols_user_caller(const DebugInfo *debug, Bytes prg, int32_t prg_offset, Bytes stack) {
    const Origin *own = symbols_user_origin(debug, prg_offset);
    for (size_t at = 0; own && !is_users(debug, own) && at + 1 < stack.size; at++) {
        uint16_t address = (uint16_t)((stack.data[at] | stack.data[at + 1] << 8) - 2);
        ARRAY_FOR (instruction, &debug->instructions) {
            if (instruction->address != address || prg.data[instruction->prg_offset] != OPCODE_JSR) continue;
            const Origin *caller = symbols_user_origin(debug, (int32_t)instruction->prg_offset);
            if (is_users(debug, caller)) return caller;
        }
    }
    return own;
}

const char *symbols_line_text(Arena *arena, const Sources *sources, Span span) {
    const char *chars = sources_file(sources, span.file)->chars;
    Span line = sources_line(sources, span.file, sources_position(sources, span).line);
    while (line.start < line.end && (chars[line.start] == ' ' || chars[line.start] == '\t')) line.start++;
    uint32_t length = MIN(line.end - line.start, (uint32_t)MOST_BYTES_SHOWN);
    char *text = arena_copy(arena, chars + line.start, length, 1);
    for (uint32_t i = 0; i < length; i++)
        if (text[i] == '\t') text[i] = ' ';
    return string_printable(arena, text, length);
}
