#include "tools/lsp/features/costs.h"

#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "compiler/timing/paths.h"

enum { PAGE_CROSSING_AND_BRANCH = 2, ZERO_PAGE_END = 0x100 };

/* A library routine has its heading in one file and its body in another. */
static const char *key_of(Arena *arena, const Sources *sources, Span span, const char *name) {
    const SourceFile *file = sources_file(sources, span.file);
    const char *key = string_format(arena, "%s:%s", file->is_library ? "lib" : path_normal(arena, file->path), name);
    return string_printable(arena, key, strlen(key));
}

static json_t *entry_for(json_t *table, const char *key) {
    if (!json_object_get(table, key)) json_object_set_new(table, key, json_object());
    return json_object_get(table, key);
}

static int64_t figure(json_t *entry, const char *name) { return json_integer_value(json_object_get(entry, name)); }
static void set_figure(json_t *entry, const char *name, int64_t value) {
    json_object_set_new(entry, name, json_integer(value));
}
static void add_figure(json_t *entry, const char *name, int64_t value) {
    set_figure(entry, name, figure(entry, name) + value);
}
static void raise_figure(json_t *entry, const char *name, int64_t value) {
    set_figure(entry, name, MAX(figure(entry, name), value));
}

/* The code that one call has become, where it was inlined. */
typedef struct {
    const Origin *origin;
    uint32_t bytes, first_offset;
    uint64_t cycles;
    bool may_loop;
} Copy;

typedef struct {
    const Image *image;
    const Sources *sources;
    PathFinder *paths;
    Copy *copies; /* By the origin of the call. */
    Ids used;
    Arena *arena;
} Meter;

static uint64_t most_cycles(const Meter *meter, const IrAsmLine *line) {
    const Opcode *opcode = &isa_opcodes[isa_encode(line->mnemonic, line->mode)];
    bool calls = line->routine && (line->mnemonic == M_JSR || line->mnemonic == M_JMP);
    if (!calls && (line->mnemonic == M_JSR || line->mode == MODE_INDIRECT)) return PATH_UNBOUNDED;
    return opcode->cycles + (line->mode == MODE_RELATIVE ? (uint64_t)PAGE_CROSSING_AND_BRANCH : opcode->page_cycles) +
           (calls ? paths_longest(meter->paths, line->routine, PATH_TO_RETURN) : 0);
}

static void count_line(Meter *meter, const Fragment *fragment, uint32_t at) {
    const IrAsmLine *line = &fragment->code->lines.items[at];
    const Origin *origins = meter->image->program->origins.items;
    uint32_t offset = fragment->line_offsets[at];
    for (const Origin *origin = &origins[line->origin]; origin->caller; origin = &origins[origin->caller]) {
        Copy *copy = &meter->copies[origin->caller];
        if (!copy->origin) {
            *copy = (Copy){.origin = origin, .first_offset = offset};
            ARRAY_PUSH(meter->arena, &meter->used, origin->caller);
        }
        copy->bytes += fragment->line_offsets[at + 1] - offset;
        copy->cycles = MIN(copy->cycles + most_cycles(meter, line), PATH_UNBOUNDED);
        uint32_t target = line->label ? fragment->label_offsets[line->label] : UINT32_MAX;
        copy->may_loop |= target <= offset && target >= copy->first_offset;
    }
}

static void measure_fragment(Meter *meter, const Fragment *fragment, json_t *routines) {
    const IrRoutine *routine = fragment->code->routine;
    if (routine->span.file && fragment != meter->image->reset) {
        json_t *entry = entry_for(routines, key_of(meter->arena, meter->sources, routine->span, routine->name));
        add_figure(entry, "bytes", fragment->size);
        raise_figure(entry, "cycles", (int64_t)paths_longest(meter->paths, routine, PATH_TO_RETURN));
    }
    for (uint32_t i = 0; i < fragment->code->lines.count; i++)
        if (fragment->code->lines.items[i].kind == IR_ASM_INSTRUCTION) count_line(meter, fragment, i);
    while (meter->used.count) {
        Copy *copy = &meter->copies[ARRAY_POP(&meter->used)];
        if (copy->origin->span.file) {
            json_t *entry =
                entry_for(routines, key_of(meter->arena, meter->sources, copy->origin->span, copy->origin->routine));
            add_figure(entry, "copies", 1);
            add_figure(entry, "inlined_bytes", copy->bytes);
            raise_figure(entry, "inlined_cycles", (int64_t)(copy->may_loop ? PATH_UNBOUNDED : copy->cycles));
        }
        *copy = (Copy){0};
    }
}

/* An array of records may have become several objects, which all have its span. */
static json_t *measure_variables(const Image *image, const Sources *sources, Arena *arena) {
    json_t *variables = json_object();
    ARRAY_FOR (each, &image->program->objects) {
        const IrObject *object = *each;
        if (!object->is_used || !object->span.file || (object->storage != IR_GLOBAL && object->storage != IR_ROM))
            continue;
        const char *name = string_format(arena, "%.*s", (int)MIN(object->span.end - object->span.start, 255U),
                                         sources_file(sources, object->span.file)->chars + object->span.start);
        json_t *entry = entry_for(variables, key_of(arena, sources, object->span, name));
        set_figure(entry, "address",
                   figure(entry, "parts") ? MIN(figure(entry, "address"), object->address) : object->address);
        add_figure(entry, "parts", 1);
        raise_figure(entry, "is_rom", object->storage == IR_ROM);
    }
    return variables;
}

json_t *costs_measure(const Compiled *compiled, const Sources *sources, Arena scratch) {
    const Image *image = &compiled->image;
    Meter meter = {image,
                   sources,
                   paths_create(image, sources, &scratch),
                   ARENA_ARRAY(&scratch, Copy, image->program->origins.count),
                   {0},
                   &scratch};
    json_t *routines = json_object();
    ARRAY_FOR (fragment, &image->fragments)
        if ((*fragment)->code) measure_fragment(&meter, *fragment, routines);
    return json_pack("{s:o, s:o, s:i, s:i, s:i, s:I, s:i}", "routines", routines, "variables",
                     measure_variables(image, sources, &scratch), "rom", (int)image->prg_bytes, "ram",
                     (int)image->ram_bytes, "zero_page", (int)image->zero_page_bytes, "vblank",
                     (json_int_t)compiled->vblank.worst_cycles, "budget", (int)compiled->vblank.budget);
}

static const char *counted(Arena *arena, int64_t count, const char *noun) {
    return string_format(arena, "%" PRId64 " %s%s", count, noun, count == 1 ? "" : "s");
}

static uint32_t namesakes(const Analysis *analysis, const Symbol *symbol, const char *key) {
    uint32_t count = 0;
    ARRAY_FOR (each, &analysis->program->routines) {
        const Symbol *other = (*each)->symbol;
        count += other->name == symbol->name &&
                 !strcmp(key_of(analysis->arena, &analysis->sources, other->span, other->name->text), key);
    }
    return count;
}

static void describe_routine(Text *text, const Analysis *analysis, json_t *costs, const Symbol *symbol) {
    Arena *arena = analysis->arena;
    const char *key = key_of(arena, &analysis->sources, symbol->span, symbol->name->text);
    json_t *entry = json_object_get(json_object_get(costs, "routines"), key);
    if (!entry) {
        text_printf(text, " No code of its own in the ROM.");
        return;
    }
    if (namesakes(analysis, symbol, key) > 1) text_printf(text, " All routines of this name together:");
    int64_t cycles = figure(entry, "cycles"), inlined_cycles = figure(entry, "inlined_cycles");
    if (figure(entry, "bytes")) {
        text_printf(text, " %s of ROM; ", counted(arena, figure(entry, "bytes"), "byte"));
        if (cycles && cycles < (int64_t)PATH_UNBOUNDED)
            text_printf(text, "at most %s a call.", counted(arena, cycles, "cycle"));
        else
            text_printf(text, "its cycles have no known bound.");
    }
    if (!figure(entry, "copies")) return;
    text_printf(text, " Inlined in %s: %s of ROM", counted(arena, figure(entry, "copies"), "place"),
                counted(arena, figure(entry, "inlined_bytes"), "byte"));
    if (inlined_cycles < (int64_t)PATH_UNBOUNDED)
        text_printf(text, "; up to about %s a call", counted(arena, inlined_cycles, "cycle"));
    text_printf(text, ".");
}

static void describe_variable(Text *text, const Analysis *analysis, json_t *costs, const Symbol *symbol) {
    text_printf(text, " %s", counted(analysis->arena, symbol->type->size, "byte"));
    json_t *entry =
        symbol->owner || !symbol->span.file
            ? NULL
            : json_object_get(json_object_get(costs, "variables"),
                              key_of(analysis->arena, &analysis->sources, symbol->span, symbol->name->text));
    int64_t address = figure(entry, "address");
    if (symbol->is_absolute)
        text_printf(text, " at $%04X", symbol->offset);
    else if (entry)
        text_printf(text, " of %s", figure(entry, "is_rom") ? "ROM" : address < ZERO_PAGE_END ? "zero page" : "RAM");
    if (figure(entry, "parts") == 1 && !figure(entry, "is_rom"))
        text_printf(text, " at $%04" PRIX64, (uint64_t)address);
    text_printf(text, ".");
}

static void describe_program(Text *text, json_t *costs) {
    text_printf(text, " %" PRId64 " bytes of ROM and %" PRId64 " of RAM, with %" PRId64 " in zero page.",
                figure(costs, "rom"), figure(costs, "ram"), figure(costs, "zero_page"));
    int64_t cycles = figure(costs, "vblank");
    if (cycles && cycles < (int64_t)PATH_UNBOUNDED)
        text_printf(text, " VBlank: at most %" PRId64 " of %" PRId64 " cycles.", cycles, figure(costs, "budget"));
}

const char *costs_describe(const Analysis *analysis, json_t *costs, const Symbol *symbol) {
    Text text = {.arena = analysis->arena};
    const Type *type = symbol->type;
    bool has_size = type && type->kind > TYPE_VOID && type->kind != TYPE_OPEN_ARRAY;
    if (symbol->kind == SYMBOL_ROUTINE && costs && symbol->span.file)
        describe_routine(&text, analysis, costs, symbol);
    else if (symbol == analysis->program->main->symbol && costs)
        describe_program(&text, costs);
    else if (symbol->kind == SYMBOL_VARIABLE && has_size && !symbol->is_parameter)
        describe_variable(&text, analysis, costs, symbol);
    else if ((symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_FIELD) && has_size)
        text_printf(&text, " %s.", counted(analysis->arena, type->size, "byte"));
    return text_string(&text) + (text.length != 0);
}
