/* ld65's debug file, as Mesen reads it. Each instruction is a span, which belongs to the innermost of the user's lines
 * that led to it. The library's text is in no file, so its own code has spans but no lines. */
#include <string.h>

#include "compiler/emit/emit.h"
#include "compiler/emit/symbols.h"

enum { RAM_SEGMENT, FIRST_ROM_SEGMENT, NO_LINE = UINT32_MAX, HIGH_LEVEL_LINE = 1 };

typedef struct {
    uint32_t file, number;
    Ids spans;
} Line;

typedef struct {
    const Image *image;
    const Sources *sources;
    Arena *arena;
    Text spans, symbols;
    uint32_t span_count, symbol_count;
    ARRAY(Line) lines;
    uint32_t **line_ids; /* By file and number, plus 1. */
    Ids *object_uses, *routine_uses;
} DebugFile;

static uint32_t line_at(DebugFile *debug, Span span) {
    const SourceFile *file = span.file ? sources_file(debug->sources, span.file) : NULL;
    if (!file || file->is_library) return NO_LINE;
    uint32_t **ids = &debug->line_ids[span.file], number = sources_position(debug->sources, span).line;
    if (!*ids) *ids = ARENA_ARRAY(debug->arena, uint32_t, file->line_starts.count + 2);
    if (!(*ids)[number]) {
        ARRAY_PUSH(debug->arena, &debug->lines, (Line){span.file, number, {0}});
        (*ids)[number] = debug->lines.count;
    }
    return (*ids)[number] - 1;
}

static uint32_t segment_of(const Image *image, const Fragment *fragment) {
    return image->program->has_banks ? fragment->bank : image->prg_size / BANK_BYTES - 2;
}

/* Mesen takes a span with a type for data, and a short one without for an instruction. */
static void add_span(DebugFile *debug, const Fragment *fragment, uint32_t start, uint32_t size, bool is_data,
                     uint32_t line) {
    uint32_t segment = segment_of(debug->image, fragment);
    text_printf(&debug->spans, "span\tid=%u,seg=%u,start=%u,size=%u%s\n", debug->span_count,
                FIRST_ROM_SEGMENT + segment, fragment_prg_offset(fragment) + start - segment * BANK_BYTES, size,
                is_data ? ",type=0" : "");
    if (line != NO_LINE) ARRAY_PUSH(debug->arena, &debug->lines.items[line].spans, debug->span_count);
    debug->span_count++;
}

static void add_code(DebugFile *debug, const Fragment *fragment) {
    for (uint32_t i = 0; i < fragment->code->lines.count; i++) {
        const IrAsmLine *each = &fragment->code->lines.items[i];
        if (each->kind == IR_ASM_LABEL) continue;
        uint32_t line = line_at(debug, symbols_user_span(debug->image, debug->sources, each->origin));
        add_span(debug, fragment, fragment->line_offsets[i],
                 (uint32_t)(fragment->line_offsets[i + 1] - fragment->line_offsets[i]), each->kind == IR_ASM_BYTE,
                 line);
        Ids *uses = each->object    ? &debug->object_uses[each->object->id]
                    : each->routine ? &debug->routine_uses[each->routine->id]
                                    : NULL;
        if (uses && line != NO_LINE && (!uses->count || ARRAY_LAST(uses) != line)) ARRAY_PUSH(debug->arena, uses, line);
    }
}

/* Last first, as ld65 writes them: Mesen puts a line's breakpoint on the span at the end of the list. */
static void write_ids(Text *out, const char *key, Ids ids) {
    if (ids.count) text_printf(out, ",%s=", key);
    for (uint32_t i = ids.count; i-- > 0;) text_printf(out, i ? "%u+" : "%u", ids.items[i]);
}

typedef struct {
    const char *name;
    Span span;
    uint32_t address, size, segment;
    Ids uses;
} Label;

static void add_symbol(DebugFile *debug, Label label) {
    Text *out = &debug->symbols;
    text_printf(out, "sym\tid=%u,name=\"%s\",addrsize=%s", debug->symbol_count++, label.name,
                label.address < 0x100 ? "zeropage" : "absolute");
    if (label.size) text_printf(out, ",size=%u", label.size);
    text_printf(out, ",scope=0");
    uint32_t line = line_at(debug, label.span);
    write_ids(out, "def", (Ids){&line, line != NO_LINE, 0});
    write_ids(out, "ref", label.uses);
    text_printf(out, ",val=0x%X,seg=%u,type=lab\n", label.address, label.segment);
}

static void add_symbols(DebugFile *debug) {
    const Image *image = debug->image;
    Symbols symbols = symbols_make(image, FOR_DEBUGGER, debug->arena);
    ARRAY_FOR (each, &symbols.in_ram) {
        const IrObject *object = *each;
        if (object->storage == IR_GLOBAL && object->size)
            add_symbol(debug, (Label){symbols.of_object[object->id], object->span, object->address, object->size,
                                      RAM_SEGMENT, debug->object_uses[object->id]});
    }
    ARRAY_FOR (each, &image->fragments) {
        const Fragment *fragment = *each;
        const IrObject *table = fragment->table;
        if (fragment->size)
            add_symbol(debug, (Label){symbols_of_fragment(&symbols, image, fragment),
                                      table ? table->span : fragment->code->routine->span, fragment->address,
                                      table ? table->size : 0, FIRST_ROM_SEGMENT + segment_of(image, fragment),
                                      table ? debug->object_uses[table->id]
                                            : debug->routine_uses[fragment->code->routine->id]});
    }
}

/* The format has no escapes. */
static void write_file(Text *out, uint32_t id, const char *path, uint32_t size, Arena scratch) {
    text_printf(out, "file\tid=%u,name=\"", id);
    for (const char *at = string_printable(&scratch, path, strlen(path)); *at; at++)
        text_append(out, *at == '"' ? "?" : at, 1);
    text_printf(out, "\",size=%u,mtime=0x0,mod=0\n", size);
}

void emit_debug_file(Text *out, const Image *image, const Sources *sources, const char *const *paths, Arena scratch) {
    DebugFile debug = {.image = image,
                       .sources = sources,
                       .arena = &scratch,
                       .spans = {.arena = &scratch},
                       .symbols = {.arena = &scratch},
                       .line_ids = ARENA_ARRAY(&scratch, uint32_t *, sources->files.count + 1),
                       .object_uses = ARENA_ARRAY(&scratch, Ids, image->program->object_count),
                       .routine_uses = ARENA_ARRAY(&scratch, Ids, image->program->routine_count)};
    ARRAY_FOR (fragment, &image->fragments)
        if ((*fragment)->code) add_code(&debug, *fragment);
    ARRAY_FOR (each, &image->fragments)
        if ((*each)->table && (*each)->size)
            add_span(&debug, *each, 0, (*each)->size, true, line_at(&debug, (*each)->table->span));
    add_symbols(&debug);

    text_printf(out, "version\tmajor=2,minor=0\n");
    uint32_t *file_ids = ARENA_ARRAY(&scratch, uint32_t, sources->files.count + 1);
    for (uint32_t file = 1, count = 0; file <= sources->files.count; file++)
        if (debug.line_ids[file])
            write_file(out, file_ids[file] = count++, paths[file], sources_file(sources, file)->length, scratch);
    for (uint32_t i = 0; i < debug.lines.count; i++) {
        const Line *line = &debug.lines.items[i];
        text_printf(out, "line\tid=%u,file=%u,line=%u,type=%d", i, file_ids[line->file], line->number, HIGH_LEVEL_LINE);
        write_ids(out, "span", line->spans);
        text_printf(out, "\n");
    }
    text_printf(out, "mod\tid=0,name=\"program\",file=0\n"
                     "seg\tid=0,name=\"RAM\",start=0x000000,size=0x8000,addrsize=absolute,type=rw\n");
    Segment segment;
    for (uint32_t i = 0; (segment = symbols_segment(image, i, &scratch)).size; i++)
        text_printf(
            out, "seg\tid=%u,name=\"%s\",start=0x%06X,size=0x%04X,addrsize=absolute,type=ro,oname=\"rom\",ooffs=%u\n",
            FIRST_ROM_SEGMENT + i, segment.name, segment.address, segment.size, INES_HEADER_BYTES + segment.prg_offset);
    text_append(out, debug.spans.chars, debug.spans.length);
    text_printf(out, "scope\tid=0,name=\"\",mod=0\n");
    text_append(out, debug.symbols.chars, debug.symbols.length);
    text_printf(out, "type\tid=0,val=\"800120\"\n");
}
