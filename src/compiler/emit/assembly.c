/* The program as ca65 source, with each Pascal line above its code. */
#include <string.h>

#include "compiler/emit/emit.h"
#include "compiler/emit/symbols.h"
#include "compiler/gen/lines.h"

enum { BYTES_IN_A_LINE = 16 };

typedef struct {
    Text *out;
    const Image *image;
    const Sources *sources;
    Symbols symbols;
    uint32_t file, line;             /* The source line last shown. */
    uint32_t written, segment_count; /* Bytes of PRG ROM, and its segments begun. */
    Arena scratch;
} Listing;

static void write_bytes(Text *out, const uint8_t *bytes, size_t count) {
    for (size_t at = 0; at < count;) {
        size_t run = 1;
        while (at + run < count && bytes[at + run] == bytes[at]) run++;
        if (run > BYTES_IN_A_LINE) {
            text_printf(out, "    .res %zu, $%02X\n", run, bytes[at]);
            at += run;
            continue;
        }
        for (size_t i = 0; i < BYTES_IN_A_LINE && at < count; i++)
            text_printf(out, i ? ",$%02X" : "    .byte $%02X", bytes[at++]);
        text_printf(out, "\n");
    }
}

static void quote_source(Listing *listing, uint32_t origin) {
    Span span = listing->image->program->origins.items[origin].span;
    uint32_t line = span.file ? sources_position(listing->sources, span).line : 0;
    if (!line || (span.file == listing->file && line == listing->line)) return;
    listing->file = span.file;
    listing->line = line;
    Arena scratch = listing->scratch;
    text_printf(listing->out, "; %s\n", symbols_quote(listing->sources, span, &scratch));
}

static const char *operand_text(const Listing *listing, const Fragment *fragment, const IrAsmLine *line,
                                Arena *scratch) {
    const char *base = line->label     ? string_format(scratch, "@L%u", line->label)
                       : line->routine ? listing->symbols.of_routine[line->routine->id]
                       : line->object  ? listing->symbols.of_object[line->object->id]
                                       : NULL;
    int32_t value = image_operand(listing->image, fragment, line);
    bool is_word = line->kind == IR_ASM_INSTRUCTION && isa_size(line->mode) == 3, is_branch = line_is_branch(line);
    const char *text = !base          ? string_format(scratch, is_word || line->part ? "$%04X" : "$%02X",
                                                      (unsigned)value & (is_word || line->part ? 0xFFFF : 0xFF))
                       : line->number ? string_format(scratch, "%s%+d", base, line->number)
                                      : base;
    if (line->part || (base && !is_word && !is_branch && (value < 0 || value > 0xFF)))
        text = string_format(scratch, base && line->number ? "%c(%s)" : "%c%s", line->part == IR_ASM_HIGH ? '>' : '<',
                             text);
    else if (base && is_word && (value < 0 || value > 0xFFFF))
        text = string_format(scratch, ".loword(%s)", text);
    /* ca65 would take the short form for a zero-page symbol. */
    bool looks_short = line->part || (uint16_t)value < 0x100 || (line->object && line->object->address < 0x100);
    return is_word && looks_short && line->mode != MODE_INDIRECT ? string_format(scratch, "a:%s", text) : text;
}

static void write_line(Listing *listing, const Fragment *fragment, uint32_t at) {
    const IrAsmLine *line = &fragment->code->lines.items[at];
    if (line->kind == IR_ASM_LABEL) {
        text_printf(listing->out, "@L%u:\n", line->label);
        return;
    }
    quote_source(listing, line->origin);
    Arena scratch = listing->scratch;
    const char *operand = operand_text(listing, fragment, line, &scratch);
    if (line->kind == IR_ASM_BYTE) {
        text_printf(listing->out, "    .byte %s\n", operand);
        return;
    }
    const uint8_t *bytes = listing->image->prg + fragment_prg_offset(fragment) + fragment->line_offsets[at];
    size_t size = strlen(operand) + 16;
    char *text = ARENA_ARRAY(&scratch, char, size);
    isa_format(text, size, *bytes, operand);
    if (isa_opcodes[*bytes].status == OPCODE_OFFICIAL) {
        text_printf(listing->out, "    %s\n", text);
    } else {
        text_printf(listing->out, "    ; %s\n", text);
        write_bytes(listing->out, bytes, isa_size(line->mode));
    }
}

/* The bytes up to that offset, in the segments that hold them. */
static void write_gap(Listing *listing, uint32_t end) {
    const Image *image = listing->image;
    for (;; listing->segment_count++) {
        Segment next = symbols_segment(image, listing->segment_count, &listing->scratch);
        uint32_t stop = next.size ? MIN(end, next.prg_offset) : end;
        write_bytes(listing->out, image->prg + listing->written, stop - listing->written);
        listing->written = stop;
        if (!next.size || next.prg_offset > end) return;
        text_printf(listing->out, "\n.segment \"%s\"\n", next.name);
    }
}

void emit_assembly(Text *out, const Image *image, const Sources *sources, Arena scratch) {
    Text rom = {.arena = &scratch};
    emit_rom(&rom, image);
    const uint8_t *bytes = text_bytes(&rom).data;
    Listing listing = {
        .out = out, .image = image, .sources = sources, .symbols = symbols_make(image, FOR_ASSEMBLER, &scratch)};
    listing.scratch = scratch;
    text_printf(out, "; Made by nespas. ca65 and ld65, with the .cfg file, turn it into the same ROM.\n\n");
    ARRAY_FOR (object, &image->program->objects)
        if ((*object)->is_used && ((*object)->storage == IR_HARDWARE || (*object)->placement == IR_NOWHERE))
            text_printf(out, "%s = $%04X\n", listing.symbols.of_object[(*object)->id], (*object)->address);
    ARRAY_FOR (object, &listing.symbols.in_ram)
        text_printf(out, "%s = $%0*X\n", listing.symbols.of_object[(*object)->id], (*object)->address < 0x100 ? 2 : 4,
                    (*object)->address);
    text_printf(out, "\n.segment \"HEADER\"\n");
    write_bytes(out, bytes, INES_HEADER_BYTES);
    ARRAY_FOR (each, &image->fragments) {
        const Fragment *fragment = *each;
        uint32_t start = fragment_prg_offset(fragment);
        write_gap(&listing, start);
        text_printf(out, "\n%s: ; $%04X, %u bytes\n", symbols_of_fragment(&listing.symbols, image, fragment),
                    fragment->address, fragment->size);
        listing.line = 0;
        if (fragment->table) write_bytes(out, image->prg + start, fragment->size);
        for (uint32_t i = 0; fragment->code && i < fragment->code->lines.count; i++) write_line(&listing, fragment, i);
        listing.written += fragment->size;
    }
    text_printf(out, "\n; The end of the ROM, with the NMI, reset and IRQ vectors.\n");
    write_gap(&listing, image->prg_size);
    text_printf(out, "\n.segment \"CHR\"\n");
    write_bytes(out, bytes + INES_HEADER_BYTES + image->prg_size, rom.length - INES_HEADER_BYTES - image->prg_size);
}

void emit_linker_configuration(Text *out, const Image *image, Arena scratch) {
    Text segments = {.arena = &scratch};
    text_printf(out, "MEMORY {\n    HEADER: start = $0000, size = $%04X, file = %%O;\n", INES_HEADER_BYTES);
    Segment segment;
    for (uint32_t i = 0; (segment = symbols_segment(image, i, &scratch)).size; i++) {
        text_printf(out, "    %s: start = $%04X, size = $%04X, file = %%O;\n", segment.name, segment.address,
                    segment.size);
        text_printf(&segments, "    %s: load = %s, type = ro;\n", segment.name, segment.name);
    }
    text_printf(out,
                "    CHR: start = $0000, size = $%04X, file = %%O;\n"
                "}\n"
                "SEGMENTS {\n"
                "    HEADER: load = HEADER, type = ro;\n"
                "%s"
                "    CHR: load = CHR, type = ro;\n"
                "}\n",
                MAX(emit_chr_bytes(image), 1u), text_string(&segments));
}
