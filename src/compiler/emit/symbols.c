#include "compiler/emit/symbols.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "base/table.h"

enum { LONGEST_LABEL = 200, LONGEST_QUOTE = 100 };

typedef struct {
    const char *name;
    uint32_t uses;
} Label;

/* ca65 reads these as instructions, registers or address sizes, in any case. */
static bool is_reserved(const char *name, LabelUse use) {
    if (use == FOR_DEBUGGER) return !strcmp(name, "reset");
    static const char *const aliases[] = {"a", "x", "y", "z", "f", "s", "reset"};
    for (Mnemonic mnemonic = 0; strlen(name) == 3 && mnemonic < MNEMONIC_COUNT; mnemonic++)
        if (!strcasecmp(name, isa_mnemonic_name(mnemonic))) return true;
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (!strcasecmp(name, aliases[i])) return true;
    return false;
}

static const char *make_label(Table *labels, const char *name, LabelUse use, Arena *arena) {
    Text text = {.arena = arena};
    if (!isalpha((unsigned char)*name)) text_append(&text, "_", *name != '_');
    for (; *name && text.length < LONGEST_LABEL; name++)
        text_append(&text, isalnum((unsigned char)*name) ? name : "_", 1);
    const char *label =
        is_reserved(text_string(&text), use) ? string_format(arena, "%s_", text_string(&text)) : text_string(&text);
    for (Label *taken; (taken = table_find(labels, label, strlen(label)));)
        label = string_format(arena, "%s_%u", taken->name, ++taken->uses);
    table_add(arena, labels, label, strlen(label), arena_copy(arena, &(Label){label, 1}, 1, sizeof(Label)));
    return label;
}

static int compare_addresses(const void *left, const void *right) {
    const IrObject *a = *(IrObject *const *)left, *b = *(IrObject *const *)right;
    return a->address != b->address ? a->address - b->address : (int)a->id - (int)b->id;
}

Symbols symbols_make(const Image *image, LabelUse use, Arena *arena) {
    const IrProgram *program = image->program;
    Symbols symbols = {ARENA_ARRAY(arena, const char *, program->object_count),
                       ARENA_ARRAY(arena, const char *, program->routine_count),
                       {0}};
    Table labels = {0};
    /* The program's globals have the first pick, and then those of its units. */
    uint32_t main_file = program->entries[IR_CONTEXT_MAIN]->span.file;
    for (int rank = 2; rank >= 0; rank--)
        ARRAY_FOR (each, &program->objects) {
            IrObject *object = *each;
            if (!object->is_used || (object->is_observed ? 1 + (object->span.file == main_file) : 0) != rank) continue;
            symbols.of_object[object->id] = make_label(&labels, object->name, use, arena);
            if (object->storage != IR_ROM && object->storage != IR_HARDWARE) ARRAY_PUSH(arena, &symbols.in_ram, object);
        }
    IR_FOR_ROUTINES (routine, program) symbols.of_routine[routine->id] = make_label(&labels, routine->name, use, arena);
    if (symbols.in_ram.count)
        sort_stably(symbols.in_ram.items, symbols.in_ram.count, sizeof *symbols.in_ram.items, compare_addresses);
    return symbols;
}

const char *symbols_of_fragment(const Symbols *symbols, const Image *image, const Fragment *fragment) {
    return fragment == image->reset ? "reset"
           : fragment->table        ? symbols->of_object[fragment->table->id]
                                    : symbols->of_routine[fragment->code->routine->id];
}

Segment symbols_segment(const Image *image, uint32_t number, Arena *arena) {
    uint32_t last_size = image->program->has_banks ? BANK_BYTES : FLAT_BYTES, offset = number * BANK_BYTES;
    if (offset + last_size > image->prg_size) return (Segment){0};
    if (offset + last_size == image->prg_size) return (Segment){"PRG", offset, 0x10000 - last_size, last_size};
    return (Segment){string_format(arena, "BANK%u", number), offset, 0x10000 - FLAT_BYTES, BANK_BYTES};
}

Span symbols_user_span(const Image *image, const Sources *sources, uint32_t origin) {
    return image->program->origins.items[image_user_origin(image, sources, origin)].span;
}

const char *symbols_quote(const Sources *sources, Span span, Arena *arena) {
    const SourceFile *file = sources_file(sources, span.file);
    uint32_t line = sources_position(sources, span).line;
    Span whole = sources_line(sources, span.file, line);
    whole.start += MIN((uint32_t)strspn(file->chars + whole.start, " \t"), whole.end - whole.start);
    const char *name = path_name(file->path);
    return string_format(
        arena, "%s:%u  %s", string_printable(arena, name, MIN(strlen(name), (size_t)LONGEST_QUOTE)), line,
        string_printable(arena, file->chars + whole.start, MIN(whole.end - whole.start, (uint32_t)LONGEST_QUOTE)));
}
